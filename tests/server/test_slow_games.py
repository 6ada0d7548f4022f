import asyncio
import json
import shutil
import sys
import time
from datetime import datetime
from functools import partial
from types import SimpleNamespace

import pytest

from poultry_tui.core.errors import PoultryError
from poultry_tui.games.bangar.rules.game import FightItOut
from poultry_tui.match import record
from poultry_tui.server.screens.shared_game import stand_in_report
from poultry_tui.server.tables import game as slow_runner
from poultry_tui.server.tables import status
from poultry_tui.server.tables.table import DAY, Chair, Terms
from poultry_tui.storage import tables
from poultry_tui.storage.tables import Finish
from tests.server.clients import until
from tests.server.club import HOUR, RACE, SIEGE
from tests.support import SAMPLES, scenario


async def test_a_table_waits_through_a_restart_with_its_maker_away_and_starts_when_full(club):
    code = club.offer()
    ann, _ = club.come("ann", code)
    club.lobby.say(ann, "Anyone?")
    club.lobby.leave(ann, dropped=True)
    await club.restart()
    table = club.lobby.tables[code]
    assert (table.is_listed_for(99), table.scenario, list(table.talk)) == (True, None, [])
    bob, game = club.come("bob", code)
    assert ("ann", "Anyone?") in [remark[:2] for remark in table.talk]
    assert [seat.name for seat in game.match.seats] == ["ann", "bob"]
    club.lobby.say(bob, "Me.")
    club.lobby.leave(bob, dropped=False)
    await club.settled()
    deadline = table.terms.deadline
    assert deadline == pytest.approx(time.time() + DAY, abs=60)

    await club.restart(after=600)
    table = club.lobby.tables[code]
    await club.wait(HOUR)
    assert (table.terms.deadline, table.unheard_remarks(ann.player.id), club.lobby.keeper._running) == (deadline, 1, {})
    (message,) = club.told
    assert datetime.fromisoformat(message.pop("deadline")).timestamp() == int(deadline)
    table_named = {"code": code, "scenario": "Test", "source": "bundled", "title": None, "league": None}
    assert message == {"kind": "turn", "player": "ann", **table_named}
    club.come("ann", code)
    assert [remark.text for remark in table.talk if remark.who] == ["Anyone?", "Me."]


async def test_a_missed_deadline_loses_and_the_result_waits_for_both(club):
    table = await club.play(await club.begin(late_loses=True), rounds=2)
    await club.wait(DAY - HOUR)
    assert not table.over
    await club.wait(2 * HOUR)
    await club.settled()
    assert club.record(table).forfeit == (0, "ran out of time.")
    assert club.standings()["bob"][1:] == [1, 1]
    await club.restart()
    table = club.lobby.tables[table.code]
    assert (table.over, table.terms.winners, len(table.terms.unaware)) == (True, [1], 2)
    club.look_in("ann", table.code)
    club.look_in("bob", table.code)
    await club.restart()
    assert (club.lobby.tables, club.lobby.database.rows("SELECT * FROM remarks")) == ({}, [])


async def test_at_the_deadline_a_bot_plays_until_the_person_returns(club):
    table = await club.begin()
    await club.wait(DAY + HOUR)
    await until(lambda: table.terms.awaited == 1)
    assert {step.made_by for step in club.record(table).steps if step.seat == 0} <= {"stand-in", "obvious"}
    assert [message["player"] for message in club.told] == ["ann", "bob"]
    await club.restart()
    assert club.come("bob", table.code)[1].runner.stood_in == {0}
    assert club.come("ann", table.code)[1].runner.stood_in == set()


async def test_bots_move_with_nobody_there(club):
    code = club.offer(RACE, ("easy", "human"))
    await club.restart()
    await until(lambda: club.lobby.tables[code].terms.awaited == 1)
    await club.settled()
    assert club.record(club.lobby.tables[code]).state.turn == 1


@pytest.mark.parametrize(("up", "down", "left"), [(4 * HOUR, 3 * DAY, 20 * HOUR), (23.5 * HOUR, 0.8 * HOUR, HOUR)])
async def test_a_deadline_that_passes_while_the_server_is_down_is_put_back(club, up, down, left):
    code = (await club.begin(late_loses=True)).code
    await club.wait(up)
    await club.restart(after=down)
    await club.restart()
    assert club.lobby.tables[code].terms.deadline == pytest.approx(time.time() + left, abs=60)


async def test_one_who_comes_just_after_the_machine_wakes_has_not_run_out_of_time(club):
    table = await club.begin(late_loses=True)
    club.ahead += 3 * DAY
    club.come("ann", table.code)
    await until(lambda: table.over or table.terms.deadline > time.time())
    assert (table.over, table.terms.deadline) == (False, pytest.approx(time.time() + DAY, abs=60))


async def test_a_table_that_nobody_joins_is_cleared_away(club):
    club.offer()
    club.ahead += 15 * DAY
    await club.wait(HOUR)
    assert (club.lobby.tables, club.lobby.database.rows("SELECT * FROM kept_tables")) == ({}, [])


async def test_slow_tables_have_a_limit_of_their_own(club):
    await club.party.stack.aclose()
    await club.open(tables=1, slow_tables=2)
    club.offer(), club.offer()
    with pytest.raises(PoultryError, match="2 slow tables"):
        club.offer()


@pytest.mark.parametrize(("odds", "answer"), [(0, "fight"), (25, "retreat C")])
async def test_a_battle_goes_on_by_standing_orders_through_a_restart(club, odds, answer):
    table = await club.begin(SIEGE)
    table.chairs[1].retreat_below = odds
    _, game = club.come("ann", table.code)
    game.runner.standing_orders.give(0, FightItOut())
    game.runner.submit(0, "attack A B iippcc")
    await club.lobby.keeper.close()
    assert len(game.match.steps) == 1
    await club.restart()
    table = club.lobby.tables[table.code]
    await until(lambda: table.terms.awaited is not None)
    match = club.record(table)
    assert (match.state.battle, match.steps[1].made_by) == (None, "order")
    assert [(step.move, step.made_by) for step in match.steps if step.seat == 1][:1] == [(answer, "order")]
    assert len(club.told) == 2


async def test_orders_answer_for_a_defender_who_is_there_but_silent(club, monkeypatch):
    table = await club.begin(SIEGE)
    club.come("bob", table.code)
    _, game = club.come("ann", table.code)
    game.runner.submit(0, "attack A B iippcc")
    await until(lambda: game.runner.deadline)
    assert game.runner.awaited == 1
    monkeypatch.setattr(slow_runner, "DEFENDER_SECONDS", 0)
    game.runner.changes.tell()
    await until(lambda: any(step.seat is None for step in game.match.steps))


@pytest.mark.parametrize(("ann", "bob", "rated"), [(0, 1, ["bob"]), (0, 0, ["bob"]), (1, 0, ["bob", "ann"])])
async def test_a_stand_in_can_lose_for_a_person_but_not_win(club, ann, bob, rated):
    ids = [club.enter(name).player.id for name in ("ann", "bob")]
    tables.rate(club.lobby.database, "chicken", {ids[0]: Finish(ann, earned=False), ids[1]: Finish(bob)})
    assert list(club.standings()) == rated


async def test_a_game_left_to_the_stand_ins_ends_and_rates_only_its_loser(club):
    table = await club.begin()
    while not table.over:
        await club.wait(DAY + HOUR)
        await club.settled()
    assert json.loads(record.write(club.record(table)))["notes"]["made_by"]["stand-in"]
    assert list(club.standings()) == [table.chairs[1 - table.terms.winners[0]].name]


async def test_at_a_live_table_an_order_outlives_everyones_connection(club):
    ann = club.enter("ann")
    terms = Terms("", "Test", ann.player.id, True, 0, False, [Chair(), Chair("easy", 1)])
    table = club.lobby.open_table(ann, scenario(**SIEGE), terms)
    club.lobby.start(ann, table)
    runner = club.lobby.game_at(table).runner
    runner.standing_orders.give(0, FightItOut())
    runner.submit(0, "attack A B iippcc")
    club.lobby.leave(ann, dropped=True)
    await club.restart()
    assert isinstance(club.come("ann", table.code)[1].runner.standing_orders.of(0), FightItOut)


async def test_a_live_game_that_a_stand_in_finished_is_kept_until_its_person_is_told(club):
    await club.party.stack.aclose()
    await club.open(grace_seconds=0)
    ann = club.enter("ann")
    terms = Terms("", "Test", ann.player.id, True, 0, False, [Chair(), Chair(piece=1)], rated=True)
    table = club.lobby.open_table(ann, scenario(**RACE), terms)
    bob, _ = club.come("bob", table.code)
    club.lobby.start(ann, table)
    game = club.lobby.game_at(table)
    club.lobby.leave(ann, dropped=True)
    await until(lambda: game.runner.awaited == 1)
    while game.match.state.round < 3:
        game.runner.submit(1, "stop" if "stop" in game.match.legal else "roll")
        await until(lambda: game.runner.awaited == 1)
    game.resign(bob.player.id)
    club.lobby.leave(bob, dropped=False)
    assert (table.is_listed_for(ann.player.id), list(club.standings())) == (True, ["bob"])
    club.come("ann", table.code)
    report = stand_in_report(table, game.match, 0, table.last_looked[ann.player.id])
    assert report.endswith("for you. As things stand, this game cannot raise your rating.")


async def test_the_released_samples_open_with_their_tables(club, folders):
    await club.party.stack.aclose()
    for path in folders.server.glob("server.sqlite3*"):
        path.unlink()
    shutil.copyfile(SAMPLES / "server-2.sqlite3", folders.server / "server.sqlite3")
    club.ahead = -time.time() + 1_798_300_000
    await club.open()
    await until(lambda: club.lobby.tables["MVMXD"].terms.awaited is not None)
    assert club.come("bob", "SLWBB")[1].match.seats[0].name == "ann"
    assert ("ann", "Anyone for a slow one?") in [remark[:2] for remark in club.lobby.tables["SLWBB"].talk]


async def test_on_turn_gets_json_with_no_shell_and_is_stopped_if_it_hangs(tmp_path, monkeypatch, caplog):
    synced = partial(asyncio.sleep, 0)
    message = {"player": "$(ann)", "code": "BCDFG"}
    copy = status.OnTurn(f"{sys.executable} -Sc 'import sys; open(sys.argv[1], \"w\").write(input())' {tmp_path}/$X")
    copy(message, after=synced)
    await copy.close(60)
    assert json.loads((tmp_path / "$X").read_text()) == message
    monkeypatch.setattr(status, "ON_TURN_SECONDS", 0)
    monkeypatch.setattr(status, "log", (lines := []).append)
    hang = status.OnTurn(f"{sys.executable} -Sc 'import time; time.sleep(600)'")
    hang(message, after=synced)
    await hang.close(60)
    assert lines == ["table BCDFG: --on-turn failed for $(ann): stopped after 0 s"]
    for command in ("", "'open", "no-such-program"):
        with pytest.raises(PoultryError, match="--on-turn"):
            status.OnTurn(command)


async def test_the_lobby_opens_on_your_move_and_one_key_leaves(club):
    party = club.party
    assert await party.run("ann", "status") == (0, "", "")
    await party.run("bob", "status")
    table = await club.begin()
    (entry,) = json.loads((await party.run("ann", "status --json"))[1])
    assert (entry["code"], entry["your_move"], entry["to_move"]) == (table.code, True, "ann")
    assert (await party.run("bob", "status"))[1] == f"{table.code}  Test: ann's move, 23 h left\n"
    await club.wait(DAY + HOUR)
    await until(lambda: table.terms.awaited == 1)
    assert (await party.run("bob", "status --count"))[1] == "1\n"
    ann = await party.enter("ann")
    await ann.expect(f"▸ {table.code}  bot plays")
    ann.press("enter")
    await ann.expect(r"(?s)Since you last looked.*A bot made \d+ moves? for you")
    ann.press("enter")
    await ann.expect("It is bob's move")
    ann.press("q")
    await ann.expect(f"{table.code}  their move")
    await asyncio.wait_for(club.settled(), 60)


def test_on_turn_keeps_the_backslashes_of_a_windows_path(monkeypatch):
    monkeypatch.setattr(status, "os", SimpleNamespace(name="nt"))
    monkeypatch.setattr(status, "shutil", SimpleNamespace(which=lambda program: program == r"C:\club\tell.exe"))
    assert status.OnTurn(r"C:\club\tell.exe D:\log")._words[1:] == [r"D:\log"]


async def test_two_cannot_both_gain_from_a_draw(club):
    ann, bob = (club.enter(name).player.id for name in ("ann", "bob"))
    for ranks in ((0, 1), (0, 1), (0, 0)):
        before = dict(club.lobby.database.rows("SELECT player, mu FROM ratings"))
        tables.rate(club.lobby.database, "chicken", {ann: Finish(ranks[0]), bob: Finish(ranks[1])})
    after = dict(club.lobby.database.rows("SELECT player, mu FROM ratings"))
    assert (after[ann] < before[ann], after[bob] > before[bob]) == (True, True)
