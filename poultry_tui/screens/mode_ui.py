"""What a game's origin, such as a campaign, adds to the title screen, the game, its last card and Stats."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from textual.geometry import Region

from poultry_tui.match.results import kind_of
from poultry_tui.match.saves import Saves
from poultry_tui.modes import MODES
from poultry_tui.screens.base import BaseScreen
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.lines import Line, Span
from poultry_tui.tui.menu import Item
from poultry_tui.tui.user import UserContext

if TYPE_CHECKING:
    from poultry_tui.match.match import Match


class MenuEntry(NamedTuple):
    item: Item
    due: bool
    """Whether there is something new to play."""


class Ending(NamedTuple):
    lines: Sequence[Line]
    choices: Sequence[Item]
    """They take the place of the rematch."""
    badge: Callable[[Canvas, Region], None] | None = None
    """Draws in the space above the card's figure."""


class Guide(ABC):
    """What an origin shows during a game."""

    @abstractmethod
    def briefing(self) -> BaseScreen:
        """Shown before the player's first move, and again when they ask."""

    @abstractmethod
    def tip(self, open_: Callable[[BaseScreen], object]) -> None:
        """Called when the player is asked for a move."""

    @abstractmethod
    def gauges(self, shown: int, brief: bool) -> list[Span]:
        """For the title bar: how things stand after that many moves."""


class Origin(ABC):
    """The title screen imports these before its first frame, so each imports its screens only when it opens them."""

    title: str

    @abstractmethod
    def entry(self, screen: BaseScreen) -> MenuEntry:
        """Its row on the title screen. May raise StoreError."""

    @abstractmethod
    def ending(self, screen: Any) -> Ending | BaseScreen:
        """Additions to the last card of that `GameScreen`, or a card of its own."""

    def guide(self, user: UserContext, match: Match) -> Guide | None:
        return None

    def summary(self, store: Saves) -> Sequence[str]:
        """A few short lines for Stats."""
        return []


def origins() -> list[Origin]:
    return [mode.load("screens")() for mode in MODES.values()]


def origin_of(match: Match) -> Origin | None:
    """Practice has none, so the origin in a record from elsewhere is never acted on."""
    mode = None if match.practice else MODES.get(kind_of(match.origin))
    return mode.load("screens")() if mode else None
