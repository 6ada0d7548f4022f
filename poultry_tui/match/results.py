"""How a person's games against bots came out, and the Elo rating and wins that they add up to."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from poultry_tui.core.scenario import Data

FIRST_RATING = 1200
STEP, EARLY_STEP, EARLY_GAMES = 32, 64, 10
"""The most that a game can move a rating. It is more at first, so that a newcomer soon finds their level."""
PRACTICE = "practice"
"""A key of the origin of a game that its mode needs the result of, though its dice could have been known."""


def kind_of(origin: Data) -> str:
    """The name of the mode that a `Match.origin` belongs to, which is its first key. Empty for a casual game."""
    return next(iter(origin), "")


class Outcome(NamedTuple):
    """A row of the table of results. It stays when its saved game is deleted."""

    id: int
    """That of the saved game, which may have been deleted since."""
    began: float
    ended: float | None
    """None for a mode's game that is under way, or was abandoned."""
    origin: Data
    game: str
    scenario: str
    players: list[str]
    """For each seat, `human` or the bot."""
    seat: int
    scores: list[int]
    winners: list[int]
    assisted: bool
    rated: bool
    """If it is assisted too, it can lower the rating and cannot raise it."""
    earned: Data
    strengths: list[int | None]
    """For each seat, the rating that its bot had when the game was played."""
    untouched: bool = False
    """Whether it is unfinished, and the player has not moved in it."""
    linked: bool = False
    """On a server: whether it came from another account or from a guest, by `link`."""

    @property
    def won(self) -> bool:
        """A shared win is a win."""
        return self.seat in self.winners

    @property
    def margin(self) -> int:
        """The lead over the best rival."""
        return self.scores[self.seat] - max(score for seat, score in enumerate(self.scores) if seat != self.seat)

    @property
    def rivals(self) -> list[str]:
        return [player for seat, player in enumerate(self.players) if seat != self.seat]


def first_attempt(attempts: Iterable[Outcome]) -> Outcome:
    """Which of a player's games with one origin counts. They have several only when accounts have been linked."""
    return min(attempts, key=lambda attempt: (attempt.untouched, attempt.linked, attempt.id))


def ratings(outcomes: Iterable[Outcome], game: str) -> list[float]:
    """At the start, and after each game that counted. An assisted game counts only if it lowers the rating."""
    found = [float(FIRST_RATING)]
    for outcome in sorted((each for each in outcomes if each.rated and each.game == game), key=lambda o: o.ended or 0):
        surprises = [
            _score(outcome, seat) - 1 / (1 + 10 ** ((strength - found[-1]) / 400))
            for seat, strength in enumerate(outcome.strengths)
            if strength is not None
        ]
        if surprises and not (outcome.assisted and fmean(surprises) >= 0):
            found.append(found[-1] + (EARLY_STEP if len(found) <= EARLY_GAMES else STEP) * fmean(surprises))
    return found


def _score(outcome: Outcome, rival: int) -> float:
    """1, a half or 0 against one rival. Winners tie, and those who lost go by their scores."""
    mine, theirs = ((1, 0) if seat in outcome.winners else (0, outcome.scores[seat]) for seat in (outcome.seat, rival))
    return 0.5 if mine == theirs else float(mine > theirs)


@dataclass
class WinCount:
    won: int = 0
    played: int = 0
    assisted: int = 0
    """These games are in neither of the other counts."""


def tallies(outcomes: Iterable[Outcome], game: str) -> dict[str, WinCount]:
    """By the level or general at the table, over the finished games."""
    found: dict[str, WinCount] = defaultdict(WinCount)
    for outcome in outcomes:
        for rival in set(outcome.rivals) if outcome.game == game and outcome.ended is not None else ():
            if outcome.assisted:
                found[rival].assisted += 1
            else:
                found[rival].played += 1
                found[rival].won += outcome.won
    return found
