from dataclasses import asdict

import pytest
import yaml
from textual.theme import BUILTIN_THEMES

from poultry_tui.content.themes import find_theme, read_theme, theme_paths
from poultry_tui.tui.palette import LEGIBLE, VISIBLE, contrast, is_colour, legible
from poultry_tui.tui.user import UserContext

POSTING = """\
name: Harbour
primary: '#4e78c4'
secondary: '#f39c12'
accent: '#e74c3c'
background: '#0e1726'
surface: '#17202a'
error: '#e74c3c'
author: Somebody
homepage: https://example.org
syntax: {json_key: 'italic #4e78c4'}
text_area: {cursor: reverse}
method: {get: '#0ea5e9'}
"""


@pytest.mark.parametrize("name", ["dark", "light", "high-contrast", "colour-blind", "16-colour"])
def test_a_bundled_theme_has_no_problems_and_a_colour_for_each_piece(name):
    theme = read_theme(theme_paths(None)[name], is_colour)
    assert (theme.problems, len(set(theme.colours["players"]))) == ([], 8)


@pytest.mark.parametrize("name", ["mine", "harbour"])
def test_a_theme_for_posting_loads_as_it_is_and_is_found_by_either_name(folders, write, name):
    write(POSTING, folders.themes / "mine.yaml")
    _, colours, problems = find_theme(name, folders, is_colour)
    assert (colours["name"], colours["primary"], colours["dark"], problems) == ("Harbour", "#4e78c4", True, [])


@pytest.mark.parametrize("typed", ["'#F2B84B'", "#f2b84b", "f2b84b", "“#f2b84b”"])
def test_spellings_of_a_colour(write, typed):
    colours = read_theme(write(f"Primary: {typed}\nplayers:\n  - {typed}\n"), is_colour).colours
    assert (colours["primary"], colours["players"]) == ("#f2b84b", ["#f2b84b"])


@pytest.mark.parametrize(
    ("text", "place", "message"),
    [
        ("primary: red\nwater: wet", (2, 8), "a colour such as"),
        ("primary: red\nplayers: [red, transparent]", (2, 16), "a colour such as"),
        ("primary: red\nbackgrund: blue", (2, 1), "did you mean `background`"),
        ("name: Bare", (1, 1), "no `primary`"),
        pytest.param(
            "primary: red\nsyntax:\n- &a0 x\n" + "".join(f"- &a{n + 1} {'[' * 15}*a{n}{']' * 15}\n" for n in range(99)),
            (5, 22),
            "limit of 20 levels",
            id="deep nesting by aliases",
        ),
    ],
)
def test_a_mistake_is_located(write, text, place, message):
    _, colours, [problem] = read_theme(write(text), is_colour)
    assert (colours, problem.place[1:]) == (None, place)
    assert message in problem.message


def palette_of(text, folders, write):
    write(text, folders.themes / "dark.yaml")
    user = UserContext(folders)
    assert user.problems == []
    return user.palette


@pytest.mark.parametrize(
    ("text", "dark"),
    [
        ("background: '#eeeeea'", False),
        ("background: '#eeeeea'\ndark: true\nforeground: white", False),
        ("background: '#101010'\ndark: false", True),
        ("background: gray", False),
        ("background: ansi_bright_white", False),
        ("dark: false", False),
    ],
)
def test_darkness_comes_from_the_background_and_borders_show_on_it(folders, write, text, dark):
    palette = palette_of(f"primary: '#2a7f62'\n{text}", folders, write)
    assert palette.theme.dark == dark
    for border, behind in (("line", "background"), ("hedge", "land")):
        assert contrast(palette.colour(border), palette.colour(behind)) >= VISIBLE


@pytest.mark.parametrize("theme", BUILTIN_THEMES.values(), ids=BUILTIN_THEMES)
def test_textuals_own_themes_load(folders, write, theme):
    palette = palette_of(yaml.safe_dump(asdict(theme)), folders, write)
    ink, paper = palette.colour("foreground"), palette.colour("background")
    assert palette.theme.dark == theme.dark
    if theme.ansi:
        assert legible(ink, paper) == ink == palette.colour("hedge")  # the terminal's own pair
        assert legible(ink, palette.colour("realm0")) != ink
    else:
        assert contrast(legible(ink, paper), paper) >= LEGIBLE
        assert contrast(palette.colour("line"), paper) >= VISIBLE


def test_an_unknown_theme_gets_a_suggestion(folders):
    assert "did you mean `light`" in find_theme("ligth", folders, is_colour).problems[0].message
