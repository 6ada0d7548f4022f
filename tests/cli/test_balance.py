import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stderr
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from poultry_tui.cli import main
from poultry_tui.content.loader import Library
from poultry_tui.simulate import balance as arena
from poultry_tui.simulate.balance import HeadStartForecast
from poultry_tui.simulate.verdict import SeatBalance, Trial
from tests.support import CASES, scenario

# The war ends before any battle is possible.
UNEVEN = """\
game: bangar  # my map
map: ACDB
territories: {A: 4, B: 1, C: 1, D: 1}
sides: [{holds: {A: i}}, {holds: {B: i}}]
rules: {max_rounds: 1}
"""
RACE = "extends: chicken\nrules: {target: 12}\nhead_start:\n  2: [9, 0]  # too much\n  3: [0, 1, 2]  # fine\n"


@pytest.fixture(autouse=True)
def one_core(monkeypatch):
    monkeypatch.setattr(arena, "cores", lambda: 1)


def run(*words):
    return CliRunner().invoke(main, ["balance", *map(str, words), "--seed", "1"])


def test_ctrl_c_writes_what_is_finished_and_keeps_the_rest_of_the_file(tmp_path, monkeypatch):
    def interrupted(*arguments, whole=arena.balance, **options):
        yield next(whole(*arguments, **options))
        raise KeyboardInterrupt

    monkeypatch.setattr(arena, "balance", interrupted)
    (path := tmp_path / "race.yaml").write_text(RACE)
    found = json.loads(run(path, "--games", 150, "--write", "--json").stdout)
    [table] = found["tables"]
    assert found["interrupted"]
    assert table["before"][0] > 0.75
    assert table["after"] == pytest.approx([0.5, 0.5], abs=0.1)
    assert "too few to be sure" in table["verdict"]
    assert path.read_text() == RACE.replace("[9, 0]", str(table["head_start"]))


def test_a_war_of_goals_cannot_be_mended(tmp_path):
    text = UNEVEN.replace("{B: i}", "{B: i}, goal: {outlast: true}")
    (path := tmp_path / "m.yaml").write_text(text)
    said = " ".join(run(path, "--games", 20, "--write").stdout.split())
    assert "Head starts cannot mend it to within 5 points, since 100% of games" in said
    assert path.read_text() == text


def test_a_plain_result_is_not_called_unsure_and_sides_go_by_their_names(tmp_path):
    text = UNEVEN.replace("{holds: {B: i}}", "{name: Hens, holds: {B: i}, goal: {outlast: true}}")
    (path := tmp_path / "m.yaml").write_text(text)
    said = " ".join(run(path, "--games", 40).stdout.split())
    assert "Uneven: Hens wins 100% and seat 1 wins 0%" in said
    assert "too few" not in said


def test_a_set_piece_is_cured_by_a_round_or_a_unit(tmp_path):
    sides = "[{name: Foxes, holds: {A: p}, goal: {take: [C]}}, {name: Hens, holds: {C: i}, goal: {outlast: true}}]"
    text = (
        f"game: bangar  # mine\nmap: ABC\nterritories: {{A: 1, B: 1, C: 1}}\nsides: {sides}\nrules: {{max_rounds: 1}}\n"
    )
    (path := tmp_path / "m.yaml").write_text(text)
    [table] = json.loads(run(path, "--games", 120, "--write", "--json").stdout)["tables"]
    assert (table["before"], table["tweaks"][0], table["changed"]) == ([0, 1], "1 round more", True)
    assert table["after"][0] > 0.25
    assert Library().load(str(path)).rules["max_rounds"] > 1
    assert "# mine" in path.read_text()


def test_head_starts_are_chosen_for_both_levels_and_a_conflict_is_named():
    def trial(lead, level):
        played = Trial((0, 0), [(lead + luck, 0) for luck in range(-100, 100) for _ in range(9)], level=level)
        played.wins.update((int(first < second),) for first, second in played.marks)
        return played

    (normal := trial(20.5, "normal")).strong = trial(80.5, "hard")
    assert HeadStartForecast([normal]).best(1000) == (0, pytest.approx(50, abs=3))
    assert "suits both `normal` and `hard`" in SeatBalance(normal, normal).verdict


def test_every_number_of_players_has_a_rough_answer_before_any_is_finished():
    seen = []
    race = scenario("chicken", players={"min": 2, "max": 3}, rules={"target": 3})
    next(arena.balance(race, games=60, so_far=lambda trial: seen.append((len(trial.shares), trial.games))))
    assert seen.index((3, arena.ROUGH_GAMES)) < seen.index((2, arena.ROUGH_GAMES + 1))


def test_an_even_table_gets_no_head_start():
    sides = [{"holds": {"A": "i"}}, {"holds": {"B": "i"}}]
    land = {"map": "ACDB", "territories": dict.fromkeys("ABCD", 1)}
    [table] = arena.balance(scenario("bangar", **land, sides=sides, rules={"max_rounds": 1}), games=20)
    assert table.verdict.startswith("Even as it is")
    assert (table.head_start, table.after) == ((0, 0), table.before)


def test_the_forecast_finds_head_starts_far_beyond_the_spread_of_scores():
    marks = [(50 + a, 50 + b, 40 + c, 3 + d) for a in range(3) for b in range(3) for c in range(3) for d in range(3)]
    trial = Trial((0, 0, 0, 0), marks)
    trial.wins[0, 1] = len(marks)
    assert HeadStartForecast([trial]).best(1000) == (0, 0, 10, 47)


def test_a_thread_of_an_app_gets_the_same_result_on_more_cores():
    race = scenario("chicken", players=2, rules={"target": 3})
    alone = list(arena.balance(race, games=30))
    with redirect_stderr(SimpleNamespace(fileno=lambda: -1, flush=lambda: None)), ThreadPoolExecutor() as threads:
        assert threads.submit(list, arena.balance(race, games=30, jobs=2)).result() == alone
    assert list(arena.balance(race, cancelled=lambda: True)) == []


def test_refusals():
    assert "poultry show duel" in run(Library().find("duel"), "--write").stderr
    assert "not 9" in run("chicken", "--players", 2, "--players", 9).stderr


@pytest.mark.parametrize(("name", "status"), [("no-final-newline", 0), ("stray-byte", 1)])
def test_writing_to_a_file_as_people_save_it(tmp_path, name, status):
    data = (CASES / "faults" / f"{name}.yaml").read_bytes()
    (path := tmp_path / "race.yaml").write_bytes(data)
    result = CliRunner().invoke(main, ["balance", str(path), "--write", "--seed", "1", "--games", "300"])
    assert result.exit_code == status
    assert path.read_bytes().startswith(data)
    assert ("save it as UTF-8" in result.stderr, b"head_start" in path.read_bytes()) == (bool(status), not status)
