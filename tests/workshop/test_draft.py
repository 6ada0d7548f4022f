import re
from random import Random

import pytest

from poultry_tui.content.shelf import Shelf
from poultry_tui.core.errors import PoultryError
from poultry_tui.workshop.draft import Draft
from poultry_tui.workshop.surveyor import Surveyor

SMALL = "game: bangar\nmap: |\n  AB\n  C.\nterritories: {A: 1, B: 2, C: 3}\nlinks: [[B, C]]\nclosed: {2: [C]}\n"
MAPS = [name for name in Shelf().files() if Shelf().load(name).game == "bangar"]


@pytest.fixture
def opened(tmp_path):
    def open_(text=SMALL):
        (tmp_path / "map.yaml").write_bytes(text.encode())
        return Surveyor(Draft(tmp_path / "map.yaml", Shelf()))

    return open_


def test_painting_outside_grows_the_map_and_flooding_an_edge_shrinks_it(opened):
    surveyor = opened()
    assert surveyor.paint([(-1, 0)], "D") == (1, 0)
    assert (surveyor.rows, surveyor.territories["D"]["value"]) == (["D.", "AB", "C."], 2)
    assert surveyor.paint([(0, 0)], ".") == (-1, 0)
    assert surveyor.draft.text == SMALL


def test_a_territory_that_is_painted_over_leaves_nothing_behind(opened):
    surveyor = opened()
    surveyor.paint([(1, 0)], "A")
    assert (list(surveyor.territories), surveyor.links, surveyor.closed) == (["A", "B"], [], {"2": []})
    assert surveyor.draft.checked.problems == []


def test_painting_an_inherited_map_keeps_all_the_rest_of_it(opened):
    surveyor = opened("extends: bangar\nterritories: {G: 2}\n")
    before = surveyor.draft.checked.scenario.data
    surveyor.paint([(0, 0)], "A")
    assert surveyor.draft.checked.scenario.data == before | {"map": "A" + before["map"][1:]}


@pytest.mark.parametrize(
    ("text", "levies"), [("2 infantry, 1 Pike", [2, 1, 0]), ("1c 2p", [0, 2, 1]), ("none", [0, 0, 0]), ("", [2, 1, 1])]
)
def test_levies_are_read_as_people_write_them(opened, text, levies):
    surveyor = opened()
    surveyor.levy("C", "3i")
    surveyor.levy("C", text)
    assert list(surveyor.territories["C"]["levies"].values()) == levies


@pytest.mark.parametrize("name", MAPS)
def test_no_run_of_edits_loses_a_comment_or_breaks_the_yaml(opened, name):
    text, random = Shelf().files()[name].read_text(), Random(name)
    surveyor = opened(text)
    for _ in range(25):
        one, other = random.sample(sorted(surveyor.territories), 2)
        cells = [(y, x) for y, row in enumerate(surveyor.rows) for x, cell in enumerate(row) if cell == one]
        edit, *arguments = random.choice(
            [
                (surveyor.paint, cells, other),
                (surveyor.paint, cells[:1], surveyor.unused_id()),
                (surveyor.paint, cells[1:], surveyor.unused_id()),
                (surveyor.describe, one, "name", "No: [it]"),
                (surveyor.describe, one, "value", 5),
                (surveyor.levy, one, random.choice(["none", ""])),
                (surveyor.link, one, other),
                (surveyor.close, one, "2 3"),
            ]
        )
        edit(*arguments)
        assert set("".join(surveyor.rows)) - {"."} == set(surveyor.territories)
    assert sorted(re.findall("#.*", surveyor.draft.text)) == sorted(re.findall("#.*", text))


def test_a_change_on_disk_is_followed_unless_it_would_replace_unsaved_work(opened):
    draft = opened().draft
    draft.path.write_text(SMALL + "name: Theirs\n")
    assert (draft.follow_disk(), draft.checked.scenario.name, draft.unsaved) == (None, "Theirs", False)
    draft.change(SMALL + "name: Mine\n")
    draft.path.write_text(SMALL + "name: Theirs again\n")
    with pytest.raises(PoultryError, match="changed elsewhere"):
        draft.save()
    assert "Theirs again" in draft.path.read_text()
    draft.take(draft.follow_disk())
    draft.undo()
    assert draft.checked.scenario.name == "Mine"


def test_saving_keeps_windows_line_ends_and_leaves_no_other_file(opened):
    surveyor = opened(SMALL.replace("\n", "\r\n"))
    surveyor.put(("name",), "Farm")
    surveyor.draft.save()
    assert surveyor.draft.path.read_bytes() == (SMALL + "name: Farm\n").replace("\n", "\r\n").encode()
    assert [path.name for path in surveyor.draft.path.parent.iterdir()] == ["map.yaml"]


@pytest.mark.parametrize(
    "section",
    [
        "territories: [{A: 1}, {B: 2}]",
        "territories: {A: 1, B: 2}\nlinks: {A: B}",
        "territories: {A: 1, B: 2}\nlinks: [[A, Barn]]",
    ],
)
def test_a_section_that_cannot_be_read_is_never_written_over(opened, section):
    surveyor = opened(text := f"game: bangar\nmap: AB\n{section}\n")
    for edit, *arguments in [(surveyor.revalue, "A", 1), (surveyor.link, "A", "B"), (surveyor.paint, [(0, 0)], "B")]:
        with pytest.raises(PoultryError, match="cannot be read"):
            edit(*arguments)
    assert surveyor.draft.text == text


def test_the_usual_levies_follow_the_value_of_an_inherited_territory(opened):
    surveyor = opened("extends: bangar\n")
    surveyor.revalue("A", 3)
    assert surveyor.territories["A"]["levies"] == {"infantry": 3, "pike": 2, "cavalry": 1}


ODD = "game: bangar\nmap: |\n  AB.\n  CDD\n  CE.\nterritories: {A: 1, B: 2, C: 3, D: 4, E: 5}\nplayers: 2\n"
LOPSIDED = """# my farm
game: bangar
map: |
  AA.BBZZY
  CCCBB.XX
territories:
  A: {name: Ash, value: 4, terrain: woods, fort: true}  # the prize
  B: 2
  C: 3
  X: {name: Yonder, value: 1}
  Y: 1
  Z: 1
links: [[A, B]]
walls: [[A, C], [X, Y]]
closed: {2: [A]}
players: 2
"""


def test_a_mirror_copies_a_half_with_all_that_it_has_in_one_step(opened):
    surveyor = opened(LOPSIDED)
    surveyor.mirror("left")
    land = surveyor.territories
    assert (surveyor.rows, surveyor.draft.checked.problems) == (["AA.BB.YY", "CCCBBXXX"], [])
    assert land["Y"] | {"name": "Ash"} == land["A"]
    assert (land["X"]["name"], land["X"]["value"], set(land)) == ("Yonder", 3, set("ABCXY"))
    assert sorted(map(sorted, surveyor.links)) == [["A", "B"], ["B", "Y"]]
    assert sorted(map(sorted, surveyor.walls)) == [["A", "C"], ["X", "Y"]]
    assert surveyor.closed == {"2": ["A", "Y"]}
    assert re.findall("#.*", surveyor.draft.text) == ["# my farm", "# the prize"]
    surveyor.mirror("left")
    surveyor.mirror("right")
    surveyor.draft.undo()
    assert surveyor.draft.text == LOPSIDED


@pytest.mark.parametrize("half", ["left", "right", "top", "bottom"])
@pytest.mark.parametrize(
    "text",
    [
        "extends: bangar\n",
        ODD,
    ],
)
def test_a_mirrored_map_plays_and_has_the_same_values_on_both_sides(opened, half, text):
    surveyor = opened(text)
    surveyor.mirror(half)
    values = [[surveyor.territories.get(id_, {}).get("value") for id_ in row] for row in surveyor.rows]
    assert values == ([row[::-1] for row in values] if half in ("left", "right") else values[::-1])
    assert surveyor.draft.checked.errors == []


def test_a_half_with_no_land_is_not_mirrored(opened):
    with pytest.raises(PoultryError, match="right half has no land"):
        opened("game: bangar\nmap: AB..\nterritories: {A: 1, B: 2}\n").mirror("right")
