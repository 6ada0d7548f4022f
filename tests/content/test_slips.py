import json

import pytest

from poultry_tui.content.settings import read_settings
from poultry_tui.content.themes import read_theme

RACE = "extends: chicken\n"
WAR = "extends: bangar\n"


@pytest.fixture(params=["scenario", "settings", "theme"])
def kind(request, check, write):
    """A kind of file: the least that it holds, a key for text, and what gives its problems."""
    return {
        "scenario": ({"extends": "chicken"}, "name", lambda text: check(text).problems),
        "settings": ({"format": 1}, "theme", lambda text: read_settings(write(text))[1]),
        "theme": ({"primary": "gold"}, "name", lambda text: read_theme(write(text), bool).problems),
    }[request.param]


@pytest.mark.parametrize("indent", [None, 2, "\t"])
def test_json_loads_with_true_places(kind, indent):
    least, key, problems = kind
    assert problems(json.dumps({key: "Hen 🐔🦊/"} | least, indent=indent)) == []
    [problem] = problems(json.dumps({key: "Hen 🐔🦊/", "oops": 1} | least, indent=indent))
    assert problem.place.text[problem.place.column - 1 :].startswith('"oops"')


@pytest.mark.parametrize(
    ("written", "name"), [(r'"\ud83d\uDC14 é"', "🐔 é"), (r"'\ud83d\udc14'", r"\ud83d\udc14")], ids=["double", "single"]
)
def test_two_escapes_are_an_emoji_only_in_double_quotes(load, written, name):
    assert load(f"{RACE}name: {written}")["name"] == name


def test_keys_that_start_with_x_are_ignored_and_suggested(kind):
    least, key, problems = kind
    text = "".join(f"{name}: {value}\n" for name, value in least.items()) + f"anchors: [&a dark]\n{key}: *a\n"
    assert "`x-anchors`" in problems(text)[0].message
    assert problems(text.replace("anchors", "x-anchors")) == []
    assert "`x-`" in problems(text + "zzz: 1")[1].message


@pytest.mark.parametrize(
    "text",
    [
        RACE + "name: Race #2",
        RACE + "name: Race # 2",
        RACE + "name: #1 Hen",
        RACE + "briefing: We are #1 here",
        RACE + "sides:\n- name: Team #1\n- name: Foxes",
        WAR + "territories:\n  A:\n    name: Barn #2",
    ],
)
def test_a_hash_that_cuts_text_is_a_warning(check, text):
    checked = check(text)
    [warning] = checked.problems
    assert checked.scenario
    assert "in quotes" in warning.message
    assert warning.place.text[warning.place.column - 1] == "#"


@pytest.mark.parametrize(
    "line",
    ["name: Race # two", "name: Race  #two", 'name: "Race #2" #x', "name: C#2", "players: 2 #x", "name: A ## b"],
)
def test_a_real_comment_is_silent(check, line):
    assert check(f"extends: chicken #base\n{line}").problems == []


@pytest.mark.parametrize(
    ("text", "start", "at"),
    [
        (RACE + "name: [WIP] Sprint", "text that starts with `[`", "[WIP]"),
        (RACE + 'name: "Big" race', 'text that starts with `"`', '"Big'),
        (RACE + "name: 'Bob's race'", "text that starts with `'`", "'Bob"),
        (RACE + "name: > fast", "text that starts with this", ">"),
        (RACE + "name: *Star* race", "text that starts with this", "*Star"),
        (WAR + "territories: {A: {name: [old] Barn}}", "text that starts with `[`", "[old]"),
        (WAR + "territories:\n  A: &größe 3", "an anchor's name cannot have `ö`", "öße"),
        (WAR + "territories:\n  A: {name: Barn #2}\n  B: 2", "`#2}` is read as a comment", "#2"),
        (WAR + "regions:\n  A: null\n  Zone #2: null\n  B: null", "`#2: null` is read as a comment", "#2"),
        ("extends: race #2.yaml", "`#2.yaml` is read as a comment", "race"),
        ('{\n\t"extends": "chicken"\n\t"name": "x"\n}', "this `{` is not closed, or a comma is missing", "{"),
        ('{\n// mine\n"extends": "chicken"}', "`//` starts no comment", "//"),
        (RACE + r'name: "\ud83d"', "this escape is no character", "d83d"),
    ],
)
def test_an_error_names_its_cause_first(check, text, start, at):
    [problem] = check(text).problems
    assert problem.message.startswith(start)
    assert problem.place.text[problem.place.column - 1 :].startswith(at)
