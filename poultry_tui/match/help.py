"""The help that a person may have in a game: hints, a second opinion and undo, and which of them marks the game."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from poultry_tui.ai.advisor import Option
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.game import State
from poultry_tui.match import review
from poultry_tui.match.match import OBVIOUS, Match
from poultry_tui.match.thoughts import RunJob, advice

HINTS = 3
BLUNDER = 0.04
"""How much more than the least mistake a move must give away for the tutor to speak."""


class Help:
    def __init__(
        self,
        match: Match,
        run_job: RunJob,
        allowed: bool,
        apply: Callable[[Callable[[], None]], None],
        save: Callable[[], None],
    ) -> None:
        """`apply` takes moves back in the runner's way: saved, and then told."""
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
        ranked, _ = await advice(self._run_job, self._match.game, review.options, state)
        return [(option, await self.is_exact(state, option.move)) for option in ranked[:HINTS]]

    async def is_exact(self, state: State, *moves: str) -> bool:
        return (await advice(self._run_job, self._match.game, review.is_exact, state, *moves))[0]

    async def blunder(self, move: str) -> tuple[float, Option, bool] | None:
        """If the move is one: how much of the win it gives away, the best move, and whether the figures are exact."""
        self.require()
        state = self._match.state
        with suppress(PoultryError):
            (loss, best), exact = await advice(self._run_job, self._match.game, review.slip, state, move)
            if loss >= review.least_mistake(exact) + BLUNDER:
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
        alone = sum(seat.is_human for seat in self._match.seats) == 1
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
