"""Every keyboard: Caps Lock, other layouts, Alt, and each key that the settings accept."""

import string
from itertools import combinations

import pytest

from poultry_tui.content.keys import spellings
from poultry_tui.content.settings import read_settings
from poultry_tui.screens.dialogs import TypingLine
from poultry_tui.storage.local import Store
from poultry_tui.tui.terminal.keyboard import KeyboardLayout, key_name
from tests.terminal import Terminal
from tests.terminals.test_input import heard

LOG = "Nothing has happened yet"


def settle(folders, text):
    folders.config.mkdir(parents=True, exist_ok=True)
    folders.settings.write_text(text, encoding="utf-8")
    return folders.settings


def test_caps_lock_other_layouts_alt_and_odd_sequences_in_a_game(folders):
    settle(folders, "keys: {redo: S, log: [g, ctrl+space, ctrl+h, f13, alt+/]}")
    with Terminal("play", "chicken") as terminal:
        terminal.expect("Roll")
        visits = [("G", "Q"), ("п", "й"), ("П", "Й"), ("γ", ";"), ("ע", "/"), ("ل", "ض"), ("ㅎ", "ㅂ"), ("เ", "ๆ")]
        visits += [("\0", "\x1br"), ("\b", "\x1b\r"), ("\x1b[25~", "\x1b\x1b[A"), ("\x1b[1;2P", "q"), ("\x1b/", "q")]
        for way_in, way_out in visits:
            terminal.press(way_in)
            terminal.expect(LOG)
            terminal.press(way_out)
            terminal.expect("Roll")
        terminal.press("\x1br", "\x1b\r", "\x1b[114~", "\x1b[32~", "\x1b[200~" + "r\r" * 5000 + "\x1b[201~")
        terminal.press("Ж", "кот и пёс", "\x1b\x7f", "\x1b\r", "\x1br", "\x1bb", "R", "\x1bOw", "!")
        terminal.expect("› кот Rи !")
        terminal.press("escape")
        terminal.expect("Quit")
        terminal.screen.reset()
        terminal.press("\f")
        terminal.expect("Roll")
        assert Store(folders.store).games() == []
        terminal.press("К", "Q")
        terminal.expect("Your game is saved")


def test_a_bound_character_is_itself_and_set_up_is_kept(folders):
    settle(folders, "keys: {rename: [Q, ctrl+l], down: [down, й]}")
    with Terminal() as terminal:
        terminal.move_to("New game")
        terminal.press("Q", "й")
        terminal.expect("▸ Saved games")
        terminal.press("\x1b\t", "enter", "down", "down", "down", "\f")
        terminal.expect("A name for seat 1")
        terminal.press("Ρένα", "enter", "escape")
        terminal.expect("▸ New game")
        terminal.press("enter")
        terminal.expect("Ρένα")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *[(key, "r") for key in "RкКρΡרقㄱพრսीｒ"],
        *[("ы", "s"), ("і", "s"), ("ўі", "b"), ("р", "h"), ("љр", "r"), ("ز", "."), ("یز", "c")],
        *[("؟", "?"), ("ฦ", "?"), ("？", "?"), ("Ж", ":"), ("ซ", ":"), ("х", "["), ("ж,", "?")],
        *[(";", ";"), ("ρ;", "q"), ("ρr;", ";"), (",", ","), ("é", "é")],
    ],
)
def test_the_last_key_means(typed, meant):
    layout = KeyboardLayout()
    for key in typed:
        layout.notice(key)
    assert meant in layout.meanings(typed[-1])


def sent_by_xterm():
    plain = [*map(chr, range(128))]
    ends = [*(f"1;{{}}{letter}" for letter in "ABCDHFPQRS")]
    ends += [f"{number};{{}}~" for number in (2, 3, 5, 6, 15, 17, 18, 19, 20, 21, 23, 24)]
    sequences = [f"\x1b[{end.format(held)}" for end in ends for held in range(1, 9)]
    return [*plain, *sequences, "\x1b[Z", "\x1b\x1b[Z", *(f"\x1b{key}" for key in plain)]


def test_every_key_that_the_settings_accept_fires_or_warns(folders):
    keys = {key for sent in sent_by_xterm() for key in heard(sent.encode()).split()}
    fired = {name for key in keys for meant in KeyboardLayout().meanings(key) for name in spellings(meant)}
    names = [*"ao1", *string.punctuation, "enter", "escape", "tab", "space", "backspace", "up", "end", "f1", "f13"]
    modifiers = [held for size in (1, 2, 3) for held in combinations(("alt", "ctrl", "shift"), size)]
    for written in ("+".join([*held, name]) for held in modifiers for name in names):
        quoted = written.replace("'", "''")
        settings, problems = read_settings(settle(folders, f"keys: {{rules: '{quoted}'}}"))
        assert [problem.severity for problem in problems] in ([], ["warning"]), written
        assert problems or settings.keys["rules"][0] in fired, written


def test_a_key_that_may_never_work_is_kept_with_a_located_warning(folders):
    settings, [problem] = read_settings(settle(folders, "keys:\n  rules: [f1, ctrl+i]"))
    assert (settings.keys["rules"], problem.place[1:], problem.severity) == (("f1", "ctrl+i"), (2, 15), "warning")
    assert "as `tab`" in problem.message


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        ("alt+backspace", "see maps/|"),
        ("ctrl+w", "see |"),
        ("alt+b ctrl+left", "see |maps/isle"),
        ("home alt+f alt+d", "see|/isle"),
    ],
)
def test_word_keys(keys, left):
    line = TypingLine("", 99)
    line.insert("see maps/isle")
    for key in keys.split():
        line.edit(key)
    line.insert("|")
    assert line.text == left


def test_a_character_is_named_as_itself():
    assert [key_name(character) for character in "+?Кé"] == [*"+?Кé"]
