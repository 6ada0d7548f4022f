"""Results, in both databases: each is kept once, and only if it was earned."""

import shutil
from contextlib import closing
from dataclasses import replace

import pytest

from poultry_tui.match import record
from poultry_tui.match.match import RESIGNED, Match
from poultry_tui.match.saves import StoreError
from poultry_tui.match.seats import seat
from poultry_tui.modes import MODES
from poultry_tui.storage import results
from poultry_tui.storage.local import Store
from poultry_tui.storage.player_saves import PlayerSaves
from poultry_tui.storage.players import PlayerStore
from poultry_tui.storage.server import FILE_NAME, ServerDatabase
from poultry_tui.storage.tables import TableStore
from tests.storage.test_damaged_rows import sql, with_each_value_wrong
from tests.support import SAMPLES, new_match, play_on, standard

DAY = {"day": "2027-01-05"}


@pytest.fixture
def database(tmp_path):
    with closing(ServerDatabase(tmp_path)) as database:
        yield database


def saves_of(database, name, guest=False):
    return PlayerSaves(database, PlayerStore(database).add(f"key of {name}", name, guest).id, 99)


@pytest.fixture(params=["local", "server"])
def store(request, tmp_path):
    if request.param == "local":
        return Store(tmp_path / "games.sqlite3")
    return saves_of(request.getfixturevalue("database"), "ann")


def from_origin(origin=DAY):
    return Match(standard("chicken"), seat(["human", "normal"]), 1, origin)


def moves_made(match):
    return {"moves": len(match.steps)}


def test_a_result_is_kept_once_and_outlives_its_game(store):
    match = play_on(new_match(), 9)
    slot = store.save(match, None)
    assert store.results() == []
    slot = store.save(play_on(match), slot)
    (outcome,) = store.results()
    store.delete(store.save(match, slot).id)
    assert store.results() == store.results("") == [outcome]
    assert (outcome.id, outcome.rivals, outcome.rated, outcome.assisted) == (slot.id, ["normal"], True, False)
    assert (outcome.won, outcome.margin) == (0 in match.result.winners, match.result.scores[0] - match.result.scores[1])


def test_undoing_the_end_changes_nothing(store):
    slot = store.save(match := play_on(new_match()), None)
    before = store.results()
    match.undo(0)
    slot = store.save(match, slot)
    match.concede(1, RESIGNED)
    store.save(match, slot)
    assert match.practice
    assert store.results() == before


def test_the_second_window_plays_for_practice_with_other_dice(store):
    slot = store.save(play_on(from_origin(), 9), None)
    first, second = store.load(slot.id), store.load(slot.id)
    store.save(play_on(first[0]), first[1])
    copy = store.save(play_on(second[0]), second[1])
    assert [outcome.id for outcome in store.results()] == [slot.id]
    assert store.load(copy.id)[0].practice
    assert store.load(copy.id)[0].seed != first[0].seed


def test_only_one_person_against_bots_has_a_result_and_a_branch_has_none(store):
    for match in (new_match(players="human,human"), new_match(players="easy,easy"), play_on(from_origin()).branch(9)):
        store.save(play_on(match), None)
    assert store.results() == []


def test_help_altered_rules_and_missions_are_not_rated(store):
    helped = new_match()
    helped.assisted = True
    for match in (helped, new_match(target=5), from_origin()):
        store.save(play_on(match), None)
    assert [(each.assisted, each.rated) for each in store.results()] == [(True, False), (False, False), (False, False)]


def test_a_bot_from_outside_is_not_taken_for_the_general_of_its_name(store, tmp_path):
    match = Match(standard("chicken"), seat(["human", "spur", "normal"], external_bots=["spur"]), 1 << 60)
    match.concede(1, "exited.")
    store.save(match, None)
    old = shutil.copyfile(SAMPLES / "store-1.sqlite3", tmp_path / "old.sqlite3")
    sql(old, "INSERT INTO games VALUES (99, 0, 5.0, 1, '', ?)", record.write(match))
    for outcome in (store.results()[-1], Store(old).results()[-1]):
        assert (outcome.rivals, outcome.rated) == (["spur bot", "normal"], False)


def test_a_game_with_an_origin_is_noted_from_its_first_save_and_earns_at_its_end(store, monkeypatch):
    monkeypatch.setitem(MODES, "day", replace(MODES["daily"], earned=f"{__name__}:moves_made", rated=False))
    slot = store.save(from_origin(), None)
    (begun,) = store.results("day")
    assert (begun.origin, begun.ended, begun.earned, store.results("other")) == (DAY, None, {}, [])
    match, slot = store.load(slot.id)
    store.save(play_on(match), slot)
    (ended,) = store.results("day")
    assert (ended.began, ended.earned) == (begun.began, moves_made(match))
    assert ended.ended >= ended.began
    assert match.rematch().origin == match.branch(3).origin == {}


def test_a_game_and_its_result_are_saved_together_or_not_at_all(store, tmp_path):
    slot = store.save(match := play_on(new_match(), 9), None)
    (path,) = tmp_path.glob("*.sqlite3")
    sql(path, "CREATE TRIGGER full BEFORE INSERT ON results BEGIN SELECT RAISE(ABORT, 'disk full'); END")
    with pytest.raises(StoreError, match="disk full"):
        store.save(play_on(match), slot)
    assert (store.games()[0].moves, store.results()) == (9, [])
    sql(path, "DROP TRIGGER full")
    store.save(match, slot)
    assert (store.games()[0].over, len(store.results())) == (True, 1)


def test_another_programs_notes_of_the_same_names_are_kept():
    text = record.write(new_match()).replace('"notes": {', '"notes": {"origin": "a club", "practice": "weekly", ')
    match = record.read(text, "x")
    assert (match.origin, match.practice) == ({}, False)
    assert '"origin": "a club", "practice": "weekly"' in record.write(match)


def test_a_server_hides_the_seed_of_an_unfinished_game(database):
    saves = saves_of(database, "ann")
    slot = saves.save(match := play_on(from_origin(), 9), None)
    assert "seed" not in saves.record(slot.id)
    assert saves.load(slot.id)[0].seed == match.seed


def test_linked_players_keep_all_their_results_and_have_one_first_attempt(database, tmp_path):
    ann, guest, bob = saves_of(database, "ann"), saves_of(database, "guest", True), saves_of(database, "bob")
    for saves in (guest, ann, bob, bob):
        saves.delete(saves.save(play_on(from_origin()), None).id)
    players = PlayerStore(database)
    assert players.guests_without_games(9e99) == []
    first, second, third = (players.find(f"key of {name}").id for name in ("ann", "guest", "bob"))
    with database.transaction():
        results.mark_linked(database.rows, second, beside=first)
        players.merge(first, second)
    database.copy_to((tmp_path / "backup").with_suffix(".db"))
    assert sql(tmp_path / "backup.db", "SELECT player FROM results ORDER BY game") == [(first,)] * 2 + [(third,)] * 2
    assert [(name, first.id) for _, name, first in results.first_attempts(database.rows, DAY)] == [
        ("ann", 2),
        ("bob", 3),
    ]
    players.set_banned(["key of bob"], True)
    assert [name for _, name, _ in results.first_attempts(database.rows, DAY)] == ["ann"]


def test_a_table_of_one_person_counts_and_a_stand_in_is_help(database):
    saves, tables, match = saves_of(database, "ann"), TableStore(database), new_match()
    id_ = tables.add("CODE", match, [PlayerStore(database).find("key of ann").id], True, "{}", "", "")
    match.submit(0, match.legal[0], "stand-in")
    tables.save(id_, play_on(match), "{}", "")
    assert [(outcome.assisted, outcome.rated) for outcome in saves.results()] == [(True, False)]


def test_games_finished_before_results_were_kept_count_as_far_as_is_known(tmp_path):
    fresh = 1 << 60
    helped, placed = new_match(seed=fresh + 1), new_match(seed=fresh + 2)
    helped.assisted = True
    placed.submit(0, placed.legal[0], "coach")
    twice = [new_match(seed=fresh), new_match(seed=fresh)]
    others = [new_match(seed=7), new_match(seed=fresh + 3, target=5), new_match(players="human,human")]
    path = shutil.copyfile(SAMPLES / "store-1.sqlite3", tmp_path / "games.sqlite3")
    sql(path, "DELETE FROM games")
    for text in (*(record.write(play_on(match)) for match in (*twice, helped, placed, *others)), "{", "[]"):
        sql(path, "INSERT INTO games (revision, played, over, summary, record) VALUES (0, 5.0, 1, '', ?)", text)
    found = Store(path).results()
    assert [(each.assisted, each.rated) for each in found] == [
        (False, True),
        *2 * [(True, False)],
        *2 * [(False, False)],
    ]
    assert (found[0].scores, found[0].ended) == (list(twice[0].result.scores), 5.0)


def all_results(path):
    if path.name != FILE_NAME:
        return Store(path).results()
    with closing(ServerDatabase(path.parent)) as database:
        everyone = PlayerStore(database).everyone()
        return [each for player, _ in everyone for each in PlayerSaves(database, player.id, 9).results()]


@pytest.mark.parametrize("sample", sorted(path.name for path in SAMPLES.glob("*.sqlite3")))
def test_every_sample_has_a_result_for_each_game_that_one_person_finished(sample, tmp_path):
    path = shutil.copyfile(SAMPLES / sample, tmp_path / (FILE_NAME if "server" in sample else "games.sqlite3"))
    finished = {id_: record.read(text, "x") for id_, text in sql(path, "SELECT id, record FROM games WHERE over")}
    expected = {id_: list(m.result.winners) for id_, m in finished.items() if m.lone_person is not None}
    assert {each.id: each.winners for each in all_results(path) if each.ended} == expected


def test_a_wrong_value_in_a_result_leaves_it_out(tmp_path):
    for _ in with_each_value_wrong(SAMPLES / "store-2.sqlite3", path := tmp_path / "games.sqlite3", "results"):
        for outcome in Store(path).results():
            assert (type(outcome.began), type(outcome.origin), type(outcome.margin)) == (float, dict, int)


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_servers_earlier_games_go_to_the_player_who_finished_them(version, tmp_path):
    path = shutil.copyfile(SAMPLES / f"server-{version}.sqlite3", tmp_path / FILE_NAME)
    text = record.write(match := play_on(new_match("bangar", seed=1 << 60, max_rounds=15)))
    sql(path, "INSERT INTO games VALUES (99, 0, 0, NULL, 5.0, 1, '', ?)", text)
    sql(path, "INSERT INTO seats VALUES (2, 99)")
    with closing(ServerDatabase(tmp_path)) as database:
        (outcome,) = PlayerSaves(database, 2, 9).results()
        assert (outcome.id, outcome.rated, outcome.winners) == (99, True, list(match.result.winners))
        assert PlayerSaves(database, 1, 9).results() == []
