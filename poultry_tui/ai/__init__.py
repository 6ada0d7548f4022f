"""Opponents, and the odds that they and the screens use."""

from typing import Any

from poultry_tui.ai.bangar.easy import EasyGeneral
from poultry_tui.ai.bangar.normal import NormalGeneral
from poultry_tui.ai.bot import Bot, RandomBot
from poultry_tui.ai.chicken.bots import EasyRacer, NormalRacer
from poultry_tui.core.game import Game

LEVELS = {
    "random": "Plays any legal move.",
    "easy": "Makes a beginner's mistakes.",
    "normal": "Knows the odds and plays sensibly.",
}

BOTS: dict[str, dict[str, type[Bot[Any, Any]]]] = {
    "chicken": {"random": RandomBot, "easy": EasyRacer, "normal": NormalRacer},
    "bangar": {"random": RandomBot, "easy": EasyGeneral, "normal": NormalGeneral},
}


def bot_for(game: Game[Any], level: str) -> Bot[Any, Any]:
    return BOTS[game.scenario.game][level](game)
