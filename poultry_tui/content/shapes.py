"""What a file may hold. One description reads it, merges it over a parent and gives its JSON Schema."""

import difflib
import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import Any

from poultry_tui.content.problems import Report, Trail
from poultry_tui.content.yaml_tree import Node, cut_advice
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import printable, quoted, suggestion

IGNORED_KEYS = "^[xX]-"
"""The author's own keys, such as one that only holds anchors."""
_FILE_NAMES = (("extends",), ("theme",))
"""The keys that name a file. If a `#` cuts one short the file is not found, so `warn_if_cut` skips them."""


class Shape(ABC):
    @abstractmethod
    def read(self, node: Node, trail: Trail, report: Report, inherited: Any = None) -> Any:
        """The plain value, or None after reporting an error. `inherited` is the value from `extends`."""

    def schema(self) -> Data:
        """Its JSON Schema, which only the shapes in a scenario need."""
        return {}


def label(trail: Trail) -> str:
    """What a message calls the value: its nearest key."""
    return next((quoted(step) for step in reversed(trail) if isinstance(step, str)), "the file")


def folded(key: str) -> str:
    """A key or fixed word, however it was capitalised or joined, and in full-width letters too."""
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", key).strip().lower())


def bare(node: Node) -> str:
    """A scalar without the curly quotes that a word processor leaves."""
    return (node.text or "").strip().strip("“”‘’„")


def refuse(node: Node, trail: Trail, report: Report, wanted: str) -> None:
    fault = "is empty" if node.is_null and not trail else f"cannot be {node}"
    report.error(trail, f"{label(trail)} {fault}; write {wanted}", node.place)


def warn_if_cut(node: Node, trail: Trail, report: Report) -> None:
    if node.cut and trail not in _FILE_NAMES:
        column = node.place.text.rfind(node.cut) + 1
        report.warn(trail, cut_advice(node.cut), node.place._replace(column=column) if column else node.place)


@dataclass
class Number(Shape):
    least: int
    most: int

    def read(self, node: Node, trail: Trail, report: Report, inherited: Any = None) -> int | None:
        wanted = f"a whole number from {self.least} to {self.most:,}"
        found = re.fullmatch(r"([+-]?)(\d{1,3}(?:[,_ ]\d{3})+|\d+)(?:\.0{1,2})?", bare(node))
        if not found:
            refuse(node, trail, report, wanted)
            return None
        number = int(found[1] + (re.sub(r"\D", "", found[2]).lstrip("0")[:18] or "0"))
        if number > self.most:
            report.error(trail, f"{label(trail)} is past the limit of {self.most:,}; write {wanted}", node.place)
        elif number < self.least:
            refuse(node, trail, report, wanted)
        return number if self.least <= number <= self.most else None

    def schema(self) -> Data:
        return {"type": "integer", "minimum": self.least, "maximum": self.most}


class Flag(Shape):
    WORDS = dict.fromkeys(("true", "yes", "on", "y", "1"), True)
    WORDS |= dict.fromkeys(("false", "no", "off", "n", "0"), False)

    def read(self, node: Node, trail: Trail, report: Report, inherited: Any = None) -> bool | None:
        flag = self.WORDS.get(folded(bare(node)))
        if flag is None:
            refuse(node, trail, report, "`true` or `false`")
        return flag

    def schema(self) -> Data:
        return {"type": "boolean"}


class Text(Shape):
    def read(self, node: Node, trail: Trail, report: Report, inherited: Any = None) -> str | None:
        if node.text is None and not node.typed:
            refuse(node, trail, report, "some text")
            return None
        warn_if_cut(node, trail, report)
        return " ".join(printable(node.text or node.typed).split())

    def schema(self) -> Data:
        return {"type": ["string", "number", "boolean"]}


@dataclass
class ShortText(Text):
    """Text that is not empty, and has up to `most` characters."""

    most: int
    noun: str = ""
    """What messages call it, if not by its key."""

    def read(self, node: Node, trail: Trail, report: Report, inherited: Any = None) -> str | None:
        text = super().read(node, trail, report)
        if text is None or 0 < len(text) <= self.most:
            return text
        if text and self.noun:
            message = f"this {self.noun} has {len(text):,} characters, past the limit of {self.most}; shorten it"
        elif text:
            message = f"{label(trail)} is past the limit of {self.most} characters; shorten it"
        elif self.noun:
            message = f"{label(trail)} cannot be {node}; write some text"
        else:
            message = f"{label(trail)} is empty; write some text, or remove it"
        report.error(trail, message, node.place)
        return None


class Lines(Text):
    """Text that keeps its line breaks."""

    def read(self, node: Node, trail: Trail, report: Report, inherited: Any = None) -> str | None:
        if super().read(node, trail, report) is None:
            return None
        return "\n".join(printable(line).rstrip() for line in (node.text or node.typed).split("\n"))


@dataclass
class Word(Shape):
    words: Collection[str]

    def read(self, node: Node, trail: Trail, report: Report, inherited: Any = None) -> str | None:
        word = next((word for word in self.words if folded(word) == folded(bare(node))), None)
        if word is None:
            report.error(trail, f"{label(trail)} cannot be {node}; {suggestion(bare(node), self.words)}", node.place)
        return word

    def schema(self) -> Data:
        any_case = "|".join("".join(f"[{c}{c.upper()}]" if c.isalpha() else c for c in w) for w in self.words)
        numbers = [int(word) for word in self.words if word.isdecimal()]
        return {"anyOf": [{"enum": [*self.words, *numbers]}, {"type": "string", "pattern": f"^({any_case})$"}]}


@dataclass
class Many(Shape):
    """A list. A lone value stands for a list of one."""

    item: Shape
    example: str
    least: int = 0
    most: int = 10_000
    noun: str = "entries"

    def read(self, node: Node, trail: Trail, report: Report, inherited: Any = None) -> list[Any] | None:
        items = [node] if node.text is not None and self.least <= 1 else node.items
        if items is None or len(items) < self.least:
            size = "" if items is None else f" of {len(items)}"
            report.error(trail, f"{label(trail)} cannot be {node}{size}; write it like `{self.example}`", node.place)
            return None
        if len(items) > self.most:
            message = f"{len(items):,} {self.noun} are past the limit of {self.most:,}; write it like `{self.example}`"
            report.error(trail, message, items[self.most].place)
            return None
        report.values.update({(*trail, index): item.place for index, item in enumerate(items)})
        return [self.item.read(item, (*trail, index), report) for index, item in enumerate(items)]

    def schema(self) -> Data:
        item = self.item.schema()
        many = {"type": "array", "items": item, "minItems": self.least, "maxItems": self.most}
        return {"anyOf": [many, item]} if self.least <= 1 and not isinstance(self.item, Many | Fields) else many


def _entries(
    node: Node, trail: Trail, report: Report, read_key: Callable[[Node], str | None]
) -> Iterator[tuple[str, Node]]:
    """A mapping's pairs, each key read and seen only once."""
    seen: dict[str, Node] = {}
    for key, value in node.pairs or []:
        if (name := read_key(key)) is None:
            continue
        if name in seen:
            first = f", first on line {seen[name].place.line}" if key.place.source.lines else ""
            report.error((*trail, name), f"{key} is written twice{first}; remove or rename one", key.place)
            continue
        seen[name] = key
        report.keys[*trail, name], report.values[*trail, name] = key.place, value.place
        yield name, value


@dataclass
class MapOf(Shape):
    """A mapping whose keys the author chooses."""

    key: Shape
    value: Shape
    example: str
    most: int = 10_000
    noun: str = "entries"

    def read(self, node: Node, trail: Trail, report: Report, inherited: Any = None) -> Data | None:
        if node.pairs is None:
            refuse(node, trail, report, f"it like `{self.example}`")
            return None

        def read_key(key: Node) -> str | None:
            name = self.key.read(key, trail, report)
            return None if name is None else str(name)

        table = dict(inherited or {})
        for name, value in _entries(node, trail, report, read_key):
            if not value.is_null:
                table[name] = self.value.read(value, (*trail, name), report, table.get(name))
            elif name in table or value.typed:
                table.pop(name, None)
            else:
                refuse(value, (*trail, name), report, f"it like `{self.example}`")
                table[name] = None
        if len(table) > self.most:
            message = f"{len(table):,} {self.noun} are past the limit of {self.most:,}; remove some"
            report.error(trail, message, report.key((*trail, list(table)[self.most])))
            return None
        return table

    def schema(self) -> Data:
        return {"type": "object", "additionalProperties": {"anyOf": [self.value.schema(), {"type": "null"}]}}


@dataclass
class Field:
    shape: Shape
    help: str = ""
    needed: str = ""
    """An example of the value, given only for a key that is required."""


@dataclass
class Fields(Shape):
    """A mapping with a fixed set of keys. A lone value stands for the keys in `short`."""

    fields: dict[str, Field]
    short: tuple[str, ...] = ()

    def read(self, node: Node, trail: Trail, report: Report, inherited: Any = None) -> Data | None:
        values = dict(inherited or {})
        if len(self.short) == 2 and (ends := re.fullmatch(r"(\d{1,3})\s*(?:[-–]|to)\s*(\d{1,3})", bare(node))):
            both = ", ".join(f"{name}: {end}" for name, end in zip(self.short, ends.groups(), strict=True))
            refuse(node, trail, report, f"`{{{both}}}`")
            return None
        if self.short and node.text is not None:
            report.values.update({(*trail, name): node.place for name in self.short})
            value = self.fields[self.short[0]].shape.read(node, trail, report)
            return values | dict.fromkeys(self.short, value)
        if node.pairs is None:
            refuse(node, trail, report, f"keys and values, such as `{next(iter(self.fields))}: …`")
            return None
        for name, entry in _entries(node, trail, report, lambda key: self._known(key, node, trail, report)):
            if entry.is_null:
                if isinstance(self.fields[name].shape, Text):
                    warn_if_cut(entry, (*trail, name), report)
                values.pop(name, None)
            else:
                values[name] = self.fields[name].shape.read(entry, (*trail, name), report, values.get(name))
        for name, field in self.fields.items():
            if field.needed and name not in values:
                message = f"{label(trail)} has no `{name}`; add `{name}: {field.needed}`"
                report.error((*trail, name), message, report.key(trail) if trail else node.place)
        return {name: values[name] for name in self.fields if name in values}

    def _known(self, key: Node, mapping: Node, trail: Trail, report: Report) -> str | None:
        name = folded(bare(key))[:80]
        if name in self.fields:
            return name
        if re.match(IGNORED_KEYS, bare(key)):
            return None
        advice = self._advice(name)
        if not trail and next(value for other, value in mapping.pairs or [] if other is key).holds_anchor:
            advice = f"if it only holds anchors, call it {quoted('x-' + bare(key))}, and it is ignored"
        elif not trail and advice.startswith("write"):
            advice += ", or start it with `x-` to have it ignored"
        report.error((*trail, name), f"unknown key {key}; {advice}", key.place)
        # Reading on under the likely key keeps one typo from being reported again as a missing key.
        written = {folded(bare(other)) for other, _ in mapping.pairs or []}
        near = difflib.get_close_matches(name, self.fields, n=1)
        return near[0] if near and near[0] not in written and self.fields[near[0]].needed else None

    def _advice(self, name: str) -> str:
        if ":" in name:
            return "put a space after the colon"
        for outer, field in self.fields.items():
            if isinstance(field.shape, Fields) and name in field.shape.fields:
                return f"it belongs under `{outer}`, as in `{outer}: {{{name}: …}}`"
        return suggestion(name, self.fields)

    def schema(self) -> Data:
        # Nothing is required, since with `extends` any key may come from the parent or be removed by a null.
        properties = {
            name: {"description": field.help, "anyOf": [field.shape.schema(), {"type": "null"}]}
            for name, field in self.fields.items()
        }
        closed = {"patternProperties": {IGNORED_KEYS: {}}, "additionalProperties": False}
        full = {"type": "object", "properties": properties, **closed}
        return {"anyOf": [full, self.fields[self.short[0]].shape.schema()]} if self.short else full


class Unread(Shape):
    """A value that may be written but is ignored."""

    def read(self, node: Node, trail: Trail, report: Report, inherited: Any = None) -> None:
        return None
