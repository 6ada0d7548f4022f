"""What is wrong with a file, and where."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from rich.cells import cell_len

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import printable

MOST_PROBLEMS = 100
Severity = Literal["error", "warning"]
Trail = tuple[str | int, ...]
"""The keys and list positions that lead to a value."""


def _visible(text: str) -> str:
    """With a mark for each character that would not show, since one of those may be the problem."""
    return "".join(char if char.isprintable() else "\ufffd" for char in printable(text))


@dataclass(frozen=True)
class Source:
    """A file's name and its lines. Data that never was a file of its own has no lines."""

    name: str
    lines: tuple[str, ...] = field(default=(), compare=False, repr=False)


class Place(NamedTuple):
    source: Source
    line: int = 1
    column: int = 1

    @property
    def text(self) -> str:
        return self.source.lines[self.line - 1] if self.line <= len(self.source.lines) else ""


class Problem(NamedTuple):
    place: Place
    severity: Severity
    message: str

    @property
    def headline(self) -> str:
        source, line, column = self.place
        where = f"{source.name}:{line}:{column}" if source.lines else source.name
        return _visible(f"{where}: {self.severity}: {self.message}")

    @property
    def brief(self) -> str:
        """The problem, short enough for one line of the screen."""
        source, line, _ = self.place
        return printable(f"{Path(source.name).name}{f':{line}' if source.lines else ''}: {self.message}")

    def __str__(self) -> str:
        headline, (_, line, column) = self.headline, self.place
        if not self.place.text:
            return headline
        text, skipped = _visible(self.place.text.replace("\t", "→")), max(0, column - 61)
        before, after = ("…" if skipped else "") + text[skipped : column - 1], text[column - 1 : column + 59]
        return f"{headline}\n{line:>5} | {before}{after}\n      | {' ' * cell_len(before)}^"

    def as_json(self) -> dict[str, str | int]:
        source, line, column = self.place
        message = printable(self.message)
        return {"file": source.name, "line": line, "column": column, "severity": self.severity, "message": message}


class ContentError(PoultryError):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems

    @classmethod
    def at(cls, place: Place, message: str) -> "ContentError":
        return cls([Problem(place, "error", message)])


class Report:
    """Gathers the problems of a file and its parents, and remembers where each value was written."""

    def __init__(self) -> None:
        self.source = Source("")
        """The file being read now, and not one of those that it extends."""
        self.values: dict[Trail, Place] = {}
        self.keys: dict[Trail, Place] = {}
        self.drafts: dict[str, Data] = {}
        """The data read from each file, by its name, even if it has errors."""
        self._found: dict[Problem, None] = {}
        self._unsound: set[Trail] = set()

    @property
    def problems(self) -> list[Problem]:
        return sorted(self._found, key=lambda p: (p.place.source.name, p.place.line, p.place.column))

    def place(self, trail: Trail) -> Place:
        """Where a value was written, or else the key of the nearest thing that holds it."""
        return self.values.get(trail) or self.key(trail)

    def key(self, trail: Trail) -> Place:
        known = (trail[:size] for size in range(len(trail), 0, -1))
        return next((p for t in known if (p := self.keys.get(t) or self.values.get(t))), Place(self.source))

    def written_here(self, trail: Trail) -> bool:
        return trail in self.values and self.values[trail].source == self.source

    def sound(self, *trail: str) -> bool:
        """Whether there is no error in this value or below it, so that further checks can rely on it."""
        return trail not in self._unsound

    def error(self, trail: Trail, message: str, place: Place | None = None) -> None:
        self._unsound.update(trail[:size] for size in range(len(trail) + 1))
        self._add(trail, Problem(place or self.place(trail), "error", message))

    def warn(self, trail: Trail, message: str, place: Place | None = None) -> None:
        if len(self._found) < MOST_PROBLEMS // 2:
            self._add(trail, Problem(place or self.place(trail), "warning", message))

    def raise_errors(self) -> None:
        if not self.sound():
            raise ContentError(self.problems)

    def _add(self, trail: Trail, problem: Problem) -> None:
        if trail and not problem.place.source.lines:
            problem = problem._replace(message=f"{'.'.join(map(str, trail))}: {problem.message}")
        self._found[problem] = None
        if len(self._found) >= MOST_PROBLEMS:
            enough = f"stopped at the limit of {MOST_PROBLEMS} problems; mend these and check again"
            raise ContentError([*self.problems, problem._replace(message=enough)])
