"""Word for a player who is away, kept among their memos until they next connect."""

from contextlib import suppress

from poultry_tui.core.words import printable
from poultry_tui.match.store import Saves, StoreError

MEMO = "notices"
KEPT = 50
SHOWN = 3
"""As many as the top of a screen holds. Any more wait for the login after."""


def _waiting(saves: Saves) -> list[str]:
    kept = saves.recall(MEMO)
    return [printable(text) for text in kept if isinstance(text, str)] if isinstance(kept, list) else []


def leave(saves: Saves, text: str) -> None:
    with suppress(StoreError):
        saves.remember(MEMO, [*_waiting(saves), text][-KEPT:])


def collect(saves: Saves) -> list[str]:
    """While the store cannot be written they stay in it, to be shown again."""
    notices: list[str] = []
    with suppress(StoreError):
        if notices := _waiting(saves):
            saves.remember(MEMO, notices[SHOWN:])
    return notices[:SHOWN]
