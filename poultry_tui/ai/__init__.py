"""Opponents, and the odds that they and the screens use."""

from collections.abc import Callable
from typing import Any

from poultry_tui.ai.advisor import Advisor
from poultry_tui.ai.bangar.advisor import BangarAdvisor
from poultry_tui.ai.bangar.defence import defence
from poultry_tui.ai.bangar.easy import EasyGeneral
from poultry_tui.ai.bangar.normal import NormalGeneral
from poultry_tui.ai.bangar.searchers import ExpertGeneral, HardGeneral
from poultry_tui.ai.bot import Bot, RandomBot
from poultry_tui.ai.chicken.bots import EasyRacer, ExpertRacer, HardRacer, NormalRacer
from poultry_tui.core.game import Game
from poultry_tui.core.levels import LEVELS as LEVELS
from poultry_tui.games.bangar.standing_orders import FightItOut

BOTS: dict[str, dict[str, type[Bot[Any, Any]]]] = {
    "chicken": {
        "random": RandomBot,
        "easy": EasyRacer,
        "normal": NormalRacer,
        "hard": HardRacer,
        "expert": ExpertRacer,
    },
    "bangar": {
        "random": RandomBot,
        "easy": EasyGeneral,
        "normal": NormalGeneral,
        "hard": HardGeneral,
        "expert": ExpertGeneral,
    },
}


def _chicken_advisor(game: Any) -> Advisor[Any, Any]:
    from poultry_tui.ai.chicken.advisor import ChickenAdvisor  # numpy is slow to import

    return ChickenAdvisor(game)


ADVISORS: dict[str, Callable[[Any], Advisor[Any, Any]]] = {"chicken": _chicken_advisor, "bangar": BangarAdvisor}


GAME_ORDERS: dict[str, type] = {"fight it out": FightItOut}
"""The games' own standing orders, by the names under which a server stores them."""
DEFENCES: dict[str, Callable[[Any, Any, float], Any]] = {"bangar": defence}
"""For each game in which a player must answer in another's turn: the order that answers, when one is called for."""


def advisor_for(game: Game[Any]) -> Advisor[Any, Any]:
    return ADVISORS[game.scenario.game](game)


def bot_for(game: Game[Any], level: str) -> Bot[Any, Any]:
    return BOTS[game.scenario.game][level](game)
