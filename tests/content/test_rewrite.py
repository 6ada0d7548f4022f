import pytest
import yaml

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
