import re
from random import Random

import pytest

from poultry_tui.content.loader import Library
from poultry_tui.core.errors import PoultryError
from poultry_tui.editor.draft import Draft
from poultry_tui.games.bangar.maps.map_edits import MapEdits

SMALL = "game: bangar\nmap: |\n  AB\n  C.\nterritories: {A: 1, B: 2, C: 3}\nlinks: [[B, C]]\nclosed: {2: [C]}\n"
MAPS = [name for name in Library().files() if Library().load(name).game == "bangar"]


@pytest.fixture
def opened(tmp_path):
    def open_(text=SMALL):
        (tmp_path / "map.yaml").write_bytes(text.encode())
        return MapEdits(Draft(tmp_path / "map.yaml", Library()))

    return open_


def test_painting_outside_grows_the_map_and_flooding_an_edge_shrinks_it(opened):
    map_edits = opened()
    assert map_edits.paint([(-1, 0)], "D") == (1, 0)
    assert (map_edits.rows, map_edits.territories["D"]["value"]) == (["D.", "AB", "C."], 2)
    assert map_edits.paint([(0, 0)], ".") == (-1, 0)
    assert map_edits.draft.text == SMALL


def test_a_territory_that_is_painted_over_leaves_nothing_behind(opened):
    map_edits = opened()
    map_edits.paint([(1, 0)], "A")
    assert (list(map_edits.territories), map_edits.links, map_edits.closed) == (["A", "B"], [], {"2": []})
    assert map_edits.draft.checked.problems == []


def test_painting_an_inherited_map_keeps_all_the_rest_of_it(opened):
    map_edits = opened("extends: bangar\nterritories: {G: 2}\n")
    before = map_edits.draft.checked.scenario.data
    map_edits.paint([(0, 0)], "A")
    assert map_edits.draft.checked.scenario.data == before | {"map": "A" + before["map"][1:]}


@pytest.mark.parametrize(
    ("text", "levies"), [("2 infantry, 1 Pike", [2, 1, 0]), ("1c 2p", [0, 2, 1]), ("none", [0, 0, 0]), ("", [2, 1, 1])]
)
def test_levies_are_read_as_people_write_them(opened, text, levies):
    map_edits = opened()
    map_edits.levy("C", "3i")
    map_edits.levy("C", text)
    assert list(map_edits.territories["C"]["levies"].values()) == levies


@pytest.mark.parametrize("name", MAPS)
def test_no_run_of_edits_loses_a_comment_or_breaks_the_yaml(opened, name):
    text, random = Library().files()[name].read_text(), Random(name)
    map_edits = opened(text)
    for _ in range(25):
        one, other = random.sample(sorted(map_edits.territories), 2)
        cells = [(y, x) for y, row in enumerate(map_edits.rows) for x, cell in enumerate(row) if cell == one]
        edit, *arguments = random.choice(
            [
                (map_edits.paint, cells, other),
                (map_edits.paint, cells[:1], map_edits.unused_id()),
                (map_edits.paint, cells[1:], map_edits.unused_id()),
                (map_edits.set_territory, one, "name", "No: [it]"),
                (map_edits.set_territory, one, "value", 5),
                (map_edits.levy, one, random.choice(["none", ""])),
                (map_edits.link, one, other),
                (map_edits.close, one, "2 3"),
            ]
        )
        edit(*arguments)
        assert set("".join(map_edits.rows)) - {"."} == set(map_edits.territories)
    assert sorted(re.findall("#.*", map_edits.draft.text)) == sorted(re.findall("#.*", text))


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
    map_edits = opened(SMALL.replace("\n", "\r\n"))
    map_edits.put(("name",), "Farm")
    map_edits.draft.save()
    assert map_edits.draft.path.read_bytes() == (SMALL + "name: Farm\n").replace("\n", "\r\n").encode()
    assert [path.name for path in map_edits.draft.path.parent.iterdir()] == ["map.yaml"]


@pytest.mark.parametrize(
    "section",
    [
        "territories: [{A: 1}, {B: 2}]",
        "territories: {A: 1, B: 2}\nlinks: {A: B}",
        "territories: {A: 1, B: 2}\nlinks: [[A, Barn]]",
    ],
)
def test_a_section_that_cannot_be_read_is_never_written_over(opened, section):
    map_edits = opened(text := f"game: bangar\nmap: AB\n{section}\n")
    for edit, *arguments in [(map_edits.revalue, "A", 1), (map_edits.link, "A", "B"), (map_edits.paint, [(0, 0)], "B")]:
        with pytest.raises(PoultryError, match="cannot be read"):
            edit(*arguments)
    assert map_edits.draft.text == text


def test_the_usual_levies_follow_the_value_of_an_inherited_territory(opened):
    map_edits = opened("extends: bangar\n")
    map_edits.revalue("A", 3)
    assert map_edits.territories["A"]["levies"] == {"infantry": 3, "pike": 2, "cavalry": 1}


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
    map_edits = opened(LOPSIDED)
    map_edits.mirror("left")
    land = map_edits.territories
    assert (map_edits.rows, map_edits.draft.checked.problems) == (["AA.BB.YY", "CCCBBXXX"], [])
    assert land["Y"] | {"name": "Ash"} == land["A"]
    assert (land["X"]["name"], land["X"]["value"], set(land)) == ("Yonder", 3, set("ABCXY"))
    assert sorted(map(sorted, map_edits.links)) == [["A", "B"], ["B", "Y"]]
    assert sorted(map(sorted, map_edits.walls)) == [["A", "C"], ["X", "Y"]]
    assert map_edits.closed == {"2": ["A", "Y"]}
    assert re.findall("#.*", map_edits.draft.text) == ["# my farm", "# the prize"]
    map_edits.mirror("left")
    map_edits.mirror("right")
    map_edits.draft.undo()
    assert map_edits.draft.text == LOPSIDED


@pytest.mark.parametrize("half", ["left", "right", "top", "bottom"])
@pytest.mark.parametrize(
    "text",
    [
        "extends: bangar\n",
        ODD,
    ],
)
def test_a_mirrored_map_plays_and_has_the_same_values_on_both_sides(opened, half, text):
    map_edits = opened(text)
    map_edits.mirror(half)
    values = [[map_edits.territories.get(id_, {}).get("value") for id_ in row] for row in map_edits.rows]
    assert values == ([row[::-1] for row in values] if half in ("left", "right") else values[::-1])
    assert map_edits.draft.checked.errors == []


def test_a_half_with_no_land_is_not_mirrored(opened):
    with pytest.raises(PoultryError, match="right half has no land"):
        opened("game: bangar\nmap: AB..\nterritories: {A: 1, B: 2}\n").mirror("right")
