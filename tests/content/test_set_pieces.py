"""The keys of our own additions: each mistake is reported on its own line."""

import pytest

from poultry_tui.content.loader import Library
from tests.support import CASES

COOP = (CASES / "scenarios" / "last-coop.yaml").read_text()


def checked(tmp_path, text):
    (path := tmp_path / "mine.yaml").write_text(text)
    return Library().check(str(path))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("terrain: woods", "terrain: wood", "did you mean `woods`"),
        ("walls: [[A, D]]", "walls: [[A, H]]", "do not touch"),
        ("walls: [[A, D]]", "walls: [[A, Z]]", "no territory `Z`"),
        ("walls: [[A, D]]", "links: [[A, D]]\nwalls: [[A, D]]", "remove the wall or this link"),
        ("[D, G], bonus", "[D, Z], bonus", "no territory `Z`"),
        ("cavalry: 0", "cavalery: 0", "did you mean `cavalry`"),
        ("B: i, E: ip", "B: iip, E: i", "room for 2 units"),
        ("B: i, E", "B: x, E", "no unit `x`"),
        ("B: i, E", "B: c, E", "holds 1 cavalry, and its army has 0"),
        ("F: ip}", "F: ip, B: p}", "already held by `Garrison`"),
        ("{C: ippc, H: iicc, F: ip}", '{C: ""}', "a unit on the map"),
        ("take: [A]", "take: [Z]", "no territory `Z`"),
        ("player: hard", "player: ./my-bot", "`player` cannot be"),
        ("author: Poultry", "players: 3", "there are 2 `sides`"),
        ("author: Poultry", "head_start: {2: [0, 1, 2]}", "need 2 head starts"),
    ],
)
def test_a_mistake_is_one_error_at_its_line(tmp_path, old, new, message):
    [error] = checked(tmp_path, COOP.replace(old, new)).errors
    assert message in error.message
    assert error.place.line == COOP[: COOP.index(old)].count("\n") + 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (COOP.replace("[[A, D]]", "[[A, D], [A, B], [A, E]]"), "remove one of the `walls`"),
        (COOP.replace("max_rounds: 8", "markers: 3"), "holds 4 territories with 3 markers"),
        (COOP + "closed: {2: [C]}", "`C` is closed with 2 players"),
        ("extends: chicken\nhead_start: {2: [0, 25]}", "nobody can start on 25"),
        ("extends: chicken\nsides: [{holds: {}}, {name: B}]", "unknown key `holds`"),
    ],
)
def test_what_cannot_be_played_is_refused(tmp_path, text, message):
    assert message in checked(tmp_path, text).errors[0].message


def test_sides_fix_the_players_and_a_briefing_keeps_its_lines(tmp_path):
    scenario = checked(tmp_path, 'extends: bangar\nsides: [{}, {}, {}]\nbriefing: "One.\\nTwo\\e[2J."').scenario
    assert (scenario.players, scenario.briefing) == (range(3, 4), "One.\nTwo\ufffd[2J.")


def test_a_new_map_replaces_the_parents_walls_regions_and_sides(tmp_path):
    (tmp_path / "coop.yaml").write_text(COOP)
    scenario = checked(tmp_path, "extends: coop.yaml\nmap: XY\nterritories: {X: 1, Y: 2}").scenario
    assert not {"walls", "regions", "sides"} & scenario.data.keys()
