"""Where a game is kept among a player's saved games, and the games that could not be saved."""

from __future__ import annotations

from collections import deque
from contextlib import suppress
from typing import TYPE_CHECKING

from poultry_tui.match.store import Saves, Slot, StoreError

if TYPE_CHECKING:
    from poultry_tui.match.match import Match

MAX_UNSAVED = 10
"""Games. Without a limit, a server's player whose saved games are full could fill its memory."""


class SaveSlot:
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
