"""Theme files: Textual's base colours, and ours for players, dice and water."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from poultry_tui.content.files import BUNDLED, Folders, yaml_files
from poultry_tui.content.problems import ContentError, Place, Problem, Report, Source, Trail
from poultry_tui.content.shapes import Field, Fields, Flag, Many, MapOf, Shape, Text, Unread, Word, bare, refuse
from poultry_tui.content.yaml_tree import Node, parse_file
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import printable, quoted, suggestion

BASE_COLOURS = (
    "primary", "secondary", "accent", "foreground", "background", "surface", "panel", "success", "warning", "error",
)  # fmt: skip
_OTHER_APPS = (
    "author", "description", "homepage", "text_area", "syntax", "url", "variable", "method",
    "text", "boost", "variables", "luminosity_spread", "text_alpha", "ansi",
)  # fmt: skip
ColourTest = Callable[[str], bool]


@dataclass
class Colour(Shape):
    is_colour: ColourTest
    """Passed in, since only the screens may import Textual and its parser of colours."""
    wanted: str = 'a colour such as `"#f2b84b"`, in quotes, or `gold`'

    def read(self, node: Node, trail: Trail, report: Report, inherited: Any = None) -> str | None:
        text = bare(node).lower()
        colour = next((spelling for spelling in (text, f"#{text}") if self.is_colour(spelling)), None)
        if colour is None:
            refuse(node, trail, report, self.wanted)
        return colour


class ThemeFile(NamedTuple):
    id: str
    colours: Data | None
    """None if any problem is an error."""
    problems: list[Problem]


def shape(is_colour: ColourTest) -> Fields:
    colour = Colour(is_colour)
    return Fields(
        {
            "name": Field(Text(), "The name shown in the settings."),
            "dark": Field(Flag(), "Whether the theme is dark, if `background` does not show it."),
            **{key: Field(colour, "As in Textual.", '"#f2b84b"' if key == "primary" else "") for key in BASE_COLOURS},
            "water": Field(colour, "The sea and lakes."),
            "land": Field(colour, "Unclaimed territory."),
            "players": Field(Many(colour, '["#5cb3ff", "#ff7a66"]', 1, 8, "colours"), "One for each piece."),
            "dice": Field(MapOf(Text(), colour, '{white: "#ffffff"}'), "By the name of a kind of dice."),
            "format": Field(Word(("1",)), "The version of this format."),
            **{key: Field(Unread(), "Used by other apps, such as Posting.") for key in _OTHER_APPS},
        }
    )


def read_theme(path: Path, is_colour: ColourTest) -> ThemeFile:
    report, id_ = Report(), printable(path.stem)
    try:
        colours = read_with_colours(path, shape(is_colour), report)
        report.raise_errors()
    except ContentError as error:
        return ThemeFile(id_, None, error.problems)
    return ThemeFile(id_, {"name": id_, "dark": True} | colours, report.problems)


def theme_paths(own: Path | None) -> dict[str, Path]:
    """Every theme's file by its id. One of the player's own replaces a bundled one of the same name."""
    paths = [*yaml_files(BUNDLED / "themes"), *(yaml_files(own) if own else [])]
    return {printable(path.stem): path for path in paths}


def find_theme(name: str, folders: Folders, is_colour: ColourTest) -> ThemeFile:
    """Read the theme that has this file name, or else this `name` inside it."""
    paths = theme_paths(folders.themes)
    if path := paths.get(name) or paths.get(name.lower()):
        return read_theme(path, is_colour)
    for theme in (read_theme(path, is_colour) for path in paths.values()):
        if theme.colours and theme.colours["name"].lower() == name.lower():
            return theme
    message = f"there is no theme {quoted(name)}; {suggestion(name, paths)}"
    return ThemeFile(name, None, [Problem(Place(Source(str(folders.settings))), "error", message)])


def read_with_colours(path: Path, fields: Fields, report: Report) -> Data:
    """Read a theme's or a general's file, in which a colour may lack its quotes."""
    root = parse_file(path, report)
    _rescue_colours(root)
    return fields.read(root, (), report) or {}


def _rescue_colours(node: Node) -> None:
    """To YAML an unquoted `#f2b84b` is a comment, but the author meant a colour."""
    if node.is_null and (found := re.search(r"[:-]\s+(#[0-9a-fA-F]{3,8})\b", node.place.text)):
        node.text = found[1]
    for child in node.items or [value for _, value in node.pairs or []]:
        _rescue_colours(child)
