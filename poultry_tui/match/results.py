"""How a person's games against bots came out. It outlives the saved games, and reading it loads none of the rules."""

from collections.abc import Iterable
from typing import NamedTuple

from poultry_tui.core.scenario import Data

EARNINGS: dict[str, str] = {"campaign": "poultry_tui.match.missions:earned", "daily": "poultry_tui.match.daily:earned"}
"""By the kind of origin: the name of a function that says what a finished match has earned, as JSON data."""


def kind_of(origin: Data) -> str:
    """An origin's first key. It is empty for a casual game."""
    return next(iter(origin), "")


class Outcome(NamedTuple):
    id: int
    """That of the saved game, which may have been deleted since."""
    began: float
    ended: float | None
    """None for a game with an origin that is under way, or was abandoned."""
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
