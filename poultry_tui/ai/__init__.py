"""Opponents, and the odds that they and the screens use."""

from collections.abc import Callable
from typing import Any

from poultry_tui.ai.advisor import Advisor
from poultry_tui.ai.bangar.advisor import BangarAdvisor
from poultry_tui.ai.bangar.defence import defence
from poultry_tui.ai.bangar.easy import EasyGeneral
from poultry_tui.ai.bangar.normal import NormalGeneral
from poultry_tui.ai.bangar.searchers import ExpertGeneral, HardGeneral
from poultry_tui.ai.bangar.styled import StyledWarrior
from poultry_tui.ai.bot import Bot, RandomBot
from poultry_tui.ai.chicken.bots import EasyRacer, ExpertRacer, HardRacer, NormalRacer
from poultry_tui.ai.chicken.styled import StyledRacer
from poultry_tui.ai.styled import StyledBot
from poultry_tui.content.generals import all_generals
from poultry_tui.core.game import Game
from poultry_tui.core.levels import LEVELS as LEVELS
from poultry_tui.core.style import Style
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
STYLED_BOTS: dict[str, type[StyledBot[Any, Any]]] = {"chicken": StyledRacer, "bangar": StyledWarrior}
"""What a general's leanings mean in each game. In any other, a general plays at their level."""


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


def bot_for(game: Game[Any], level: str | Style) -> Bot[Any, Any]:
    """The bot for a level, for a general's id, or for a general's style."""
    bots, styled = BOTS[game.scenario.game], STYLED_BOTS.get(game.scenario.game)
    if isinstance(level, str):
        level = Style(level) if level in bots else all_generals()[level].style
    bot = bots[level.level](game)
    return styled(game, bot, level.leanings) if styled and any(level.leanings) else bot
