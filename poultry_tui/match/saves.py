"""Saving a game, as the rest of the program sees it. The databases behind `Saves` are in `storage`."""

from __future__ import annotations

from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import listed, printable
from poultry_tui.match.results import Outcome

if TYPE_CHECKING:
    from poultry_tui.match.match import Match

MAX_UNSAVED = 10
"""Games. Without a limit, a server's player whose saved games are full could fill its memory."""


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
    def recall_all(self, prefix: str) -> dict[str, Any]:
        """The memos whose keys start so, by the rest of their keys."""

    def remember(self, key: str, value: Any) -> None: ...


class SaveSlot:
    """Saves one game, and remembers where it went."""

    def __init__(self, store: Saves, match: Match, slot: Slot | None, unsaved: UnsavedGames) -> None:
        """With no `slot`, the first save makes one."""
        self.store, self.match, self.slot, self._unsaved = store, match, slot, unsaved
        self.error: StoreError | None = None
        self._news, self._stored = "", (match.state, match.forfeit, match.assisted)

    def save(self, match: Match) -> None:
        """Raises StoreError. A save that works also tries again any other game's that failed."""
        self._unsaved.forget(self)
        try:
            self.write()
        except StoreError:
            self._unsaved.slots.append(self)
            raise
        self._unsaved.retry()

    def write(self) -> None:
        before, match = self.slot, self.match
        try:
            self.slot, self.error = self.store.save(match, before), None
        except StoreError as error:
            self.error = error
            raise
        self._stored = match.state, match.forfeit, match.assisted
        if before and before.id != self.slot.id:
            self._news = (
                f"This game was changed in another window, so yours goes on as game {self.slot.id}, for practice."
            )

    def take_news(self) -> str:
        """What the player must be told of the saves since this was last called, if anything."""
        news, self._news = self._news, ""
        return news

    @property
    def warning(self) -> str:
        state, forfeit, assisted = self._stored
        if self.match.assisted == assisted:
            return f"The latest moves could not be saved. {self.error}"
        if self.match.state is state and self.match.forfeit == forfeit:
            return f"The game's mark as assisted could not be saved. {self.error}"
        return f"The latest moves could not be saved, nor the game's mark as assisted. {self.error}"


class UnsavedGames:
    """One player's games whose last save failed. They stay in memory, even after their screens close."""

    def __init__(self) -> None:
        self.slots: deque[SaveSlot] = deque(maxlen=MAX_UNSAVED)

    def slot_for(self, store: Saves, match: Match, slot: Slot | None) -> SaveSlot:
        """Play the returned slot's `match`: it is ahead of the one given if that game has unsaved changes."""
        waiting = (each for each in self.slots if slot and each.slot == slot)
        return next(waiting, None) or SaveSlot(store, match, slot, self)

    def forget(self, slot: SaveSlot) -> None:
        with suppress(ValueError):
            self.slots.remove(slot)

    def retry(self) -> str:
        """Save what can now be saved. Returns a warning of what still cannot, if anything."""
        for slot in list(self.slots):
            with suppress(StoreError):
                slot.write()
                self.forget(slot)
        return "\n".join(dict.fromkeys(slot.warning for slot in self.slots))
