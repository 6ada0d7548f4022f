"""Shared code never names a game. Only a game's own modules and the registry do."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

import poultry_tui
from poultry_tui.games import GAMES

PACKAGE = Path(poultry_tui.__file__).parent
REGISTRY = "games/__init__.py"
NAMED_EXCEPTIONS = {"daily/war.py", "march/format.py", "march/wars.py"}
"""The daily war and a march's wars are always wars of Bangar."""
GAME_NAME = re.compile("|".join(GAMES), re.IGNORECASE)


def shared_files(pattern):
    exempt = {REGISTRY, *NAMED_EXCEPTIONS}
    names = {path.relative_to(PACKAGE).as_posix(): path for path in PACKAGE.rglob(pattern)}
    return {name: path for name, path in names.items() if name not in exempt and not GAME_NAME.search(name)}


def games_named(source):
    """The imports, identifiers and one-word strings that name a game. Sentences for people may mention one."""
    words = [
        value
        for node in ast.walk(ast.parse(source))
        for _, value in ast.iter_fields(node)
        if isinstance(value, str) and " " not in value
    ]
    return [word for word in words if GAME_NAME.search(word)]


@pytest.mark.parametrize(
    "source",
    ["from poultry_tui.games.bangar.rules.board import WATER", "ok = scenario.game == 'chicken'", "ui.BangarView()"],
)
def test_the_search_finds_a_game(source):
    assert games_named(source)


def test_no_shared_module_names_a_game():
    named = {name: games_named(path.read_text(encoding="utf-8")) for name, path in shared_files("*.py").items()}
    assert {name: words for name, words in named.items() if words} == {}


def test_no_shared_stylesheet_names_a_games_widget():
    own = "\n".join(
        path.read_text(encoding="utf-8") for game in GAMES for path in PACKAGE.glob(f"games/{game}/**/*.py")
    )
    classes = set(re.findall(r"^class (\w+)", own, re.MULTILINE))
    for path in shared_files("*.tcss").values():
        assert classes & set(re.findall(r"\w+", path.read_text(encoding="utf-8"))) == set()


def test_reading_the_settings_imports_no_rules():
    script = (
        "import sys, poultry_tui.content.settings as s; s.Settings(); print(any('.rules' in m for m in sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
