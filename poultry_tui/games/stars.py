"""The stars of a mission: one for winning, one for its par and one for its feat."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from poultry_tui.core.game import Event, Game
from poultry_tui.games import GAMES
from poultry_tui.games.measures import SHARED, Measure, Played


def measures_of(game: str) -> dict[str, Measure]:
    """Every kind that a par or a feat may name in this game."""
    return {**SHARED, **GAMES[game].feats}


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
