"""Checking a file of any kind. One of its keys tells which kind it is."""

from collections.abc import Callable
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

from poultry_tui.campaign.format import check_campaign
from poultry_tui.content import yaml_tree
from poultry_tui.content.files import read_bytes
from poultry_tui.content.generals import read_general
from poultry_tui.content.loader import Library
from poultry_tui.content.problems import Problem
from poultry_tui.content.shapes import bare, folded
from poultry_tui.core.errors import PoultryError


def _campaign(path: Path, library: Library) -> list[Problem]:
    return check_campaign(path, library).problems


def _general(path: Path, library: Library) -> list[Problem]:
    return read_general(path).problems


CHECKERS: dict[str, Callable[[Path, Library], list[Problem]]] = {
    "missions": _campaign,
    **dict.fromkeys(("level", "leanings", "remarks", "portrait"), _general),
}
"""By the key that marks each kind. Any other file is a scenario."""


def check_any(name: str, library: Library) -> list[Problem]:
    with suppress(PoultryError):  # a file that cannot be found or parsed is reported as a scenario's would be
        path = library.find(name)
        root = yaml_tree.parse(str(path), read_bytes(path))
        keys = [folded(bare(key)) for key, _ in root.pairs or ()]
        for key in keys if {"game", "extends"}.isdisjoint(keys) else ():
            for marker in get_close_matches(key[:40], CHECKERS, n=1, cutoff=0.85):  # it may be misspelt
                return CHECKERS[marker](path, library)
    return library.check(name).problems
