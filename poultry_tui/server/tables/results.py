"""How tables' games came out, or stand: for leagues, and for the host to take away."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from poultry_tui.core.scenario import Data
from poultry_tui.match.saves import SavedGame
from poultry_tui.server.tables.status import iso_time
from poultry_tui.server.tables.table import Terms
from poultry_tui.storage.tables import TableRow


class TableResult(NamedTuple):
    terms: Terms
    game: SavedGame

    def merit(self, seat: int) -> tuple[int, ...]:
        """The higher, the better the seat finished: winners, the rest by score, and then those who gave up."""
        if (chair := self.terms.chairs[seat]).resigned:
            return 0, chair.left_as
        return (2,) if seat in (self.game.winners or ()) else (1, self.game.scores[seat])

    @property
    def winners(self) -> list[int]:
        """A league's game that was cut short is won as it stood. Any other has no winner."""
        if self.game.winners or not self.terms.league:
            return self.game.winners or []
        merits = [self.merit(seat) for seat in range(len(self.terms.chairs))]
        return [seat for seat, merit in enumerate(merits) if merit == max(merits)]

    def as_json(self) -> Data:
        terms, game = self
        rated = terms.rated and game.winners is not None if terms.counted is None else terms.counted
        how = {"players": game.players, "scores": game.scores, "winners": self.winners, "rated": rated}
        return {**terms.heading(), "ended": iso_time(game.played), **how, "game": game.id}


def results_in(rows: Iterable[TableRow]) -> Iterator[TableResult]:
    """A damaged one is left out."""
    for text, game in rows:
        with suppress(ValueError, TypeError):
            if len((terms := Terms.read(text)).chairs) == len(game.scores):
                yield TableResult(terms, game)
