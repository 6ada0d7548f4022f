"""Whoever thinks for each seat at a table."""

from collections.abc import Mapping
from functools import partial

from poultry_tui.ai import LEVELS, bot_for
from poultry_tui.arena.outsider import Outsider, Program
from poultry_tui.match.match import Match
from poultry_tui.ui.thinker import Thinker

STAND_IN = "normal"
"""Suggests a person's move, and plays for a bot that a record names and this program lacks."""


class Opponents:
    def __init__(self, match: Match, programs: Mapping[str, Program]) -> None:
        self.match, self._think = match, Thinker()
        players = [seat.player for seat in match.seats]
        levels = [player if player in LEVELS else STAND_IN for player in players]
        bots = {level: bot_for(match.game, level) for level in set(levels)}
        self._bots = [bots[level] for level in levels]
        self._outsiders = {
            n: Outsider(programs[name], quiet=True) for n, name in enumerate(players) if name in programs
        }
        self.absent = [s.player for s in match.seats if not s.is_human and s.player not in (*LEVELS, *programs)]

    async def move(self, seat: int) -> str:
        """Raises ForfeitError."""
        if seat in self._outsiders:
            return await self._think(partial(self._outsiders[seat].decide, self.match))
        return await self._think(partial(self._bots[seat].decide, self.match.state, self.match.luck()))

    def dismiss(self) -> None:
        for outsider in self._outsiders.values():
            if self.match.result:
                outsider.end(self.match)
            outsider.close()
