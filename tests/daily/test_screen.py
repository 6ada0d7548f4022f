import asyncio
from datetime import timedelta

import pytest

from poultry_tui.daily import attempts, par
from poultry_tui.daily.day import Day
from poultry_tui.daily.screen import DailyScreen
from poultry_tui.screens.game import GameScreen
from poultry_tui.screens.setup_choices import recall, remember
from poultry_tui.storage.local import Store
from tests.daily_wars import TODAY, finish, set_today, war_on
from tests.screens.conftest import no_waiting  # noqa: F401
from tests.screens.driving import Player, app_at, playing

RESIGN = "x down down enter"
PAR = {"1000": par.Score(False, -150), "1500": par.Score(True, 12), "2000": par.Score(True, 88)}


@pytest.fixture
def store(folders, monkeypatch):
    set_today(monkeypatch)
    monkeypatch.setattr(par, "GAMES", 1)
    return Store(folders.store)


async def test_a_day_from_the_title_to_the_lines_to_paste(store):
    async with playing() as player:
        await player.click("Daily war")
        assert await player.sees("Play today's war")
        await player.press("enter q")
        assert await player.sees("Your attempt is under way")
        await player.press(f"enter {RESIGN}")
        assert await player.sees("Daily war: resigned. Streak: 1 day.")
        await player.press("enter")
        assert await player.sees("Medals for beating par: none")
        await player.press("enter")
        lines = "\n".join(Day(war_on(TODAY), store).lines())
        assert player.app.clipboard == lines
        await player.press("down down enter")
        assert await player.sees("This is practice")
        await player.press(f"{RESIGN} q escape")
        assert await player.sees("resigned · streak 1")
    assert player.app.last_words() == lines
    assert len(store.results()) == 1
    assert store.recall("daily review 2027-01-05").keys() == {"format", "game", "luck", "skill", "accuracy"}


@pytest.mark.parametrize(
    ("memo", "recalled"),
    [
        ([12, -3], (12, -3, None)),
        ({"format": 2, "game": 1, "luck": 12, "skill": -3}, (12, -3, None)),
        ({"format": 2, "game": 1, "luck": 12, "skill": -3, "accuracy": 70}, (12, -3, 70)),
        ({"format": 2, "game": 9, "luck": 12, "skill": -3}, None),
        ({"format": 3, "game": 1, "luck": 12, "skill": -3}, None),
    ],
    ids=["format 1", "format 2", "with accuracy", "another game", "a later format"],
)
def test_a_stored_review_is_used_only_for_its_own_game(store, memo, recalled):
    finish(store, resign=True)
    store.remember("daily review 2027-01-05", memo)
    assert Day(war_on(TODAY), store).figures == recalled


async def test_lines_that_are_copied_before_the_review_is_done_say_what_they_lack(store, monkeypatch):
    finish(store, resign=True)
    review, may_review = Day.review, asyncio.Event()

    async def slow_review(*arguments):
        await may_review.wait()
        await review(*arguments)

    monkeypatch.setattr(Day, "review", slow_review)
    async with playing(DailyScreen) as player:
        assert await player.sees("Copy the lines")
        await player.pilot.press("enter")
        assert await player.sees("Too soon")
        may_review.set()
        assert await player.sees("Medals for beating par: none")
        await player.press("enter")
        assert await player.sees("If pasting fails, they are printed")
        assert "%, accuracy" in player.app.clipboard


async def test_a_war_that_is_continued_after_midnight_ends_on_its_own_day(store, monkeypatch):
    game = Day(war_on(TODAY), store).game(secret_dice=False)
    set_today(monkeypatch, TODAY + timedelta(1))
    async with playing(lambda: GameScreen(*game)) as player:
        await player.press(f"{RESIGN} enter")
        assert await player.sees("Poultry daily war 2027-01-05")


async def test_a_screen_left_open_past_midnight_turns_to_the_new_war(store, monkeypatch):
    async with playing(DailyScreen) as player:
        assert await player.sees("Play today's war")
        set_today(monkeypatch, TODAY + timedelta(1))
        await player.press("enter")
        assert await player.sees("Wednesday 2027-01-06")
        await player.press("enter")
    assert list(attempts.first_attempts(store)) == [TODAY + timedelta(1)]


@pytest.mark.parametrize(("size", "played"), [((80, 24), True), ((120, 40), False)], ids=["80", "120"])
def test_screen(snap_compare, store, monkeypatch, size, played):
    for days_ago in (2, 1, 0)[: 2 + played]:
        set_today(monkeypatch, TODAY - timedelta(days_ago))
        finish(store, resign=days_ago == 2, assisted=days_ago == 1)
    set_today(monkeypatch)
    if played:  # the figures are fixed, so that fitting the coach anew changes no picture
        attempts.remember_review(store, attempts.first_attempts(store)[TODAY], attempts.Figures(12, -31, 64))
        par.remember(store, TODAY, PAR)

    async def run_before(pilot):
        assert await Player(pilot).sees("Par: " if played else "A")

    assert snap_compare(app_at(DailyScreen), terminal_size=size, run_before=run_before)


@pytest.mark.parametrize(
    ("scores", "winners", "ending", "brief", "line"),
    [
        ([351, 351], [0], "round-limit", "won the tie-break", "351 to 351 (tie-break: stronger army)"),
        ([351, 351], [1], "round-limit", "lost the tie-break", "351 to 351 (tie-break: weaker army)"),
        ([351, 351], [0, 1], "round-limit", "drew", "351 to 351 (tie-break: equal army)"),
        ([40, 9], [0], "conquest", "won by conquest", "40 to 9 (the last army standing)"),
        ([40, 9], [1], None, "lost by conquest", "40 to 9 (wiped out)"),
        ([40, 9], [0], "round-limit", "won +31", "40 to 9 (+31)"),
    ],
)
def test_the_result_says_what_decided_it(store, scores, winners, ending, brief, line):
    finish(store)
    day = Day(war_on(TODAY), store)
    day.result = day.result._replace(seat=0, scores=scores, winners=winners, earned={"ending": ending})
    assert (attempts.brief(day.result), day.lines()[1].partition(", ")[2]) == (brief, line)


@pytest.mark.parametrize(
    ("scores", "winners", "medals"),
    [
        ([0, 200], [1], "none"),
        ([0, 20], [1], "bronze"),
        ([112, 100], [0], "bronze"),
        ([90, 0], [0], "bronze, silver, gold"),
    ],
)
def test_each_strength_that_is_beaten_gives_a_medal(store, scores, winners, medals):
    finish(store)
    first_format = {"format": 1, "par": {"1000": [False, -150], "1500": [True, 12], "2000": [True, 88]}}
    store.remember("daily par 2027-01-05", first_format)
    day = Day(war_on(TODAY), store)
    day.result = day.result._replace(seat=0, scores=scores, winners=winners)
    assert day.lines()[2:4] == ["Par: 1000 bot -150, 1500 bot +12, 2000 bot +88", f"Medals for beating par: {medals}"]


async def test_the_player_wears_the_same_piece_in_either_seat(store):
    days = [Day(war_on(TODAY + timedelta(ahead)), store) for ahead in range(4)]
    assert {(day.war.seat, day.seats[day.war.seat].piece) for day in days} == {(0, 0), (1, 0)}
    game, setups = recall(store)
    setups[game].next_piece(0)
    remember(store, game, setups)
    assert {seat.is_human: seat.piece for seat in Day(war_on(TODAY), store).seats} == {True: 1, False: 0}


async def test_the_menu_moves_on_at_midnight(store, monkeypatch):
    finish(store, resign=True)
    async with playing() as player:
        assert await player.sees("resigned · streak 1")
        set_today(monkeypatch, TODAY + attempts.DAY)
        assert await player.sees("not yet played · streak 1")
