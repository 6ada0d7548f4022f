from pathlib import Path

import pytest
from click.testing import CliRunner

from poultry_tui.cli import main
from poultry_tui.content.formats.geography import around, parts
from poultry_tui.content.loader import check_file
from poultry_tui.content.shelf import Shelf
from poultry_tui.games.bangar.land import WATER, borders_of, rows_of
from poultry_tui.workshop.generator import generate


def checked(*arguments):
    return check_file(Path("generated"), Shelf().find, generate(*arguments).encode())


@pytest.mark.parametrize(
    ("territories", "players"), [(2, 2), (3, 3), (6, 6), (8, 2), (15, 2), (30, 4), (70, 2), (200, 6)]
)
@pytest.mark.parametrize("seed", [0, 1, -5])
def test_a_generated_map_is_as_asked_and_has_no_problems(territories, players, seed):
    scenario, problems, _ = checked(territories, players, seed)
    assert problems == []
    assert len({entry["name"] for entry in scenario.data["territories"].values()}) == territories
    assert players in scenario.players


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
