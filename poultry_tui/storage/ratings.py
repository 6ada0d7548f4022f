"""Ratings for each game, from tables with two or more people who have keys."""

from collections.abc import Mapping
from typing import NamedTuple

from openskill.models import PlackettLuce

from poultry_tui.games import GAMES
from poultry_tui.storage.server import ServerDatabase

_MODEL = PlackettLuce()
_IS_SOUND = "mu BETWEEN -1e6 AND 1e6 AND sigma BETWEEN 1e-6 AND 1e6"
"""False too for a value that is no number. A player with such a rating starts afresh."""
_RATING = "CAST(round(1000 + 40 * (mu - 3 * sigma)) AS INTEGER)"
"""The skill that a player almost surely has, on a scale where a newcomer has 1,000."""
_COUNTS = "CAST(min(played + 0, 1e9) AS INTEGER), CAST(min(won + 0, 1e9) AS INTEGER)"
"""Whole numbers whatever is stored, and small enough to add to."""


class Standing(NamedTuple):
    name: str
    rating: int
    played: int
    won: int


class Finish(NamedTuple):
    rank: int
    """0 for the winners."""
    earned: bool = True
    """False if a stand-in did much of the work or finished it, or if the player ran out of time."""


def _counts(own: Finish, rival: Finish) -> bool:
    """Every loss counts, so that nobody gains by leaving or by outwaiting a rival. A win or a draw must be earned."""
    return own.earned or own.rank > rival.rank


def rate(database: ServerDatabase, game: str, finishes: Mapping[int, Finish]) -> None:
    """Each player is rated against those with whom their result counts."""
    query = f"SELECT mu, sigma, {_COUNTS} FROM ratings WHERE player = ? AND game = ? AND {_IS_SOUND}"
    insert = "INSERT OR REPLACE INTO ratings (player, game, mu, sigma, played, won) VALUES (?, ?, ?, ?, ?, ?)"
    newcomer = _MODEL.mu, _MODEL.sigma, 0, 0
    before = {player: next(iter(database.rows(query, player, game)), newcomer) for player in finishes}
    for player, finish in finishes.items():
        if rivals := [other for other in finishes if other != player and _counts(finish, finishes[other])]:
            field, (_, _, played, won) = [player, *rivals], before[player]
            teams = [[_MODEL.rating(*before[each][:2])] for each in field]
            old = _MODEL.rating(*before[player][:2])
            ((new,), *_) = _MODEL.rate(teams, ranks=[finishes[each].rank for each in field])
            if not finish.earned and new.ordinal() > old.ordinal():
                # Any game narrows sigma, which can lift the rating that is shown by more than a loss lowers it.
                new = old
            database.execute(insert, player, game, new.mu, new.sigma, played + 1, won + (finish.rank == 0))


def leaders(database: ServerDatabase, game: str) -> list[Standing]:
    query = f"""SELECT CAST(name AS TEXT), {_RATING} AS rating, {_COUNTS}
                FROM ratings JOIN players ON player = id
                WHERE game = ? AND {_IS_SOUND} AND NOT EXISTS (SELECT 1 FROM bans WHERE credential = players.credential)
                ORDER BY rating DESC, name"""
    return [Standing(*row) for row in database.rows(query, game)]


def of_player(database: ServerDatabase, player: int) -> dict[str, int | None]:
    """By game. None for one in which they have not been rated."""
    rated = dict(database.rows(f"SELECT game, {_RATING} FROM ratings WHERE player = ? AND {_IS_SOUND}", player))
    return {game: rated.get(game) for game in GAMES}
