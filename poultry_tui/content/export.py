"""What Poultry writes for other programs: a scenario as one self-contained file, and the scenarios' JSON Schema."""

import re
import sys
from io import StringIO
from typing import Any

import yaml

from poultry_tui.content.files import source_of
from poultry_tui.content.formats import all_formats
from poultry_tui.content.shapes import IGNORED_KEYS, Word
from poultry_tui.core.scenario import Data, Scenario


def flatten(scenario: Scenario) -> str:
    """YAML that loads to the same scenario, with `extends` applied and every default written out."""
    root = _Dumper(StringIO(), sort_keys=False).represent_data(scenario.data)
    for _, value in root.value:
        for inner in _children(value):
            if isinstance(inner, yaml.CollectionNode):
                inner.flow_style = True  # a line for each territory, side or kind of dice
    text: str = yaml.serialize(root, Dumper=_Dumper, allow_unicode=True, width=sys.maxsize)
    return text


def _children(node: yaml.Node) -> list[yaml.Node]:
    if isinstance(node, yaml.MappingNode):
        return [value for _, value in node.value]
    return list(node.value) if isinstance(node, yaml.SequenceNode) else []


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)  # a list is indented under its key, as people write it

    def represent_text(self, text: str) -> yaml.ScalarNode:
        if re.fullmatch("0|[1-9][0-9]*", text):  # the loader reads a value as it was typed, so `2:` needs no quotes
            return self.represent_scalar("tag:yaml.org,2002:int", text)
        if text == "<<":  # as a key this would merge a mapping in, and the loader trims a name
            text += " "
        # The loader tidies odd spaces, invisible marks and loose accents out of a file, but not out of escapes.
        if "\n".join(source_of("", text).lines) != text:
            return self.represent_scalar("tag:yaml.org,2002:str", text, '"')
        return self.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)

    def write_double_quoted(self, text: str, split: bool = True) -> None:
        self.allow_unicode = False
        super().write_double_quoted(text, split)
        self.allow_unicode = True


_Dumper.add_representer(str, _Dumper.represent_text)


def schema() -> Data:
    """For text editors that complete and explain keys."""
    by_game = {game: format_.shape.schema() for game, format_ in all_formats().items()}
    # A file that extends another need not say its game, so then any game's keys are allowed.
    properties: Data = {}
    for game_schema in by_game.values():
        for key, entry in game_schema["properties"].items():
            known = properties.get(key, entry)
            properties[key] = known | {"anyOf": known["anyOf"] + [o for o in entry["anyOf"] if o not in known["anyOf"]]}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Poultry scenario",
        "type": "object",
        "properties": properties,
        "patternProperties": {IGNORED_KEYS: {}},
        "additionalProperties": False,
        "anyOf": [{"required": ["game"]}, {"required": ["extends"]}],
        "allOf": [
            {"if": {"properties": {"game": Word((game,)).schema()}, "required": ["game"]}, "then": game_schema}
            for game, game_schema in by_game.items()
        ],
    }
