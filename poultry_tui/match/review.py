"""A game looked back on: the chances move by move, the mistakes, and how much was luck."""

from collections.abc import Sequence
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


class Judgement(NamedTuple):
    """Of one move."""

    chances: tuple[float, ...]
    loss: float = 0.0
    best: Option | None = None


def chances(advisor: Advisor[Any, Any], state: Any) -> tuple[float, ...]:
    return advisor.chances(state)


def options(advisor: Advisor[Any, Any], state: Any) -> list[Option]:
    return advisor.options(state)


def slip(advisor: Advisor[Any, Any], state: Any, move: str) -> tuple[float, Option]:
    """How much of the win a move gives away, and the best one."""
    ranked = advisor.options(state, including=move)
    return ranked[0].chance - next(option.chance for option in ranked if option.move == move), ranked[0]


def judge(advisor: Advisor[Any, Any], step: Step) -> Judgement:
    chose = step.seat is not None and len(advisor.game.legal(step.before)) > 1
    after = advisor.chances(step.after)
    return Judgement(after, *slip(advisor, step.before, step.move)) if chose else Judgement(after)


def least_mistake(exact: bool) -> float:
    """An estimate must see a larger loss before it is believed."""
    return 0.005 if exact else 0.03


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


def review(start: tuple[float, ...], judged: Sequence[tuple[Step, Judgement]], exact: bool) -> Review:
    seats = range(len(start))
    found, swings = Review(exact, [start], [0.0] * len(start), [0.0] * len(start), []), []
    for number, (step, (now, loss, best)) in enumerate(judged):
        found.chances.append(now)
        changes = [after - before for before, after in zip(*found.chances[-2:], strict=True)]
        if step.seat is None:
            found.luck = [luck + change for luck, change in zip(found.luck, changes, strict=True)]
            seat = max(seats, key=lambda seat: abs(changes[seat]) + 1e-9 * (seat == step.before.turn))
            swings.append(Moment(number, seat, changes[seat]))
        elif loss >= least_mistake(exact):
            found.given_away[step.seat] += loss
            found.moments.append(Moment(number, step.seat, -loss, best))
    largest = sorted(swings, key=lambda swing: -abs(swing.change))[:TURNING_POINTS]
    found.moments += [swing for swing in largest if abs(swing.change) >= SMALLEST_SWING]
    found.moments.sort(key=lambda moment: moment.number)
    return found
