"""What a mode adds to its games and to Stats, on screen and in lines of text."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from textual.geometry import Region

from poultry_tui.match.match import Match
from poultry_tui.match.results import kind_of
from poultry_tui.match.saves import Saves
from poultry_tui.match.tips import OwnTips
from poultry_tui.modes import MODES
from poultry_tui.screens.base import BaseScreen
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.lines import Line, Span
from poultry_tui.tui.menu import Item
from poultry_tui.tui.user import UserContext


class Ending(NamedTuple):
    """A mode's part of the card that ends a game."""

    lines: Sequence[Line]
    choices: Sequence[Item]
    """They take the place of the rematch."""
    badge: Callable[[Canvas, Region], None] | None = None
    """Draws in the space above the card's figure."""


class Guide(ABC):
    """What a mode shows during one of its games."""

    label = "Stars"
    """What the key bar calls its briefing."""
    tips = OwnTips()
    advises = False
    """Whether the highlighted move is a good one, at no cost to the player."""

    @abstractmethod
    def briefing(self) -> BaseScreen:
        """Shown before the player's first move, and again when they ask."""

    @abstractmethod
    def gauges(self, shown: int) -> list[Span]:
        """For the title bar: how things stand after that many moves."""

    @abstractmethod
    def lines(self, moment: str) -> Iterable[str]:
        """The same for `--plain`, at the `briefing`, when `stars` is typed, and at the `end`."""


class ModeUI(ABC):
    """`subject` is whatever the mode's command passes on, such as a campaign or a date. From a menu it is None."""

    @abstractmethod
    def summary(self, store: Saves) -> Sequence[str]:
        """A few short lines for Stats."""

    @abstractmethod
    def screen(self, subject: Any = None) -> BaseScreen:
        """The mode's own screen."""

    def ending(self, screen: Any) -> Ending:
        """For the game that has just ended on that `GameScreen`."""
        return Ending([], [])

    @abstractmethod
    async def in_lines(self, plain: Any, subject: Any = None) -> None:
        """Run the mode in that `Plain` session, until the player is done."""

    async def after_in_lines(self, plain: Any, match: Match) -> None:
        """Go on from one of its games, which has just ended in that `Plain` session."""
        return

    def guide(self, user: UserContext, match: Match) -> Guide | None:
        return None

    def first_game(self, game: str) -> Match | None:
        """A game that teaches a newcomer those rules, if the mode has one."""
        return None


def mode_ui(name: str) -> ModeUI:
    found: ModeUI = MODES[name].load("ui")()
    return found


def mode_of(match: Match) -> ModeUI | None:
    """None for practice too, so that the origin in a record from elsewhere is never acted on."""
    name = kind_of(match.origin)
    return mode_ui(name) if name in MODES and not match.practice else None
