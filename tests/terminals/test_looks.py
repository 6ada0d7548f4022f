"""Whatever the terminal can show, owners, dice and the cursor can be told apart."""

import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from rich.cells import cell_len

import poultry_tui
from poultry_tui.match import record
from poultry_tui.match.match import Match
from poultry_tui.match.seats import Seat
from poultry_tui.screens import launch
from poultry_tui.tui.seat_styles import SHAPES
from poultry_tui.tui.terminal.display import Display, nearest_shade, shown_as
from poultry_tui.tui.user import UserContext
from tests.support import standard
from tests.terminal import USUAL, Terminal

UTF8 = {"LC_ALL": "C.UTF-8"}
POOR = {
    "linux": ((), {"TERM": "linux"} | UTF8, "console"),
    "unknown": ((), {"TERM": "nosuchterm"} | UTF8, "unicode"),
    "16 colours": ((), {"TERM": "xterm"} | UTF8, "unicode"),
    "NO_COLOR": ((), USUAL | {"NO_COLOR": "1"}, "unicode"),
    "--ascii": (("--ascii",), USUAL, "ascii"),
    "LANG=C": ((), {"TERM": "xterm-256color", "LANG": "C"}, "ascii"),
    "LC_ALL=C": ((), {"TERM": "xterm-256color", "LC_ALL": "C"}, "ascii"),
}


def codes(terminal):
    return {int(code) for found in re.findall(rb"\x1b\[([\d;]+)m", terminal.received) for code in found.split(b";")}


@pytest.mark.parametrize(("flags", "env", "glyphs"), POOR.values(), ids=POOR)
def test_owners_the_cursor_and_dice_on_a_poor_terminal(flags, env, glyphs):
    with Terminal("play", "bangar", "--seats", "human,human", "--seed", 1, *flags, env=env) as terminal:
        terminal.expect("Claim a territory")
        terminal.press(":place G ipc\r:place H pp\r")
        for text in ("●i", "▲p", "╚═══"):
            terminal.expect(shown_as(text, glyphs))
        assert shown_as("●", glyphs) != shown_as("▲", glyphs)
        if glyphs == "ascii":
            assert terminal.received.isascii()
        elif "NO_COLOR" in env:
            assert codes(terminal) <= {0, 1, 7, 22, 27}
        else:
            assert not codes(terminal) & {38, 48}
    with Terminal("play", "chicken", "--seed", 8, *flags, env=env) as terminal:
        terminal.expect("Roll")
        terminal.press("r")
        terminal.expect("Stop")
        assert re.search(r"\+1 +egg +egg +blank +new +new", str(terminal)), terminal


def in_the_console_font(char):
    return char in "↑↓→←↔▲▼◄►○•☻♣♦¶§" or char.encode("cp437", "ignore")


def test_every_character_that_we_draw_has_a_stand_in():
    paths, undrawn = Path(poultry_tui.__file__).parent.rglob("*.py"), ("display.py", "keyboard.py")
    source = "".join(path.read_text("utf-8") for path in paths if path.name not in undrawn)
    drawn = sorted({char for char in source if not char.isascii() and not char.isalpha()})
    assert [char for char in drawn if shown_as(char, "ascii") == "?" * cell_len(char)] == []
    assert [char for char in drawn if not in_the_console_font(shown_as(char, "console"))] == []


@pytest.mark.parametrize("theme", ["dark", "light", "colour-blind", "high-contrast"])
def test_the_sea_the_land_and_four_realms_differ_in_256_colours(folders, theme):
    (user := UserContext(folders, Display(256))).change("theme", theme)
    papers = ("water", "land", *(f"realm{piece}" for piece in range(4)))
    assert len({nearest_shade(user.palette.colour(paper).rgb) for paper in papers}) == len(papers)


@pytest.mark.parametrize("glyphs", ["console", "ascii"])
def test_pieces_stay_apart(glyphs):
    assert len(set(shown_as(SHAPES, glyphs))) == len(SHAPES)


@pytest.mark.parametrize(
    ("env", "colours"), [({}, 16), ({"TERM": "xterm-kitty"}, 1 << 24), ({"TERM": "screen-256color"}, 256)]
)
def test_colour_depth(env, colours):
    assert Display.of(env).colours == colours


@pytest.mark.parametrize(
    ("glyphs", "names"), [("unicode", "en_IN en_US.utf8 UTF-8"), ("ascii", "C POSIX en_US.ISO-8859-1 de_DE@euro")]
)
def test_a_remote_locale_is_judged_by_its_name(glyphs, names):
    assert {Display.of({"LANG": name}).glyphs for name in names.split()} == {glyphs}


@pytest.mark.parametrize(
    ("name", "encoding", "glyphs"), [("en_IN", "UTF-8", "unicode"), ("en_US", "ISO-8859-1", "ascii")]
)
def test_the_system_is_asked_for_the_encoding_of_its_own_locale(monkeypatch, folders, name, encoding, glyphs):
    monkeypatch.setenv("LC_ALL", name)
    system = SimpleNamespace(LC_CTYPE=0, setlocale=lambda _: name, getencoding=lambda: encoding)
    monkeypatch.setattr(launch, "locale", system)
    monkeypatch.setattr(launch, "sys", SimpleNamespace(platform="linux", flags=SimpleNamespace(utf8_mode=0)))
    assert launch.local_user(folders, ascii_only=False, mouse=True).display.glyphs == glyphs


@pytest.mark.parametrize("flags", [(), ("--ascii",)])
def test_wide_and_combining_names_keep_the_columns_straight(tmp_path, flags):
    seats = [
        Seat(name, "human", piece) for piece, name in enumerate(["鶏鶏鶏鶏鶏鶏鶏鶏鶏鶏", "Zoe\u0308 q\u0303", "🐔 hen"])
    ]
    (path := tmp_path / "game.json").write_text(record.write(Match(standard("chicken"), seats)))
    with Terminal("resume", path, *flags) as terminal:
        terminal.expect("Roll")
        if flags:
            lanes = [terminal.screen.buffer[y] for y in (2, 3, 4)]
            assert {lane[79].data for lane in lanes} == {"|"}
            assert len({next(x for x in range(60, 80) if lane[x].data == "0") for lane in lanes}) == 1
        else:
            lanes = [terminal.screen.buffer[y] for y in (2, 4, 6)]
            marks = {tuple(x for x in range(80) if lane[x].data == "┊") for lane in lanes}
            assert [len(columns) for columns in marks] == [4]


def test_a_window_shrunk_to_one_cell_in_a_battle_and_a_vast_one():
    with Terminal("play", "bangar", "--seats", "human,human", "--rule", "hold_reserve=true") as terminal:
        terminal.expect("Claim a territory")
        terminal.press(":place G ipc\r:place H pp\r:hold\r:place I i\r:hold\r:attack G H ipc?\r")
        terminal.expect("Fight, or retreat?")
        for size in ((1, 1), (480, 154), (1, 1), (80, 24)):
            terminal.resize(*size)
            terminal.screen.reset()
            if size == (1, 1):
                terminal.shows(None, within=0.4)
                terminal.resize(70, 12)  # a size that it names, so that no earlier frame is still to come
                terminal.expect("it is 70 × 12")
            else:
                terminal.expect("Fight, or retreat?")
                terminal.expect("Quit")
        terminal.press("f")
        terminal.expect("Player 2's call")
