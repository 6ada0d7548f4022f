"""The stars of a mission: one for winning, one for its par and one for its feat."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from poultry_tui.core.game import Event, Game, Measure, Played
from poultry_tui.core.words import count
from poultry_tui.games import game_class


def _margin(played: Played) -> int:
    return played.scores[played.seat] - max(score for seat, score in enumerate(played.scores) if seat != played.seat)


SHARED = {
    "rounds": Measure(
        "Win in round N or sooner.",
        lambda n: f"Win within {count(n, 'round')}",
        lambda played: int(played.state.round),
        at_most=True,
    ),
    "margin": Measure("Finish at least N ahead of every rival.", lambda n: f"Win by {n:,} or more", _margin),
}


def measures_of(game: str) -> dict[str, Measure]:
    """Every kind that a par or a feat may name in this game."""
    return {**SHARED, **game_class(game).feats}


class Challenge(NamedTuple):
    """A par or a feat."""

    game: str
    kind: str
    bound: int

    @classmethod
    def written(cls, game: str, data: Mapping[str, int]) -> "Challenge":
        """From a checked `{KIND: N}`."""
        ((kind, bound),) = data.items()
        return cls(game, kind, bound)

    @property
    def measure(self) -> Measure:
        return measures_of(self.game)[self.kind]

    @property
    def wording(self) -> str:
        return self.measure.wording(self.bound)

    def met(self, played: Played) -> bool:
        figure = self.measure.figure(played)
        return figure <= self.bound if self.measure.at_most else figure >= self.bound


class Stars(NamedTuple):
    won: bool
    par: bool
    feat: bool


def played_by(seat: int, game: Game[Any], state: Any, events: Sequence[Event]) -> Played:
    return Played(seat, state, game.scores(state), events)


def stars(played: Played, par: Challenge | None, feat: Challenge | None) -> Stars:
    """A par or a feat counts only in a game that was played to its end and won."""
    won = played.state.result is not None and played.seat in played.state.result.winners
    return Stars(won, *(won and challenge is not None and challenge.met(played) for challenge in (par, feat)))
