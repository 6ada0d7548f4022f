"""The private names of Textual's that we rely on. After an upgrade, a failure here names what moved."""

import ast
import inspect
import pkgutil
from pathlib import Path

import pytest
from textual.app import App
from textual.driver import Driver
from textual.screen import Screen
from textual.widgets import DataTable, OptionList

import poultry_tui

SOURCE = Path(poultry_tui.__file__).parent
ALLOWED_IN = SOURCE / "tui" / "terminal" / "driver.py"
CALLED = {
    "textual._compositor:CompositorUpdate.render_segments": "self console",
    "textual._compositor:LayoutUpdate": "strips region",
    "textual._compositor:ChopsUpdate": "chops spans chop_ends",
    "textual._styles_cache:StylesCache.get_inner_outer.cache_clear": None,
    "textual._xterm_parser:XTermParser.parse_mouse_code": "self code",
    "textual.widgets:DataTable._get_styles_to_render_cell.cache_clear": None,
    "textual.app:App._display": "self screen renderable",
    "textual.app:App._handle_exception": "self error",
    "textual.app:App._set_pointer_shape": "self shape",
    "textual.app:App._fatal_error": "self",
    "textual.screen:Screen._on_timer_update": "self",
}
REPLACED = ("_capture_stdout", "_capture_stderr")


@pytest.mark.parametrize("name", CALLED)
def test_textual_still_has(name):
    found = pkgutil.resolve_name(name)
    assert callable(found)
    if CALLED[name]:
        assert list(inspect.signature(found).parameters) == CALLED[name].split()


@pytest.mark.parametrize("name", REPLACED)
def test_an_app_still_has(name):
    assert hasattr(App(), name)


@pytest.mark.parametrize("name", ["_layout_required", "_repaint_required", "_compositor", "_dirty_widgets"])
def test_a_screen_still_has(name):
    assert name in private_names([Screen])


def private_names(classes):
    """Their private methods, and the private attributes that their code sets."""
    bases = {base for each in classes for base in each.__mro__ if base.__module__.startswith("textual")}
    names = {name for base in bases for name in vars(base)}
    names |= {name for base in bases if "__init__" in vars(base) for name in base.__init__.__code__.co_names}
    return {name for name in names if name.startswith("_") and not name.startswith("__")}


def test_no_other_is_used_and_no_other_file_uses_one():
    """This also catches a name of our own that would replace one of Textual's by accident."""
    bases = {"App": App, "Driver": Driver, "Screen": Screen, "Table": DataTable, "List": OptionList}
    theirs = {suffix: private_names([base]) for suffix, base in bases.items()}
    used = set()
    for path in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("textual") and "._" in node.module:
                used |= {(path, alias.name) for alias in node.names}
            elif isinstance(node, ast.ClassDef):
                parents = [ast.unparse(base).partition("[")[0] for base in node.bases]
                private = {name for suffix in theirs for p in parents if p.endswith(suffix) for name in theirs[suffix]}
                names = {getattr(part, "attr", None) or getattr(part, "name", None) for part in ast.walk(node)}
                used |= {(path, name) for name in names & private}
    listed = {part for name in CALLED for part in name.partition(":")[2].split(".")} | set(REPLACED)
    assert {(path.name, name) for path, name in used if path != ALLOWED_IN or name not in listed} == set()
