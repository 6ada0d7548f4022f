import pytest
from rich.cells import cell_len
from textual.color import Color

from poultry_tui.content.themes import theme_paths
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.lines import width_of, wrapped
from poultry_tui.tui.palette import contrast
from poultry_tui.tui.user import UserContext

PLAYERS = [f"player{piece}" for piece in range(8)]
INKS = ["foreground", "dim", "primary", "accent", "success", "warning", "error", *PLAYERS]
PAPERS = [
    "background",
    "surface",
    "panel",
    "selected",
    "alarm",
    "land",
    "water",
    *PLAYERS,
    *(f"realm{n}" for n in range(8)),
]


def test_contrast_is_wcags():
    assert contrast(Color.parse("black"), Color.parse("white")) == pytest.approx(21)
    assert contrast(Color.parse("#767676"), Color.parse("white")) == pytest.approx(4.54, abs=0.01)


@pytest.mark.parametrize("theme", theme_paths(None))
def test_all_text_is_legible_on_everything_in_every_bundled_theme(theme, folders):
    folders.settings.write_text(f"theme: {theme}")
    user = UserContext(folders)
    assert user.problems == []
    palette = user.palette
    for paper in [*PAPERS, *palette.dice.values()]:
        for ink in [*INKS, "background"]:
            drawn = palette.style((ink, False, True), paper).color
            colour = Color.from_rich_color(drawn) if not palette.ansi else Color.parse(f"ansi_{ANSI[drawn.number]}")
            assert contrast(colour, palette.colour(paper)) >= 4.5, (ink, paper)
    assert len({palette.colour(player) for player in PLAYERS}) == 8


ANSI = [
    f"{b}{n}" for b in ("", "bright_") for n in ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
]


@pytest.mark.parametrize("x", range(-3, 9))
@pytest.mark.parametrize("text", ["水車小屋", "e\u0301x\u0301", "\u0301a", "a👩\u200d🌾b"])
def test_wide_and_combining_characters_keep_a_row_its_width(text, x):
    canvas = Canvas(8, 1)
    canvas.write(0, 0, "鶏鶏鶏鶏")
    canvas.write(x, 0, text)
    assert cell_len("".join(canvas.chars[0])) == 8


def test_only_what_changed_is_repainted():
    before, after = Canvas(20, 3), Canvas(20, 3)
    after.write(5, 1, "hen")
    assert [tuple(region) for region in after.changes(before)] == [(5, 1, 3, 1)]


def test_wrapping_loses_nothing():
    rows = wrapped("a fox " + "x" * 30, 12)
    assert max(map(width_of, rows)) <= 12
    assert ["".join(span.text for span in row) for row in rows] == ["a fox", "x" * 12, "x" * 12, "x" * 6]
