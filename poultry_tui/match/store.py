"""What saving a game looks like to the rest of the program. The databases are in `poultry_tui.storage`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import listed, printable
from poultry_tui.match.results import Outcome

if TYPE_CHECKING:
    from poultry_tui.match.match import Match


class StoreError(PoultryError):
    """The store cannot be used now. It has been left as it was."""

    def __init__(self, path: Path | str, reason: str, advice: str = "") -> None:
        super().__init__(printable(f"{path}: {reason}. {advice}".strip()))
        self.brief = f"{Path(path).name}: {reason}"


class Slot(NamedTuple):
    """Where a game is saved, and which version of it this copy of the app last saw."""

    id: int
    revision: int


class SavedGame(NamedTuple):
    id: int
    played: float
    over: bool
    scenario: str
    game: str
    moves: int
    players: list[str]
    scores: list[int]
    winners: list[int] | None
    assisted: bool

    @property
    def state(self) -> str:
        state = f"won by {listed(self.players[seat] for seat in self.winners)}" if self.winners else "unfinished"
        if self.over and not self.winners:
            state = "ended with no winner"
        return f"{state} (assisted)" if self.assisted else state

    @property
    def standings(self) -> str:
        return ", ".join(f"{name}: {score}" for name, score in zip(self.players, self.scores, strict=True))


class Saves(Protocol):
    """One player's games and results, and what the app notes for next time. Each method may raise StoreError."""

    def games(self, limit: int = -1, offset: int = 0, unfinished: bool = False) -> list[SavedGame]: ...
    def load(self, id_: int) -> tuple[Match, Slot]: ...
    def record(self, id_: int) -> str: ...
    def save(self, match: Match, slot: Slot | None) -> Slot: ...
    def delete(self, id_: int) -> None:
        """A game that `outcome.is_binding` is resigned first."""

    def results(self, kind: str | None = None) -> list[Outcome]: ...
    def recall(self, key: str) -> Any: ...
    def remember(self, key: str, value: Any) -> None: ...
