"""The player's settings file."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

from poultry_tui.content.files import decode, is_file, read_bytes, write_atomically
from poultry_tui.content.keys import KeyName, Keys, all_actions, keys_in_force
from poultry_tui.content.problems import ContentError, Problem, Report
from poultry_tui.content.shapes import Field, Fields, Flag, Many, Number, Text, Word
from poultry_tui.content.yaml_tree import parse_file
from poultry_tui.core.errors import PoultryError

FORMAT = 1
PACES = {"slow": 1.7, "normal": 1.0, "fast": 0.4, "instant": 0.0}
"""For each pace, the factor by which the bots' pauses are multiplied."""

_NEW_FILE = f"""\
# Poultry's settings. To change keys, add lines such as:
#   keys:
#     undo: [u, backspace]
# In the app, Settings > Keys lists every action.
format: {FORMAT}
"""


@dataclass(frozen=True)
class Settings:
    """Each setting is annotated with the shape that reads it."""

    theme: Annotated[str, Text()] = "dark"
    """A theme's file name, without `.yaml`."""
    pace: Annotated[str, Word(PACES)] = "normal"
    animation: Annotated[bool, Flag()] = True
    bot_seconds: Annotated[int, Number(1, 86_400)] = 10
    """How long an external bot may take over a move."""
    chances: Annotated[bool, Flag()] = False
    """Whether a bar shows each player's chance of winning."""
    tutor: Annotated[bool, Flag()] = False
    """Whether you are asked before a blunder."""
    advice: Annotated[bool, Flag()] = False
    """Whether the highlighted move is `normal`'s."""
    tips: Annotated[bool, Flag()] = True
    """Whether a rule is explained when you first meet it."""
    threats: Annotated[bool, Flag()] = False
    """Whether a war opens with the attacks that you may face on show."""
    confirm_end: Annotated[bool, Flag()] = False
    """Whether you end each turn yourself, even with nothing left to do."""
    remarks: Annotated[bool, Flag()] = True
    """Whether the generals speak."""
    keys: Keys = field(default_factory=lambda: keys_in_force({}, Report()))


def _shape() -> Fields:
    """Built for each reading, since a game may be registered after this module is imported."""
    bindings = Field(Many(KeyName(), "[u, ctrl+u]", 1, 8, "keys"))
    plain = {name: Field(hint.__metadata__[0]) for name, hint in Settings.__annotations__.items() if name != "keys"}
    keys = Fields(dict.fromkeys(all_actions(), bindings))
    return Fields({"format": Field(Number(1, 1_000_000)), **plain, "keys": Field(keys)})


def read_settings(path: Path) -> tuple[Settings, list[Problem]]:
    """The settings and the file's problems. A setting that is missing or wrong gets its default."""
    if not is_file(path):
        return Settings(), []
    report = Report()
    try:
        root = parse_file(path, report)
        data = {} if root.is_null else _shape().read(root, (), report) or {}
        if (data.pop("format", None) or FORMAT) > FORMAT:
            raise ContentError.at(report.place(("format",)), "these settings are from a newer Poultry; upgrade")
        chosen = {name: value for name, value in (data.pop("keys", None) or {}).items() if report.sound("keys", name)}
        sound = {name: value for name, value in data.items() if value is not None}
        return Settings(**sound, keys=keys_in_force(chosen, report)), report.problems
    except ContentError as error:
        return Settings(), error.problems


def write_setting(path: Path, name: str, value: str | bool) -> None:
    """Change one setting and keep the rest of the file, comments included."""
    from poultry_tui.content.rewrite import Document

    if any(problem.severity == "error" for problem in read_settings(path)[1]):
        raise PoultryError(f"{path.name} has an error, so it is left as it is and this lasts only until you quit.")
    text = decode(str(path), read_bytes(path)) if is_file(path) else _NEW_FILE
    document = Document(text)
    if not document.has("format"):
        document.set(("format",), FORMAT)
    document.set((name,), value)
    write_atomically(path, document.text)
