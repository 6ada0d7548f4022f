"""Changing a YAML file while keeping its author's comments, order and spelling."""

import io
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.constructor import RoundTripConstructor
from ruamel.yaml.error import YAMLError
from ruamel.yaml.resolver import VersionedResolver
from ruamel.yaml.scalarstring import LiteralScalarString

from poultry_tui.content.files import source_of
from poultry_tui.content.shapes import folded
from poultry_tui.core.errors import PoultryError


class _AsTyped(VersionedResolver):
    """Takes every plain scalar but a null for text, as the loader does, so `007` and `No` are written back so."""

    def add_version_implicit_resolver(self, version: Any, tag: Any, regexp: Any, first: Any) -> None:
        if tag.endswith((":null", ":merge")):
            super().add_version_implicit_resolver(version, tag, regexp, first)


class Document:
    def __init__(self, text: str) -> None:
        self._yaml = YAML()
        self._yaml.Resolver, self._yaml.Constructor = _AsTyped, RoundTripConstructor
        self._yaml.preserve_quotes, self._yaml.width = True, 4096
        self._yaml.indent(mapping=2, sequence=4, offset=2)
        self._yaml.representer.add_representer(
            type(None), lambda r, _: r.represent_scalar("tag:yaml.org,2002:null", "null")
        )
        lines = source_of("", text).lines
        try:
            root = self._yaml.load("\n".join(lines))
        except (YAMLError, RecursionError):
            raise PoultryError("This file cannot be changed from here until its YAML is mended.") from None
        # Without a mapping to hang them on, ruamel.yaml would drop the comments.
        self._preamble = "".join(f"{line}\n" for line in lines if line.lstrip().startswith("#")) if root is None else ""
        self._root = CommentedMap() if root is None else root

    def text(self) -> str:
        stream = io.StringIO()
        self._yaml.dump(self._root, stream)
        return self._preamble + stream.getvalue()

    def get(self, *trail: str) -> Any:
        value = self._root
        for key in trail:
            value = value.get(_spelt(value, key)) if isinstance(value, dict) else None
        return value

    def set(self, trail: tuple[str, ...], value: Any) -> None:
        mapping = self._root
        for key in trail[:-1]:
            if not isinstance(mapping.get(spelt := _spelt(mapping, key)), dict):
                mapping[spelt] = CommentedMap()
            mapping = mapping[spelt]
        mapping[_spelt(mapping, trail[-1])] = _styled(value)


def _spelt(mapping: dict[Any, Any], key: str) -> Any:
    """The key as the author wrote it. One character is an id, whose case matters."""
    return next((k for k in mapping if len(key) > 1 and folded(str(k)) == folded(key)), key)


def _styled(value: Any) -> Any:
    if isinstance(value, dict | list):
        items = value.items() if isinstance(value, dict) else None
        flow = (
            CommentedMap((k, _styled(v)) for k, v in items) if items is not None else CommentedSeq(map(_styled, value))
        )
        flow.fa.set_flow_style()
        return flow
    if isinstance(value, int):
        return str(value).lower()
    return LiteralScalarString(value) if isinstance(value, str) and "\n" in value else value
