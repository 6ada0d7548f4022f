"""Bots' moves and the coach's answers as jobs: calls that can be pickled and run in another thread or process."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, NamedTuple, Protocol, TypeVar

from poultry_tui.ai.bot import Advisor, Bot, Memory, StyledBot
from poultry_tui.ai.game_bots import advisor_for, bot_for, bots_of
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.game import Game
from poultry_tui.core.levels import Style
from poultry_tui.core.luck import Luck
from poultry_tui.games import set_out
from poultry_tui.match.match import Match

T = TypeVar("T")
STAND_IN = "normal"
"""Advises a person who has asked for that, and plays for whoever cannot."""
QUICK_LEVELS = ("random", "easy", STAND_IN)


class RunJob(Protocol):
    async def __call__(self, job: Callable[[], T], quick: bool = False) -> T:
        """Run a job. A `quick` one never queues behind a long one. Raises PoultryError if it times out or crashes."""


class GameKey(NamedTuple):
    """A game in hashable form, under which the process that runs jobs caches its bots and coach."""

    scenario: bytes
    players: int

    @classmethod
    def of(cls, game: Game[Any]) -> "GameKey":
        return cls(pickle.dumps(game.scenario), game.players)


@lru_cache(maxsize=32)
def _game(game_key: GameKey) -> Game[Any]:
    return set_out(pickle.loads(game_key.scenario), game_key.players)


@lru_cache(maxsize=16)
def _bot(game_key: GameKey, level: str | Style) -> Bot[Any, Any]:
    return bot_for(_game(game_key), level)


@lru_cache(maxsize=4)
def _advisor(game_key: GameKey) -> Advisor[Any, Any]:
    return advisor_for(_game(game_key))


def _decide(game_key: GameKey, level: str | Style, state: Any, luck: Luck, memory: Memory) -> str:
    bot = _bot(game_key, level)
    return bot.decide_with(state, luck, memory) if isinstance(bot, StyledBot) else bot.decide(state, luck)


def _memory(match: Match, style: Style) -> Memory:
    """Worked out before the job starts, so that the job need not carry the game's history."""
    styled, positions = bots_of(match.game).styled, [*(step.before for step in match.steps), match.state]
    return styled.memory_of(match.game, positions, style.leanings) if styled else Memory()


def _consult(game_key: GameKey, question: Callable[..., T], *about: Any) -> T:
    return question(_advisor(game_key), *about)


async def bot_move(run_job: RunJob, match: Match, level: str | Style = STAND_IN) -> str:
    """If the bot's job fails, `normal` moves for it, and failing that `random`, so that the game goes on."""
    game_key, state, luck = GameKey.of(match.game), match.state, match.luck()
    for mind in dict.fromkeys((level, STAND_IN)):
        base, memory = (mind.level, _memory(match, mind)) if isinstance(mind, Style) else (mind, Memory())
        with suppress(PoultryError):
            return await run_job(partial(_decide, game_key, mind, state, luck, memory), base in QUICK_LEVELS)
    return _decide(game_key, "random", state, luck, Memory())


def _best_move(advisor: Advisor[Any, Any], state: Any) -> str:
    return advisor.options(state)[0].move


async def coach_move(run_job: RunJob, match: Match) -> str:
    """The coach's first choice, or the stand-in's if the coach's job fails."""
    with suppress(PoultryError):
        return await advice(run_job, match.game, _best_move, match.state)
    return await bot_move(run_job, match)


async def advice(run_job: RunJob, game: Game[Any], question: Callable[..., T], *about: Any) -> T:
    """The answer of `question(advisor, *about)`."""
    return await run_job(partial(_consult, GameKey.of(game), question, *about))
