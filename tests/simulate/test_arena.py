import pytest
from rich.console import Console

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.game import Result
from poultry_tui.simulate import contest as contest_module
from poultry_tui.simulate.contest import play
from poultry_tui.simulate.report import report
from poultry_tui.simulate.tally import Contest, ContestGame, ContestTally, interval
from tests.support import standard


def tally_of(*winners):
    tally = ContestTally(Contest(standard("bangar"), ("normal", "easy", "random"), 4, seed=1))
    for number, seats in enumerate(winners):
        tally.add(ContestGame(number, Result(seats, (0, 0, 0), "quiet"), 100, 12 + number, ("G", "AB"[number % 2])))
    return tally


def drawn(tally):
    console = Console(width=80, color_system=None)
    with console.capture() as capture:
        console.print(*report(tally), sep="\n")
    return capture.get()


def test_the_seats_rotate_and_a_shared_win_is_split():
    sums = tally_of((0,), (0,), (0, 1), (1,)).as_json()
    assert sums["seat_shares"] == [0.625, 0.375, 0]
    assert [(p["player"], p["share"]) for p in sums["players"]] == [("normal", 0.375), ("easy", 0.5), ("random", 0.125)]
    assert (sums["moves"], sums["endings"], sums["winners_held"]) == (400, {"quiet": 4}, {"A": 0.5, "B": 0.5, "G": 1})


@pytest.mark.parametrize(
    ("share", "games", "bounds"),
    [(0.5, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (1, 10, (0.7225, 1)), (0, 0, (0, 1))],
)
def test_the_interval_is_wilsons(share, games, bounds):
    assert interval(share, games) == pytest.approx(bounds, abs=1e-4)


@pytest.mark.parametrize(
    "words", ["2 games of 4", "50.0%  (9.5% to 90.5%)", "Length in rounds", "quiet rounds", "most: G High Roost 100%"]
)
def test_the_report_has_shares_lengths_endings_and_territories(words):
    assert words in drawn(tally_of((0,), (1,)))


def test_a_contest_stopped_before_any_game_still_reports():
    assert (tally_of().as_json()["seat_shares"], drawn(tally_of())) == (
        [0, 0, 0],
        "Bangar: 0 games of 4, 0 moves, seed 1\n",
    )


@pytest.mark.parametrize("players", [("random", "random"), ("random", "easy", "normal")])
@pytest.mark.parametrize(
    "scenario",
    [
        standard("chicken"),
        standard("chicken", equal_turns=True, reroll_bust_penalty=True),
        standard("bangar", max_rounds=15),
        standard("bangar", max_rounds=15, markers=4, hold_reserve=True, levy_on_any_capture=True),
    ],
    ids=["chicken", "chicken with house rules", "bangar", "bangar with house rules"],
)
def test_the_games_are_the_same_with_and_without_records(scenario, players, tmp_path):
    unseen, recorded = (list(play(Contest(scenario, players, 12, 1, folder), jobs=1)) for folder in (None, tmp_path))
    assert unseen == recorded


def test_a_game_that_drags_on_is_stopped_by_name(monkeypatch):
    monkeypatch.setattr(contest_module, "MOST_MOVES", 5)
    with pytest.raises(PoultryError, match="Game 1 had not ended at the limit of 5 moves"):
        list(play(Contest(standard("chicken"), ("easy", "easy"), 1, seed=1), jobs=1))
