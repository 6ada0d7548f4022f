"""Whatever a terminal sends, the keyboard still works and no move is made by accident."""

import time
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from poultry_tui.match.store import Store
from poultry_tui.ui.terminal.keyboard import MAX_WAITING, Keyboard
from tests.terminal import Terminal

# Each holds letters that would roll the dice or quit if they were taken for keys.
NOISE = [
    [b"\xff\xfe\xc3", b"\x80\xe2\x82"],
    [b"\x1b[M#rr"],
    [b"\x1b[M", b"#r", b"\xf0"],
    [b"\x1b[1;", b"24r"],
    [b"\x1b", b"[0q"],
    [b"\x1b[9999999u"],
    [b"\x1b]11;rgb:0000/", b"0000/0000\x07"],
    [b"\x1b[200~r\r", b"q\x1b[201~"],
]


def test_noise_makes_no_move_and_loses_no_key(folders):
    with Terminal("play", "chicken") as terminal:
        terminal.expect("Roll")
        for parts in NOISE:
            for part in parts:
                terminal.process.send(part)
                time.sleep(0.1)
            terminal.press("g")
            terminal.expect("Nothing has happened yet")
            terminal.press("q")
            terminal.expect("Roll")
        assert Store(folders.store).games() == []


def test_an_old_style_click_and_a_split_arrow_work():
    with Terminal() as terminal:
        terminal.expect("▸ New game")
        terminal.press("\x1b[")
        time.sleep(0.3)
        terminal.press("B")
        terminal.expect("▸ Saved games")
        y, line = next((y, line) for y, line in enumerate(terminal.screen.display) if "Settings" in line)
        place = bytes([33 + line.index("Settings"), 33 + y])
        terminal.process.send(b"\x1b[M " + place + b"\x1b[M#" + place)
        terminal.expect("Animation")


@pytest.mark.parametrize("flags", [(), ("--no-mouse",)])
def test_no_mouse_leaves_it_to_the_terminal(flags):
    with Terminal(*flags) as terminal:
        terminal.expect("New game")
        assert (b"\x1b[?1000h" in terminal.received) != bool(flags)


def tokens(parts):
    keyboard, found = Keyboard(), []
    for now, part in enumerate([*parts, None]):
        if part is not None:
            keyboard.feed(part, now / 1000)
        while token := keyboard.take(1e6 if part is None else now / 1000):
            found.append(token)
    return found


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([*map(b"".join, NOISE), b"r", b"\x1b[A", "é鶏".encode()]), max_size=6), st.data())
def test_where_the_reads_fall_changes_nothing(pieces, data):
    whole = b"".join(pieces)
    cuts = sorted(data.draw(st.sets(st.integers(0, len(whole)))) | {0, len(whole)})
    assert tokens([whole[start:end] for start, end in pairwise(cuts)]) == tokens([whole])


def test_a_flood_is_dropped_whole():
    assert tokens([b"r" * (MAX_WAITING + 1), b"rrr"]) == []
