import random
from itertools import combinations
from math import dist

import pytest
from click.testing import CliRunner

from poultry_tui.cli import main
from poultry_tui.content.loader import Library
from poultry_tui.editor.draft import Draft
from poultry_tui.editor.screen import EditorScreen
from poultry_tui.games.bangar.rules.board import borders_of
from tests.screens.driving import playing
from tests.support import CASES

DOMINATION, CONQUEST = ((CASES / "risk" / f"{name}.map").read_text("utf-8") for name in ("domination", "conquest"))


@pytest.fixture
def run(write):
    return lambda content, *options, command="import": CliRunner().invoke(
        main, [command, str(write(content, "mine.map")), *options]
    )


def named_borders(data):
    names = {id_: entry["name"] for id_, entry in data["territories"].items()}
    return {names[id_]: {names[other] for other in others} for id_, others in borders_of(data).items()}


def test_both_formats_give_the_same_harvest_war(run, check):
    result = run(DOMINATION)
    assert (result.stdout, result.stderr) == (run(CONQUEST).stdout, "")
    scenario, problems, data = check(result.stdout)
    assert (scenario.name, scenario.author, scenario.rules["harvest"], problems) == ("Two Yards", "Poultry", True, [])
    assert named_borders(data)["Pump"] == {"Old Barn", "Midden", "Reeds"}
    assert data["regions"]["Duck Isle"] == {"territories": ["E", "F"], "bonus": 1}
    assert (data["links"], data.get("walls")) == ([["D", "E"]], None)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "  \n\n; a remark: [countries]\n"),
        lambda text: text.replace("[c", "[C").replace("[T", "[t").replace(",Midden", ", MIDDEN ").rstrip(),
    ],
)
@pytest.mark.parametrize("text", [DOMINATION, CONQUEST], ids=["domination", "conquest"])
def test_how_it_was_saved_does_not_matter(run, saved, text):
    assert run(saved(text)).stdout == run(text).stdout != ""
    assert "poultry import" in run(saved(text), command="check").stderr


def test_a_file_that_is_not_unicode_needs_its_encoding_named(run):
    old = CONQUEST.encode("cp1252")
    refused = run(old)
    assert (refused.exit_code, "mine.map:15:" in refused.stderr, "--encoding" in refused.stderr) == (1, True, True)
    assert run(old, "--encoding", "cp1252").stdout == run(CONQUEST).stdout
    assert run(old, "--encoding", "rot13").exit_code == 2


def test_a_one_way_border_becomes_two_way_with_a_note(run):
    result = run(DOMINATION.replace("5 4 6", "5 6"))
    assert result.stdout == run(DOMINATION).stdout
    assert "mine.map:15:1: warning: the one-way border from `Pump` to `Reeds` is now two-way" in result.stderr


@pytest.mark.parametrize(
    ("text", "old", "new", "line", "cause"),
    [
        (DOMINATION, "Pump 1 130 90", "Pump 1", 15, "no coordinates"),
        (DOMINATION, "Pump 1 130", "Pump 3 130", 15, "no continent `3`"),
        (DOMINATION, "130 90", "130 ninety", 15, "not a coordinate"),
        (DOMINATION, "4 Pump", "3 Pump", 15, "already on line 14"),
        (DOMINATION, "6 5\n", "6 9\n", 25, "no country `9`"),
        (DOMINATION, "4 2 3 5\n5 4 6", "4 2 3\n5 6", 16, "cannot be reached"),
        (DOMINATION, "Yard 3 yellow", "Yard", 8, "name and bonus"),
        (DOMINATION, "6 Café", "9 Far 1 5 5\n" * 200 + "6 Café", 212, "limit of 200"),
        (CONQUEST, "Pump,130,90,", "Pump,", 13, "no coordinates"),
        (CONQUEST, "Pump,Café", "Pump,Cafe", 15, "no territory `Cafe`"),
        (CONQUEST, "Café,300,110,Duck Isle,Reeds", "Café,300", 16, "expected a name"),
        ("game: bangar", "", "", 1, "not a Domination map"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_a_broken_file_gets_the_line_and_the_cause(run, text, old, new, line, cause):
    result = run(text.replace(old, new))
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"mine.map:{line}:" in result.stderr
    assert cause in result.stderr


@pytest.mark.parametrize("command", ["check", "play", "show", "simulate", "balance", "replay", "campaign"])
def test_other_commands_name_the_format(run, command):
    assert "Conquest map of Risk; `poultry import" in run(CONQUEST.encode("cp1252"), command=command).stderr


@pytest.mark.parametrize(
    ("size", "continents", "height"),
    [(2, 1, 400), (30, 1, 400), (60, 6, 3), (140, 1, 400), (200, 1, 400), (200, 9, 400)],
)
def test_any_map_keeps_its_neighbours_and_passes_the_check(run, check, size, continents, height):
    luck = random.Random(size)
    points = sorted((luck.randrange(700), luck.randrange(height)) for _ in range(size))
    pairs = {(n - 1, n) for n in range(1, size) if n % 9 == 0 or size < 100}
    pairs |= {(min(range(n), key=lambda other: dist(points[other], points[n])), n) for n in range(1, size)}
    pairs |= {pair for pair in combinations(range(size), 2) if dist(*(points[n] for n in pair)) < 35}
    wanted = {f"T{n}": {f"T{sum(pair) - n}" for pair in pairs if n in pair} for n in range(size)}
    lines = ["[Continents]", *(f"C{n}=2" for n in range(continents)), "[Territories]"]
    for n, (x, y) in enumerate(points):
        lines.append(f"T{n},{x},{y},C{n * continents // size},{','.join(wanted[f'T{n}'])}")
    _, problems, data = check(run("\n".join(lines)).stdout)
    assert (named_borders(data), problems) == (wanted, [])


async def test_new_game_and_the_editor_open_one(folders, write, monkeypatch):
    path = write(DOMINATION, "maps/yards.map")
    monkeypatch.chdir(path.parent)
    async with playing(lambda: EditorScreen(Draft.of_any(path, Library(folders.scenarios)))) as player:
        assert await player.sees("yards.map stays as it is")
        await player.press("enter")
        assert await player.sees("No errors")
        await player.press("s")
    async with playing() as player:
        await player.press(">New o enter")
        assert await player.sees("now among your scenarios")
        await player.press("enter")
        assert await player.sees("‹ Two Yards")
    assert [own.name for own in folders.scenarios.iterdir()] == ["two-yards.yaml"]
    assert path.read_text("utf-8") == DOMINATION
