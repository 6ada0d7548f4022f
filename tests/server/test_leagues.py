import asyncio
import csv
import io
import json
import shutil
import time
from collections import Counter
from itertools import combinations

import pytest

from poultry_tui.match.saves import SavedGame
from poultry_tui.server.leagues.leagues import Leagues
from poultry_tui.server.leagues.season import Entrant, Fixture, Season, Standings, grouped, tables_for
from poultry_tui.server.tables.status import TableResult
from poultry_tui.server.tables.table import DAY, Chair, Terms
from tests.server.clients import key_of
from tests.server.club import HOUR
from tests.server.test_host_commands import host
from tests.support import SAMPLES

NAMES = ["ann", "bob", "cat"]


@pytest.mark.parametrize(("players", "size"), [(n, size) for size in (2, 3, 4) for n in range(size, 8)])
def test_all_play_sit_and_meet_as_evenly_as_can_be(players, size):
    tables = tables_for(players, size)
    played = Counter(player for table in tables for player in table)
    met = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    meetings = [met[pair] for pair in combinations(range(players), 2)]
    assert set(played.values()) == {players - 1 if size == 2 else size}
    assert max(meetings) - min(meetings) <= (size > 2)
    for player in range(players):
        seats = [sum(table[seat] == player for table in tables) for seat in range(size)]
        assert max(seats) - min(seats) <= (size == 2 and players % 2 == 0)


def test_seven_at_tables_of_four():
    assert tables_for(7, 4) == [[i, (i + 1) % 7, (i + 2) % 7, (i + 4) % 7] for i in range(7)]


@pytest.mark.parametrize(("players", "sizes"), [(2, [2]), (7, [7]), (8, [4, 4]), (15, [5, 5, 5]), (16, [6, 5, 5])])
def test_groups_are_even_and_in_order(players, sizes):
    groups = grouped(range(players))
    assert ([len(group) for group in groups], sum(groups, [])) == (sizes, list(range(players)))  # noqa: RUF017


def order_after(*duels):
    """Each duel is two players' numbers, and their scores."""
    season = Season("S", "Test", "chicken", "bundled", 2, DAY, 9, "running")
    season.groups = [[Entrant(number, name) for number, name in enumerate("abcd")]]
    season.fixtures = [Fixture(str(n), 0, list(duel[:2])) for n, duel in enumerate(duels)]
    results = [
        TableResult(
            Terms(str(n), "", 0, True, 0, False, [Chair(), Chair()]),
            SavedGame(n, 1, True, "", "", 0, ["", ""], list(duel[2:]), None, False),
        )
        for n, duel in enumerate(duels)
    ]
    return [(each["player"], each["points"]) for each in Standings(season, results, []).as_json()["standings"]]


def test_ties_go_by_the_games_between_those_tied_and_then_by_margin():
    assert order_after((1, 0, 25, 24), (0, 2, 25, 0), (3, 1, 9, 9), (3, 0, 5, 5))[:2] == [("b", 3), ("a", 3)]
    assert order_after((0, 1, 25, 24), (1, 2, 25, 20), (2, 0, 25, 10))[:3] == [("c", 2), ("b", 2), ("a", 2)]


async def started(club, names=NAMES, *options):
    assert (await host("league", "open", "Spring Cup", "chicken", *options)).exit_code == 0
    for name in names:
        assert (await club.party.run(name, "league join spring cup"))[0] == 0
    assert "has started" in (await host("league", "start", "Spring Cup")).stdout
    await club.settled()
    return list(club.lobby.tables.values())


async def shown():
    return json.loads((await host("league", "show", "Spring Cup", "--json")).stdout)


def points(season):
    return [(each["player"], each["played"], each["points"]) for each in season["standings"]]


async def test_a_season_from_its_opening_to_its_champion(club):
    tables = await started(club)
    assert sorted(word["player"] for word in club.told if word["kind"] == "season") == NAMES
    assert [len(json.loads((await club.party.run(name, "status --json"))[1])) for name in NAMES] == [2, 2, 2]
    assert "already started" in (await club.party.run("dan", "league join Spring Cup"))[2]
    await club.play(tables[0], 99)
    await club.restart()
    [season] = json.loads((await club.party.run("dan", "league --json"))[1])
    assert (season["stage"], sorted(each[1:] for each in points(season))) == ("running", [(0, 0), (1, 0), (1, 2)])
    assert [each["code"] for each in season["tables"]] == [table.code for table in tables]
    for table in tables[1:]:
        await club.give_up("cat", club.lobby.tables[table.code])
    season = await shown()
    assert (season["stage"], [each[1:] for each in points(season)]) == ("over", [(2, 4), (2, 2), (2, 0)])
    assert f"Spring Cup: {season['standings'][0]['player']}" in (await club.party.run("dan", "league"))[1]
    results = json.loads((await host("results", "--json")).stdout)
    assert [(each["league"], each["rated"]) for each in results] == [
        ("Spring Cup", rated) for rated in (True, False, False)
    ]


async def test_groups_go_by_rating(club):
    table = await club.play(await club.begin(), 99)
    winner = table.chairs[table.terms.winners[0]].name
    others = [name for name in ("ann", "bob", *"cdefgh") if name != winner]
    for name in ("ann", "bob"):
        club.lobby.accounts.add_key(club.lobby.accounts.named(name).id, key_of(name).get_fingerprint())
    await started(club, [*others, winner])
    first, *_ = season = (await shown())["standings"]
    assert (first["player"], [each["group"] for each in season]) == (winner, [1] * 4 + [2] * 4)


@pytest.mark.parametrize("size", [2, 3])
async def test_missed_deadlines_and_a_ban_stall_nothing(club, size):
    await started(club, NAMES, "--players", size)
    assert (await host("ban", "ann")).exit_code == 0
    for _ in range(size + 1):
        await club.wait(DAY + HOUR)
        await club.settled()
    season = await shown()
    assert (season["stage"], {each["played"] for each in season["standings"]}) == ("over", {size})


async def test_the_last_day_scores_a_game_as_it_stands(club):
    [table] = await started(club, NAMES[:2], "--days", 2, "--clock", "7d")
    await club.play(table, 2)
    scores = club.record(table).state.scores
    await club.restart(after=2 * DAY)
    season = await shown()
    assert (season["stage"], season["champions"]) == ("over", [table.chairs[scores.index(max(scores))].name])
    [result] = json.loads((await host("results", "--json")).stdout)
    assert (result["scores"], result["winners"], result["rated"]) == (list(scores), [scores.index(max(scores))], False)
    assert not club.lobby.tables


async def test_a_start_that_is_cut_short_is_completed(club, monkeypatch):
    open_table, opened = Leagues._open_table, []

    def die_after_one(*arguments):
        if opened:
            raise asyncio.CancelledError
        opened.append(open_table(*arguments))

    await host("league", "open", "Spring Cup", "chicken")
    for name in NAMES:
        await club.party.run(name, "league join Spring Cup")
    with monkeypatch.context() as patch, pytest.raises(asyncio.CancelledError):  # noqa: PT012
        patch.setattr(Leagues, "_open_table", die_after_one)
        await club.party.server.leagues.start("Spring Cup")
    await club.restart()
    assert {each["code"] for each in (await shown())["tables"]} == club.lobby.tables.keys()
    assert club.lobby.database.value("SELECT count(*) FROM games") == 3


async def test_two_entrants_who_link_before_the_start_are_one(club):
    await host("league", "open", "Spring Cup", "chicken")
    for name in NAMES:
        await club.party.run(name, "league join Spring Cup")
    code = (await club.party.run("ann", "link"))[1].strip()
    assert (await club.party.run("bob", f"link {code}"))[0] == 0
    assert "2 players at 1 table" in (await host("league", "start", "Spring Cup")).stdout


async def test_what_is_refused(club):
    await host("league", "open", "Spring Cup", "chicken")
    await club.party.run("ann", "league join Spring Cup")
    await club.party.run("bob", "league join Spring Cup")
    await club.party.run("bob", "league leave Spring Cup")
    for words, message in (
        (("league", "start", "Spring Cup"), "has 1 entrant, and needs 2"),
        (("league", "start", "Sprung Cup"), "did you mean `Spring Cup`?"),
        (("league", "open", "spring cup", "duel"), "already been a league"),
        (("league", "open", "Fours", "duel", "--players", 4), "2 players"),
        (("table", "chicken", "--seats", "ann,zed"), "Nobody here is called `zed`"),
        (("table", "chicken", "--seats", "ann,ANN"), "named twice"),
        (("table", "chicken", "--seats", "easy,hard"), "name a member"),
    ):
        result = await host(*words)
        assert (result.exit_code, message in result.stderr) == (1, True), result.stderr
    assert (await club.party.run("ann", "league join"))[0] == 2


async def test_the_host_opens_a_table_for_others_and_takes_out_its_result(club):
    for name in ("ann", "bob"):
        await club.party.run(name, "maps")
    code = (await host("table", "chicken", "--seats", "ann,bob", "--title", "=1+1", "--clock", "3d")).stdout.strip()
    await club.restart()
    assert [(word["kind"], word["player"]) for word in club.told] == [("invitation", "ann"), ("invitation", "bob")]
    assert "=1+1: Chicken!: you are invited" in (await club.party.run("bob", "status"))[1]
    for name in ("cat", "bob", "ann"):
        await club.party.run(name, f"join {code} --plain")
    table = club.lobby.tables[code]
    assert ([chair.name for chair in table.chairs], table.started, table.terms.slow) == (["ann", "bob"], True, 3 * DAY)
    await club.give_up("ann", table)
    await club.party.stack.aclose()
    [row] = csv.DictReader(io.StringIO((await host("results", "--csv")).stdout))
    assert (row["code"], row["title"], row["player_1"], row["won_1"]) == (code, "'=1+1", "bob", "True")


async def test_a_member_joins_from_the_lobby_and_sees_the_cross_table_on_a_phone(hosting):
    party = await hosting()
    ann = await party.enter("ann", size=(45, 20))
    await ann.expect("Campaign")
    await host("league", "open", "Spring Cup", "chicken")
    await ann.expect("days once it starts")
    ann.press(*"j" * 8)
    await ann.expect("▸ League")
    ann.press("enter", "enter", "enter")
    await ann.expect("Entered: ann")
    await party.run("bob", "league join Spring Cup")
    await host("league", "start", "Spring Cup")
    ann.press("z", "enter")
    await ann.expect(r"1 ann +x +- +0 +\+0")


async def test_the_sample_of_format_6_opens_whole(club, folders):
    await club.party.stack.aclose()
    for path in folders.server.glob("server.sqlite3*"):
        path.unlink()
    shutil.copyfile(SAMPLES / "server-6.sqlite3", folders.server / "server.sqlite3")
    club.ahead = -time.time() + 1_798_715_000
    await club.open()
    assert points(await shown()) == [("bob", 1, 2), ("ann", 1, 0), ("cat", 0, 0)]
    assert [remark.text for remark in club.lobby.lounge.talk][-1] == "Good luck."
    assert club.enter("bob").muted == {club.lobby.accounts.named("cat").id}
