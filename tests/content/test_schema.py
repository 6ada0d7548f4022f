import json

import jsonschema
import pytest
import yaml
from click.testing import CliRunner

from poultry_tui.cli import main
from poultry_tui.content.loader import Library

SCHEMA = json.loads(CliRunner().invoke(main, ["schema"]).stdout)


def as_json(text):
    return json.loads(json.dumps(yaml.safe_load(text)))


@pytest.mark.parametrize(("name", "path"), Library().files().items())
def test_every_bundled_scenario_fits_as_written_and_as_recorded(name, path):
    jsonschema.validate(as_json(path.read_text()), SCHEMA)
    jsonschema.validate(Library().load(name).data, SCHEMA)


@pytest.mark.parametrize(
    "text",
    [
        "name: No game",
        "{game: chess}",
        "{game: chicken, map: AB}",
        "{game: bangar, map: AB, territories: {A: {valeu: 1}}}",
        "{extends: bangar, territories: {A: 7}}",
        "{extends: chicken, rules: {taget: 3}}",
    ],
)
def test_mistakes_do_not_fit(text):
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(as_json(text), SCHEMA)


def test_every_key_has_help():
    def keys(part):
        if isinstance(part, dict):
            yield from part.get("properties", {}).items()
            part = [value for key, value in part.items() if key != "if"]
        for child in part if isinstance(part, list) else ():
            yield from keys(child)

    found = list(keys(SCHEMA))
    assert {"hits_on", "faces", "quiet_rounds", "min"} <= {key for key, _ in found}
    assert [key for key, entry in found if not entry.get("description")] == []
