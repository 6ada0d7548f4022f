"""Changing a value in a YAML file and nothing else.

The new value is spliced into the text. A library that loads and dumps would re-space the file, and would drop
a comment along with whichever entry happens to come before it.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from poultry_tui.content.files import source_of
from poultry_tui.content.shapes import folded
from poultry_tui.content.tree import PARSER
from poultry_tui.core.errors import PoultryError

_RESOLVER: Any = yaml.resolver.Resolver()


@dataclass
class _Span:
    """Where a value is in the text, without any comments or blank lines after it."""

    start: int
    end: int
    text: str | None = None
    flow: bool = False
    is_mapping: bool = False
    children: "list[_Span]" = field(default_factory=list)

    @property
    def pairs(self) -> "list[tuple[_Span, _Span]]":
        return list(zip(self.children[::2], self.children[1::2], strict=True)) if self.is_mapping else []

    def entry(self, name: str) -> "tuple[_Span, _Span] | None":
        """The key of that name and its value. In a list the name is a position, from 0.

        Letter case is ignored, except in ids, which are one character.
        """
        if not self.is_mapping and name.isdecimal() and int(name) < len(self.children):
            return self.children[int(name)], self.children[int(name)]
        same = (lambda key: folded(key) == folded(name)) if len(name) > 1 else name.__eq__
        return next(((key, value) for key, value in self.pairs if same(key.text or "")), None)

    def leaves(self) -> "Iterator[_Span]":
        if self.text is not None:
            yield self
        for child in self.children:
            yield from child.leaves()


class Document:
    """YAML text whose values can be changed one at a time. It must be text that the loader can parse."""

    def __init__(self, text: str) -> None:
        self._use("\n".join(source_of("", text).lines).rstrip("\n") + "\n")

    def _use(self, text: str) -> None:
        self.text = text
        try:
            events: Iterator[Any] = yaml.parse(text, PARSER)
            first = next((event for event in events if isinstance(event, yaml.NodeEvent)), None)
            self._root = self._read(first, events) if first else _Span(0, 0)
        except yaml.YAMLError:
            raise PoultryError("This cannot be changed from here; change it in a text editor.") from None

    def _read(self, event: Any, events: Iterator[Any]) -> _Span:
        start, end = event.start_mark.index, event.end_mark.index
        if type(event) not in (yaml.MappingStartEvent, yaml.SequenceStartEvent):
            return _Span(start, start + len(self.text[start:end].rstrip()), getattr(event, "value", "*"))
        span = _Span(start, end, None, bool(event.flow_style), type(event) is yaml.MappingStartEvent)
        for child in events:
            if type(child) in (yaml.MappingEndEvent, yaml.SequenceEndEvent):
                span.end = child.end_mark.index if span.flow else span.children[-1].end
                break
            span.children.append(self._read(child, events))
        return span

    def _find(self, trail: tuple[str, ...]) -> list[tuple[_Span, _Span]]:
        """The key and value of each step of the trail, as far as it is written."""
        found = [(self._root, self._root)]
        for name in trail:
            if not (entry := found[-1][1].entry(name)):
                break
            found.append(entry)
        return found

    def has(self, *trail: str) -> bool:
        return len(self._find(trail)) > len(trail)

    def is_mapping(self, *trail: str) -> bool:
        return self.has(*trail) and self._find(trail)[-1][1].is_mapping

    def set(self, trail: tuple[str, ...], value: Any) -> None:
        found = self._find(trail)
        (key, parent), missing = found[-1], trail[len(found) - 1 :]
        for name in reversed(missing[1:]):
            value = {name: value}
        if not missing or (parent is not self._root and not parent.pairs):
            value = {missing[0]: value} if missing else value
            colon = self.text.find(":", key.end, max(parent.start, key.end))
            written = self._written(value, key, found[-2][1].flow, block=bool(missing) and len(found) == 2)
            self._splice(key.end if colon < 0 else colon, max(parent.end, key.end), f":{written}", parent)
        elif parent.flow:
            at = parent.children[-1].end if parent.children else parent.end - 1
            separator = ", " if parent.children else ""
            self._splice(at, at, separator + _flow({missing[0]: value})[1:-1])
        else:
            model = parent.children[0] if parent.children else _Span(0, 0)
            at = self.text.index("\n", parent.end) + 1 if parent.children else len(self.text)
            written = self._written(value, model, False, block=len(missing) > 1 and parent is self._root)
            self._splice(at, at, f"{self._indent(model)}{_flow(missing[0], key=True)}:{written}\n")

    def remove(self, *trail: str) -> None:
        if not self.has(*trail):
            return
        *_, (_, parent), (key, value) = self._find(trail)
        if parent.flow:
            comma = re.compile(r"\s*,\s?").match(self.text, value.end)
            earlier = [child.end for child in parent.children if child.end <= key.start]
            start = key.start if comma or not earlier else earlier[-1]
            self._splice(start, comma.end() if comma else value.end, "", parent)
        else:
            line = self.text.rfind("\n", 0, key.start) + 1
            self._splice(line, self.text.index("\n", max(key.end, value.end)) + 1, "", parent)

    def _indent(self, key: _Span) -> str:
        return " " * (key.start - self.text.rfind("\n", 0, key.start) - 1)

    def _written(self, value: Any, key: _Span, in_flow: bool, block: bool) -> str:
        """A value as the text that follows its key's colon."""
        newline = f"\n{self._indent(key)}  "
        if isinstance(value, str) and "\n" in value and not in_flow:
            return " |" + "".join(newline + row for row in value.splitlines())
        if value and isinstance(value, list) and isinstance(value[0], dict) and not in_flow:
            return "".join(f"{newline}- {_flow(item)}" for item in value)
        if block and not in_flow:
            return "".join(newline + _flow({name: item})[1:-1] for name, item in value.items())
        return f" {_flow(value)}"

    def _splice(self, start: int, end: int, new: str, within: _Span | None = None) -> None:
        """Replace a stretch of the text. Any comment inside it moves to a line of its own above it."""
        bare = self.text[start:end]
        for leaf in within.leaves() if within and "#" in bare else ():
            if start <= leaf.start and leaf.end <= end:
                # The first line of a block of text, after its bar, may have a comment.
                header = self.text.index("\n", leaf.start) if self.text[leaf.start] in "|>" else leaf.start
                bare = bare[: header - start] + "\n" * (leaf.end - header) + bare[leaf.end - start :]
        line = self.text.rfind("\n", 0, start) + 1
        indent = " " * (len(self.text[line:]) - len(self.text[line:].lstrip(" ")))
        comments = "".join(f"{indent}{comment}\n" for comment in re.findall(r"#.*", bare))
        rest = self.text[end:]
        # A comment left at the end of the line would become part of the last row of a block of text.
        if "\n" in new.rstrip("\n") and (trailing := re.match(r" +(#.*)", rest)):
            comments, rest = f"{comments}{indent}{trailing[1]}\n", rest[trailing.end() :]
        self._use(self.text[:line] + comments + self.text[line:start] + new + rest)


def _flow(value: Any, key: bool = False) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_flow(name, key=True)}: {_flow(item)}" for name, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_flow, value)) + "]"
    plain = isinstance(value, str) and re.fullmatch(r"\w([\w .!'-]*[\w.!'])?", value)
    if plain and (key or _RESOLVER.resolve(yaml.ScalarNode, value, (True, False)).endswith(":str")):
        return str(value)
    return json.dumps(value, ensure_ascii=False)
