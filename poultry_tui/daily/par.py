"""A day's par: how three strengths fare in the player's seat, and the medals for beating them."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import NamedTuple

import msgspec
from cachetools import LRUCache

from poultry_tui.ai.game_bots import bot_for
from poultry_tui.core.levels import HUMAN
from poultry_tui.core.luck import Luck
from poultry_tui.daily import attempts
from poultry_tui.daily.war import DailyWar
from poultry_tui.games import set_out
from poultry_tui.match.jobs import RunJob
from poultry_tui.match.results import Outcome
from poultry_tui.match.saves import Saves
from poultry_tui.simulate.contest import MOST_MOVES, play_out

MEDALS = {"1000": "bronze", "1500": "silver", "2000": "gold"}
GAMES = 5
"""A strength's par is the middle one of this many, since the dice swing one game by more than 500 points of rating."""
FORMAT = 1
"""Of a day's memo: `{"format": 1, "par": {"1000": [false, -61], …}}`."""


class Score(NamedTuple):
    """The better is the greater, as on the leaderboard."""

    won: bool
    margin: int

    def __str__(self) -> str:
        is_by_points = self.won == (self.margin > 0)
        return f"{self.margin:+}" if is_by_points else f"{'won' if self.won else 'lost'} at {self.margin:+}"


Par = dict[str, Score]
_worked_out: LRUCache[tuple[date, str, int], Score] = LRUCache(8 * len(MEDALS) * GAMES)
"""On a server, all players share these."""


def _play(war: DailyWar, strength: str, number: int) -> Score:
    game = set_out(war.scenario, len(war.players))
    bots = [bot_for(game, strength if player == HUMAN else player) for player in war.players]
    result = play_out(game, bots, Luck(f"daily/{war.day}/par/{number}").below(1 << 63), MOST_MOVES)[-1].result
    return Score(war.seat in result.winners, result.scores[war.seat] - result.scores[1 - war.seat])


async def work_out(war: DailyWar, run_job: RunJob, progress: Callable[[float], object]) -> Par:
    par: Par = {}
    for strength in MEDALS:
        scores = []
        for number in range(GAMES):
            progress((len(par) * GAMES + number) / (len(MEDALS) * GAMES))
            if (score := _worked_out.get(key := (war.day, strength, number))) is None:
                score = _worked_out[key] = await run_job(partial(_play, war, strength, number))
            scores.append(score)
        par[strength] = sorted(scores)[GAMES // 2]
    return par


def recall(store: Saves, day: date) -> Par:
    """Empty if it has yet to be worked out."""
    try:
        memo = store.recall(f"daily par {day}")
        par = msgspec.convert(memo["par"], Par) if memo["format"] == FORMAT else {}
    except (TypeError, KeyError, msgspec.ValidationError):
        return {}
    return par if par.keys() == MEDALS.keys() else {}


def remember(store: Saves, day: date, par: Par) -> None:
    store.remember(f"daily par {day}", {"format": FORMAT, "par": par})


def medals(par: Par, result: Outcome) -> list[str]:
    beaten = (strength for strength, score in par.items() if Score(result.won, result.margin) > score)
    return [] if attempts.resigned(result) else [MEDALS[strength] for strength in beaten]
