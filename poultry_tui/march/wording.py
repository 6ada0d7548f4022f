"""A march in words. What an effect does is told from its numbers, so a player's own march needs no descriptions."""

from collections import Counter

from poultry_tui.core.scenario import Data
from poultry_tui.core.words import count, listed, sentence
from poultry_tui.march import wars
from poultry_tui.march.format import SIDES
from poultry_tui.march.progress import BUNDLED_NAME
from poultry_tui.march.state import Chapter, March, Road

HOW_IT_WORKS = (
    "Win every war to finish the march. Before each, spend your grain and pick a road. A defeat costs a life, and "
    "brings new roads to the same place.",
    "In a war you bank the value of the land that you have birds in, each turn. Later rounds count double and treble. "
    "What you bank becomes grain, and an early win also reaps the rounds that were left.",
    "Your flock goes with you. A bird that falls goes to your reserve, and you may muster it again. Of those that "
    "are still there when the war ends, some never come back.",
    "A win offers a banner, which lasts for the whole march. Its birds fight beside your flock, and always come back.",
    "It is saved at every step. Help in any war marks the march as assisted. Finishing opens the next rank.",
)
_SIDE = {
    "lands": "{:+} territory at the start",
    "forts": "{:+} fort",
    "room": "{:+} to the value of home, which is also how many birds it holds",
    "shire": "{:+} at each harvest, while home and the territory beside it both have birds",
    "head_start": "{:+} to the lead in points at the start",
}
_NUMBERS = {
    "rounds": "{:+} round",
    "territories": "{:+} territory on the map",
    "commons": "{:+} to the value of free land",
    "levies": "{:+} to how many of each kind any side may levy",
    "season_rounds": "{:+} round in each season",
    "reward": "{:+} grain for a win",
    "grain": "{:+}% grain from the harvest",
    "lives": "{:+} life",
}
_PLURALS = {"territory": "territories", "fort": "forts", "round": "rounds", "life": "lives"}
_FLAGS = {
    "three_way": "there are two rivals",
    "walls": "walls block some borders",
    "shires": "a whole shire harvests a bonus",
    "easy_levies": "for any side, taking empty land earns a levy too",
}


def birds(army: dict[str, int]) -> str:
    return listed(f"{number} {kind}" for kind, number in army.items()) if army else "no birds"


def _phrases(table: dict[str, str], effect: Data) -> list[str]:
    found = []
    for key, words in table.items():
        if number := effect.get(key):
            figure, noun, *rest = words.format(number).split()
            found.append(" ".join([figure, noun if abs(number) == 1 else _PLURALS.get(noun, noun), *rest]))
    return found


def changes(terms: Data, effect: Data) -> list[str]:
    """What one twist, banner or hardship does, a sentence for each part."""

    def bird(kind: str, number: int) -> str:
        return f"{number:+} {kind}" + (
            "" if kind in terms["prices"] else f" (hits on {terms['units'][kind]['hits_on']})"
        )

    found = []
    for key, who in zip(SIDES, ("You", "Rival"), strict=True):
        side = effect.get(key, {})
        if parts := [*(bird(*each) for each in side.get("birds", {}).items()), *_phrases(_SIDE, side)]:
            found.append(f"{who}: {', '.join(parts)}")
    found += [f"on any side, {kind} hits on {wars.hits_on(terms, effect, kind)}" for kind in effect.get("aim", ())]
    found += [*(words for key, words in _FLAGS.items() if effect.get(key)), *_phrases(_NUMBERS, effect)]
    for key, what in (("recruits", "a recruit"), ("training", "training")):
        if change := effect.get(key):
            found.append(f"{what} costs {abs(change)} grain {'more' if change > 0 else 'less'}")
    if effect.get("losses"):
        usual = terms["every_war"].get("losses", 0)
        found.append(f"you lose {wars.within(usual + effect['losses'], 0, 100)}% of your fallen, in place of {usual}%")
    return list(map(sentence, found))


def goal(effect: Data) -> str:
    rounds, ways = count(wars.rounds_of(effect), "round"), {}
    for side, home in zip(SIDES, ("take their home", "take your home"), strict=True):
        haul = wars.haul_of(effect, side)
        ways[side] = " or ".join([home] * effect[side]["storms"] + [f"bank {haul} points"] * bool(haul))
    if effect["you"]["outlasts"]:
        mine = f"hold out for {rounds}" + (ways["you"] and f", or {ways['you']}")
    elif effect["rival"]["outlasts"]:
        mine = f"{ways['you'] or 'wipe them out'} within {rounds}"
    else:
        mine = f"bank the most in {rounds}" + (ways["you"] and f", or {ways['you']}")
    return sentence(mine) + (ways["rival"] and f" You lose if they {ways['rival']}.")


def road_lines(march: March, road: Road) -> list[str]:
    """Also for the last war, before it is reached."""
    terms = march.terms
    if road.is_race:
        return [
            f"A game of Chicken! to {terms['race']['target']}, against {road.names[0]}. You need the stake in hand.",
            f"Win: {terms['race']['stake']} grain, and it counts as a war won, but brings no banner.",
            f"A defeat costs {terms['race']['stake']} grain and closes this road. No life or bird is at stake.",
        ]
    effect = march.effect(road)
    _, theirs, *others = wars.armies(terms, effect, march.flock)
    forts, (own_lead, lead, *_) = max(0, effect["rival"]["forts"]), wars.head_starts(effect)
    own_lead *= not effect["rival"]["outlasts"] or bool(effect["you"]["haul"])  # otherwise points cannot win
    extras = [count(forts, "fort")] * bool(forts) + [f"a lead of {lead}"] * (lead > 0)
    lines = [
        goal(effect) + f" You start {own_lead} ahead." * bool(own_lead),
        f"{listed(road.names)}: {birds(theirs)}{' each' * bool(others)}",
    ]
    extras += [f"{effect['rival']['shire']} more at each harvest"] * (effect["rival"]["shire"] > 0)
    lines[-1] += f", with {listed(extras)}." if extras else "."
    lines += [
        f"A {kind} hits on {wars.hits_on(terms, effect, kind)}." for kind in theirs if kind not in terms["prices"]
    ]
    if road.twist:
        lines.append(" ".join([f"{road.twist}.", *changes(terms, terms["twists"][road.twist])]))
    if road.kind != march.last_war:
        lines.append(f"Win: {max(0, effect['reward'])} grain, your harvest and a banner.")
    return lines


def army(march: March) -> str:
    """With the birds of its banners."""
    return birds(wars.armies(march.terms, march.effect(), march.flock)[0])


def standing(march: March) -> str:
    lives = count(march.lives, "life", "lives")
    return f"war {march.wins + 1} of {march.length} · {lives} · {march.grain} grain"


def aftermath(chapter: Chapter) -> str:
    lost = f"Lost for good: {birds(chapter.lost)}." if chapter.lost else "Every bird came back."
    return f"{chapter.grain:+} grain." + ("" if chapter.road.is_race else f" {lost}")


def _in_brief(chapter: Chapter) -> str:
    return chapter.road.kind + ("" if chapter.won else " (stake lost)" if chapter.road.is_race else " (lost)")


def story(march: March) -> list[str]:
    """To paste to a friend, once it is over."""
    if march.is_finished:
        end = f"Finished, with {count(march.defeats, 'defeat') if march.defeats else 'no defeat'}"
    else:
        how = "Turned back" if march.gave_up else f"Fell to {listed(march.story[-1].road.names)}"
        end = f"{how}, with {march.wins} of {count(march.length, 'war')} won"
    lost = sum(Counter(chapter.lost).total() for chapter in march.story)
    kind = "Practice" if march.practice else "Assisted" if march.assisted else "Unassisted"
    file = "" if march.terms["name"] == BUNDLED_NAME else " FILE"
    return [
        f"Poultry: {march.terms['name']}, rank {march.rank}",
        end,
        f"Road: {', '.join(map(_in_brief, march.story)) or 'none'}",
        f"Banners: {', '.join(march.banners) or 'none'}"
        + f"; earlier {', '.join(march.dropped)}" * bool(march.dropped),
        f"Flock: {birds(march.flock)}; {lost} lost on the way",
        f"{kind}. Try it: poultry march{file} --seed {march.seed} --rank {march.rank}",
    ]
