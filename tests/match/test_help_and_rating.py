"""Help and deleting a game are no way out of a loss, and its mark is not lost."""

import json

import pytest
from click.testing import CliRunner

from poultry_tui.cli import main
from poultry_tui.match import record, results
from poultry_tui.match.match import RESIGNED
from poultry_tui.match.saves import StoreError, UnsavedGames
from poultry_tui.storage.local import Store
from tests.storage.test_results import database, store  # noqa: F401
from tests.support import new_match, play_on


def in_round(number, **options):
    match = new_match(**options)
    while match.state.round < number:
        play_on(match, len(match.steps) + 1)
    return match


def change_in(saves):
    return results.ratings(saves.results(), "chicken")[-1] - results.FIRST_RATING


@pytest.mark.parametrize(("helped_in", "loser", "sign"), [(1, 0, 0), (1, 1, 0), (2, 0, -1), (2, 1, 0), (None, 1, 1)])
def test_after_round_1_help_can_only_lower_the_rating(store, helped_in, loser, sign):  # noqa: F811
    match = in_round(helped_in or 1)
    if helped_in:
        match.mark_assisted()
    match = play_on(record.read(record.write(match), "saved"), 20)
    if helped_in:
        match.mark_assisted()
    match.concede(loser, RESIGNED)
    store.save(match, None)
    assert (change_in(store) > 0) - (change_in(store) < 0) == sign


def test_undoing_back_to_round_1_is_still_late_help():
    match = in_round(2)
    match.undo(0)
    assert (match.state.round, match.first_help_round) == (1, 2)


@pytest.mark.parametrize(
    ("match", "helped", "loses"),
    [
        (lambda: in_round(2), False, True),
        (lambda: in_round(2), True, True),
        (lambda: play_on(new_match(), 2), False, False),
        (lambda: in_round(2, target=9), False, False),
        (lambda: in_round(2, players="human,human"), False, False),
    ],
)
def test_deleting_a_rated_game_past_round_1_is_resigning(store, match, helped, loses):  # noqa: F811
    match = match()
    if helped:
        match.mark_assisted()
    store.delete(store.save(match, None).id)
    assert (store.games(), [outcome.won for outcome in store.results()], change_in(store) < 0) == (
        [],
        [False] * loses,
        loses,
    )


def test_stats_gives_a_rating_once_a_game_has_counted(folders):
    def stats(*flags, typed=""):
        return CliRunner().invoke(main, flags, input=typed, catch_exceptions=False).stdout

    assert json.loads(stats("stats", "--json"))["ratings"] == {"chicken": None, "bangar": None}
    (match := new_match()).concede(0, RESIGNED)
    Store(folders.store).save(match, None)
    assert json.loads(stats("stats", "--json"))["ratings"] == {"chicken": 1190, "bangar": None}
    for said in (stats("stats"), stats("stats", "--plain"), stats("--plain", typed="stats\n")):
        assert (
            "Rating against bots: 1190, best 1190, after 1 game.\n  Accuracy: none yet.\n  Against normal: 0 won of 1."
            in said
        )


class FullDisk(Store):
    is_full = False

    def save(self, match, slot):
        if self.is_full:
            raise StoreError(self.path, "the disk is full")
        return super().save(match, slot)


@pytest.mark.parametrize("then", ["reopened", "another game", "quit"])
def test_a_mark_that_could_not_be_saved_goes_with_the_next_save_that_works(folders, then):
    saves, unsaved, match = FullDisk(folders.store), UnsavedGames(), in_round(2)
    saved = unsaved.slot_for(saves, match, saves.save(match, None))
    saves.is_full = True
    match.mark_assisted()
    with pytest.raises(StoreError):
        saved.save(match)
    assert unsaved.retry().startswith("The game's mark as assisted could not be saved.")
    saves.is_full = False
    if then == "quit":
        assert unsaved.retry() == ""
    else:
        other = unsaved.slot_for(saves, *(saves.load(1) if then == "reopened" else (new_match(), None)))
        other.save(other.match)
    assert saves.load(1)[0].assisted
