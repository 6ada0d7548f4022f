"""A game looked back on: the chances move by move, the mistakes, and how much was luck."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from poultry_tui.ai.advisor import Advisor, Option
from poultry_tui.match.match import Step

TURNING_POINTS = 4
SMALLEST_SWING = 0.08


class Moment(NamedTuple):
    number: int
    """How many moves came before it."""
    seat: int
    change: float
    """To that seat's chance."""
    better: Option | None = None
    """For a mistake."""


def slip(advisor: Advisor[Any, Any], state: Any, move: str) -> tuple[float, Option]:
    """How much of the win a move gives away, and the best one."""
    options = advisor.options(state, including=move)
    return options[0].chance - next(option.chance for option in options if option.move == move), options[0]


def least_mistake(advisor: Advisor[Any, Any]) -> float:
    """An estimate must see a larger loss before it is believed."""
    return 0.005 if advisor.exact else 0.03


@dataclass
class Review:
    exact: bool
    chances: list[tuple[float, ...]]
    """At the start, and after each move."""
    luck: list[float]
    """For each seat, what the dice did to its chance."""
    given_away: list[float]
    """For each seat, the sum of its own mistakes."""
    moments: list[Moment]

    @property
    def skill(self) -> list[float]:
        """What everyone's choices did to each seat's chance. With the start and the luck, it makes up the result."""
        return [
            end - start - luck for start, end, luck in zip(self.chances[0], self.chances[-1], self.luck, strict=True)
        ]


def review(advisor: Advisor[Any, Any], steps: Sequence[Step], progress: Callable[[int], object] = int) -> Review:
    game, seats = advisor.game, range(advisor.game.players)
    found = Review(advisor.exact, [advisor.chances(game.start())], [0.0] * game.players, [0.0] * game.players, [])
    swings = []
    for number, step in enumerate(steps):
        progress(number)
        found.chances.append(advisor.chances(step.after))
        changes = [after - before for before, after in zip(*found.chances[-2:], strict=True)]
        if step.seat is None:
            found.luck = [luck + change for luck, change in zip(found.luck, changes, strict=True)]
            seat = max(seats, key=lambda seat: abs(changes[seat]) + 1e-9 * (seat == step.before.turn))
            swings.append(Moment(number, seat, changes[seat]))
        elif len(game.legal(step.before)) > 1:
            loss, best = slip(advisor, step.before, step.move)
            if loss >= least_mistake(advisor):
                found.given_away[step.seat] += loss
                found.moments.append(Moment(number, step.seat, -loss, best))
    largest = sorted(swings, key=lambda swing: -abs(swing.change))[:TURNING_POINTS]
    found.moments += [swing for swing in largest if abs(swing.change) >= SMALLEST_SWING]
    found.moments.sort(key=lambda moment: moment.number)
    return found
