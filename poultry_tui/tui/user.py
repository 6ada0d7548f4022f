"""What belongs to the person at the keyboard: saved games, scenarios, settings and themes."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING

from textual.geometry import Size

from poultry_tui.content.files import Folders, stamp, write_atomically, yaml_files
from poultry_tui.content.problems import Problem
from poultry_tui.content.settings import read_settings, write_setting
from poultry_tui.content.themes import find_theme, read_theme, theme_paths
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import printable
from poultry_tui.match.concurrency import JobThreads
from poultry_tui.match.results import Outcome
from poultry_tui.match.saves import Saves, UnsavedGames
from poultry_tui.modes import Offer
from poultry_tui.storage.local import Store
from poultry_tui.tui.layout import SHORT, USUAL
from poultry_tui.tui.palette import Palette, is_colour, is_dark
from poultry_tui.tui.terminal.display import Display

if TYPE_CHECKING:
    from poultry_tui.content.loader import Library
    from poultry_tui.match.jobs import RunJob

_KEY_LABELS = {"up": "↑", "down": "↓", "left": "←", "right": "→", "escape": "esc", "pageup": "pgup", "pagedown": "pgdn"}


class UserContext:
    hosted = False
    window = Size(USUAL, SHORT)
    """Whether the player has come by SSH, and so must not see or choose this machine's files."""
    name = ""
    """What the player is called at a server's tables."""
    saved_farewell = "Your game is saved: `poultry resume` continues it."
    suggestion_seconds = 2.0
    """The longest that a turn waits for advice, before the player is asked without it."""

    def __init__(self, folders: Folders, display: Display = Display()) -> None:  # noqa: B008
        self.folders, self.display = folders, display
        self.store: Saves = Store(folders.store)
        self.unsaved = UnsavedGames()
        self.run_job: RunJob = JobThreads()
        self.repaint: Callable[[], None] = lambda: None
        """Repaints every screen. For a picture that is made in the background and has no widget of its own."""
        self._seen = self._stamps()
        self.settings, self.settings_problems = read_settings(folders.settings)
        self.theme_problems: list[Problem] = []
        self.palette = self._palette() or self._suited(_bundled("dark"))

    @cached_property
    def library(self) -> "Library":
        from poultry_tui.content.loader import Library  # the title screen does without the games

        return Library(self.folders.scenarios)

    @property
    def problems(self) -> list[Problem]:
        return [*self.settings_problems, *self.theme_problems]

    @property
    def complaint(self) -> str:
        """The first problem, in a line."""
        if not self.problems:
            return ""
        first, *others = self.problems
        return f"{first.brief} ({len(others)} more: see Settings)" if others else first.brief

    @property
    def is_stale(self) -> bool:
        return self._stamps() != self._seen

    def follow_disk(self) -> bool:
        """Reload the settings and the theme if their files changed. A broken theme leaves the colours as they are."""
        if (stamps := self._stamps()) == self._seen:
            return False
        if stamps[0] != self._seen[0]:
            self.settings, self.settings_problems = read_settings(self.folders.settings)
        self._seen, self.palette = stamps, self._palette() or self.palette
        return True

    def _stamps(self) -> list[object]:
        return [stamp(path) for path in (self.folders.settings, *yaml_files(self.folders.themes))]

    def change(self, name: str, value: str | bool) -> None:
        """The setting takes effect even if it cannot be written, which raises PoultryError."""
        self.settings = replace(self.settings, **{name: value})  # type: ignore[arg-type]
        self.palette = self._palette() or self.palette
        write_setting(self.folders.settings, name, value)

    def keep_scenario(self, title: str, text: str) -> str:
        """Add a scenario to the player's own, and say where it went."""
        write_atomically(path := self.library.place_for(title, text), text)
        return printable(f"{title} is now among your scenarios, as {path}")

    def first_attempts(self, origin: Data) -> list[tuple[str, Outcome]]:
        """For a server's leaderboard: each player's name, and their first game with that origin."""
        return []

    def offers(self) -> list[Offer]:
        """On a server: the host's own campaigns."""
        return []

    def club_ratings(self) -> dict[str, int | None] | None:
        """On a server, by game: the rating from games against other people, or None before the first."""
        return None

    def scenario_mark(self, name: str) -> str:
        """What to show after the name of the scenario with this id."""
        return ""

    def is_busy(self) -> bool:
        """Whether the machine has no time to spare for animation."""
        return False

    def themes(self) -> list[str]:
        return list(theme_paths(self.folders.themes))

    @property
    def is_narrow(self) -> bool:
        return self.window.width < USUAL

    def key(self, *actions: str, typing: bool = False) -> str:
        """The first key of each action, as it is shown. A phone is shown letters, unless they would be typed."""
        letters = self.is_narrow and not typing
        ranked = (sorted(self.settings.keys[name], key=lambda key: letters and len(key) > 1) for name in actions)
        firsts = [key for keys in ranked for key in keys[:1]]
        labels = [_KEY_LABELS.get(key, key) for key in firsts]
        return ("" if all(len(label) == 1 for label in labels) else "/").join(labels)

    def _palette(self) -> Palette | None:
        theme = find_theme(self.settings.theme, self.folders, is_colour)
        self.theme_problems = theme.problems
        return None if theme.colours is None else self._suited(theme.colours)

    def _suited(self, colours: Data) -> Palette:
        """A theme's shades would run together on a terminal with few colours, so such a terminal gets its own."""
        if not self.display.colours:
            colours = _bundled("dark")
        elif self.display.colours == 16 and not str(colours.get("background")).startswith("ansi_"):
            colours = _bundled("16-colour")
        return _palette(json.dumps(colours), coarse=self.display.colours == 256)


@lru_cache(maxsize=32)
def _palette(theme: str, coarse: bool) -> Palette:
    """On a server, all who have a theme share the styles worked out for it."""
    colours = json.loads(theme)
    return Palette(colours, _bundled("dark" if is_dark(colours) else "light"), coarse)


@cache
def _bundled(name: str) -> Data:
    return read_theme(theme_paths(None)[name], is_colour).colours or {}
