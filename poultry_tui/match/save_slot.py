"""Where one game is kept among a player's saved games."""

from poultry_tui.match.match import Match
from poultry_tui.match.store import Saves, Slot


class SaveSlot:
    def __init__(self, store: Saves, slot: Slot | None = None) -> None:
        """With no `slot`, the first save makes one."""
        self.store, self.slot = store, slot

    def save(self, match: Match) -> None:
        """Raises StoreError."""
        self.slot = self.store.save(match, self.slot)
