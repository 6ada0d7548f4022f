import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from poultry_tui.core.errors import PoultryError
from poultry_tui.match.saves import StoreError, UnsavedGames
from poultry_tui.storage import local
from poultry_tui.storage.local import Store
from tests.support import SAMPLES, new_match, play_on


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.sqlite3"


@pytest.fixture
def sample(path):
    return shutil.copyfile(SAMPLES / "store-1.sqlite3", path)


def sql(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def saved_as_played(store, match, until, slot=None):
    saved = UnsavedGames().slot_for(store, match, slot)
    while len(match.steps) < until and not match.result:
        with suppress(StoreError):
            saved.save(play_on(match, len(match.steps) + 1))
    return saved


def test_the_sample_of_format_1_opens_whole(sample):
    store = Store(sample)
    assert [(game.id, game.scenario, game.moves) for game in store.games()] == [(2, "Bangar", 6), (1, "Chicken!", 8)]
    for game in store.games():
        match, _ = store.load(game.id)
        assert (len(match.moves), list(match.game.scores(match.state))) == (game.moves, game.scores)
        assert [seat.name for seat in match.seats] == game.players
    assert store.recall("set-up")["game"] == "chicken"


def test_looking_creates_nothing(path):
    assert (Store(path).games(), Store(path).recall("set-up"), path.exists()) == ([], None, False)


def test_every_move_and_undo_is_saved_as_it_is_made(path):
    match = new_match()
    saved = saved_as_played(Store(path), match, 0)
    for moves in range(1, 5):
        saved.save(play_on(match, moves))
        assert match.state == Store(path).load(1)[0].state
    match.undo(0)
    saved.save(match)
    loaded, _ = Store(path).load(1)
    assert (loaded.moves, loaded.seed, loaded.assisted) == (match.moves, match.seed, match.assisted)


def test_games_are_listed_by_when_they_were_last_played(path):
    store = Store(path)
    slots = [store.save(match, None) for match in (new_match(), play_on(new_match()), new_match())]
    store.save(new_match(), slots[0])
    assert [(game.id, game.over) for game in store.games()] == [(1, False), (3, False), (2, True)]
    assert [game.id for game in store.games(limit=5, offset=1, unfinished=True)] == [3]


def test_a_deleted_games_id_is_never_given_out_again(path):
    store = Store(path)
    store.delete((slot := store.save(new_match(), None)).id)
    with pytest.raises(PoultryError, match="no saved game 1"):
        store.load(1)
    assert store.save(new_match(), slot).id == 2


def test_two_copies_save_at_once(path, monkeypatch):
    monkeypatch.setattr(local, "LOCK_TIMEOUT", 60)
    with ThreadPoolExecutor() as pool:
        copies = list(pool.map(lambda seed: saved_as_played(Store(path), new_match(seed=seed), 12), (1, 2)))
    assert len(Store(path).games()) == 2
    for copy in copies:
        assert (copy.error, Store(path).load(copy.slot.id)[0].moves) == (None, copy.match.moves)


def test_a_game_continued_in_two_copies_forks_and_loses_neither(path):
    Store(path).save(new_match(), None)
    for moves, (match, slot) in [(3, Store(path).load(1)), (5, Store(path).load(1))]:
        saved_as_played(Store(path), match, moves, slot)
    assert [(game.id, game.moves) for game in Store(path).games()] == [(2, 5), (1, 3)]


def test_play_goes_on_after_a_failed_save_and_the_next_makes_up_for_it(path, monkeypatch):
    monkeypatch.setattr(local, "LOCK_TIMEOUT", 0)
    autosave = saved_as_played(Store(path), new_match(), 2)
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StoreError):
            autosave.save(play_on(autosave.match, 4))
        assert autosave.error.brief == "games.sqlite3: database is locked"
    autosave.save(play_on(autosave.match, 5))
    assert (autosave.error, [game.moves for game in Store(path).games()]) == (None, [5])


def test_a_folder_that_cannot_be_made_is_a_failed_save(path):
    path.write_text("in the way")
    assert str(path) in str(saved_as_played(Store(path / "games.sqlite3"), new_match(), 1).error)


def cut(size):
    return lambda path: path.write_bytes(path.read_bytes()[:size])


def foreign(version):
    return lambda path: (path.unlink(), sql(path, f"CREATE TABLE memos (a, b); PRAGMA user_version = {version}"))


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        pytest.param(lambda path: path.write_text("dear diary\n" * 500), "damaged", id="text"),
        *(pytest.param(cut(size), "damaged", id=f"cut at {size}") for size in (1, 100, 4096, 20_000, -4096, -10)),
        pytest.param(lambda path: sql(path, "PRAGMA user_version = 99"), "newer", id="newer"),
        pytest.param(foreign(0), "damaged", id="foreign"),
        pytest.param(foreign(1), "damaged", id="foreign with our version"),
    ],
)
def test_an_unusable_store_is_named_and_left_as_it_is(sample, spoil, reason):
    spoil(sample)
    before, store = sample.read_bytes(), Store(sample)
    uses = store.games, lambda: store.save(new_match(), None), lambda: store.delete(1), lambda: store.remember("a", 1)
    for use in uses:
        with pytest.raises(StoreError, match=f"games.sqlite3: .*{reason}"):
            use()
    assert sample.read_bytes() == before


def test_damage_in_a_page_that_a_save_would_not_read_still_stops_it(sample):
    sample.write_bytes(before := sample.read_bytes()[:-4096] + b"\xff" * 4096)
    with pytest.raises(StoreError, match="damaged"):
        Store(sample).remember("a", 1)
    assert sample.read_bytes() == before


@pytest.mark.parametrize(
    "damage",
    [
        "summary = '{'",
        "summary = json_set(summary, '$.winners', json('[7]'))",
        "summary = json_set(summary, '$.scores', json('[1]'))",
        "played = 'noon'",
        "played = 1e300",
    ],
)
def test_one_damaged_game_is_named_and_harms_no_other(sample, damage):
    sql(sample, f"UPDATE games SET record = substr(record, 1, 99), {damage} WHERE id = 1")
    store = Store(sample)
    assert {game.id: game.scenario for game in store.games()} == {1: "(damaged)", 2: "Bangar"}
    with pytest.raises(PoultryError, match=r"game 1 in .*games\.sqlite3.*damaged"):
        store.load(1)
    assert len(store.load(2)[0].moves) == 6
