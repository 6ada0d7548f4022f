"""The JSON Schema of a scenario, for editors that complete and explain keys."""

from poultry_tui.content.formats.base import all_formats
from poultry_tui.content.shapes import IGNORED_KEYS, Word
from poultry_tui.core.scenario import Data


def schema() -> Data:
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
