"""The moments of a race on which a general may remark."""

from collections.abc import Iterator

from poultry_tui.ai.chicken.odds import bust_chance, reroll_bust_chance
from poultry_tui.games.chicken.events import Busted, ChickenedOut, Scored
from poultry_tui.games.chicken.game import Chicken
from poultry_tui.match.match import Step
from poultry_tui.ui.remarks import Moment

LONG_RUN = 7
RISKY = 0.3
"""The chance of a bust from which a re-roll is a gamble, and a hand is a spiteful thing to pass on."""


def moments(game: Chicken, step: Step) -> Iterator[Moment]:
    if step.move == "reroll" and reroll_bust_chance(game, step.before) >= RISKY:
        yield step.before.turn, "gamble"
    for event in step.events:
        match event:
            case Busted(seat):
                yield seat, "setback"
            case ChickenedOut(seat):
                yield from ((seat, "retreat"), (seat, "spite"))
            case Scored(seat, chickens, _, passed):
                if bust_chance(game, range(passed)) >= RISKY:
                    yield seat, "spite"
                if chickens >= LONG_RUN:
                    yield seat, "triumph"
