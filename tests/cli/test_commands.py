import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import time

import pytest
from click.testing import CliRunner

from poultry_tui import __version__
from poultry_tui.cli import main
from poultry_tui.match import record
from poultry_tui.storage.local import Store
from tests.support import CASES, SAMPLES, new_match, play_on

POULTRY = [sys.executable, "-m", "poultry_tui"]


@pytest.fixture(autouse=True)
def files(tmp_path, folders, monkeypatch):
    """A folder to work in, and a store with an unfinished game 1 and a finished game 2."""
    monkeypatch.setenv("PYTHONPATH", str(CASES.parent.parent))
    monkeypatch.chdir(tmp_path)
    shutil.copy(SAMPLES / "record-1.json", "record.json")
    shutil.copy(CASES / "scenarios" / "refused" / "misspelt-key.yaml", "bad.yaml")
    for match in (play_on(new_match(), until=2), play_on(new_match())):
        Store(folders.store).save(match, None)


def run(line):
    return CliRunner().invoke(main, shlex.split(line), catch_exceptions=False)


def as_json(line, status=0):
    result = run(f"{line} --json")
    assert result.exit_code == status
    return json.loads(result.stdout)


def test_version():
    assert subprocess.check_output([*POULTRY, "--version"], text=True) == f"poultry {__version__}\n"


@pytest.mark.parametrize("command", ["", *main.commands])
def test_help(command):
    result = run(f"{command} --help")
    assert (result.exit_code, result.stdout[:6]) == (0, "Usage:")
    assert command or "poultry play chicken" in result.stdout


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        *((line, 1, "needs a terminal") for line in ("", "play chicken", "resume", "resume record.json", "replay 2")),
        ("play chiken", 1, "did you mean `chicken`"),
        ("play bad.yaml", 1, "bad.yaml:9:19: error"),
        ("play chicken --seats human,norml", 1, "did you mean `normal`"),
        ("play chicken --seats human", 1, "2 to 8 players"),
        ("play chicken --rule target=0", 1, "from 1 to 200"),
        ("play bangar --seats human,easy,easy --rule double_armies=true", 1, "for 2 players"),
        ("resume 2", 1, "is over"),
        ("replay absent.json --json", 1, "absent.json"),
        ("replay bad.yaml --json", 1, "not JSON"),
        ("export 3", 1, "no saved game 3"),
        ("export first", 1, "no saved game `first`"),
        ("simulate chicken --seats human,easy", 1, "`human` cannot take a seat"),
        ("simulate chicken --jobs 1 --records bad.yaml", 1, "Cannot write"),
        ("fly", 2, "No such command"),
        ("play", 2, "Missing argument"),
        ("play chicken --rule target", 2, "NAME=VALUE"),
        ("simulate chicken --games many", 2, "--games"),
    ],
)
def test_a_refusal_has_its_status_and_goes_to_standard_error(line, status, message):
    result = run(line)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr


def test_resume_with_nothing_to_resume(folders):
    Store(folders.store).delete(1)
    assert "no unfinished game" in run("resume").stderr


@pytest.mark.parametrize("line", ["games", "resume", "export 1"])
def test_a_damaged_store_is_named(folders, line):
    folders.store.write_text("dear diary")
    assert (run(line).exit_code, run(line).stderr.partition(": ")[0]) == (1, str(folders.store))


def test_games_lists_the_newest_first():
    listed = [(game["id"], game["scenario"], game["over"], game["moves"]) for game in as_json("games")]
    assert listed == [(2, "Chicken!", True, len(play_on(new_match()).moves)), (1, "Chicken!", False, 2)]
    assert "unfinished" in run("games").stdout.splitlines()[2]


def test_export_prints_the_record():
    assert run("export 2").stdout == record.write(play_on(new_match()))


@pytest.mark.parametrize(
    ("moves", "to_move", "legal", "scores", "winners"),
    [
        (["roll"], None, [], [0, 0], None),
        (["roll", "dice chicken egg fox blank"], 0, ["stop", "reroll"], [0, 0], None),
        (["roll", "dice chicken egg fox blank", "stop"], None, [], [1, 0], [0]),
    ],
)
def test_replay_prints_the_position_reached(tmp_path, moves, to_move, legal, scores, winners):
    game = {"format": 1, "scenario": {"game": "chicken", "rules": {"target": 1}}, "seats": [{}, {}], "moves": moves}
    (tmp_path / "game.json").write_text(json.dumps(game))
    expected = {"over": bool(winners), "to_move": to_move, "legal": legal, "scores": scores, "winners": winners}
    assert as_json("replay game.json").items() >= expected.items()


def test_scenarios_lists_the_players_own_and_a_broken_one_with_its_error(folders):
    folders.scenarios.mkdir()
    shutil.copy("bad.yaml", folders.scenarios)
    listed = {entry["id"]: entry for entry in as_json("scenarios")}
    assert (listed["chicken"]["name"], listed["bangar"]["game"]) == ("Chicken!", "bangar")
    assert "bad.yaml:9:19" in listed["bad"]["error"]
    assert "bad.yaml:9:19" in run("scenarios").stdout


def test_check():
    message = "unknown key `valeu`; did you mean `value`?"
    problem = {"file": "bad.yaml", "line": 9, "column": 19, "severity": "error", "message": message}
    assert as_json("check chicken bangar") == {"ok": True, "problems": []}
    assert as_json("check chicken bad.yaml", status=1) == {"ok": False, "problems": [problem]}
    assert run("check chicken bad.yaml").stdout == "chicken: ok\nbad.yaml: 1 error\n"


def test_a_name_that_the_locale_lacks_is_no_crash(tmp_path):
    (tmp_path / "mill.yaml").write_text("extends: chicken\nname: Mühle", "utf-8")
    line, ascii_only = ["simulate", "mill.yaml", "--games", "1"], os.environ | {"PYTHONIOENCODING": "ascii"}
    assert b"hle: 1 game" in subprocess.check_output([*POULTRY, *line], env=ascii_only)


def test_simulate_gives_the_same_for_any_number_of_jobs():
    line = "simulate bangar --seats normal,easy,random --rule max_rounds=4 --games 9"
    alone = as_json(f"{line} --seed 5 --jobs 1")
    assert alone == as_json(f"{line} --seed 5 --jobs 2")
    assert alone["moves"] != as_json(f"{line} --seed 6 --jobs 1")["moves"]


def test_simulates_sums_agree_with_its_records(tmp_path):
    sums = as_json("simulate chicken --seats normal,random --games 10 --seed 1 --jobs 1 --records out")
    matches = [record.read_file(path) for path in sorted((tmp_path / "out").iterdir())]
    winners = [match.seats[match.result.winners[0]] for match in matches]
    assert [match.seats[0].player for match in matches] == ["normal", "random"] * 5
    assert (sums["games"], sums["moves"], sums["forfeits"]) == (10, sum(len(match.moves) for match in matches), 0)
    assert sums["seat_shares"][0] == sum(match.result.winners == (0,) for match in matches) / 10
    for entry, player in zip(sums["players"], ("normal", "random"), strict=True):
        assert (entry["player"], entry["share"]) == (player, sum(seat.player == player for seat in winners) / 10)
        assert entry["low"] <= entry["share"] <= entry["high"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_gives_the_results_so_far(tmp_path, jobs):
    line = f"simulate chicken --games 999999 --seed 1 --jobs {jobs} --records out --json"
    with subprocess.Popen(
        [*POULTRY, *line.split()],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A shell starts background jobs deaf to Ctrl-C, and their children would be so too.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            while process.poll() is None and not (tmp_path / "out" / "game-000020.json").exists():
                time.sleep(0.02)
            os.killpg(process.pid, signal.SIGINT)
            out, err = process.communicate(timeout=60)
        finally:
            process.kill()
    sums = json.loads(out)
    assert (process.returncode, sums["interrupted"], sums["games"] > 0) == (0, True, True)
    assert err == f"Stopped after {sums['games']:,} of 999,999 games.\n"


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("se", "plain,serve"),
        ("play ban", "plain,bangar"),
        ("check my/", "file,my/"),
        ("play duel --pl", "plain,--plain"),
    ],
)
def test_the_shell_can_complete(line, offered):
    env = {"_POULTRY_COMPLETE": "bash_complete", "COMP_WORDS": f"poultry {line}", "COMP_CWORD": str(len(line.split()))}
    assert CliRunner().invoke(main, prog_name="poultry", env=env).stdout.split() == [offered]
