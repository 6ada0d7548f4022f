"""YAML as a tree in which every value knows its place, and syntax errors in words that say what to do.

The tree is built from the parser's events. So no tag is ever acted on, a scalar stays as it was typed,
a key written twice is seen, and a file that nests or balloons is stopped while it is still small.
"""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from poultry_tui.content.files import decode, read_bytes, source_of
from poultry_tui.content.problems import MOST_PROBLEMS, ContentError, Place, Problem, Report, Source
from poultry_tui.core.words import quoted, suggestion

MOST_EXPANDED = 500_000
_PARSER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_UNREADABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_SURROGATE_PAIR = re.compile(r"\\u[dD]([89abAB][0-9a-fA-F]{2})\\u[dD]([c-fC-F][0-9a-fA-F]{2})")
_NULLS = ("", "~", "null", "Null", "NULL")
_PLAIN_TAG = re.compile(r"tag:yaml\.org,2002:(str|int|float|bool|null|seq|map)")
MOST_DEPTH = 20
_TOO_DEEP = f"this is nested deeper than the limit of {MOST_DEPTH} levels; flatten it"
_CUT = re.compile(r" (#(?:[^\s#].*| \d+$))", re.MULTILINE)
"""A `#` that is written as part of some text. A comment has a space after it, or two before it."""
_NO_TAGS = "tags are not read; remove this one, or put text with `!` in quotes"
_NEEDS_QUOTES = "text that starts with this character needs quotes"
_ENCLOSED = re.compile(r"""(?:: |- )\s*(\[[^][]*\]|\{[^{}]*\}|"[^"]*"|'[^']*')\s*$""")

# Each row is a pattern for the parser's message, our advice, and whether to point at the start of the construct.
_ADVICE = (
    ("nesting depth", _TOO_DEEP, False),  # the parser reads ahead, so it may meet its own limit before ours
    ("invalid Unicode", "this escape is no character, or is half of an emoji; type the character itself", False),
    ("escape|hexdecimal|hexadecimal", "a backslash in double quotes starts an escape; use single quotes", False),
    ("quoted scalar", "this quote is never closed; add the closing one", True),
    ("flow sequence", "this `[` is not closed, or a comma is missing in it; write `[A, B]`", True),
    ("flow mapping", "this `{` is not closed, or a comma is missing in it; write `{key: 1, other: 2}`", True),
    ("flow node", "a value is missing here; add it, and close any `[` or `{` before it", False),
    ("simple key", "this line needs a colon and a space after its key; write `key: value`", True),
    (
        "mapping values",
        "a colon cannot come here; put text with `: ` in quotes, and check the colon and indent of the line above",
        False,
    ),
    ("alias|anchor|a tag|block scalar.*(comment|indicator)", _NEEDS_QUOTES, True),
    ("cannot start any token", _NEEDS_QUOTES, False),
    ("entries are not allowed", "a list cannot start here; begin it on the next line, or put text in quotes", False),
    ("keys are not allowed", _NEEDS_QUOTES, False),
    (
        "block mapping|block collection|block sequence|document start",
        "this does not line up with the lines above; indent it like them, and put text with brackets or quotes "
        "in quotes (in a map, start short rows with `.`)",
        False,
    ),
)


@dataclass(slots=True, eq=False)
class Node:
    """Exactly one of `text`, `items` and `pairs` is set, or none for a null."""

    place: Place
    text: str | None = None
    items: "list[Node] | None" = None
    pairs: "list[tuple[Node, Node]] | None" = None
    style: str = ""
    """How a scalar was written: `|`, `>`, a quote, or `folded` for plain text over several lines."""
    typed: str = ""
    """The characters of a null, or of a list or mapping on one line: `[/barn]` may be meant as a name."""
    height: int = 0
    """How many levels lie below this node. An alias adds them all to the depth at which it is used."""
    cut: str = ""
    """A comment after a plain scalar that looks like more of it, as in `Race #2`."""
    holds_anchor: bool = False
    start: int = 0
    end: int = 0
    """Offsets in the file's text. Comments and blank lines after the value are left out."""
    flow: bool = False
    """Whether a list or mapping is in brackets."""
    children: "Sequence[Node]" = ()
    """The items, or the keys and values in turn, as written. `items` and `pairs` have aliases and `<<` resolved."""
    alias_of: "Node | None" = None

    def walk(self) -> "Iterator[Node]":
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def is_null(self) -> bool:
        return self.text is None and self.items is None and self.pairs is None

    def __str__(self) -> str:
        if self.text is not None:
            return quoted(self.text)
        return "a list" if self.items is not None else "nothing" if self.is_null else "a mapping"


def parse_file(path: Path, report: Report) -> Node:
    """The tree of a file on disk, which becomes the file that the report is about."""
    root = parse(str(path), read_bytes(path))
    report.source = root.place.source
    return root


def parse(name: str, data: bytes) -> Node:
    """The tree of a file. Raises ContentError if the bytes are not one YAML document."""
    # Without a last line end, a block of text that ends the file would read differently from the same block higher up.
    return parse_source(source_of(name, decode(name, data).removesuffix("\n") + "\n"))


def parse_source(source: Source) -> Node:
    for number, line in enumerate(source.lines, 1):
        if found := _UNREADABLE.search(line):
            message = f"this is not text (the control character {ord(found[0]):#04x}); delete it"
            raise ContentError.at(Place(source, number, found.start() + 1), message)
    try:
        return _Builder(source).document()
    except yaml.MarkedYAMLError as error:
        raise ContentError(_tab_problems(source, error) or [_explain(source, error)]) from None
    except UnicodeDecodeError:
        # The parser gives no place for a tag whose %-escapes are not text.
        number = next((n for n, line in enumerate(source.lines, 1) if "!" in line and "%" in line), 1)
        raise ContentError.at(Place(source, number), _NO_TAGS) from None


def _events_of(text: str) -> Iterator[Any]:
    """The parser's events.

    JSON writes an emoji as two escapes, which the parser refuses. It is shown two others of the same length, so that
    every place stays true, and the emoji is put back afterwards.
    """
    stand_in = r"\\ue\1\\ue\2"
    for event in yaml.parse(_SURROGATE_PAIR.sub(stand_in, text), _PARSER):
        if isinstance(event, yaml.ScalarEvent) and event.start_mark and event.end_mark:
            written = _SURROGATE_PAIR.finditer(text, event.start_mark.index, event.end_mark.index)
            for real, shown in {pair[0]: pair.expand(stand_in) for pair in written}.items():
                spelling = json.loads(f'["{shown}", "{real}"]') if event.style == '"' else (shown, real)
                event.value = event.value.replace(*spelling)
        yield event


def from_data(value: Any, source: Source, depth: int = 0) -> Node:
    """A tree of data that is already parsed, such as the scenario in a record."""
    place = Place(source)
    if depth > MOST_DEPTH:
        raise ContentError.at(place, _TOO_DEEP)
    if isinstance(value, dict):
        pairs = [(Node(place, str(key)), from_data(item, source, depth + 1)) for key, item in value.items()]
        return Node(place, pairs=pairs)
    if isinstance(value, list):
        return Node(place, items=[from_data(item, source, depth + 1) for item in value])
    return Node(place, None if value is None else str(value))


class _Builder:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.text = "\n".join(source.lines)
        self.events = _events_of(self.text)
        self.anchors: dict[str, tuple[Node, int]] = {}
        self.size = 0

    def document(self) -> Node:
        root = Node(Place(self.source))
        for event in self.events:
            if not isinstance(event, yaml.NodeEvent):
                continue
            node = self.node(event, 0)
            if not (node := node.alias_of or node).is_null:
                if not root.is_null:
                    raise ContentError.at(node.place, "a file holds one document; remove the `---` above this")
                root = node
        return root

    def node(self, event: Any, depth: int) -> Node:
        line = min(event.start_mark.line + 1, len(self.source.lines))
        place, size_before = Place(self.source, line, event.start_mark.column + 1), self.size
        start, end = event.start_mark.index, event.end_mark.index
        if depth > MOST_DEPTH:
            raise ContentError.at(place, _TOO_DEEP)
        if isinstance(event, yaml.AliasEvent):
            target = self.alias(event.anchor or "", place, depth)
            return Node(place, "*", start=start, end=end, alias_of=target)
        if event.tag and not _PLAIN_TAG.fullmatch(event.tag):
            raise ContentError.at(place, _NO_TAGS)
        node = Node(place, start=start, end=end)
        if isinstance(event, yaml.ScalarEvent):
            self.fill_scalar(node, event)
        else:
            self.fill_collection(node, event, depth)
        self.size += 1 + len(node.text or "")
        if event.anchor:
            node.holds_anchor = True
            self.anchors[event.anchor] = node, self.size - size_before
        return node

    def alias(self, anchor: str, place: Place, depth: int) -> Node:
        if anchor not in self.anchors:
            advice = suggestion(anchor, self.anchors) if self.anchors else "put text that starts with `*` in quotes"
            raise ContentError.at(place, f"no anchor {quoted(anchor)} is complete above this alias; {advice}")
        node, size = self.anchors[anchor]
        if depth + node.height > MOST_DEPTH:
            raise ContentError.at(place, _TOO_DEEP)
        self.size += size
        if self.size > MOST_EXPANDED:
            message = f"aliases expand past the limit of {MOST_EXPANDED:,} characters; use fewer of them"
            raise ContentError.at(place, message)
        return node

    def fill_scalar(self, node: Node, event: Any) -> None:
        if not event.style and (found := _CUT.match(self.text, node.end)):
            node.cut = found[1]
        node.end = node.start + len(self.text[node.start : node.end].rstrip())
        if not event.style and event.value in _NULLS:
            node.typed = event.value
        else:
            node.text = event.value
            node.style = event.style or ("folded" if event.end_mark.line > event.start_mark.line else "")

    def fill_collection(self, node: Node, opening: Any, depth: int) -> None:
        children = []
        while type(event := next(self.events)) not in (yaml.SequenceEndEvent, yaml.MappingEndEvent):
            children.append(self.node(event, depth + 1))
        node.children, node.flow = children, bool(opening.flow_style)
        node.end = event.end_mark.index if node.flow else children[-1].end
        if node.flow and event.end_mark.line == opening.start_mark.line:
            node.typed = self.text[node.start : node.end]
        values = [child.alias_of or child for child in children]
        for value in values:
            node.height = max(node.height, value.height + 1)
            node.holds_anchor |= value.holds_anchor
        if isinstance(opening, yaml.SequenceStartEvent):
            node.items = values
        else:
            node.pairs = _merged(list(zip(values[::2], values[1::2], strict=True)))


def _merged(pairs: list[tuple[Node, Node]]) -> list[tuple[Node, Node]]:
    """The pairs with each `<<` replaced by what it brings in."""
    own = [(key, value) for key, value in pairs if key.text != "<<"]
    taken = {key.text for key, _ in own}
    for mapping in (node for key, value in pairs if key.text == "<<" for node in value.items or [value]):
        if mapping.pairs is None:
            raise ContentError.at(mapping.place, f"`<<` brings in a mapping, not {mapping}; write `<<: *anchor`")
        for key, value in mapping.pairs:
            if key.text not in taken:
                taken.add(key.text)
                own.append((key, value))
    return own


def _place(source: Source, mark: yaml.Mark | None) -> Place:
    if mark is None:
        return Place(source)
    last = max((n for n, line in enumerate(source.lines, 1) if line), default=1)
    if mark.line >= last:
        return Place(source, last, len(source.lines[last - 1]) + 1)
    return Place(source, mark.line + 1, mark.column + 1)


def _tab_problems(source: Source, error: yaml.MarkedYAMLError) -> list[Problem]:
    """Every line that is indented with a tab, if such a line is what stopped the parser."""
    if re.search("flow|quoted scalar", error.context or ""):  # tabs may indent what is in brackets, as in JSON
        return []
    message = "a tab cannot indent YAML; use spaces, as many as on the lines around it"
    problems = [
        Problem(Place(source, number, found.end()), "error", message)
        for number, line in enumerate(source.lines, 1)
        if (found := re.match(r" *\t", line))
    ]
    stopped_at = _place(source, error.problem_mark).line
    return problems[:MOST_PROBLEMS] if any(p.place.line == stopped_at for p in problems) else []


def cut_advice(cut: str) -> str:
    return f"{quoted(cut)} is read as a comment; put the whole text in quotes, or two spaces before a real comment"


def _earlier_cause(source: Source, error: yaml.MarkedYAMLError) -> Problem | None:
    """Finds the mistakes that the parser notices only further on, and so describes as something else."""
    context, start, stop = error.context or "", _place(source, error.context_mark), _place(source, error.problem_mark)
    before, after = stop.text[: stop.column - 1], stop.text[stop.column - 1 :]
    if re.search("an anchor|an alias", context) and re.match(r"[\w.]", after):
        message = f"an anchor's name cannot have {quoted(after[0])}; use only a to z, digits, `-` and `_`"
        return Problem(stop, "error", f"{message}, or if this is text put it in quotes")
    for place in (start, stop, stop._replace(line=max(1, stop.line - 1))):
        if slashes := re.match(r"\s*//", place.text):
            return Problem(place._replace(column=slashes.end() - 1), "error", "`//` starts no comment here; use `#`")
    lacks_comma = "flow" in context and re.match(r"""["'[{]|[\w-]+:""", after)
    if (enclosed := _ENCLOSED.search(before)) and re.match(r"[^]},:]", after) and not lacks_comma:
        quotes = "single" if enclosed[1][0] == '"' else "double"
        message = f"text that starts with `{enclosed[1][0]}` ends at the next `{enclosed[1][-1]}`"
        return Problem(
            stop._replace(column=enclosed.start(1) + 1), "error", f"{message}; put it all in {quotes} quotes"
        )
    swallowed = "[]}]" if "flow" in context else ":" if "simple key" in context else None
    if swallowed and (cut := _CUT.search(start.text, start.column)) and re.search(swallowed, cut[1]):
        return Problem(start._replace(column=cut.start(1) + 1), "error", cut_advice(cut[1]))
    return None


def _explain(source: Source, error: yaml.MarkedYAMLError) -> Problem:
    if cause := _earlier_cause(source, error):
        return cause
    said = f"{error.context or ''} {error.problem}".strip()
    for pattern, advice, at_start in _ADVICE:
        if re.search(pattern, said):
            mark = (error.context_mark if at_start else None) or error.problem_mark
            return Problem(_place(source, mark), "error", advice)
    message = f"this is not YAML ({said}); check the brackets, or put the text in quotes"
    return Problem(_place(source, error.problem_mark), "error", message)
