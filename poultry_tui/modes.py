"""The registry of modes, such as the campaign, which wrap ordinary games. A mode is one entry in `MODES`."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from difflib import get_close_matches
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

from poultry_tui.core.errors import PoultryError


class Offer(NamedTuple):
    """A mode's file that a server's host has put out for everyone."""

    mode: str
    key: str
    """What progress in it is stored under."""
    title: str
    subject: Any


@dataclass(frozen=True)
class ModeEntry:
    """Each part is named as `module:name`, and is imported on first use."""

    title: str
    pitch: str
    """Follows its name in the plain menu."""
    ui: str
    """A subclass of `screens.mode_ui.ModeUI`."""
    menu_note: str
    """A function from a player's `Saves` to the note beside the title in the menu, and whether there is something new
    to play. It runs before the menu appears, so keep its module light."""
    command: str
    """A click command, which is run as `poultry NAME`."""
    earned: str = ""
    """For a mode with games of its own: a function from a finished `Match` to JSON data for `Outcome.earned`."""
    rated: bool = False
    """Whether its games are even enough to be rated, though their scenarios are not bundled."""
    secret_dice: bool = False
    """Whether a server hides its games' seeds even after they end."""
    cost_of_help: str = "It will not count as a win."
    cost_of_deleting: str = ""
    """What to say before help is given in one of its games, and before an unfinished one is deleted."""
    file_key: str = ""
    """For a mode with files of its own: the top-level key by which `poultry check` knows one."""
    check_file: str = ""
    """A function from such a file's path and a `Library` to an object with `problems`."""

    offer: str = ""
    """A function from such a file's path and a `Library` to an `Offer`. It raises ContentError."""

    def load(self, part: str) -> Any:
        """The part with that field name, or None for an optional one that the mode lacks."""
        return resolve_name(path) if (path := getattr(self, part)) else None


MODES = {
    "campaign": ModeEntry(
        "Campaign",
        "whose first missions teach both games",
        ui="poultry_tui.campaign.mode:CampaignUI",
        menu_note="poultry_tui.campaign.progress:menu_note",
        command="poultry_tui.campaign.command:campaign",
        earned="poultry_tui.campaign.missions:earned",
        cost_of_help="It earns one star at most.",
        file_key="missions",
        check_file="poultry_tui.campaign.format:check_campaign",
        offer="poultry_tui.campaign.format:offer",
    ),
    "daily": ModeEntry(
        "Daily war",
        "for the day's war",
        ui="poultry_tui.daily.mode:DailyUI",
        menu_note="poultry_tui.daily.attempts:menu_note",
        command="poultry_tui.daily.command:daily",
        earned="poultry_tui.daily.attempts:earned",
        rated=True,
        secret_dice=True,
        cost_of_help="It has no place on a leaderboard.",
    ),
    "march": ModeEntry(
        "Long March",
        "for a run of short wars",
        ui="poultry_tui.march.mode:MarchUI",
        menu_note="poultry_tui.march.progress:menu_note",
        command="poultry_tui.march.command:march",
        earned="poultry_tui.march.wars:earned",
        cost_of_help="Its march can still open the next rank, but cannot be your best.",
        cost_of_deleting="It is a war of your march, so deleting it counts as losing it.",
        file_key="stages",
        check_file="poultry_tui.march.format:check_march",
    ),
    "puzzles": ModeEntry(
        "Puzzles",
        "to find the best move",
        ui="poultry_tui.puzzles.mode:PuzzlesUI",
        menu_note="poultry_tui.puzzles.progress:menu_note",
        command="poultry_tui.puzzles.command:puzzles",
    ),
}
"""In the menu's order. A game belongs to the mode whose name is the first key of its `Match.origin`."""


def today() -> date:
    """By this machine's clock and time zone, so on a server it is the server's."""
    return date.today()


def kind_of_file(path: Path, others: Mapping[str, str] = {}) -> str:
    """The mode whose file it is, by a key that may be misspelt. `others` has more keys, each with its kind.

    It is empty for a scenario, and for a file that cannot be parsed.
    """
    from poultry_tui.content import yaml_tree
    from poultry_tui.content.files import read_bytes
    from poultry_tui.content.shapes import bare, folded

    kinds = {mode.file_key: name for name, mode in MODES.items() if mode.file_key} | dict(others)
    with suppress(PoultryError):
        keys = [folded(bare(key)) for key, _ in yaml_tree.parse(str(path), read_bytes(path)).pairs or ()]
        for key in keys if {"game", "extends"}.isdisjoint(keys) else ():
            for known in get_close_matches(key[:40], kinds, n=1, cutoff=0.85):
                return kinds[known]
    return ""
