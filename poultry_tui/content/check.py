"""Checking a file of any kind. One of its keys tells which kind it is."""

from contextlib import suppress
from difflib import get_close_matches

from poultry_tui.content import yaml_tree
from poultry_tui.content.files import read_bytes
from poultry_tui.content.generals import read_general
from poultry_tui.content.loader import Library
from poultry_tui.content.problems import Problem
from poultry_tui.content.shapes import bare, folded
from poultry_tui.core.errors import PoultryError
from poultry_tui.modes import MODES

_GENERAL_KEYS = ("level", "leanings", "remarks", "portrait")


def check_any(name: str, library: Library) -> list[Problem]:
    """The problems of a scenario, a general or a mode's file."""
    checkers = {mode.file_key: mode for mode in MODES.values() if mode.file_key}
    with suppress(PoultryError):  # a file that cannot be found or parsed is reported as a scenario's would be
        path = library.find(name)
        root = yaml_tree.parse(str(path), read_bytes(path))
        keys = [folded(bare(key)) for key, _ in root.pairs or ()]
        for key in keys if {"game", "extends"}.isdisjoint(keys) else ():
            for marker in get_close_matches(
                key[:40], [*checkers, *_GENERAL_KEYS], n=1, cutoff=0.85
            ):  # it may be misspelt
                checked = (
                    checkers[marker].load("check_file")(path, library) if marker in checkers else read_general(path)
                )
                return list(checked.problems)
    return library.check(name).problems
