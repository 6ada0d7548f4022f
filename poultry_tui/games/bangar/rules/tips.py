"""Bangar's rules as tips. When several are due at once, they are shown in the order of `TIPS`."""

from poultry_tui.content.formats import START, RuleTip, Situation
from poultry_tui.core.words import count, listed
from poultry_tui.games.bangar.rules import ending, turn
from poultry_tui.games.bangar.rules.game import Bangar
from poultry_tui.games.bangar.rules.state import Abandoned, Fought, Levied, Retreated, War, WarPhase

WarSituation = Situation[Bangar, War]


def _targets(now: WarSituation, verb: str) -> list[int]:
    routes = turn.routes(now.game.board, now.state) if now.state.phase is WarPhase.TURN else []
    return [target for kind, _, target, _ in routes if kind == verb]


def _battle_looms(now: WarSituation) -> bool:
    return bool(now.state.battle) or now.has_seen(Fought) or any(now.state.units[t] for t in _targets(now, "attack"))


def _fort_is_at_stake(now: WarSituation) -> bool:
    fields = [now.state.battle.field] if now.state.battle else _targets(now, "attack")
    return any(now.game.board.land[place].fort for place in [*fields, *now.state.territories(now.seat)])


def _may_retreat(now: WarSituation) -> bool:
    return now.has_seen(Retreated) or any(move.startswith("retreat") for move in now.game.legal(now.state))


def _land_lies_empty(now: WarSituation) -> bool:
    war = now.state
    return war.phase is WarPhase.TURN and any(
        owner is not None and not units for owner, units in zip(war.owners, war.units, strict=True)
    )


def _is_turn(now: WarSituation, from_round: int = 1) -> bool:
    return now.state.phase is WarPhase.TURN and now.state.round >= from_round


def _points_will_decide(now: WarSituation) -> bool:
    board = now.game.board
    return _is_turn(now, min(3, board.max_rounds)) and not any(side.goal.outlast for side in board.sides)


def _quiet_may_end_it(now: WarSituation) -> bool:
    board, war = now.game.board, now.state
    left = ending.quiet_rounds_left(board, war)
    return _is_turn(now) and left < board.quiet_rounds and war.round + left <= board.max_rounds


def _aim(game: Bangar) -> str:
    aim = "Reach your side's goal" if game.board.has_goals else "Have the most points when the war is scored"
    return f"{aim}, or be the last army standing."


def _battle(game: Bangar) -> str:
    needs = listed(f"{unit.name} ({unit.symbol}) {unit.hits_on}+" for unit in game.board.army.units.values())
    return f"In a battle every unit rolls a die, and each hit fells an enemy. To hit: {needs}."


def _retreat(game: Bangar) -> str:
    when = "each later" if game.board.first_clash else "each"
    return (
        f"Before {when} throw either side may retreat, whole, to a neighbour of its own that has room. "
        "It gives up the field and saves the units."
    )


def _levy(game: Bangar) -> str:
    earned = "Take a territory, or hold it to the last" if game.board.levy_on_any_capture else "Win a fight to the last"
    return (
        f"{earned} enemy and you may levy: call one kind of unit from your reserve, as many as the territory lists "
        "and has room for. That is how the fallen come back."
    )


def _scoring(game: Bangar) -> str:
    points = "what you have banked" if game.board.harvest else "the land that has your marker"
    return (
        f"The war is scored after round {game.board.max_rounds}. Your points are {points}. "
        "A tie goes to the army on the board that is worth more."
    )


TIPS: dict[str, RuleTip[Bangar, War]] = {
    START: RuleTip(
        "The war",
        lambda now: True,
        _aim,
        "A territory shows its units, the brighter the stronger, and a dot for each that it has room for. "
        "Together they are its value. {names} shows every name, and {rules} the rules.",
        "A territory's value is both its points and its room for units. Type board to see them all.",
    ),
    "harvest": RuleTip(
        "The harvest",
        lambda now: now.game.board.harvest,
        lambda game: (
            "In this war empty land yields nothing. As you end a turn you bank the value of each territory in which "
            "you have a unit, and only what is banked counts."
        ),
    ),
    "place": RuleTip(
        "Placing",
        lambda now: now.state.phase is WarPhase.PLACE,
        lambda game: "Take turns to claim a territory with some units. Spread thin for land, or thick for safety.",
        "{choose} claims, and {choose} again sends the units.",
        "Type place, a territory's letter and the units.",
    ),
    "abandon": RuleTip(
        "Out of markers",
        lambda now: now.state.phase is WarPhase.ABANDON or now.has_seen(Abandoned),
        lambda game: (
            "With no marker left for a new territory, its taker abandons another. That one becomes unclaimed, and "
            "its units go to the reserve. Give up what is cheap and empty."
        ),
    ),
    "levy": RuleTip("Levies", lambda now: now.state.phase is WarPhase.LEVY or now.has_seen(Levied), _levy),
    "casualties": RuleTip(
        "Casualties",
        lambda now: now.state.phase is WarPhase.LOSE,
        lambda game: (
            "You pick which of your units fall: usually those least likely to hit. They go to your reserve. "
            "If both sides fall, the defender keeps the empty land."
        ),
    ),
    "retreat": RuleTip(
        "Retreat",
        _may_retreat,
        _retreat,
        "{retreat} retreats; {fight_it_out} fights to the end.",
        "Type fight, or retreat and where to.",
    ),
    "muster": RuleTip(
        "The muster",
        lambda now: _is_turn(now) and turn.muster_options(now.game.board, now.state),
        lambda game: (
            "Before you march, you may muster one unit from your reserve into a territory of yours that has room and "
            "levies that kind."
        ),
        "{muster} changes the kind.",
        "Type muster, a territory's letter and the unit.",
    ),
    "attack": RuleTip(
        "Attacking",
        lambda now: _targets(now, "attack"),
        lambda game: "Once a turn you may attack a neighbour, with at most as many units as its value.",
        "With the arrows and {choose}, pick your territory, a lit neighbour and the units. {end_turn} ends a turn.",
        "Type attack, the letters of the two territories, and the units. Type end to end a turn.",
    ),
    "battle": RuleTip("Battle", _battle_looms, _battle, "You see the odds before you commit."),
    "first_clash": RuleTip(
        "The first clash",
        lambda now: now.game.board.first_clash and _battle_looms(now),
        lambda game: "In this war a battle opens with the dice. Nobody may retreat until after the first throw.",
    ),
    "reinforce": RuleTip(
        "Reinforcing",
        lambda now: _targets(now, "reinforce"),
        lambda game: "Once a turn, before or after you attack, you may move units to a neighbour of yours with room.",
        "Pick it as you would for an attack.",
        "Type reinforce, the letters of the two territories, and the units.",
    ),
    "goal": RuleTip(
        "Goals",
        lambda now: _is_turn(now) and now.game.board.has_goals,
        lambda game: (
            "A side with a goal to take land or reach points wins as it ends a turn with that done. A side that must "
            "outlast wins if it still has a unit when the war is scored."
        ),
    ),
    "fort": RuleTip(
        "Forts",
        _fort_is_at_stake,
        lambda game: "A fort's defenders need one less on the die to hit. Nobody marches or retreats across a wall.",
    ),
    "markers": RuleTip(
        "Markers",
        lambda now: now.game.board.free_markers(now.state, now.seat) <= 1,
        lambda game: (
            f"Each territory that you hold takes a marker, and you have only {game.board.army.markers}. "
            "Once they are all out, you must abandon one territory to take another."
        ),
    ),
    "empty": RuleTip(
        "Empty land",
        _land_lies_empty,
        lambda game: "Land left empty keeps its owner's marker, but anyone may walk in and take it without dice.",
        "{threats} shows where you can be attacked.",
    ),
    "season": RuleTip(
        "Seasons",
        lambda now: now.game.board.season_rounds and _is_turn(now, now.game.board.season_rounds),
        lambda game: (
            f"A season lasts {count(game.board.season_rounds, 'round')}. Harvests count twice in the second, three "
            "times in the third, and so on, so an early lead is not safe."
        ),
    ),
    "region": RuleTip(
        "Regions",
        lambda now: now.game.board.regions and _is_turn(now),
        lambda game: (
            "Hold every territory of a region, and its bonus scores like one more territory. Its border is no barrier."
        ),
    ),
    "scoring": RuleTip("Scoring", _points_will_decide, _scoring),
    "quiet": RuleTip(
        "Quiet rounds",
        _quiet_may_end_it,
        lambda game: (
            "That round was quiet: no unit fell, and nobody took land that they had never held. After "
            f"{count(game.board.quiet_rounds, 'quiet round')} in a row the war is scored as it stands."
        ),
    ),
}
