from pathlib import Path

import pytest

from poultry_tui.content.shelf import Shelf
from poultry_tui.core.errors import PoultryError
from poultry_tui.workshop import bangar_settings
from poultry_tui.workshop.draft import Draft
from poultry_tui.workshop.settings import about
from poultry_tui.workshop.surveyor import Surveyor

COOP = (Path(__file__).parent.parent / "cases" / "scenarios" / "last-coop.yaml").read_text()
COOP = COOP.replace("    player: hard", "    player: hard  # they must be good")


@pytest.fixture(params=["own", "inherited"])
def surveyor(request, tmp_path):
    (tmp_path / "own.yaml").write_text(COOP)
    (tmp_path / "inherited.yaml").write_text("# they must be good\nextends: own.yaml\n")
    return Surveyor(Draft(tmp_path / f"{request.param}.yaml", Shelf()))


def flood(surveyor, id_):
    cells = [(y, x) for y, row in enumerate(surveyor.rows) for x, cell in enumerate(row) if cell == id_]
    surveyor.paint(cells, ".")


def played(surveyor):
    assert surveyor.draft.checked.errors == []
    assert "# they must be good" in surveyor.draft.text
    return surveyor.draft.checked.scenario.data


def type_in(settings, label, text):
    next(setting for setting in settings if setting.label == label).accept(text)


def test_flooding_tidies_all_that_names_a_territory_and_nothing_else(surveyor):
    raiders = played(surveyor)["sides"][1]
    flood(surveyor, "D")
    data = played(surveyor)
    assert (data["walls"], data["regions"]["The Crops"]["territories"]) == ([], ["G"])
    assert (list(data["sides"][0]["holds"]), data["sides"][1]) == (["A", "B", "E"], raiders)
    flood(surveyor, "G")
    flood(surveyor, "A")
    data = played(surveyor)
    assert (data.get("regions") or {}, data["sides"][1]["goal"]) == ({}, {})


def test_each_value_reads_back_as_it_is_shown(surveyor):
    before = played(surveyor)
    settings = [
        *about(surveyor),
        *bangar_settings.side(surveyor, 0),
        *bangar_settings.side(surveyor, 1),
    ]
    for setting in [*settings, bangar_settings.region(surveyor, "The Crops"), bangar_settings.terrain(surveyor, "A")]:
        setting.accept(setting.text)
        assert played(surveyor) == before, setting.label


def test_a_side_is_changed_and_another_added_and_removed(surveyor):
    for label, text in {"Name": "", "Player": "Easy", "Army": "9i", "Holds": "A ii, G", "Goal: points": "30"}.items():
        type_in(bangar_settings.side(surveyor, 0), label, text)
    sides = played(surveyor)["sides"]
    goal = {"points": 30, "outlast": True}
    assert sides[0] == {"army": {"infantry": 9}, "holds": {"A": "ii", "G": ""}, "goal": goal, "player": "easy"}
    surveyor.add_sides(1)
    type_in(bangar_settings.side(surveyor, 2), "Holds", "B p")
    assert played(surveyor)["sides"] == [*sides, {"name": "Side 3", "holds": {"B": "p"}}]
    surveyor.add_sides(-1)
    surveyor.add_sides(-1)
    assert "sides" not in played(surveyor)


def test_walls_regions_and_head_starts_come_and_go(surveyor):
    surveyor.link("B", "E")
    surveyor.link("D", "A")
    bangar_settings.region(surveyor, "East").accept("C H +3")
    bangar_settings.region(surveyor, "The Crops").accept("")
    type_in(about(surveyor), "Head starts", "0 4")
    data = played(surveyor)
    assert (data["walls"], data["head_start"]) == ([["B", "E"]], {"2": [0, 4]})
    assert data["regions"] == {"East": {"territories": ["C", "H"], "bonus": 3}}
    type_in(about(surveyor), "Head starts", "")
    assert not played(surveyor).get("head_start")


@pytest.mark.parametrize(
    ("label", "text"), [("Holds", "Z i"), ("Player", "rm"), ("Army", "99i"), ("Goal: points", "x")]
)
def test_a_slip_is_refused_and_changes_nothing(surveyor, label, text):
    with pytest.raises(PoultryError):
        type_in(bangar_settings.side(surveyor, 0), label, text)
    assert not surveyor.draft.touched
