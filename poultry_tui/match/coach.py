"""The coach's work in any game: hints and undo during it, and the review of it afterwards."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from operator import add, sub
from typing import Any, NamedTuple

from poultry_tui.ai.bot import Advisor, Option
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.game import State
from poultry_tui.match.jobs import RunJob, advice
from poultry_tui.match.match import OBVIOUS, Forfeit, Match, Step

TURNING_POINTS = 4
SMALLEST_SWING = 0.08
HINTS = 3
BLUNDER = 0.04
"""How much more than the least mistake a move must give away for the tutor to speak."""


class Moment(NamedTuple):
    """A mistake, or a throw that swung the game."""

    number: int
    """How many moves came before it."""
    seat: int
    change: float
    """To that seat's chance."""
    better: Option | None = None
    """For a mistake."""


class Judgement(NamedTuple):
    """The chances after one move, what it gave away, and the best move in its place."""

    chances: tuple[float, ...]
    loss: float = 0.0
    best: Option | None = None


def chances(advisor: Advisor[Any, Any], state: Any) -> tuple[float, ...]:
    return advisor.chances(state)


def options(advisor: Advisor[Any, Any], state: Any) -> list[Option]:
    return advisor.options(state)


def is_exact(advisor: Advisor[Any, Any], state: Any, *moves: str) -> bool:
    """Whether the position's chances are exact, or with `moves` those of all these options."""
    return all(advisor.is_exact(state, move) for move in moves or [None])


def slip(advisor: Advisor[Any, Any], state: Any, move: str) -> tuple[float, Option]:
    """How much of the win a move gives away, and the best one."""
    ranked = advisor.options(state, including=move)
    return ranked[0].chance - next(option.chance for option in ranked if option.move == move), ranked[0]


def judge(advisor: Advisor[Any, Any], step: Step) -> Judgement:
    """Only a choice is judged: not the dice, a forced move, or one that was made for the player."""
    chose = step.seat is not None and not step.made_by and len(advisor.game.legal(step.before)) > 1
    after = advisor.chances(step.after)
    return Judgement(after, *slip(advisor, step.before, step.move)) if chose else Judgement(after)


def least_mistake(exact: bool) -> float:
    """The smallest loss of chance that counts as a mistake. It is larger for estimates, which are noisy."""
    return 0.005 if exact else 0.03


@dataclass
class Review:
    exact: bool
    chances: list[tuple[float, ...]]
    """At the start, after each move, and after a forfeit."""
    skill: list[float]
    """For each seat, what everyone's choices did to its chance, against the coach's own."""
    dice: list[float]
    """For each seat, what the throws did to its chance."""
    given_away: list[float]
    """For each seat, the sum of its own mistakes."""
    moments: list[Moment]

    @property
    def luck(self) -> list[float]:
        """What nobody chose: the dice, moves made for a player, and what an estimate did not foresee."""
        return [
            end - start - skill for start, end, skill in zip(self.chances[0], self.chances[-1], self.skill, strict=True)
        ]

    def luck_and_skill(self, seat: int) -> tuple[int, int]:
        """In whole points. The luck takes up the rounding, so that they add up as they are printed."""
        skill = round(100 * self.skill[seat])
        return round(100 * self.chances[-1][seat]) - round(100 * self.chances[0][seat]) - skill, skill


async def review_of(run_job: RunJob, match: Match, progress: Callable[[int], object] = lambda done: None) -> Review:
    """Each move is a separate job, so that on a server a long game's review does not hold up other players."""
    start, exact = await advice(run_job, match.game, chances, match.game.start())
    judged = []
    for step in list(match.steps):
        judged.append((step, (await advice(run_job, match.game, judge, step))[0]))
        progress(len(judged))
    return review(start, judged, exact, match.forfeit)


def review(
    start: tuple[float, ...], judged: Sequence[tuple[Step, Judgement]], exact: bool, forfeit: Forfeit | None = None
) -> Review:
    seats = range(len(start))
    found, swings = Review(exact, [start], [0.0] * len(start), [0.0] * len(start), [0.0] * len(start), []), []
    for number, (step, (now, loss, best)) in enumerate(judged):
        before = found.chances[-1]
        found.chances.append(now)
        if step.seat is None:
            changes = list(map(sub, now, before))
            found.dice = list(map(add, found.dice, changes))
            seat = max(seats, key=lambda seat: abs(changes[seat]) + 1e-9 * (seat == step.before.turn))
            swings.append(Moment(number, seat, changes[seat]))
        elif best:
            change = best.chance - loss - before[step.seat]
            found.skill = list(map(add, found.skill, _traded(step.seat, change, now if change < 0 else before)))
            if loss >= least_mistake(exact):
                found.given_away[step.seat] += loss
                found.moments.append(Moment(number, step.seat, -loss, best))
    largest = sorted(swings, key=lambda swing: -abs(swing.change))[:TURNING_POINTS]
    found.moments += [swing for swing in largest if abs(swing.change) >= SMALLEST_SWING]
    found.moments.sort(key=lambda moment: moment.number)
    if forfeit:
        before, end = found.chances[-1], tuple((seat != forfeit.seat) / (len(start) - 1) for seat in seats)
        found.chances.append(end)
        found.skill = list(map(add, found.skill, map(sub, end, before)))
        found.given_away[forfeit.seat] += before[forfeit.seat]
    return found


def _traded(seat: int, change: float, chances: Sequence[float]) -> list[float]:
    """A change to the seat's chance, and its opposite shared among the rivals in proportion to their chances."""
    weights = [0.0 if other == seat else chance + 1e-12 for other, chance in enumerate(chances)]
    return [change if other == seat else -change * weight / sum(weights) for other, weight in enumerate(weights)]


class Help:
    """Hints, the tutor and undo. Each marks the game as assisted where it reveals something."""

    def __init__(
        self,
        match: Match,
        run_job: RunJob,
        allowed: bool,
        apply: Callable[[Callable[[], None]], None],
        save: Callable[[], None],
    ) -> None:
        """`apply` runs a change to the match through the `Runner`, which saves it and tells its listeners."""
        self.allowed = allowed
        self._match, self._run_job, self._apply, self._save = match, run_job, apply, save
        self._undoing: int | None = None

    def require(self) -> None:
        if not self.allowed:
            raise PoultryError("Hints and undo are off at a table. There is a review after the game.")

    def mark(self) -> None:
        """It is saved before the help is given, so that quitting cannot shake it off."""
        if not (self._match.assisted or self._match.result):
            self._match.mark_assisted()
            self._save()

    async def hint(self) -> list[tuple[Option, bool]]:
        """The best few moves, each with whether its chance is exact."""
        self.require()
        self.mark()
        state = self._match.state
        ranked, _ = await advice(self._run_job, self._match.game, options, state)
        return [(option, await self.is_exact(state, option.move)) for option in ranked[:HINTS]]

    async def is_exact(self, state: State, *moves: str) -> bool:
        return (await advice(self._run_job, self._match.game, is_exact, state, *moves))[0]

    async def blunder(self, move: str) -> tuple[float, Option, bool] | None:
        """If the move is one: how much of the win it gives away, the best move, and whether the figures are exact."""
        self.require()
        state = self._match.state
        with suppress(PoultryError):
            (loss, best), exact = await advice(self._run_job, self._match.game, slip, state, move)
            if loss >= least_mistake(exact) + BLUNDER:
                self.mark()
                return loss, best, await self.is_exact(state, move, best.move)
        return None

    @property
    def undo_is_free(self) -> bool:
        """Whether the last choice was a person's, so that taking it back reveals nothing."""
        last = self._match.last_choice()
        return last is not None and last.seat is not None and self._match.seats[last.seat].is_human

    @property
    def can_undo(self) -> bool:
        alone = self._match.lone_person is not None
        return self.allowed and (self.undo_is_free or (alone and bool(self._match.steps)))

    def undo(self, seat: int | None = None) -> None:
        """Take back that seat's last move, by default that of the last person to move. Raises PoultryError."""
        self.require()
        match = self._match
        if seat is None:
            # A run of undos stays with one person, so that it stops at another's move.
            choices = (step for step in reversed(match.steps) if step.made_by != OBVIOUS)
            movers = (step.seat for step in choices if step.seat is not None)
            last = next((mover for mover in movers if match.seats[mover].is_human), None)
            seat = last if self._undoing is None else self._undoing
        self._apply(partial(match.undo, seat))
        self._undoing = seat

    def end_run_of_undos(self) -> None:
        self._undoing = None
