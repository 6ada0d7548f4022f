"""Whoever thinks for each seat at a table."""

from collections.abc import Mapping
from functools import partial

from poultry_tui.ai import LEVELS
from poultry_tui.arena.outsider import Outsider, Program
from poultry_tui.match.match import Match
from poultry_tui.match.thoughts import STAND_IN, Think, bot_move
from poultry_tui.ui.thinker import Thinker


class Opponents:
    def __init__(self, match: Match, programs: Mapping[str, Program], think: Think) -> None:
        self.match, self._think, self._wait_for = match, think, Thinker()
        self._outsiders = {
            n: Outsider(programs[seat.player], quiet=True)
            for n, seat in enumerate(match.seats)
            if seat.player in programs
        }
        self.absent = [s.player for s in match.seats if not s.is_human and s.player not in (*LEVELS, *programs)]

    async def move(self, seat: int) -> str:
        """For a person, a suggestion. Raises ForfeitError."""
        if seat in self._outsiders:
            return await self._wait_for(partial(self._outsiders[seat].decide, self.match))
        level = self.match.seats[seat].player
        return await bot_move(self._think, self.match, level if level in LEVELS else STAND_IN)

    def dismiss(self) -> None:
        for outsider in self._outsiders.values():
            if self.match.result:
                outsider.end(self.match)
            outsider.close()
