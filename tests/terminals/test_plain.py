import re

import pytest
from click.testing import CliRunner

from poultry_tui.cli import main
from poultry_tui.match.store import Store
from tests.terminal import Terminal


def typed(lines, *words):
    result = CliRunner().invoke(main, [*words, "--plain"], input="".join(f"{line}\n" for line in lines))
    assert (result.exit_code, result.stderr) == (0, "")
    return result.stdout


@pytest.mark.parametrize("game", [("chicken",), ("bangar", "--rule", "max_rounds=4")])
def test_a_whole_game_on_a_dumb_terminal(game, folders):
    with Terminal("play", *game, "--seed", 3, env={"TERM": "dumb"}) as terminal:
        while terminal.process.expect([r"\]: $", r"wins?!"]) == 0:
            assert b"\x1b" not in terminal.process.before
            terminal.press("enter")
    assert Store(folders.store).games()[0].over
    assert " win" in typed([], "replay", "1").splitlines()[-1]


def test_the_menu_starts_a_game_and_then_continues_it(folders):
    output = typed(["bangr", "bangar", "place g pi", "quit"])
    assert "did you mean `bangar`?" in output
    assert "You placed 1 infantry and 1 pike in High Roost." in output
    assert output.endswith("`poultry resume` continues it.\n")
    assert "G, High Roost, worth 4, held by you with 1 infantry and 1 pike" in typed(["", "board high roost"])
    assert len(Store(folders.store).games()) == 1


def test_a_turn_of_bangar_gives_its_marches_with_the_odds():
    moves = ["place G ipc", "place H pp", "hold", "hold", "a", "moves attack g h", "attack G H ipc?", "undo", "board Z"]
    output = typed(moves, "play", "bangar", "--seats", "human,human", "--rule", "hold_reserve=true")
    assert re.search(r"From G, with ipc: attack B, C, F, H \(\d\d% against pp\), M or N\.", output)
    assert "Type more of it" in output
    assert "attack G H pc or attack G H ipc." in output
    assert "Battle for Milletmere" in output
    assert "Taken back." in output
    assert "There is no territory `Z`" in output


def test_help_hints_rules_and_a_refusal():
    output = typed(["help", "rules", "stop", "ro", "hint", "board", "auto"], "play", "chicken", "--seed", "8")
    for words in (
        "Enter alone",
        "foxes",
        "You cannot `stop` now",
        "You rolled",
        "% to win the game",
        "On the table",
        "Round 2",
    ):
        assert words in output


def test_a_game_can_be_resigned_or_played_out():
    assert "Rooster wins!" in typed(["resign"], "play", "chicken")
    assert re.search("wins?!", typed(["finish"], "play", "chicken"))
    assert "only for a game of one person" in typed(["resign"], "play", "chicken", "--seats", "human,human")
