import re
from random import Random

import pytest
import yaml

from poultry_tui.content import rewrite
from poultry_tui.content.rewrite import Document


@pytest.mark.parametrize(
    ("before", "trail", "value", "after"),
    [
        ("a:   1   # one\nb: 2\n", "a", 5, "a:   5   # one\nb: 2\n"),
        ("# only a comment", "a", True, "# only a comment\na: true\n"),
        ("Pace: fast\n", "pace", "slow", "Pace: slow\n"),
        ("t:\n  A: 1\n  a: 2\n", "t a", 3, "t:\n  A: 1\n  a: 3\n"),
        ("t:\n    A: 1  # x\n\n# next\nu: 1\n", "t B", {"v": 2}, "t:\n    A: 1  # x\n    B: {v: 2}\n\n# next\nu: 1\n"),
        ("t: {A: 1}\n", "t B", [1, "x"], "t: {A: 1, B: [1, x]}\n"),
        ("t: {}  # none\nu: 1\n", "t A", 1, "t:  # none\n  A: 1\nu: 1\n"),
        ("t:\nu: 1\n", "t A", 1, "t:\n  A: 1\nu: 1\n"),
        ("u: 1", "t A v", 1, "u: 1\nt:\n  A: {v: 1}\n"),
        (
            "n: é水\nm: |  # land\n  AB\n\n# next\nu: 1\n",
            "m",
            "A.\nBB\n",
            "n: é水\nm: |  # land\n  A.\n  BB\n\n# next\nu: 1\n",
        ),
        ("m: AB  # land\n", "m", "A\nB\n", "m: |  # land\n  A\n  B\n"),
        ("l:\n- [A, B]  # ferry\n- ['#', C]\nu: 1\n", "l", [], "l: []\n# ferry\nu: 1\n"),
        ("a: &x {v: 1}\nb: *x\n", "b", {"v": 2}, "a: &x {v: 1}\nb: {v: 2}\n"),
    ],
)
def test_setting_changes_one_value_and_keeps_every_comment(before, trail, value, after):
    document = Document(before)
    document.set(tuple(trail.split()), value)
    assert document.text == after


@pytest.mark.parametrize(
    ("before", "trail", "after"),
    [
        ("t:\n  A: 1\n  B: 2  # b\n\n# next\nu: 1\n", "t B", "t:\n  A: 1\n  # b\n\n# next\nu: 1\n"),
        ("t:\n  A:\n    v: 1\n    w: 2\n  B: 2\n", "t A", "t:\n  B: 2\n"),
        ("t: {A: 1, B: 2}\n", "t A", "t: {B: 2}\n"),
        ("t: {A: 1, B: 2}\n", "t B", "t: {A: 1}\n"),
        ("t: {A: 1}\n", "t Z", "t: {A: 1}\n"),
    ],
)
def test_removing_keeps_every_comment(before, trail, after):
    document = Document(before)
    document.remove(*trail.split())
    assert document.text == after


@pytest.mark.parametrize(
    "name", ["No", "12:30", "[/barn]", "null", "007", "a: b # c", 'say "hi"', "Mühle 水車", "-", "2024-13-45"]
)
def test_any_name_reads_back_as_it_was_set(name):
    document = Document("t: {}\n")
    document.set(("t", "A"), {"name": name})
    assert yaml.safe_load(document.text) == {"t": {"A": {"name": name}}}


@pytest.mark.parametrize(
    ("opening", "item", "between", "closing"),
    [
        ("\n", "- {}  # {}\n", "", ""),
        ("\n", "  -   # {1}\n    {0}\n", "", ""),
        (" [", "{}", ", ", "]  # all\n"),
        (" [", "{}", ",\n  ", "]\n"),
        (" [\n", "  {},  # {}\n", "", " ]\n"),
        (" [\n  ", "{}  # {}\n", "  , ", " ]\n"),
    ],
)
def test_any_change_to_a_list_keeps_its_comments_and_parses_it_only_twice(opening, item, between, closing, monkeypatch):
    luck, pairs, parsings = Random(1), [["#", n] for n in range(8)], []
    monkeypatch.setattr(rewrite, "tree_of", lambda text, real=rewrite.tree_of: parsings.append(text) or real(text))
    for _ in range(40):
        old, new = (sorted(luck.sample(pairs, luck.randint(1, 6))) for _ in range(2))
        text = f"l:{opening}{between.join(item.format(pair, pair[1]) for pair in old)}{closing}u: 1\n"
        parsings.clear()
        (document := Document(text)).set(("l",), new)
        assert yaml.safe_load(document.text) == {"l": new, "u": 1}
        assert re.findall("# .+", document.text) == re.findall("# .+", text)
        assert len(parsings) <= 2
