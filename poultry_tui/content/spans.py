"""Where each value of a YAML file lies in its text, and how to write a value on one line."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from poultry_tui.content.shapes import folded
from poultry_tui.content.tree import NULLS, events_of

_RESOLVER: Any = yaml.resolver.Resolver()


@dataclass(eq=False)
class TextRange:
    """Where a value is in the text, without any comments or blank lines after it."""

    start: int
    end: int
    text: str | None = None
    style: str = ""
    flow: bool = False
    is_mapping: bool = False
    children: "list[TextRange]" = field(default_factory=list)
    alias_of: "TextRange | None" = None

    @property
    def pairs(self) -> "list[tuple[TextRange, TextRange]]":
        return list(zip(self.children[::2], self.children[1::2], strict=True)) if self.is_mapping else []

    @property
    def value(self) -> Any:
        """A scalar is given as its text, unless it is a null, `true`, `false` or a whole number."""
        if self.alias_of:
            return self.alias_of.value
        if self.is_mapping:
            return {key.text: value.value for key, value in self.pairs}
        if self.text is None:
            return [child.value for child in self.children]
        if not self.style and re.fullmatch("true|false|0|[1-9][0-9]{0,17}", self.text):
            return json.loads(self.text)
        return None if not self.style and self.text in NULLS else self.text

    def entry(self, name: str) -> "tuple[TextRange, TextRange] | None":
        """The key of that name and its value. In a list the name is a position, from 0.

        Letter case is ignored, except in ids, which are one character.
        """
        if not self.is_mapping and name.isdecimal() and int(name) < len(self.children):
            return self.children[int(name)], self.children[int(name)]
        same = (lambda key: folded(key) == folded(name)) if len(name) > 1 else name.__eq__
        return next(((key, value) for key, value in self.pairs if same(key.text or "")), None)

    def walk(self) -> "Iterator[TextRange]":
        yield self
        for child in self.children:
            yield from child.walk()


def spans_of(text: str) -> TextRange:
    """Raises yaml.YAMLError."""
    events, anchors = events_of(text), dict[str, TextRange]()

    def read(event: Any) -> TextRange:
        span = TextRange(event.start_mark.index, event.end_mark.index)
        if isinstance(event, yaml.AliasEvent):
            span.text, span.alias_of = "*", anchors.get(event.anchor or "")
            return span
        if isinstance(event, yaml.ScalarEvent):
            span.text, span.style = event.value, event.style or ""
            span.end = span.start + len(text[span.start : span.end].rstrip())
        else:
            span.flow, span.is_mapping = bool(event.flow_style), type(event) is yaml.MappingStartEvent
            while type(child := next(events)) not in (yaml.MappingEndEvent, yaml.SequenceEndEvent):
                span.children.append(read(child))
            span.end = child.end_mark.index if span.flow else span.children[-1].end
        if event.anchor:
            anchors[event.anchor] = span
        return span

    first = next((event for event in events if isinstance(event, yaml.NodeEvent)), None)
    return read(first) if first else TextRange(0, 0)


def on_one_line(value: Any, key: bool = False) -> str:
    if isinstance(value, dict):
        pairs = (f"{on_one_line(name, key=True)}: {on_one_line(item)}" for name, item in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(on_one_line, value)) + "]"
    plain = isinstance(value, str) and re.fullmatch(r"\w([\w .!'-]*[\w.!'])?", value)
    if plain and (key or _RESOLVER.resolve(yaml.ScalarNode, value, (True, False)).endswith(":str")):
        return str(value)
    return json.dumps(value, ensure_ascii=False)
