import json

import pytest
from click.testing import CliRunner

from poultry_tui.cli import main


def run(line):
    return CliRunner().invoke(main, line.split())


def test_odds_takes_a_force_in_any_order():
    chances = json.loads(run("odds bangar --attack CPP --defend iii --json").stdout)
    assert chances == pytest.approx({"attacker": 0.872752, "defender": 0.104483, "neither": 0.022764}, abs=1e-6)


def test_solve_draws_a_chart():
    result = run("solve chicken --rule target=8")
    assert "solved exactly" in result.stdout
    assert ["1", "yes", "yes"] in [line.split()[:3] for line in result.stdout.splitlines()]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("odds chicken --attack i --defend i", "Only Bangar"),
        ("odds bangar --attack x --defend i", "`i` for infantry"),
        ("odds bangar --attack i --defend iiiiiii", "limit of 6"),
        ("solve bangar", "Only Chicken!"),
        ("solve chicken --rule target=0", "target"),
    ],
)
def test_refusals(line, cause):
    result = run(line)
    assert (result.exit_code, result.stdout, cause in result.stderr) == (1, "", True)
