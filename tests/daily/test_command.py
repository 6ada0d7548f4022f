import json
from datetime import timedelta

import pytest
from click.testing import CliRunner

from poultry_tui.cli import main
from poultry_tui.daily import attempts as daily
from poultry_tui.daily.day import Day, Stage
from poultry_tui.storage.local import Store
from tests.daily_wars import TODAY, finish, play_meekly, set_today, war_on


@pytest.fixture
def store(folders, monkeypatch):
    set_today(monkeypatch)
    return Store(folders.store)


def run(*words, typed=None):
    return CliRunner().invoke(main, list(map(str, words)), input=typed)


def printed(*words):
    return json.loads(run("daily", "--json", *words).stdout)


def test_the_printed_war_is_a_whole_scenario_and_looking_begins_nothing(store, tmp_path):
    war = printed()
    assert (war["date"], war["stage"], war["result"]) == ("2027-01-05", "open", None)
    (path := tmp_path / "war.yaml").write_text(json.dumps(war["scenario"]))
    assert json.loads(run("check", path, "--json").stdout) == {"ok": True, "problems": []}
    seats = ",".join(war["seats"]).replace("human", "easy")
    assert json.loads(run("simulate", path, "--seats", seats, "--games", 1, "--jobs", 1, "--json").stdout)["games"] == 1
    assert store.results() == []


@pytest.mark.parametrize("text", ["", "tomorrow", "20270105", "2027-W01-2", "2027-1-5", "2027-02-30", "0000-01-01"])
def test_a_bad_date_is_refused(text):
    result = run("daily", "--date", text, "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith(f"--date: `{text}` is not")


@pytest.mark.parametrize("text", ["0001-01-01", "9999-12-31"])
def test_the_ends_of_the_calendar_have_wars(store, text):
    assert printed("--date", text)["stage"] == "closed"


def test_leaving_keeps_the_attempt_and_resigning_spends_it(store):
    assert "first attempt counts" in run("--plain", typed="daily\n\nquit\n").stdout
    assert (printed()["stage"], printed()["result"]) == ("begun", None)
    [begun] = store.games()
    ending = run("resume", "--plain", typed="resign\n").stdout
    assert [(game.id, game.over) for game in store.games()] == [(begun.id, True)]
    result = printed()["result"]
    assert (result["resigned"], result["won"], result["streak"]) == (True, False, 1)
    assert ending.endswith(lines := "\n".join(result["lines"]) + "\n")
    assert run("daily").stdout == lines
    assert lines.isascii()
    assert f"Luck {result['luck']:+}%, accuracy {result['accuracy']}%" in lines
    assert -100 <= result["skill"] <= 100

    store.delete(begun.id)
    assert "This is practice" in run("daily", "--plain", typed="y\nresign\n").stdout
    assert (printed()["result"], len(store.results())) == (result, 1)


def test_deleting_the_attempt_gives_no_second_one(store):
    first, slot = Day(war_on(TODAY), store).game(secret_dice=False)
    store.delete(slot.id)
    second = finish(store)
    assert second.practice
    assert second.seed != first.seed
    assert (printed()["stage"], printed()["result"]) == ("abandoned", None)


@pytest.mark.parametrize("day", ["2027-01-04", "2027-01-06"])
def test_another_day_is_practice(store, day):
    assert "This is practice" in run("daily", "--plain", "--date", day, typed="resign\n").stdout
    assert store.results() == []


def test_everyone_has_the_same_dice_unless_they_are_secret(store, tmp_path):
    def seed(name, secret):
        return Day(war_on(TODAY), Store(tmp_path / name)).game(secret)[0].seed

    assert seed("a", False) == seed("b", False)
    assert len({seed("c", False), seed("d", True), seed("e", True)}) == 3


def test_a_war_begun_before_midnight_counts_for_its_day(store, monkeypatch):
    Day(war_on(TODAY), store).game(secret_dice=False)
    set_today(monkeypatch, tomorrow := TODAY + timedelta(1))
    match, slot = Day(war_on(TODAY), store).game(secret_dice=False)
    store.save(play_meekly(match), slot)
    assert Day(war_on(TODAY), store).stage is Stage.FINISHED
    assert Day(war_on(tomorrow), store).stage is Stage.OPEN
    assert daily.streak(daily.first_attempts(store), tomorrow) == 1


def test_a_missed_day_ends_a_streak(store, monkeypatch):
    for days in (0, 1, 3):
        set_today(monkeypatch, TODAY + timedelta(days))
        finish(store, resign=True)
    attempts = daily.first_attempts(store)
    assert [daily.streak(attempts, TODAY + timedelta(days)) for days in range(-1, 6)] == [0, 1, 2, 2, 1, 1, 0]
    assert daily.best_streak(attempts) == 2


def test_the_lines_give_the_margin_and_own_up_to_help(store):
    match = finish(store, assisted=True)
    day, scores = Day(war_on(TODAY), store), match.result.scores
    mine, theirs = scores[day.war.seat], scores[1 - day.war.seat]
    assert day.lines() == [
        "Poultry daily war 2027-01-05: Two forts",
        f"{'Beat' if mine > theirs else 'Lost to'} {day.rival}, {mine} to {theirs} ({mine - theirs:+})",
        "Assisted. Streak: 1 day",
    ]
