"""A bot that marches. It counts birds to choose banners and roads, but from `hard` up it also looks at the land."""

from collections.abc import Collection
from functools import partial

from poultry_tui.ai.game_bots import advisor_for, bot_for
from poultry_tui.content.generals import ratings_of
from poultry_tui.games import set_out
from poultry_tui.march.format import added
from poultry_tui.march.state import March, Road
from poultry_tui.march.wars import GAME, armies, hits_on, room, takings
from poultry_tui.match.match import Match
from poultry_tui.match.seats import rating_of, seat

GRAIN_VALUE, FORT_VALUE = 0.1, 1.5
"""What a grain of reward and a fort are worth, where a bird that hits on 6 is worth 1."""
GRAIN_CHANCE, RACE_CHANCE = 0.004, 0.35
"""What a grain and a race are worth, as a chance of winning a war. A race brings no banner."""


def _appeal(march: March, twist: str = "") -> float:
    """Its lead in strength, and the reward. It takes every kind of war, and a race, to be about as hard."""
    effect = added(march.effect(), march.terms["twists"].get(twist, {}))
    mine, theirs, *_ = (
        sum(number * (8 - hits_on(march.terms, effect, kind)) / 2 for kind, number in army.items())
        for army in armies(march.terms, effect, march.flock)
    )
    forts = effect["you"]["forts"] - effect["rival"]["forts"]
    return float(mine - theirs + FORT_VALUE * forts + GRAIN_VALUE * effect["reward"])


def _chance(march: March, road: Road) -> float:
    """By the network that `hard` fights with, between equal players, and a little more for a reward."""
    if road.is_race:
        return RACE_CHANCE
    game = set_out(march.scenario(road), len(road.players))
    return advisor_for(game).chances(game.start())[0] + GRAIN_CHANCE * int(march.effect(road)["reward"])


def _with_banner(march: March, shunned: Collection[str]) -> March:
    """It never gives a banner up."""
    offered = [name for name in march.offered_banners() if name not in shunned and march.has_room_for_banner]
    return max(map(march.take_banner, offered), key=_appeal, default=march.take_no_banner())


def _shopped(march: March, saving: int) -> March:
    """It recruits until its land is full and it has a bird to muster. Then it trains."""
    while can_buy := [one for one in march.purchases() if not march.why_not(one) and one.price <= march.grain - saving]:
        recruit, *_ = march.purchases()
        if (
            sum(armies(march.terms, effect := march.effect(), march.flock)[0].values()) <= room(effect)
            and recruit in can_buy
        ):
            march = march.buy(recruit)
        elif training := [one for one in can_buy if one.trained_from]:
            march = march.buy(training[0])
        else:
            break
    return march


def play(march: March, road: Road, level: str) -> Match:
    match = Match(march.scenario(road), seat([level, *road.rivals]), road.seed)
    bots = [bot_for(match.game, sitter.style or sitter.player) for sitter in match.seats]
    positions = [match.state]
    while not match.result:
        if match.to_move is None:
            match.throw()
        else:
            match.replay(bots[match.to_move].decide_after(positions, match.luck()))
        positions.append(match.state)
    return match


def march_to_the_end(march: March, level: str, shunned: Collection[str] = ()) -> March:
    """It takes none of the `shunned` banners, so that one can be measured."""
    rating = rating_of(seat([level])[0], GAME) or 0
    while not march.is_over:
        if march.banner_due:
            march = _with_banner(march, shunned)
        stake = march.terms.get("race", {}).get("stake", 0)
        roads = [road for road in march.roads() if not road.is_race or march.grain >= stake]
        if rating >= ratings_of("hard")[GAME]:
            road = max(roads, key=partial(_chance, _shopped(march, 0)))
        else:
            road = max(roads, key=lambda road: _appeal(march, road.twist))
        march = _shopped(march, stake * road.is_race).take_road(road)
        match = play(march, road, level)
        march = march.after(takings(match), bool(match.result and 0 in match.result.winners))
    return march
