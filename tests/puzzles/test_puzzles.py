import json
from collections import Counter

import pytest
from click.testing import CliRunner

from poultry_tui.ai.game_bots import advisor_for
from poultry_tui.cli import main
from poultry_tui.core.errors import IllegalMoveError
from poultry_tui.match import record
from poultry_tui.match.concurrency import run_inline
from poultry_tui.match.past_games import accuracies
from poultry_tui.puzzles import progress
from poultry_tui.puzzles.flow import courses
from poultry_tui.puzzles.puzzle import bundled, collect, explain, own
from poultry_tui.storage.local import Store
from tests.match.test_review import THROWN_AWAY
from tests.screens.driving import new_match, playing
from tests.support import SAMPLES
from tests.terminals.test_plain import typed


@pytest.fixture
def store(folders):
    """With one finished game, in which the player re-rolled a winning roll."""
    (store := Store(folders.store)).save(new_match("chicken", moves=THROWN_AWAY, target=1), None)
    return store


def course(store, word):
    return next(each for each in courses(store) if each.word == word)


async def answer(run, is_right):
    puzzle = run.next()
    found = await run.answer(run_inline, puzzle, puzzle.match(), puzzle.answers[0] if is_right else puzzle.tempting)
    assert found.is_right == is_right
    return puzzle


def test_the_bundled_puzzles_are_many_varied_and_graded():
    assert len({puzzle.id for puzzle in bundled()}) == len(bundled()) >= 100
    assert Counter(puzzle.game for puzzle in bundled())["bangar"] > len(bundled()) / 2
    kinds = {puzzle.answers[0].split()[0] for puzzle in bundled()}
    assert kinds >= {"attack", "muster", "reinforce", "retreat", "levy", "reroll"}
    assert (ratings := [puzzle.rating for puzzle in bundled()]) == sorted(ratings)
    assert len(set(ratings)) >= 8


def test_the_coach_agrees_with_each_bundled_puzzle_and_can_say_why():
    for puzzle in bundled():
        match = puzzle.match()
        assert {*puzzle.answers, puzzle.tempting} <= set(match.legal), puzzle.id
        assert match.people == [match.to_move], puzzle.id
        found = explain(advisor_for(match.game), match.state, puzzle.tempting, puzzle.answers, puzzle.tempting)
        assert (found.is_right, "no one reason" in found.text, "chance to win" in found.text) == (False, False, True)


async def test_a_clear_mistake_stays_in_puzzles_until_it_is_solved_even_if_its_game_is_deleted(store):
    for _ in range(2):
        await collect(store, run_inline, "", print)
    store.delete(1)
    assert [(each.tempting, each.answers) for each in own(store)] == [("reroll", ["stop"])]
    await answer(course(store, "mistakes").run(store), False)
    assert progress.menu_note(store)[0] == "1 mistake to put right"
    await answer(course(store, "mistakes").run(store), True)
    assert (course(store, "mistakes").puzzles, progress.menu_note(store)[0]) == ([], "1 solved")


async def test_a_streak_climbs_until_the_first_miss_and_nothing_repeats(store):
    run = course(store, "streak").run(store)
    met = [await answer(run, is_right) for is_right in (True, True, False)]
    assert met[0].rating < met[1].rating < met[2].rating
    assert (run.left, progress.best_streak(store), course(store, "missed").puzzles) == ([], 2, met[2:])
    assert not any(puzzle in met for word in ("streak", "new") for puzzle in course(store, word).puzzles)


async def test_an_illegal_move_is_no_answer(store):
    puzzle = (run := course(store, "streak").run(store)).next()
    with pytest.raises(IllegalMoveError):
        await run.answer(run_inline, puzzle, puzzle.match(), "fly")
    assert (run.answered, progress.marks(store)) == (0, {})


def test_the_list_gives_whole_records_and_their_answers(store):
    listed = json.loads(CliRunner().invoke(main, ["puzzles", "--json"]).stdout)
    assert Counter(each["source"] for each in listed) == {"bundled": len(bundled()), "own": 1}
    for each in (listed[0], listed[-1]):
        assert set(each) == {"id", "game", "source", "rating", "solved", "record", "answers"}
        assert set(each["answers"]) < set(record.read(json.dumps(each["record"]), "listed").legal)


def test_puzzles_in_lines_of_text(store):
    said = typed(["", "fly", "moves", "st", "streak", bundled()[0].tempting], "puzzles")
    assert "stop or reroll." in said
    assert said.index("Right. This finishes") < said.index("Not that. Best is to") < said.index("Your streak was 0")


async def test_a_mistake_is_put_right_on_screen(store):
    async with playing() as player:
        await player.press(">Puzzles")
        assert await player.sees("1 to put right")
        await player.press("home enter")
        assert await player.sees("You went wrong here")
        await player.press("s")
        assert await player.sees("✓ Right")
        await player.press("enter")
        assert await player.sees("none to put right")


async def test_one_key_in_a_review_tries_each_mistake_again():
    async with playing(new_match("chicken", moves=THROWN_AWAY, target=1)) as player:
        await player.press("w")
        assert await player.sees("Try them again")
        await player.press("t r")
        assert await player.sees("✗ Not that")
        await player.press("enter")
        assert await player.sees("Chances of winning")


def test_the_first_format_of_each_memo_is_read(folders):
    store = Store(folders.store)
    for name, memo in json.loads((SAMPLES / "coach-memos-1.json").read_text()).items():
        store.remember(name, memo)
    [puzzle] = own(store)
    assert (puzzle.match().legal, puzzle.answers) == (("stop", "reroll"), ["stop"])
    assert (progress.solved(store), progress.best_streak(store), len(accuracies(store, "chicken"))) == (1, 1, 1)


@pytest.mark.parametrize(
    "memo", [None, 3, [], {}, {"mark": []}, {"id": "x", "record": {}, "tempting": "", "answers": []}]
)
def test_a_damaged_memo_is_left_out(store, memo):
    for name in ("own puzzle x", "puzzle mark x", "puzzle streak x", "review of game 9"):
        store.remember(name, memo)
    assert (own(store), progress.marks(store), progress.best_streak(store)) == ([], {}, 0)
    assert accuracies(store, "chicken") == []
