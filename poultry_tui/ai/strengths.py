"""The bots that are named by their rating: which ones a scenario can have, and what each is made of."""

import json
from functools import cache
from typing import NamedTuple

from poultry_tui.content.formats import format_of
from poultry_tui.content.generals import FOLDER
from poultry_tui.core.levels import STRENGTHS
from poultry_tui.core.scenario import Scenario

RECIPES = FOLDER / "strengths.json"
"""By game, family of rules and strength. `scripts/fit_strengths.py` writes it."""


class Recipe(NamedTuple):
    level: str
    noise: float
    """How far the level misjudges positions, in the game's own measure."""


@cache
def _stored() -> dict[str, dict[str, dict[str, tuple[str, float]]]]:
    stored: dict[str, dict[str, dict[str, tuple[str, float]]]] = json.loads(RECIPES.read_bytes())
    return stored


def recipes(scenario: Scenario) -> dict[str, Recipe]:
    """The strengths that we can make under its rules, the weakest first. In a game with none, `normal` is 1500."""
    family = _stored().get(scenario.game, {}).get(format_of(scenario.game).family(scenario.rules))
    return {strength: Recipe(*recipe) for strength, recipe in (family or {"1500": ("normal", 0.0)}).items()}


def nearest_strength(rating: float, scenario: Scenario) -> str:
    return min(recipes(scenario), key=lambda strength: abs(int(strength) - rating))


def within_reach(player: str, scenario: Scenario) -> str:
    """A strength that we cannot make becomes the nearest that we can. Any other player is left alone."""
    return nearest_strength(int(player), scenario) if player in STRENGTHS else player
