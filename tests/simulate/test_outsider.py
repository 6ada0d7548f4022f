import json
import os
import select
import shlex
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from poultry_tui.cli import main
from poultry_tui.match import record

EXAMPLE = Path(__file__).parents[2] / "examples" / "greedy.py"
LOGGING = """
import json, sys
for line in sys.stdin:
    print(line, end="", file=open(sys.argv[1], "a"), flush=True)
    if (message := json.loads(line))["type"] == "decide":
        print(json.dumps({"move": message["legal"][0]}), flush=True)
"""


def simulate(scenario, command, *options):
    bot = "mine=" + shlex.join([sys.executable, *map(str, command)])
    arguments = ["simulate", scenario, "--seats", "mine,random", "--bot", bot, "--games", 2, "--seed", 1, "--jobs", 1]
    result = CliRunner().invoke(main, list(map(str, [*arguments, *options, "--json"])))
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout), result.stderr


@pytest.mark.parametrize("scenario", ["chicken", "duel"])
def test_the_example_beats_random_and_jobs_change_nothing(scenario):
    alone, _ = simulate(scenario, [EXAMPLE], "--games", 30)
    assert (alone["forfeits"], alone["players"][0]["share"] > 0.5) == (0, True)
    assert simulate(scenario, [EXAMPLE], "--games", 30, "--jobs", 2)[0] == alone


@pytest.mark.parametrize(
    ("scenario", "keys"),
    [("chicken", {"scores", "dice", "faces"}), ("duel", {"round", "reserves", "territories", "battle"})],
)
def test_a_bot_hears_every_move_once_and_is_asked_only_when_it_has_a_choice(scenario, keys, tmp_path):
    simulate(scenario, ["-c", LOGGING, tmp_path / "log"], "--records", tmp_path)
    messages = [json.loads(line) for line in (tmp_path / "log").read_text().splitlines()]
    starts = [number for number, message in enumerate(messages) if message["type"] == "start"]
    for game, (start, *decides, end) in enumerate((messages[: starts[1]], messages[starts[1] :])):
        written = json.loads((tmp_path / f"game-{game + 1}.json").read_text())
        assert start == {"type": "start", "protocol": 1, "seat": game, "players": 2, "scenario": written["scenario"]}
        assert [move for message in (*decides, end) for move in message["moves"]] == written["moves"]
        assert (end["type"], end["result"]) == ("end", written["result"])
        assert all(len(message["legal"]) > 1 and keys <= message["state"].keys() for message in decides)


@pytest.mark.parametrize(
    ("program", "seconds", "reason"),
    [
        ("pass", 60, "it exited"),
        ("import time; time.sleep(600)", 0.2, "limit of 0.2 seconds"),
        (
            """input(); input(); print('{"move": "place Z i"}')""",
            60,
            "illegal move `place Z i`. There is no territory `Z`",
        ),
        ("input(); input(); print('hello \\x1b[2J')", 60, "it answered `hello \ufffd[2J`"),
        ("while True: print('x' * 9999, end='')", 60, "a line past the limit of 64 KB"),
    ],
)
def test_a_forfeit_is_reported_and_recorded_and_the_bot_starts_afresh(program, seconds, reason, tmp_path):
    result, said = simulate("duel", ["-c", program], "--bot-seconds", seconds, "--records", tmp_path)
    assert (result["forfeits"], result["players"][1]["share"]) == (2, 1)
    assert "mine forfeited 2 games" in said
    assert reason in said
    match = record.read_file(tmp_path / "game-2.json")
    assert (match.forfeit.seat, match.result.winners) == (1, (0,))


@pytest.mark.parametrize(
    ("bot", "status"), [("mine", 2), ("mine=no-such-program", 1), ("mine='", 1), ("mine=", 1), ("normal=sh", 1)]
)
def test_a_bad_bot_option_is_refused(bot, status):
    result = CliRunner().invoke(main, ["simulate", "chicken", "--bot", bot])
    assert (result.exit_code, "--bot" in result.stderr) == (status, True)


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_a_bot_that_leaves_a_child_has_exited_and_the_child_is_ended(tmp_path):
    os.mkfifo(held := tmp_path / "held")
    with os.fdopen(os.open(held, os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        program = "import subprocess, sys; subprocess.Popen(['sleep', '90'], stderr=open(sys.argv[1], 'w'))"
        _, said = simulate("duel", ["-c", program, held], "--bot-seconds", 30)
        assert "forfeited 2 games: it exited" in said
        assert select.select([pipe], [], [], 30)[0], "a child still holds the pipe"
