from pathlib import Path

import pytest

from poultry_tui.content.loader import Library
from poultry_tui.core.errors import PoultryError
from poultry_tui.editor.draft import Draft
from poultry_tui.editor.forms import scenario_settings
from poultry_tui.games.bangar.maps import forms
from poultry_tui.games.bangar.maps.map_edits import MapEdits

COOP = (Path(__file__).parent.parent / "cases" / "scenarios" / "last-coop.yaml").read_text()
COOP = COOP.replace("    player: hard", "    player: hard  # they must be good")


@pytest.fixture(params=["own", "inherited"])
def map_edits(request, tmp_path):
    (tmp_path / "own.yaml").write_text(COOP)
    (tmp_path / "inherited.yaml").write_text("# they must be good\nextends: own.yaml\n")
    return MapEdits(Draft(tmp_path / f"{request.param}.yaml", Library()))


def flood(map_edits, id_):
    cells = [(y, x) for y, row in enumerate(map_edits.rows) for x, cell in enumerate(row) if cell == id_]
    map_edits.paint(cells, ".")


def played(map_edits):
    assert map_edits.draft.checked.errors == []
    assert "# they must be good" in map_edits.draft.text
    return map_edits.draft.checked.scenario.data


def type_in(settings, label, text):
    next(setting for setting in settings if setting.label == label).accept(text)


def test_flooding_tidies_all_that_names_a_territory_and_nothing_else(map_edits):
    raiders = played(map_edits)["sides"][1]
    flood(map_edits, "D")
    data = played(map_edits)
    assert (data["walls"], data["regions"]["The Crops"]["territories"]) == ([], ["G"])
    assert (list(data["sides"][0]["holds"]), data["sides"][1]) == (["A", "B", "E"], raiders)
    flood(map_edits, "G")
    flood(map_edits, "A")
    data = played(map_edits)
    assert (data.get("regions") or {}, data["sides"][1]["goal"]) == ({}, {})


def test_each_value_reads_back_as_it_is_shown(map_edits):
    before = played(map_edits)
    settings = [
        *scenario_settings(map_edits),
        *forms.war_side_settings(map_edits, 0),
        *forms.war_side_settings(map_edits, 1),
    ]
    for setting in [*settings, forms.region_setting(map_edits, "The Crops"), forms.terrain_setting(map_edits, "A")]:
        setting.accept(setting.text)
        assert played(map_edits) == before, setting.label


def test_a_side_is_changed_and_another_added_and_removed(map_edits):
    for label, text in {"Name": "", "Player": "Easy", "Army": "9i", "Holds": "A ii, G", "Goal: points": "30"}.items():
        type_in(forms.war_side_settings(map_edits, 0), label, text)
    sides = played(map_edits)["sides"]
    goal = {"points": 30, "outlast": True}
    assert sides[0] == {"army": {"infantry": 9}, "holds": {"A": "ii", "G": ""}, "goal": goal, "player": "easy"}
    map_edits.add_sides(1)
    type_in(forms.war_side_settings(map_edits, 2), "Holds", "B p")
    assert played(map_edits)["sides"] == [*sides, {"name": "Side 3", "holds": {"B": "p"}}]
    map_edits.add_sides(-1)
    map_edits.add_sides(-1)
    assert "sides" not in played(map_edits)


def test_walls_regions_and_head_starts_come_and_go(map_edits):
    map_edits.link("B", "E")
    map_edits.link("D", "A")
    forms.region_setting(map_edits, "East").accept("C H +3")
    forms.region_setting(map_edits, "The Crops").accept("")
    type_in(scenario_settings(map_edits), "Head starts", "0 4")
    data = played(map_edits)
    assert (data["walls"], data["head_start"]) == ([["B", "E"]], {"2": [0, 4]})
    assert data["regions"] == {"East": {"territories": ["C", "H"], "bonus": 3}}
    type_in(scenario_settings(map_edits), "Head starts", "")
    assert not played(map_edits).get("head_start")


@pytest.mark.parametrize(
    ("label", "text"), [("Holds", "Z i"), ("Player", "rm"), ("Army", "99i"), ("Goal: points", "x")]
)
def test_a_slip_is_refused_and_changes_nothing(map_edits, label, text):
    with pytest.raises(PoultryError):
        type_in(forms.war_side_settings(map_edits, 0), label, text)
    assert not map_edits.draft.touched


def test_names_work_as_well_as_ids(map_edits):
    map_edits.set_territory("B", "name", "Old Castle")
    for typed, ids in (("old castle", ["B"]), ("Coop, Old Castle E", ["A", "B", "E"]), ("AB", ["A", "B"])):
        type_in(forms.war_side_settings(map_edits, 1), "Goal: take", typed)
        assert map_edits.goal_of(1) == ids
    type_in(forms.war_side_settings(map_edits, 0), "Holds", "Coop ip, Old Castle i, E")
    assert map_edits.sides[0]["holds"] == {"A": "ip", "B": "i", "E": ""}
    with pytest.raises(PoultryError, match="no territory `Cop`; did you mean `Coop`"):
        type_in(forms.war_side_settings(map_edits, 1), "Goal: take", "Cop")
