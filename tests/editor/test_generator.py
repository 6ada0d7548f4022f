from pathlib import Path

import pytest
from click.testing import CliRunner

from poultry_tui.cli import main
from poultry_tui.content.formats import WATER
from poultry_tui.content.loader import Library, check_file
from poultry_tui.games.bangar.maps.generator import generate, is_generated, usual_territories
from poultry_tui.games.bangar.maps.land_shapes import lakes
from poultry_tui.games.bangar.rules.board import TERRAINS, borders_of, rows_of
from poultry_tui.games.bangar.rules.geography import around, parts


def checked(*arguments):
    return check_file(Path("generated"), Library().find, generate(*arguments).encode())


@pytest.mark.parametrize(
    ("territories", "players"), [(2, 2), (3, 3), (6, 6), (8, 2), (15, 2), (30, 4), (70, 2), (200, 6)]
)
@pytest.mark.parametrize(("seed", "symmetric"), [(0, False), (-5, True)])
def test_a_generated_map_is_as_asked_and_has_no_problems(territories, players, seed, symmetric):
    scenario, problems, _ = checked(territories, players, seed, symmetric)
    assert problems == []
    assert is_generated(scenario)
    assert len({entry["name"] for entry in scenario.data["territories"].values()}) == territories
    assert players in scenario.players


@pytest.mark.parametrize("territories", [*range(2, 28), 45])
def test_no_cell_is_a_spike_of_land_or_water_and_a_symmetric_map_is_its_own_mirror_image(territories):
    for symmetric in (False, True):
        scenario, problems, _ = checked(territories, 2, territories, symmetric)
        rows, entries = rows_of(scenario.data), scenario.data["territories"]
        grid = {(y, x): id_ for y, row in enumerate(rows) for x, id_ in enumerate(row)}
        assert (problems, len(entries)) == ([], territories)
        for cell, id_ in grid.items():
            assert [grid.get(other, WATER) for other in around(cell)].count(id_) >= 2

    twins = {pair for row in rows for pair in zip(row, reversed(row), strict=True)} - {(WATER, WATER)}
    assert len(twins) == territories
    twin, borders = dict(twins), borders_of(scenario.data)
    for id_, entry in entries.items():
        assert entry | {"name": ""} == entries[twin[id_]] | {"name": ""}
        assert {twin[other] for other in borders[id_]} == borders[twin[id_]]


@pytest.mark.parametrize("players", range(2, 7))
def test_a_usual_map_is_small_enough_for_a_small_window_and_has_marsh_only_by_a_lake(players):
    data = checked(usual_territories(players), players, 3).scenario.data
    rows = rows_of(data)
    assert len(rows) <= 11
    assert len(rows[0]) <= 26
    land = {(y, x): id_ for y, row in enumerate(rows) for x, id_ in enumerate(row) if id_ != WATER}
    lakeside = {land.get(other) for lake in lakes(set(land)) for cell in lake for other in around(cell)}
    assert {entry["terrain"] for entry in data["territories"].values()} == set(TERRAINS)
    assert {id_ for id_, entry in data["territories"].items() if entry["terrain"] == "marsh"} <= lakeside


def test_the_command_in_a_maps_first_line_makes_it_again():
    text = generate(9, 3, 8, symmetric=True)
    assert CliRunner().invoke(main, text.splitlines()[0].split()[2:]).stdout == text
    assert not is_generated(Library().load("bangar"))


@pytest.mark.parametrize("seed", range(8))
def test_it_has_a_lake_and_a_choke_point(seed):
    data = checked(18, 3, seed).scenario.data
    rows, borders = rows_of(data), borders_of(data)
    land = {(y, x) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell != WATER}
    grid = [(y, x) for y in range(-1, len(rows) + 1) for x in range(-1, len(rows[0]) + 1)]
    assert len(parts((cell for cell in grid if cell not in land), around)) > 1
    banks = [
        parts((id_ for id_ in borders if id_ not in (one, other)), borders.get) for one in borders for other in borders
    ]
    assert any(len(split) > 1 and len(split[1]) >= 3 for split in banks)


def test_the_same_seed_gives_the_same_map_and_another_another():
    def printed(seed):
        return CliRunner().invoke(main, ["generate", "--territories", "12", "--players", "3", "--seed", seed]).stdout

    assert printed("4") == generate(12, 3, 4) != printed("5")


@pytest.mark.parametrize(
    ("territories", "players", "limit"), [(201, 2, "200"), (3, 4, "from 4"), (20, 7, "6"), (20, 1, "2")]
)
def test_a_size_past_a_limit_is_refused(territories, players, limit):
    result = CliRunner().invoke(main, ["generate", "--territories", str(territories), "--players", str(players)])
    assert (result.exit_code, result.stdout) == (1, "")
    assert limit in result.stderr


@pytest.mark.parametrize("territories", [4, 7, 14, 20, 21, 45])
def test_a_symmetric_land_for_four_is_the_same_from_every_corner(territories):
    scenario, problems, _ = checked(territories, 4, 1, True)
    rows, land, borders = rows_of(scenario.data), scenario.data["territories"], borders_of(scenario.data)
    assert (len(land), problems) == (territories, [])
    for image in ([row[::-1] for row in rows], rows[::-1]):
        pairs = set(zip("".join(rows), "".join(image), strict=True)) - {(WATER, WATER)}
        twins = dict(pairs)
        assert len(pairs) == len(twins) == territories
        for id_, twin in pairs:
            assert (land[id_]["value"], {twins[other] for other in borders[id_]}) == (
                land[twin]["value"],
                borders[twin],
            )


def test_four_farms_is_the_same_after_a_quarter_turn():
    data = Library().load("four-farms").data
    rows, land, borders = rows_of(data), data["territories"], borders_of(data)
    turned = "".join("".join(column) for column in zip(*rows[::-1], strict=True))
    pairs = set(zip("".join(rows), turned, strict=True)) - {(WATER, WATER)}
    assert len(twins := dict(pairs)) == len(pairs) == len(land)
    for id_, twin in pairs:
        assert land[id_]["value"] == land[twin]["value"]
        assert {twins[other] for other in borders[id_]} == borders[twin]
