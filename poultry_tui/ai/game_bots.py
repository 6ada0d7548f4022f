"""A game's bots, as its entry in `GAMES` names them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from poultry_tui.ai.bot import Advisor, Bot, StyledBot
from poultry_tui.ai.strengths import Recipe, recipes, within_reach
from poultry_tui.content.generals import all_generals
from poultry_tui.core.game import Game
from poultry_tui.core.levels import BOTS, Style
from poultry_tui.games import GAMES


@dataclass(frozen=True)
class GameBots:
    levels: Mapping[str, type[Bot[Any, Any]]]
    """A bot for each of `core.levels.LEVELS`."""
    advisor: Callable[[Any], Advisor[Any, Any]]
    """Makes the coach for a game."""
    styled: type[StyledBot[Any, Any]] | None = None
    """Applies a general's leanings. Without it, a general plays at their level."""
    noisy: Callable[[Any, str, float], Bot[Any, Any]] | None = None
    """Makes a strength, from the game and the level and noise of its `Recipe`."""
    orders: Mapping[str, type] = field(default_factory=dict)
    """The game's own standing orders, by the names under which a server stores them."""
    defence: Callable[[Any, Any, float], Any] | None = None
    """For a game in which a player must answer in another's turn. From the game, a state and the odds below which to
    retreat, it gives the standing order that answers for an absent player, or None if no answer is due."""


def bots_of(game: Game[Any]) -> GameBots:
    bots: GameBots = GAMES[game.scenario.game].load("bots")
    return bots


def advisor_for(game: Game[Any]) -> Advisor[Any, Any]:
    return bots_of(game).advisor(game)


def bot_for(game: Game[Any], level: str | Style) -> Bot[Any, Any]:
    """The bot for a level, a strength, a general's id or a general's style."""
    bots = bots_of(game)
    if isinstance(level, Style) or level not in BOTS:
        name, leanings = level if isinstance(level, Style) else all_generals()[level].style
        return bots.styled(game, bot_for(game, name), leanings) if bots.styled else bot_for(game, name)
    recipe = recipes(game.scenario).get(within_reach(level, game.scenario), Recipe(level, 0))
    return bots.noisy(game, *recipe) if bots.noisy and recipe.noise else bots.levels[recipe.level](game)
