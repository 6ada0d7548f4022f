"""Which tables are rated, and that nobody gains by a bot's play, by leaving or by linking."""

import json
import re
import shutil

import pytest

from poultry_tui.daily import attempts
from poultry_tui.daily.day import Day
from poultry_tui.server.tables.table import BUNDLED, DAY, HOSTS, RANDOM_MAP, UPLOAD
from poultry_tui.storage import tables
from poultry_tui.storage.player_saves import PlayerSaves, PublicGames
from poultry_tui.storage.server import FILE_NAME
from tests.daily_wars import TODAY, finish, set_today, war_on
from tests.server.clients import key_of
from tests.server.club import HOUR, RACE, SIEGE
from tests.server.test_linking import code_of, new_guest
from tests.support import CASES, SAMPLES

THREE = ("human",) * 3


async def three_play(club, **terms):
    code = club.offer(seats=THREE, **terms)
    for name in ("bob", "cat"):
        club.look_in(name, code)
    return await club.play(club.lobby.tables[code], rounds=2)


def ratings_of(club):
    return {name: rating for name, (rating, *_) in club.standings().items()}


@pytest.mark.parametrize(
    ("data", "terms", "rounds", "is_rated"),
    [
        (RACE, {}, 2, True),
        (RACE, {}, 1, False),
        (RACE, {"friendly": True}, 2, False),
        (RACE, {"source": UPLOAD}, 2, False),
        (RACE, {"source": RANDOM_MAP}, 2, False),
        (SIEGE, {}, 2, False),
        (SIEGE, {"source": HOSTS}, 2, True),
    ],
)
async def test_what_is_rated(club, data, terms, rounds, is_rated):
    await club.give_up("ann", await club.play(await club.begin(data, **terms), rounds))
    assert len(club.standings(data["game"])) == 2 * is_rated


@pytest.mark.parametrize("late_loses", [False, True])
async def test_nobody_gains_when_all_miss_a_deadline(club, late_loses):
    table = await three_play(club, late_loses=late_loses)
    while not table.over:
        await club.wait(DAY + HOUR)
        await club.settled()
    assert max(ratings_of(club).values()) <= 1000 > min(ratings_of(club).values())


async def test_a_game_that_all_give_up_is_kept_and_ranked_by_who_left_last(club):
    table = await three_play(club)
    for name in ("bob", "cat", "ann"):
        await club.give_up(name, table)
    assert list(ratings_of(club)) == ["ann", "cat", "bob"]
    assert ratings_of(club)["cat"] < 1000 < ratings_of(club)["ann"]
    assert club.announced[-1].endswith("It is rated by who stayed longest: ann, cat and bob.")
    assert len(PublicGames(club.lobby.database).games()) == 1
    (game,) = PlayerSaves(club.lobby.database, club.lobby.accounts.named("bob").id, 9).games()
    assert (game.state, game.moves) == ("ended with no winner", len(club.record(table).steps))


async def test_giving_up_a_table_of_bots_is_a_loss(club):
    table = club.lobby.tables[club.offer(seats=("human", "normal", "normal"))]
    await club.give_up("ann", await club.play(table, rounds=1))
    (outcome,) = PlayerSaves(club.lobby.database, club.lobby.accounts.named("ann").id, 9).results()
    assert not outcome.won


async def test_an_upload_is_marked_and_a_joiner_sees_its_terms_first(hosting):
    party = await hosting()
    await party.run("eve", "upload", (CASES / "faults" / "rigged.yaml").read_bytes())
    eve = await party.enter("eve")
    await eve.choose("Maps")
    await eve.expect("Id: my-bangar")
    eve.press("enter", "enter")
    await eve.expect(r"Bangar \(upload\)")
    eve.press("enter")
    code = await eve.expect(r"join (\w{5})")
    assert "Bangar (upload)" in (await party.run("eve", "status"))[1]
    ann = await party.enter("ann")
    await ann.expect(rf"{code}.*\(upload\)")
    ann = await party.enter("ann", f"join {code}")
    await ann.expect(r"(?s)▸ Sit down.*a player's upload · unrated")
    table = party.lobby.tables[code]
    assert len(table.people) == 1
    ann.press("enter")
    await ann.expect("ann sits down")


async def test_new_table_has_a_friendly_switch(hosting):
    party = await hosting()
    ann = await party.enter("ann")
    await ann.choose("New table")
    await ann.expect("Friendly")
    ann.press(*["down"] * 6, "right", "enter")
    await ann.expect("friendly, unrated")
    assert [(each["rated"], each["source"]) for each in json.loads((await party.run("ann", "status --json"))[1])] == [
        (False, BUNDLED)
    ]


async def test_tables_from_an_earlier_release_learn_their_sources(club):
    await club.party.stack.aclose()
    shutil.copyfile(SAMPLES / "server-4.sqlite3", club.party.folders.server / FILE_NAME)
    await club.open()
    assert {(table.terms.source, table.terms.rated) for table in club.lobby.tables.values()} == {(BUNDLED, True)}
    code = club.offer({"game": "chicken", "name": "Chicken!", "head_start": {"2": [24, 0]}}, source="")
    await club.restart()
    assert (club.lobby.tables[code].terms.source, club.lobby.tables[code].terms.rated) == (UPLOAD, False)


async def test_stats_labels_both_ratings(club):
    await club.give_up("bob", await club.play(await club.begin(), rounds=2))
    ann = club.lobby.accounts.named("ann").id
    with club.lobby.database.transaction():
        club.lobby.accounts.add_key(ann, key_of("ann").get_fingerprint())
    rating = tables.club_ratings(club.lobby.database, ann)["chicken"]
    found = json.loads((await club.party.run("ann", "stats --json"))[1])
    assert (found["ratings"]["chicken"], found["club_ratings"]) == (None, {"chicken": rating, "bangar": None})
    for command, typed in (("stats", ""), ("plain", "stats\n")):
        said = (await club.party.run("ann", command, typed))[1]
        assert re.search(rf"bots: none yet.\n  Accuracy: \d+% .*\n  Club rating, against people: {rating}\.", said)


class Daily:
    def __init__(self, party):
        self.party = party

    async def saves(self, name):
        if not self.party.lobby.accounts.named(name):
            await self.party.run(name, "keys")
        return PlayerSaves(self.party.lobby.database, self.party.lobby.accounts.named(name).id, 9)

    async def link(self, asker, other, **options):
        assert (await self.party.run(other, f"link {await code_of(self.party, asker, **options)}"))[0] == 0

    async def standing(self, name):
        """The day's result, the streak, and whether the player has a place."""
        day = Day(war_on(TODAY), await self.saves(name))
        said = (await self.party.run(name, "plain", "daily\n"))[1]
        return day.result and attempts.brief(day.result), day.streak, "(you)" in said


@pytest.fixture
async def war(hosting, monkeypatch):
    set_today(monkeypatch)
    return Daily(await hosting())


@pytest.mark.parametrize("has_resigned", [False, True])
async def test_a_spare_keys_daily_war_gets_no_place(war, has_resigned):
    finish(await war.saves("spare"))
    if has_resigned:
        finish(await war.saves("ann"), resign=True)
    await war.link("ann", "spare")
    result, streak, has_place = await war.standing("ann")
    assert (result == "resigned", streak, has_place) == (has_resigned, 1, False)


async def test_a_guests_daily_war_gets_no_place_even_with_a_key(war):
    code = await new_guest(war.party, "cat")
    finish(await war.saves("~cat"))
    assert "leaderboard" not in (await war.party.run("bob", "plain", "daily\nquit\n"))[1]
    await war.link(code, "cat", key=False)
    assert (await war.standing("cat"))[1:] == (1, False)


@pytest.mark.parametrize("finished_first", [False, True])
async def test_a_daily_war_that_was_only_opened_hides_nothing(war, finished_first):
    Day(war_on(TODAY), await war.saves("laptop")).game(secret_dice=True)
    if finished_first:
        finish(await war.saves("ann"))
    await war.link("ann", "laptop")
    if not finished_first:
        finish(await war.saves("ann"))
    assert (await war.standing("ann"))[1:] == (1, True)


async def test_the_sample_of_format_5_has_a_linked_result_and_an_unrated_upload(club):
    await club.party.stack.aclose()
    shutil.copyfile(SAMPLES / "server-5.sqlite3", club.party.folders.server / FILE_NAME)
    await club.open()
    saves = PlayerSaves(club.lobby.database, club.lobby.accounts.named("ann").id, 9)
    assert [outcome.linked for outcome in saves.results()] == [True]
    assert [(table.terms.label, table.terms.rated) for table in club.lobby.tables.values()] == [
        ("Test (upload)", False)
    ]
