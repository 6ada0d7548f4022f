"""`poultry hint` and `poultry review`."""

import json

import pytest
from click.testing import CliRunner

from poultry_tui.cli import main
from poultry_tui.match import record
from poultry_tui.storage.local import Store
from tests.match.test_review import THROWN_AWAY
from tests.screens.driving import new_match, war


def run(*words):
    return CliRunner().invoke(main, [*map(str, words)], catch_exceptions=False)


def test_a_hint_gives_the_chances_and_the_best_move_first(write):
    match = new_match("chicken", moves="roll, dice chicken fox fox blank", target=1)
    found = json.loads(run("hint", write(record.write(match)), "--json").stdout)
    assert (found["chances"], found["exact"]) == ([1, 0], True)
    assert [(move["move"], move["chance"] == 1) for move in found["moves"]] == [("stop", True), ("reroll", False)]
    assert "stop: 100.0% to win. This finishes" in run("hint", write(record.write(match))).stdout


@pytest.mark.parametrize(
    "match", [new_match("chicken", moves=THROWN_AWAY, target=1), war("attack G H c, fight, fight")]
)
def test_a_hint_has_no_moves_when_the_game_is_over_or_dice_are_due(write, match):
    found = json.loads(run("hint", write(record.write(match)), "--json").stdout)
    assert (found["moves"], sum(found["chances"])) == ([], pytest.approx(1))


def test_a_review_lists_the_players_and_the_mistakes(write):
    path = write(record.write(new_match("chicken", moves=THROWN_AWAY, target=1)))
    found = json.loads(run("review", path, "--json").stdout)
    assert [set(player) for player in found["players"]] == [{"accuracy", "luck", "lesson"}] * 2
    [mistake] = found["mistakes"]
    assert mistake.items() >= {"number": 2, "seat": 0, "move": "reroll", "better": "stop"}.items()
    assert (0 < mistake["loss"] <= 1, mistake["reason"][:5]) == (True, "This ")
    assert run("review", path).stdout.startswith("A lesson for You: Near the finish")


@pytest.mark.parametrize("command", ["hint", "review"])
@pytest.mark.parametrize("is_exported", [False, True])
def test_asking_about_an_unfinished_saved_game_is_help(folders, write, command, is_exported):
    store = Store(folders.store)
    for seed, moves in enumerate(["roll, dice chicken fox fox blank", "roll", THROWN_AWAY], 1000):
        store.save(new_match("chicken", moves=moves, seed=seed, target=1), None)
    for id_ in (1, 3):
        assert run(command, write(run("export", id_).stdout) if is_exported else id_, "--json").exit_code == 0
    assert {game.id: game.assisted for game in store.games()} == {1: True, 2: False, 3: False}


@pytest.mark.parametrize("command", ["hint", "review"])
def test_a_file_that_is_no_record_is_refused(write, command):
    result = run(command, write("name: x"), "--json")
    assert (result.exit_code, result.stdout, "not JSON" in result.stderr) == (1, "", True)


def test_a_game_that_is_open_in_another_window_goes_on_there_as_assisted(folders):
    store, match = Store(folders.store), new_match("chicken", moves="roll, dice chicken fox fox blank")
    slot = store.save(match, None)
    run("hint", slot.id)
    match.submit(0, "stop")
    store.save(match, slot)
    assert [(game.id, game.moves, game.assisted) for game in store.games()] == [(slot.id, 3, True)]
    assert (match.assisted, match.practice) == (True, False)


def test_stats_in_a_pipe_counts_the_latest_game_and_no_practice(folders):
    for is_practice in (False, True):
        match = new_match("chicken", moves=THROWN_AWAY, target=1)
        match.practice = is_practice
        Store(folders.store).save(match, None)
    assert len(json.loads(run("stats", "--json").stdout)["accuracies"]["chicken"]) == 1
