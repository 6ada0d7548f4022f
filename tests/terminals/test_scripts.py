"""No script in a name moves anything else, whatever a terminal thinks of its width."""

import re
import unicodedata

import pytest
from rich.cells import cell_len
from rich.segment import Segment

from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.lines import clipped, padded, spaced, width_of, wrapped
from poultry_tui.tui.terminal.display import Display
from poultry_tui.tui.terminal.encoder import encode
from poultry_tui.tui.user import UserContext

NAMES = {
    "Hindi": "किला पानी",
    "conjuncts": "क्षत्रिय श्री",
    "Tamil": "கோட்டை",
    "Thai": "น้ำที่ป่า",
    "Arabic": "قَلْعَة لا",
    "Hebrew": "מִבְצָר",
    "jamo": unicodedata.normalize("NFD", "한글"),
    "emoji": "👨\u200d👩\u200d👧❤\ufe0f🇮🇳1\ufe0f\u20e3👍🏽",
    "CJK": "鶏小屋",
    "heaped accents": "a" + "\u0301" * 12,
}
OPINIONS = {
    "as glibc": lambda char: 1 if unicodedata.category(char) == "Mc" else cell_len(char),
    "a column each": lambda char: 1,
    "nothing wide": lambda char: min(1, cell_len(char)),
}


def draw(row, sent, width_of_char):
    x = 0
    for numbers, command, char in re.findall(r"\x1b\[([\d;]*)(\w)|(.)", sent):
        if command in ("H", "G"):
            x = int(numbers.rpartition(";")[2]) - 1
        for _ in range(width_of_char(char) if char else 0):
            row[min(x, len(row) - 1)], x = char, x + 1


def lane(name):
    canvas = Canvas(40, 1)
    canvas.write(0, 0, ["<", name])
    canvas.write(1 + width_of(name), 0, "|" + "0123456789" * 4)
    return canvas


@pytest.mark.parametrize("name", NAMES.values(), ids=NAMES)
def test_what_follows_a_name_stays_in_its_column_and_nothing_stale_shows_through(name, folders):
    palette, width = UserContext(folders).palette, width_of(name)
    before, after = lane("#" * width), lane(name)
    for opinion in OPINIONS.values():
        row = list(before.chars[0])
        for x, y, changed, _ in after.changes(before):
            draw(row, encode([(x, y, after.strip(0, palette).crop(x, x + changed))], Display()), opinion)
        assert (row[0], row[1 + width :]) == ("<", before.chars[0][1 + width :])
        assert "#" not in row


@pytest.mark.parametrize("glyphs", ["unicode", "console", "ascii"])
@pytest.mark.parametrize("name", NAMES.values(), ids=NAMES)
def test_text_that_textual_has_laid_out_is_held_in_place_too(name, glyphs):
    for opinion in OPINIONS.values():
        draw(row := [" "] * 40, encode([(3, 0, [Segment(name), Segment("|")])], Display(glyphs=glyphs)), opinion)
        assert row.index("|") == 3 + cell_len(name)


def test_spacing_marks_have_room_to_be_read():
    draw(row := [" "] * 9, encode([(0, 0, [Segment(spaced(NAMES["Hindi"]))])], Display()), OPINIONS["as glibc"])
    assert "".join(row) == NAMES["Hindi"]


def test_right_to_left_text_is_closed_before_what_follows():
    assert re.search("\u200e[^א]* 3", encode([(0, 0, [Segment("אב 3")])], Display()))


@pytest.mark.parametrize("name", NAMES.values(), ids=NAMES)
def test_every_measure_agrees(name):
    assert cell_len(spaced(name)) == width_of(name)
    for width in range(12):
        assert width_of(clipped(name, width)) <= width == width_of(padded(name, width))
    assert max(map(width_of, wrapped(name * 3, 5))) <= 5
