import json

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from poultry_tui.cli import main
from poultry_tui.content.export import flatten
from poultry_tui.content.loader import Library, check_file, from_data
from tests.support import CASES, RECORDS, scenario

COOP = CASES / "scenarios" / "last-coop.yaml"
FILES = [*Library().files().values(), COOP, *sorted(CASES.glob("scenarios/same/*.yaml"))]
NAMES = st.text(max_size=12) | st.sampled_from(
    ["null", "~", "no", "007", "<<", "[a]", "a: b #c", "e\u0301\u200b", "*x"]
)


def run(*words):
    return CliRunner().invoke(main, list(map(str, words)))


def loaded(text):
    return check_file(CASES / "elsewhere.yaml", None, text.encode()).playable()


def assert_the_same(text, original):
    again = loaded(text)
    assert again == original
    for key in ("territories", "units", "regions"):  # their order is part of the game
        assert list(again.data.get(key, ())) == list(original.data.get(key, ()))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_shown_file_loads_alone_to_the_same_scenario(path):
    assert_the_same(run("show", path).stdout, Library().load(str(path)))


def test_so_does_the_scenario_of_every_record():
    for path in RECORDS:
        original = from_data(json.loads(path.read_text(encoding="utf-8"))["scenario"], path.name)
        assert_the_same(flatten(original), original)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.permutations("01ynNé"), NAMES, NAMES, st.text("a \n#|\xa0", max_size=8), st.sampled_from(["", " ", "."]))
def test_odd_ids_and_names_survive(ids, name, region, briefing, shore):
    one, other, *_ = ids
    original = scenario(
        "bangar",
        name=name,
        briefing=briefing,
        map=f"{shore}{one}\n{other}{other}",
        territories={one: {"name": name, "value": 2}, other: 1},
        regions={region: {"territories": [one], "bonus": 1}},
    )
    assert_the_same(flatten(original), original)


def test_neighbours_count_walls_and_links(tmp_path):
    text = "game: bangar\nmap: AB.C\nterritories: {A: 1, B: 1, C: 1}\nwalls: [[A, B]]\nlinks: [[A, C], [B, C]]"
    (path := tmp_path / "m.yaml").write_text(text)
    rows = [line.split()[2:] for line in run("show", path, "--neighbours").stdout.splitlines()[1:]]
    assert rows == [["C"], ["C"], ["A", "B"]]
    assert "Only Bangar" in run("show", "chicken", "--neighbours").stderr


def test_odds_count_a_fort():
    def odds(at):
        return run("odds", COOP, "--attack", "ppc", "--defend", "ipp", "--at", at, "--json")

    fort = json.loads(odds("A").stdout)
    assert (fort["attacker"], fort["defender"]) == pytest.approx((0.379190, 0.527408), abs=1e-6)
    assert json.loads(odds("B").stdout)["attacker"] > 0.5
    assert (odds("Z").exit_code, "no territory `Z`" in odds("Z").stderr) == (1, True)
