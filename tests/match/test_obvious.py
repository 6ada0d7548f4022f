"""Questions with one answer, which the runner answers for a person."""

import pytest

from poultry_tui.match import record
from poultry_tui.match.concurrency import run_inline
from poultry_tui.match.match import OBVIOUS
from poultry_tui.match.runner import GameSpec, Runner
from tests.screens.driving import new_match, war

EIGHT_DICE = "roll, dice egg egg egg egg, stop"


async def run(match, move=None, confirm_end=False):
    """The runner, once it waits for a person again."""
    runner = Runner(GameSpec.of(match), run_inline, match=match)
    runner.obvious.confirm_end([0], confirm_end)
    if move:
        runner.submit(match.to_move, move)
    while await runner.step():
        pass
    return runner


def unasked(match):
    return [step.move for step in match.steps if step.made_by == OBVIOUS]


@pytest.mark.parametrize(
    ("moves", "move", "expected"),
    [
        ("attack G C c", "reinforce F G p", ["end"]),
        ("", "attack G C c", []),
        ("", "attack G H ccc?", []),
        ("attack G H ccc", None, []),
        ("attack G H ccc, fight, fight, dice 1 1 1 / 6 1 1", None, ["lose c"]),
    ],
)
async def test_in_a_war(moves, move, expected):
    await run(match := war(moves), move)
    assert unasked(match) == expected
    assert unasked(record.read(record.write(match), "saved")) == expected


async def test_an_attack_means_fight_and_so_does_having_nowhere_to_go():
    await run(match := war(), "attack G H ccc")
    assert [(step.seat, step.move, step.made_by) for step in match.steps[9:11]] == [
        (0, "fight", OBVIOUS),
        (1, "fight", OBVIOUS),
    ]


@pytest.mark.parametrize(
    ("moves", "move", "first"),
    [("", None, []), (EIGHT_DICE, "chicken-out", ["roll"]), ("roll, dice chicken chicken fox fox", None, ["stop"])],
)
async def test_in_a_race_only_the_first_roll_of_a_turn_is_asked(moves, move, first):
    await run(match := new_match("chicken", "human,human", moves), move)
    assert unasked(match)[:1] == first


async def test_the_end_of_a_turn_can_be_left_to_be_confirmed():
    runner = await run(match := war("attack G C c"), "reinforce F G p", confirm_end=True)
    assert (runner.awaited, match.legal) == (0, ["end"])


async def test_undo_steps_over_them_for_free():
    match = war("attack G C c")
    before = match.moves
    runner = await run(match, "reinforce F G p")
    assert unasked(match)
    assert runner.help.undo_is_free
    runner.help.undo()
    assert (match.moves, match.assisted, runner.awaited) == (before, False, 0)


async def test_an_end_made_by_hand_stays_undone():
    runner = await run(war("attack G C c, reinforce F G p, end"))
    runner.help.undo()
    assert runner.awaited == 0
