"""Daily wars on a chosen date, ended without playing them."""

from datetime import date
from functools import cache

from poultry_tui import modes
from poultry_tui.daily.day import Day
from poultry_tui.daily.war import war_of

TODAY = date(2027, 1, 5)
war_on = cache(war_of)


def set_today(monkeypatch, day=TODAY):
    monkeypatch.setattr(modes, "today", lambda: day)


def play_meekly(match):
    """Both sides place their armies, and then only harvest."""
    while not match.result:
        match.replay("end" if "end" in match.legal else match.legal[0])
    return match


def finish(store, resign=False, assisted=False):
    """Today's attempt."""
    match, slot = Day(war_on(modes.today()), store).game(secret_dice=False)
    match.assisted = assisted
    match.concede(match.lone_person, "resigned.") if resign else play_meekly(match)
    store.save(match, slot)
    return match
