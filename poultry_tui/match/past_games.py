"""What the coach made of a player's own choices in each finished game. It is worked out once, and kept as a memo."""

from collections.abc import Callable
from contextlib import suppress

import msgspec

from poultry_tui.core.errors import PoultryError
from poultry_tui.match.jobs import RunJob, advice
from poultry_tui.match.match import Match
from poultry_tui.match.review import accuracy_of, is_choice, judge
from poultry_tui.match.saves import SavedGame, Saves, StoreError

MEMO, FORMAT = "review of game ", 1
CLEAR_MISTAKE = 0.1
"""The share of the win that it gave away."""


class PastGame(msgspec.Struct):
    game: str
    played: float
    accuracy: float | None
    """None if it was practice, or had help, several people at one keyboard, or no choice to make."""
    mistakes: list[int]
    """For each clear mistake, the worst first: how many moves came before it."""
    format: int = FORMAT


def past_games(store: Saves) -> dict[int, PastGame]:
    """By the saved game's id, the earliest first. They stay when a game is deleted. A damaged memo is left out."""
    found = {}
    for id_, memo in store.recall_all(MEMO).items():
        with suppress(ValueError):
            found[int(id_)] = msgspec.convert(memo, PastGame)
    return dict(sorted(found.items(), key=lambda each: each[1].played))


def accuracies(store: Saves, game: str) -> list[float]:
    return [past.accuracy for past in past_games(store).values() if past.game == game and past.accuracy is not None]


async def catch_up(store: Saves, run_job: RunJob, name: str, progress: Callable[[int], object]) -> None:
    """Judge the finished games that have no memo yet, the latest first. `progress` is told how many are left.

    On a server, `name` tells the player's seat from those of the other people at a table.
    """
    known = past_games(store)
    waiting = [game for game in store.games() if game.over and game.id not in known]
    for done, game in enumerate(waiting):
        progress(len(waiting) - done)
        try:
            past = await _judged(run_job, game, store.load(game.id)[0], name)
        except StoreError:
            raise
        except PoultryError:
            continue  # a damaged game is reported when it is opened, and a failed job is tried again next time
        store.remember(f"{MEMO}{game.id}", msgspec.to_builtins(past))
    progress(0)


async def _judged(run_job: RunJob, game: SavedGame, match: Match, name: str) -> PastGame:
    seats = [seat for seat in match.people if match.seats[seat].name == name] or match.people
    choices = {}
    for number, step in enumerate(match.steps):
        is_own = step.seat in seats and is_choice(match, step)
        if is_own and (choice := await advice(run_job, match.game, judge, step.before, step.move)):
            choices[number] = choice
    worst_first = sorted(choices, key=lambda number: -choices[number].loss)
    accuracy = accuracy_of(choices.values()) if len(seats) == 1 and not (match.assisted or match.practice) else None
    return PastGame(game.game, game.played, accuracy, [n for n in worst_first if choices[n].loss >= CLEAR_MISTAKE])
