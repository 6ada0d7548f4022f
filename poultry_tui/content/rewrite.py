"""Changing a value in a YAML file and nothing else.

Only what differs is spliced into the text. A library that loads and dumps would re-space the file, and would drop
a comment along with whichever entry happens to come before it.
"""

import json
import re
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from typing import Any

import yaml

from poultry_tui.content.files import source_of
from poultry_tui.content.problems import ContentError, Source
from poultry_tui.content.shapes import folded
from poultry_tui.content.yaml_tree import Node, parse_source
from poultry_tui.core.errors import PoultryError

KeyPath = tuple[str, ...]
"""The keys that lead to a value. A position in a list is written as text."""
_TO_A_COMMA = re.compile(r"(?:\s|#.*+)*+,")
_RESOLVER: Any = yaml.resolver.Resolver()


@lru_cache(maxsize=1)  # each edit starts from the text that the last one ended with
def tree_of(text: str) -> Node:
    return parse_source(Source("", tuple(text.split("\n"))))


def _pairs(node: Node) -> list[tuple[Node, Node]]:
    """A mapping's entries as they are written."""
    return [] if node.pairs is None else list(zip(node.children[::2], node.children[1::2], strict=True))


def _name(key: Node) -> str:
    return key.text or key.typed


def _value(node: Node) -> Any:
    """A scalar is given as its text, unless it is a null, `true`, `false` or a whole number."""
    node = node.alias_of or node
    if node.pairs is not None:
        return {_name(key): _value(value) for key, value in _pairs(node)}
    if node.items is not None:
        return [*map(_value, node.items)]
    if node.text and not node.style and re.fullmatch("true|false|0|[1-9][0-9]{0,17}", node.text):
        return json.loads(node.text)
    return node.text


def _entry(node: Node, name: str) -> tuple[Node, Node] | None:
    """The key of that name and its value. In a list the name is a position, from 0.

    Letter case is ignored, except in ids, which are one character.
    """
    if node.items and name.isdecimal() and int(name) < len(node.children):
        return node.children[int(name)], node.children[int(name)]
    same = (lambda key: folded(key) == folded(name)) if len(name) > 1 else name.__eq__
    return next(((key, value) for key, value in _pairs(node) if same(_name(key))), None)


def _on_one_line(value: Any, key: bool = False) -> str:
    if isinstance(value, dict):
        pairs = (f"{_on_one_line(name, key=True)}: {_on_one_line(item)}" for name, item in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_on_one_line, value)) + "]"
    plain = isinstance(value, str) and re.fullmatch(r"\w([\w .!'-]*[\w.!'])?", value)
    if plain and (key or _RESOLVER.resolve(yaml.ScalarNode, value, (True, False)).endswith(":str")):
        return str(value)
    return json.dumps(value, ensure_ascii=False)


class Document:
    """YAML text whose values can be changed one at a time. It must be text that the loader can parse."""

    def __init__(self, text: str) -> None:
        self._typed, self._tidied = text.split("\n"), source_of("", text).lines
        self._is_json = bool(re.match(r'\s*\{\s*"', text))
        self._text = "\n".join(self._tidied).removesuffix("\n") + "\n" if text else ""

    @property
    def text(self) -> str:
        """The result. Unchanged lines get back what `source_of` tidied away, such as spaces at their ends."""
        self.has()  # parses the text, and so raises if a change broke it
        lines = self._text.split("\n")
        if tuple(self._typed) != self._tidied:
            for old, new, size in SequenceMatcher(None, self._tidied, lines[:-1]).get_matching_blocks():
                lines[new : new + size] = self._typed[old : old + size]
        return "\n".join(lines)

    def has(self, *trail: str) -> bool:
        return len(self._find(trail)) > len(trail)

    def get(self, *trail: str) -> Any:
        """The value as it is written, or None."""
        return _value(self._node(trail)) if self.has(*trail) else None

    def is_mapping(self, *trail: str) -> bool:
        return isinstance(self.get(*trail), dict)

    def set(self, trail: KeyPath, value: Any) -> None:
        old = self.get(*trail)
        if self.has(*trail) and _comparable(old) == _comparable(value):
            return
        self._expand_aliases(trail)
        if not self.has(*trail):
            self._add(trail, value)
        elif old and value and isinstance(old, dict) and isinstance(value, dict):
            for name, item in value.items():
                self.set((*trail, name), item)
            node = self._node(trail)
            wanted = [_entry(node, name) for name in value]
            for key, _ in [pair for pair in _pairs(node) if pair not in wanted]:
                self.remove(*trail, _name(key))
        elif old and value and isinstance(old, list) and isinstance(value, list):
            self._set_items(trail, old, value)
        else:
            self._replace(trail, value)

    def remove(self, *trail: str) -> None:
        if not self.has(*trail):
            return
        self._expand_aliases(trail)
        *_, (_, parent), (key, value) = self._find(trail)
        self._delete(parent, key, value)

    @cached_property
    def _root(self) -> Node:
        try:
            return tree_of(self._text)
        except ContentError:
            raise PoultryError("This cannot be changed from here; change it in a text editor.") from None

    def _put(self, start: int, end: int, new: str) -> None:
        """The nodes before `start` stay true. The text is parsed again only when `_root` is next needed."""
        self._text = self._text[:start] + new + self._text[end:]
        vars(self).pop("_root", None)

    def _delete(self, parent: Node, key: Node, value: Node) -> None:
        end, entry = max(key.end, value.end), (key, value)
        if not parent.flow:
            start = key.start if parent.pairs is not None else self._dash(key)
            if dash := self._before(start).rstrip():  # the first key of an entry in a list
                self._splice(self._line(start) + len(dash), end, "", entry)
            else:
                self._splice(start, end, "", entry, takes_comments=True)
        elif comma := _TO_A_COMMA.match(self._text, end):
            spaced = bool(re.match(r" [^\s#]", self._text[comma.end() : comma.end() + 2]))
            self._splice(key.start, comma.end() + spaced, "", entry)
        else:
            earlier = next((child for child in reversed(parent.children) if child.end <= key.start), None)
            comma = _TO_A_COMMA.match(self._text, earlier.end) if earlier else None
            same_line = comma and comma.end() > self._line(key.start)
            self._splice(comma.end() if comma and same_line else key.start, end, "", entry)
            if comma:
                self._put(comma.end() - 1, comma.end(), "")

    def _find(self, trail: KeyPath) -> list[tuple[Node, Node]]:
        """The key and value of each step of the trail, as far as it is written."""
        found = [(self._root, self._root)]
        for name in trail:
            holder = found[-1][1]
            if not (entry := _entry(holder.alias_of or holder, name)):
                break
            found.append(entry)
        return found

    def _node(self, trail: KeyPath) -> Node:
        return self._find(trail)[-1][1]

    def _expand_aliases(self, trail: KeyPath) -> None:
        """Write out each alias that shares anything with this value, so that a change here changes nothing else."""
        while aliases := [node for node in self._root.walk() if node.alias_of]:
            path = [value for _, value in self._find(trail)]
            tied = [node for node in path if node.alias_of]
            changing = {*path, *(path[-1].walk() if self.has(*trail) else ())}
            if not (tied := tied[:1] or [node for node in aliases if node.alias_of in changing]):
                return
            for alias in reversed(tied):
                self._put(alias.start, alias.end, self._flow(_value(alias)))

    def _set_items(self, trail: KeyPath, old: list[Any], new: list[Any]) -> None:
        # Numbers, sides and rows are matched by position. Ids and pairs of ids are matched by value.
        if len(old) == len(new) and not any(isinstance(item, list) or _is_id(item) for item in new):
            for index, item in enumerate(new):
                self.set((*trail, str(index)), item)
            return
        matcher = SequenceMatcher(None, [*map(_comparable, old)], [*map(_comparable, new)], autojunk=False)
        parent = self._node(trail)
        # From the end backwards, so that one parsing serves for thousands of links.
        for change, start, end, first, last in reversed(matcher.get_opcodes()):
            if change != "equal":
                for item in reversed(new[first:last]):
                    self._insert(parent, end, self._flow(item))
                for item in reversed(parent.children[start:end]):
                    self._delete(parent, item, item)

    def _add(self, trail: KeyPath, value: Any) -> None:
        found = self._find(trail)
        parent, (name, *inner) = found[-1][1], trail[len(found) - 1 :]
        for step in reversed(inner):
            value = {step: value}
        if parent is not self._root and not _pairs(parent):
            self._replace(trail[: len(found) - 1], {name: value}, section=len(found) == 2)
        elif parent.flow:
            self._insert(parent, len(parent.children), self._flow({name: value})[1:-1])
        else:
            indent = self._indent(parent.children[0].start) if parent.children else ""
            at = self._past_comments(parent.end, indent) + 1 if parent.children else len(self._text)
            written = self._written(value, indent, section=bool(inner) and parent is self._root)
            self._put(at, at, f"{indent}{_on_one_line(name, key=True)}:{written}\n")

    def _replace(self, trail: KeyPath, value: Any, section: bool = False) -> None:
        *_, (_, parent), (key, old) = self._find(trail)
        indent = self._indent(key.start)
        written = self._written(value, indent, section) if parent.pairs is not None and not parent.flow else None
        if old.style in ("|", ">") and written and written.startswith(" |"):
            self._replace_block(old, value)
        elif key is old or (old.end > old.start and (old.flow or not old.children) and "\n" not in (written or "")):
            self._splice(old.start, old.end, self._flow(value), (old,))
        else:
            colon = self._text.find(":", key.end, max(old.start, key.end))
            written = f":{written or ' ' + self._flow(value)}"
            self._splice(key.end if colon < 0 else colon, max(old.end, key.end), written, (old,), "\n" in written)

    def _replace_block(self, old: Node, text: str) -> None:
        """Replace the rows of a block of text, and keep its indent and any comment after its bar."""
        header, *rows = self._text[old.start : old.end].split("\n")
        first = next((row for row in rows if row.strip()), "")
        depth = _depth(first) - _depth((old.text or "").lstrip("\n")) if first else _depth(self._before(old.start)) + 2
        header = re.sub(r"^([^#]*?)>", r"\1|", header)
        self._put(old.start, old.end, header + _rows(text, " " * depth))

    def _insert(self, parent: Node, index: int, entry: str) -> None:
        """Put an entry in a list, or last in a `{}`. It gets a line of its own if its neighbour has one."""
        if not parent.children:
            self._put(parent.end - 1, parent.end - 1, entry)
            return
        beside = parent.children[max(0, index - 1)]
        start = parent.children[-2].start if parent.pairs is not None else beside.start
        if not parent.flow:
            indent = self._indent(self._dash(beside))
            at = self._past_comments(beside.end, indent) + 1 if index else self._line(self._dash(beside))
            self._put(at, at, f"{indent}- {entry}\n")
            return
        before, after = self._before(start), re.compile(r" *(,?) *(#.*)?\n").match(self._text, beside.end)
        if not index:
            self._put(start, start, f"{entry}, " if before.strip() else f"{entry},\n{before}")
        elif before.strip() or not after or (not after[1] and _TO_A_COMMA.match(self._text, beside.end)):
            self._put(beside.end, beside.end, f", {entry}")
        else:
            self._put(beside.end, after.end(), f"{'' if after[1] else ','}{after[0]}{before}{entry}{after[1]}\n")

    def _flow(self, value: Any) -> str:
        return json.dumps(value, ensure_ascii=False) if self._is_json else _on_one_line(value)

    def _written(self, value: Any, indent: str, section: bool) -> str:
        """A value as the text that follows its key's colon. A section has a line for each of its keys."""
        newline = f"\n{indent}  "
        if isinstance(value, str) and "\n" in value:
            return " |" + _rows(value, f"{indent}  ")
        if value and isinstance(value, list) and isinstance(value[0], dict):
            return "".join(f"{newline}- {_on_one_line(item)}" for item in value)
        if section:
            return "".join(newline + _on_one_line({name: item})[1:-1] for name, item in value.items())
        return f" {_on_one_line(value)}"

    def _line(self, at: int) -> int:
        return self._text.rfind("\n", 0, at) + 1

    def _before(self, at: int) -> str:
        return self._text[self._line(at) : at]

    def _indent(self, at: int) -> str:
        return " " * len(self._before(at))

    def _dash(self, item: Node) -> int:
        at = item.start
        while not (dash := re.match(r"[ -]*-(?=\s|$)", self._before(at))):
            at = self._line(at) - 1
        return self._line(at) + dash.end() - 1

    def _past_comments(self, at: int, indent: str) -> int:
        """The end of this line, or of the comments below it that are indented further and so belong to it."""
        comments = re.compile(rf".*(\n+{indent} +#.*)*").match(self._text, at)
        return comments.end() if comments else at

    def _splice(self, start: int, end: int, new: str, held: tuple[Node, ...], takes_comments: bool = False) -> None:
        """Replace a stretch that holds these values. A comment on its first line stays, and others follow in order.

        With `takes_comments` the comments that hang below it are outdented too, or a `|` block could swallow them.
        """
        before = self._before(start)
        indent = before[: len(before) - len(before.lstrip())]
        if takes_comments:
            end = self._past_comments(end, indent)
        elif comment := re.compile(r" +#.*").match(self._text, end):
            end = comment.end()
        first, *others = [re.search(r" *#.*", line) for line in self._without_text(start, end, held).split("\n")]
        head, newline, tail = (before + new).partition("\n")
        head = head + first[0] if first and head.strip() else indent + first[0].strip() if first else head
        lines = [head + newline + tail, *(indent + comment[0].strip() for comment in others if comment)]
        rest = self._text[end : (stop := self._text.index("\n", end))]
        if rest and (first or len(lines) > 1):
            lines.append(f"{indent} {rest}")
        else:
            lines[-1] += rest
        self._put(self._line(start), stop + 1, "".join(f"{line.rstrip()}\n" for line in lines if line.strip()))

    def _without_text(self, start: int, end: int, held: tuple[Node, ...]) -> str:
        """A stretch with its scalars blotted out, so that any `#` that is left starts a comment."""
        bare = self._text[start:end]
        for leaf in (leaf for node in held for leaf in node.walk()):
            if not (leaf.children or leaf.flow) and start <= leaf.start and leaf.end <= end:
                # The first line of a block of text, after its bar, may have a comment.
                at = min(leaf.end, self._text.index("\n", leaf.start)) if leaf.style in ("|", ">") else leaf.start
                bare = bare[: at - start] + self._text[at : leaf.end].replace("#", "x") + bare[leaf.end - start :]
        return bare


def _comparable(value: Any) -> Any:
    """Equal for values that the loader reads alike, such as `3` and `"3"`."""
    if isinstance(value, dict):
        return frozenset((str(key), _comparable(item)) for key, item in value.items())
    return tuple(map(_comparable, value)) if isinstance(value, list) else None if value is None else str(value)


def _is_id(item: Any) -> bool:
    return isinstance(item, str) and len(item) == 1


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _rows(text: str, indent: str) -> str:
    return "".join(f"\n{indent}{row}".rstrip(" ") for row in text.splitlines())
