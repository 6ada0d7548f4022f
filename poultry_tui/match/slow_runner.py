"""The runner of a game that lasts days, and whose people are mostly away."""

import time
from collections.abc import Callable
from typing import Protocol

from poultry_tui.ai.game_bots import bots_of
from poultry_tui.match.match import Match
from poultry_tui.match.runner import Runner
from poultry_tui.match.spec import GameSpec
from poultry_tui.match.thoughts import RunJob

DEFENDER_SECONDS = 60
"""How long an attacker waits for a defender who is at the table, before the defender's orders answer."""


class SlowSeats(Protocol):
    """Whoever keeps a slow game while it is out of memory."""

    @property
    def is_closed(self) -> bool:
        """Whether the game has been stopped short of a result."""

    def retreat_below(self, seat: int) -> float:
        """The odds of holding under which the seat's orders are to retreat."""

    def wait_for(self, seat: int) -> float:
        """The game now rests until this person moves. Gives their deadline, by `time.time`."""

    def time_out(self, seat: int) -> None:
        """The deadline has passed. May raise StoreError."""


class SlowRunner(Runner):
    def __init__(
        self, spec: GameSpec, run_job: RunJob, save: Callable[[Match], object], match: Match, seats: SlowSeats
    ) -> None:
        super().__init__(spec, run_job, save, match=match)
        self._seats = seats

    @property
    def is_attended(self) -> bool:
        """It goes on with nobody there."""
        return not self._seats.is_closed

    async def _wait_for(self, seat: int, on_stand_in: Callable[[int], object]) -> None:
        game, defend = self.match.game, bots_of(self.match.game).defence
        if defend and (defence := defend(game, self.match.state, self._seats.retreat_below(seat))):
            left = 0 if seat in self.clock.absent else self.clock.asked + DEFENDER_SECONDS - time.monotonic()
            if left <= 0:
                self.standing_orders.give(seat, defence)
                return
            self._set_deadline(self.clock.asked + DEFENDER_SECONDS)
        elif (left := self._seats.wait_for(seat) - time.time()) <= 0:
            self._seats.time_out(seat)
            return
        await self.changes.after(self.changes.count, left)
