"""Sums over a player's games: their ratings, wins, stars and streak, and whether their dice were fair."""

import math
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import partial
from statistics import fmean

from poultry_tui.content.generals import general_of
from poultry_tui.content.problems import ContentError
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import count
from poultry_tui.games import GAMES
from poultry_tui.match import record
from poultry_tui.match.match import Match
from poultry_tui.match.past_games import accuracies
from poultry_tui.match.results import PRACTICE, ratings, tallies
from poultry_tui.match.saves import Saves
from poultry_tui.modes import MODES

LATELY = 5
"""Games."""


class Stats:
    def __init__(self, store: Saves, club_ratings: dict[str, int | None] | None = None) -> None:
        """`club_ratings` is None except on a server. Raises StoreError."""
        self.outcomes = [outcome for outcome in store.results() if PRACTICE not in outcome.origin]
        self.club_ratings = club_ratings
        self.ratings = {game: ratings(self.outcomes, game) for game in GAMES}
        self.tallies = {game: tallies(self.outcomes, game) for game in GAMES}
        self.accuracies = {game: accuracies(store, game) for game in GAMES}
        self.summaries = [(mode.title, mode.load("ui")().summary(store)) for mode in MODES.values()]

    def rating(self, game: str) -> int | None:
        """Against bots. None until a game has counted."""
        *earlier, now = self.ratings[game]
        return round(now) if earlier else None

    def accuracy(self, game: str) -> str:
        """In words."""
        if not (figures := self.accuracies[game]):
            return "Accuracy: none yet"
        earlier = f", and {fmean(figures[:-LATELY]):.0%} before" if figures[:-LATELY] else ""
        games = f"{min(LATELY, len(figures))} games" if len(figures) > 1 else "game"
        return f"Accuracy: {fmean(figures[-LATELY:]):.0%} in the last {games}{earlier}"

    def club_rating(self, game: str) -> str:
        """In words. Empty except on a server."""
        if self.club_ratings is None:
            return ""
        return f"Club rating, against people: {self.club_ratings[game] or 'none yet'}"

    def as_json(self) -> Data:
        return {
            "ratings": {game: self.rating(game) for game in GAMES},
            **({} if self.club_ratings is None else {"club_ratings": self.club_ratings}),
            "rated_games": {game: len(ratings) - 1 for game, ratings in self.ratings.items()},
            "accuracies": self.accuracies,
            "rivals": {
                game: {rival: asdict(tally) for rival, tally in sorted(tallies.items())}
                for game, tallies in self.tallies.items()
            },
        }

    def lines(self) -> list[str]:
        lines = []
        for game, rules in GAMES.items():
            _, *rated = self.ratings[game]
            figures = (
                f"{rated[-1]:.0f}, best {max(rated):.0f}, after {count(len(rated), 'game')}" if rated else "none yet"
            )
            lines += [rules.title, f"  Rating against bots: {figures}.", f"  {self.accuracy(game)}."]
            lines += [f"  {club}."] if (club := self.club_rating(game)) else []
            for rival, tally in sorted(self.tallies[game].items()):
                name = general.name if (general := general_of(rival)) else rival
                assisted = f", and {count(tally.assisted, 'assisted game')}" if tally.assisted else ""
                lines.append(f"  Against {name}: {tally.won} won of {tally.played}{assisted}.")
        for title, summary in self.summaries:
            lines += [title, *(f"  {line}." for line in summary)]
        return lines


@dataclass
class FaceCount:
    rolled: int = 0
    expected: float = 0.0
    variance: float = 0.0

    @property
    def surprise(self) -> float:
        """Standard deviations from what is expected."""
        return (self.rolled - self.expected) / math.sqrt(self.variance) if self.variance else 0.0


class DiceStats:
    def __init__(self) -> None:
        self.dice: dict[tuple[str, str], dict[str, FaceCount]] = defaultdict(partial(defaultdict, FaceCount))
        """By game and player's name, then by face."""

    def add(self, match: Match) -> None:
        game = match.game
        for step in (step for step in match.steps if step.seat is None):
            for seat, faces, shown in zip(
                game.throwers(step.before), game.dice_due(step.before), step.move.split()[1:], strict=True
            ):
                if seat is not None:
                    counts = self.dice[GAMES[game.scenario.game].title, match.seats[seat].name]
                    counts[shown].rolled += 1
                    for face, sides in Counter(faces).items():
                        counts[face].expected += (chance := sides / len(faces))
                        counts[face].variance += chance * (1 - chance)


def with_record(dice_stats: DiceStats, text: str) -> DiceStats:
    """A damaged one is left out; it is reported when it is opened."""
    with suppress(ContentError):
        dice_stats.add(record.read(text, "a saved game"))
    return dice_stats
