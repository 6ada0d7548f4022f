"""What a game's origin, such as a campaign, adds to the title screen, the game, its last card and the record page."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

from poultry_tui.match.results import kind_of
from poultry_tui.ui.paint.lines import Line
from poultry_tui.ui.screens.base import BaseScreen
from poultry_tui.ui.user_context import UserContext
from poultry_tui.ui.widgets.menu import Item

if TYPE_CHECKING:
    from poultry_tui.match.match import Match

ORIGINS: dict[str, str] = {}
"""By kind, in the title screen's order. Each is found by name, since its screens import those that ask for it."""


class Entry(NamedTuple):
    item: Item
    due: bool
    """Whether there is something new to play."""


class Ending(NamedTuple):
    lines: Sequence[Line]
    choices: Sequence[Item]
    """They take the place of the rematch."""


class Origin(ABC):
    """The title screen imports these before its first frame, so each imports its screens only when it opens them."""

    @abstractmethod
    def entry(self, screen: BaseScreen) -> Entry:
        """Its row on the title screen. May raise StoreError."""

    @abstractmethod
    def ending(self, screen: Any) -> Ending | BaseScreen:
        """Additions to the last card of that `GameScreen`, or a card of its own."""

    def tips(self, home: UserContext, match: Match) -> Mapping[str, str]:
        return {}

    def summary(self, home: UserContext) -> Sequence[Line]:
        """A few short lines for the record page."""
        return []


def origins() -> list[Origin]:
    return [resolve_name(name)() for name in ORIGINS.values()]


def origin_of(match: Match) -> Origin | None:
    """Practice has none, so the origin in a record from elsewhere is never acted on."""
    name = None if match.practice else ORIGINS.get(kind_of(match.origin))
    return resolve_name(name)() if name else None
