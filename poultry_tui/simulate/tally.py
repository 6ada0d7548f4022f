"""A contest between bots: what is to be played, what each game gives back, and the totals."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from poultry_tui.core.game import Result
from poultry_tui.core.scenario import Data, Scenario
from poultry_tui.match.external_bot import Program
from poultry_tui.match.match import Forfeit

Z_95 = 1.959964


@dataclass(frozen=True)
class Contest:
    scenario: Scenario
    players: tuple[str, ...]
    games: int
    seed: int
    records: Path | None = None
    programs: Mapping[str, Program] = field(default_factory=dict)
    """The players that are external bots."""

    def order(self, number: int) -> list[int]:
        """Which of `players` has each seat in that game."""
        return [(seat + number) % len(self.players) for seat in range(len(self.players))]


class FinalMargins(NamedTuple):
    """How near each seat came to winning a game."""

    marks: tuple[float, ...]
    """Add any change of head starts, and the highest would have won. It is -inf where no head start could help."""
    wiped_out: tuple[int, ...] = ()


class ContestGame(NamedTuple):
    number: int
    result: Result
    moves: int
    rounds: int
    winners_held: tuple[str, ...]
    forfeit: Forfeit | None = None
    turns: tuple[str, ...] = ()
    """The kind of each turn, if the game tells kinds apart."""
    margins: FinalMargins | None = None


def interval(share: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays within 0 and 1."""
    if not games:
        return 0.0, 1.0
    weight = Z_95**2 / games
    reach = math.sqrt(max(0.0, weight * share * (1 - share)) + weight**2 / 4)
    low, high = ((share + weight / 2 + side * reach) / (1 + weight) for side in (-1, 1))
    return max(0.0, min(low, share)), min(1.0, max(high, share))


class ContestTally:
    def __init__(self, contest: Contest) -> None:
        self.contest = contest
        self.games = self.moves = 0
        self.seat_wins = [0.0] * len(contest.players)
        self.player_wins = [0.0] * len(contest.players)
        self.rounds: Counter[int] = Counter()
        self.endings: Counter[str] = Counter()
        self.held: Counter[str] = Counter()
        self.turns: Counter[str] = Counter()
        """How many turns were of each kind."""
        self.forfeits: Counter[tuple[str, str]] = Counter()
        """How many games were forfeited, by player and reason."""

    def add(self, played: ContestGame) -> None:
        winners, order = played.result.winners, self.contest.order(played.number)
        for seat in winners:
            self.seat_wins[seat] += 1 / len(winners)
            self.player_wins[order[seat]] += 1 / len(winners)
        self.games += 1
        self.moves += played.moves
        self.rounds[played.rounds] += 1
        self.endings[played.result.ending] += 1
        if played.forfeit:
            self.forfeits[self.contest.players[order[played.forfeit.seat]], played.forfeit.reason] += 1
        self.held.update(played.winners_held)
        self.turns.update(played.turns)

    def share(self, wins: float) -> Data:
        share = min(1.0, wins / max(1, self.games))
        low, high = interval(share, self.games)
        return {"share": share, "low": low, "high": high}

    def share_of_turns(self, kind: str) -> float:
        return self.turns[kind] / max(1, self.turns.total())

    def as_json(self) -> Data:
        seats = [self.share(wins) for wins in self.seat_wins]
        return {
            "scenario": self.contest.scenario.name,
            "seed": self.contest.seed,
            "games": self.games,
            "interrupted": self.games < self.contest.games,
            "moves": self.moves,
            "forfeits": self.endings["forfeit"],
            "forfeit_reasons": [
                {"player": player, "reason": reason, "games": games}
                for (player, reason), games in self.forfeits.most_common()
            ],
            "seat_shares": [seat["share"] for seat in seats],
            "seats": seats,
            "players": [
                {"player": player, **self.share(wins)}
                for player, wins in zip(self.contest.players, self.player_wins, strict=True)
            ],
            "rounds": {str(length): games for length, games in sorted(self.rounds.items())},
            "endings": dict(self.endings.most_common()),
            "winners_held": {place: games / self.games for place, games in sorted(self.held.items())},
        }
