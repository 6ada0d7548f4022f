import json
import multiprocessing

from click.testing import CliRunner

from poultry_tui.cli import main
from poultry_tui.simulate import balance
from poultry_tui.simulate.tally import ContestTally
from poultry_tui.simulate.verdict import Trial


def run_and_kill_a_worker(line, counter, when, monkeypatch):
    others, add = set(multiprocessing.active_children()), counter.add

    def add_and_kill(self, outcome):
        add(self, outcome)
        if when(self):
            (set(multiprocessing.active_children()) - others).pop().kill()

    monkeypatch.setattr(counter, "add", add_and_kill)
    result = CliRunner().invoke(main, [*line.split(), "--seed", "1", "--json"])
    assert result.exit_code != 0
    assert "A worker process was killed" in result.stderr
    assert set(multiprocessing.active_children()) <= others
    return json.loads(result.stdout)


def test_simulate_reports_a_killed_worker_and_gives_the_games_so_far(monkeypatch):
    line = "simulate chicken --games 999999 --jobs 2"
    found = run_and_kill_a_worker(line, ContestTally, lambda tally: tally.games == 5, monkeypatch)
    assert found["interrupted"]
    assert found["games"] >= 5


def test_balance_reports_a_killed_worker(monkeypatch):
    monkeypatch.setattr(balance, "cores", lambda: 2)
    found = run_and_kill_a_worker("balance chicken", Trial, lambda trial: trial.games == 5, monkeypatch)
    assert (found["interrupted"], found["tables"]) == (True, [])
