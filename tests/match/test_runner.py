"""The runner alone, with no screen. Time is a number that the tests set."""

import asyncio
from types import SimpleNamespace

import pytest

from poultry_tui.ai.game_bots import advisor_for
from poultry_tui.core.errors import PoultryError
from poultry_tui.games.bangar.rules.game import FightItOut
from poultry_tui.match import record, runner
from poultry_tui.match.concurrency import run_inline
from poultry_tui.match.controllers import Controller, PlayForMe
from poultry_tui.match.external_bot import ForfeitError
from poultry_tui.match.runner import GameSpec, Runner
from poultry_tui.match.saves import StoreError
from poultry_tui.match.seats import seat
from tests.support import new_match, play_on, standard

FACING = "place G ccc, place H iip, place F ppp, place I iicc, place E iiii, place K pp, place Q ip, place T ipc"


def new_runner(game="chicken", players="human,normal", save=None, bots=None, run_job=run_inline, **terms):
    return Runner(GameSpec(standard(game), seat(players.split(",")), 1, **terms), run_job, save, bots)


async def step_on(game):
    while await game.step():
        pass


def full_disk(match):
    raise StoreError("games.sqlite3", "disk full")


@pytest.fixture
async def table(monkeypatch):
    """Two people in a shared game that runs by itself. `await table.at(seconds)` lets it act on the time."""
    now = SimpleNamespace(seconds=0.0)
    for module in (runner, runner):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: now.seconds))
    game, stand_ins = new_runner(players="human,human", shared=True, move_seconds=300, grace_seconds=60), []

    async def at(seconds):
        now.seconds = seconds
        game.changes.tell()
        for _ in range(50):
            await asyncio.sleep(0)

    task = asyncio.create_task(game.run(stand_ins.append))
    await at(0)
    yield SimpleNamespace(game=game, at=at, stand_ins=stand_ins)
    task.cancel()


@pytest.mark.parametrize("game", ["chicken", "bangar"])
async def test_bots_and_dice_play_the_same_game_as_a_match_played_by_hand(game):
    await step_on(played := new_runner(game, "easy,random"))
    assert played.match.moves == play_on(new_match(game, "easy,random")).moves
    assert played.match.result


async def test_it_stops_for_a_person_and_saves_each_change_before_it_tells():
    heard = []
    game = new_runner(save=lambda match: heard.append(("saved", len(match.steps))))
    game.listeners.append(lambda: heard.append(("told", len(game.match.steps))))
    assert (await game.step(), game.awaited) == (False, 0)
    game.submit(0, "roll")
    await game.step()
    assert heard == [("saved", 1), ("told", 1), ("saved", 2), ("told", 2)]


def test_a_failed_save_lets_a_solo_game_go_on_and_holds_a_shared_one_back():
    solo, shared = new_runner(save=full_disk), new_runner(save=full_disk, shared=True)
    solo.submit(0, "roll")
    with pytest.raises(StoreError):
        shared.submit(0, "roll")
    with pytest.raises(StoreError):
        shared.resign(0)
    assert (solo.match.moves, solo.save_error.brief) == (["roll"], "games.sqlite3: disk full")
    assert (shared.match.moves, shared.match.result, shared.awaited) == ([], None, 0)


async def test_a_bot_that_forfeits_loses_and_one_that_is_missing_has_a_stand_in():
    class Quitter(Controller):
        async def move(self, match):
            raise ForfeitError("it exited.")

    await step_on(game := new_runner(players="mine,easy", bots={0: Quitter()}))
    assert (game.match.forfeit, game.match.result.winners) == ((0, "it exited."), (1,))
    await step_on(game := new_runner(players="mine,easy"))
    assert (game.missing_bots, game.match.result.ending) == (["mine"], "finish")


async def test_a_standing_order_lasts_for_its_set_up_or_its_battle():
    game = new_runner("bangar")
    game.standing_orders.give(0, PlayForMe.starting_at(game.match.state))
    await step_on(game)
    assert (game.match.state.round, game.awaited, game.standing_orders.seats) == (1, 0, [])

    game = new_runner("bangar", "human,human")
    for move in [*FACING.split(", "), "attack G H ccc"]:
        game.submit(game.awaited, move)
    for side in (0, 1):
        game.standing_orders.give(side, FightItOut())
    await step_on(game)
    assert (game.match.state.battle, game.standing_orders.seats) == (None, [])
    assert {move.split()[0] for move in game.match.moves[9:]} <= {"fight", "dice", "lose"}


def test_a_screen_cancels_only_its_own_standing_orders():
    orders = new_runner().standing_orders
    for side in (0, 1):
        orders.give(side, FightItOut())
    orders.limited_to([1]).cancel()
    assert orders.seats == [0]


async def test_a_move_worked_out_under_an_order_that_was_then_cancelled_is_not_made():
    async def run_job(job, quick=False):
        game.standing_orders.cancel()
        return job()

    game = new_runner(run_job=run_job)
    game.standing_orders.give(0, PlayForMe.starting_at(game.match.state))
    await step_on(game)
    assert game.match.moves == []


async def test_undo_past_the_dice_counts_as_help_and_a_spec_can_forbid_help():
    game = new_runner()
    game.submit(0, "roll")
    game.help.undo()
    assert not game.match.assisted
    game.submit(0, "roll")
    await game.step()
    game.help.undo()
    assert (game.match.assisted, game.match.moves) == (True, [])
    game = new_runner(help_allowed=False)
    game.submit(0, "roll")
    with pytest.raises(PoultryError, match="are off"):
        game.help.undo()
    with pytest.raises(PoultryError, match="are off"):
        await game.help.hint()


async def test_a_bot_stands_in_when_the_clock_runs_out_until_the_person_returns(table):
    await table.at(299)
    assert (table.game.deadline, table.game.match.moves) == (300, [])
    await table.at(300)
    assert (table.stand_ins, table.game.awaited) == ([0], 1)
    table.game.set_present(0, True)
    assert not table.game.stood_in


async def test_the_grace_cuts_a_long_clock_short(table):
    await table.at(10)
    table.game.set_present(0, False)
    await table.at(69)
    assert (table.game.deadline, table.stand_ins) == (70, [])
    await table.at(70)
    assert table.stand_ins == [0]


async def test_time_while_everyone_was_away_counts_against_nobody(table):
    for side in (0, 1):
        table.game.set_present(side, False)
    await table.at(1)
    await table.at(5000)
    assert (table.game.deadline, table.game.match.moves) == (None, [])
    table.game.set_present(1, True)
    await table.at(5000)
    assert (table.game.deadline, table.stand_ins) == (5060, [])


async def test_resigning_ends_a_solo_game_and_hands_a_larger_tables_seat_to_a_bot():
    (solo := new_runner(players="human,easy,easy")).resign(0)
    assert solo.match.result.winners == (1, 2)
    (three := new_runner(players="human,human,easy", shared=True)).resign(0)
    await step_on(three)
    assert (three.awaited, three.match.result) == (1, None)
    assert three.match.steps[0].made_by == "stand-in"


async def test_the_coach_places_an_army_and_the_record_says_so():
    game = new_runner("bangar")
    game.standing_orders.give(0, PlayForMe.starting_at(game.match.state))
    await step_on(game)
    steps, coach = record.read(record.write(game.match), "saved").steps, advisor_for(game.match.game)
    assert {(step.seat, step.made_by) for step in steps} == {(0, "coach"), (1, "")}
    assert all(step.move == coach.options(step.before)[0].move for step in steps if step.seat == 0)
