"""Whatever a terminal sends, the keyboard still works and no move is made by accident."""

import time
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from poultry_tui.storage.local import Store
from poultry_tui.tui.terminal.keyboard import LONE_ESCAPE, MAX_WAITING, Keyboard, Token, key_name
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
        terminal.move_to("New game")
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
@given(
    st.lists(
        st.sampled_from([*map(b"".join, NOISE), b"r", b"\x1b[A", b"\x1b\x1b[A", b"\x1br", "é鶏".encode()]), max_size=6
    ),
    st.data(),
)
def test_where_the_reads_fall_changes_nothing(pieces, data):
    whole = b"".join(pieces)
    cuts = sorted(data.draw(st.sets(st.integers(0, len(whole)))) | {0, len(whole)})
    assert tokens([whole[start:end] for start, end in pairwise(cuts)]) == tokens([whole])


def test_a_flood_is_dropped_whole():
    assert tokens([b"r" * (MAX_WAITING + 1), b"rrr"]) == []


def heard(*script):
    """The keys that come of these bytes, with these seconds between them."""
    keyboard, now, found = Keyboard(), 0, []
    for step in [*script, 60]:
        if isinstance(step, bytes):
            keyboard.feed(step, now)
        else:
            now += step
        while token := keyboard.take(now):
            found.append(token)
    names = ("paste" if kind == "paste" else key_name(text, kind == "alt") for kind, text in found if kind)
    return " ".join(filter(None, names))


ESC, START, END = b"\x1b", b"\x1b[200~", b"\x1b[201~"


@pytest.mark.parametrize(
    ("script", "keys"),
    [
        ([ESC, 0.1, b"[B"], "down"),
        ([ESC, 0.1, b"OB"], "down"),
        ([ESC, 0.15, b"[", 1.5, b"B"], "down"),
        ([ESC, 0.4, b"[B", 5, ESC, 0.4, b"[B"], "escape down down"),
        ([ESC, 5, b"[", 5, b"A"], "escape [ up"),
        ([b"\x1b[1;", 5, b"5C"], "ctrl+right"),
        ([b"\x1b[", 5, b"r"], "r"),
        ([ESC, 0.1, b"r"], "escape r"),
        ([ESC, 0.01, b"r"], "alt+r"),
        ([ESC + ESC], "escape escape"),
        ([ESC, 0.1, b"\x1b[A"], "escape up"),
        ([ESC, 1, b"\x1b[A", 1, ESC, 0.3, b"\x1bOB", 1, ESC, 1, b"\x1b[3~"], "escape up escape down escape delete"),
        ([ESC + ESC, 0.1, b"[A"], "alt+up"),
        ([b"\x1b\r\x1b\x7f\x1b\t\x1b/\x1bR"], "alt+enter alt+backspace shift+tab alt+/ alt+shift+r"),
        ([b"\x1b\x03"], "escape ctrl+c"),
        ([b"\x1b[114~\x1b[13;9u\x1b[57399u\x1b[I\x1b[0;0~\x1bOz"], ""),
        (
            [b"\x1bOw\x1bOM\x1bOk\x1b[[A\x1b[25~\x1b[3^\x1bO2P\x1b[114;5u"],
            "end enter + f1 f13 ctrl+delete shift+f1 ctrl+r",
        ),
        ([START + b"r", 600, b"q\r", 600, END + b"g"], "paste g"),
        ([START + b"r" * 9999, 3, b"r" * 9999 + ESC, 3, b"[20", 3, b"1~g"], "paste g"),
        ([ESC + START + b"r" + END], "escape paste"),
        ([b"\x1b[20", 5, b"0~r", 5, b"q" + END], "paste"),
        ([b"r" * 9999 + START + b"r", 5, b"q" + END], "paste"),
        ([b"r" * 9999 + b"\x1b[2", 5, b"00~q" + END], "paste"),
        ([START + b"r", 0.1, b"\x03", 5, b"q", 5, b"\x03"], "ctrl+c"),
    ],
)
def test_what_is_heard(script, keys):
    assert heard(*script) == keys


def test_a_lone_escape_is_prompt():
    keyboard = Keyboard()
    keyboard.feed(ESC, 0)
    assert keyboard.due == LONE_ESCAPE <= 0.2
    assert keyboard.take(LONE_ESCAPE) == Token("key", "\x1b")


def test_only_the_start_of_an_endless_paste_is_kept():
    keyboard = Keyboard()
    keyboard.feed(START + b"Once", 0)
    for now in range(100):
        assert not keyboard.feed(b"r" * 65_536, now)
        assert len(keyboard._waiting) <= len(START) + MAX_WAITING
    keyboard.feed(END, 100)
    assert keyboard.take(100) == Token("paste", "Once".ljust(MAX_WAITING, "r"))
