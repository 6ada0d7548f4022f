"""Ratings for each game, from tables with two or more people who have keys."""

from collections.abc import Mapping
from typing import NamedTuple

from openskill.models import PlackettLuce

from poultry_tui.ssh.ledger import Ledger

_MODEL = PlackettLuce()


class Standing(NamedTuple):
    name: str
    rating: int
    played: int
    won: int


def rate(ledger: Ledger, game: str, ranks: Mapping[int, int]) -> None:
    """`ranks` is by player; 0 is for the winners."""
    if len(ranks) < 2:
        return
    query = "SELECT mu, sigma, played, won FROM ratings WHERE player = ? AND game = ?"
    before = [next(iter(ledger.rows(query, player, game)), (_MODEL.mu, _MODEL.sigma, 0, 0)) for player in ranks]
    after = _MODEL.rate([[_MODEL.rating(*row[:2])] for row in before], ranks=list(ranks.values()))
    for (player, rank), (*_, played, won), (new,) in zip(ranks.items(), before, after, strict=True):
        row = (player, game, new.mu, new.sigma, played + 1, won + (rank == 0))
        ledger.rows("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?)", *row)


def leaders(ledger: Ledger, game: str) -> list[Standing]:
    """By the skill that each almost surely has, on a scale where a newcomer has 1,000."""
    query = """SELECT name, CAST(round(1000 + 40 * (mu - 3 * sigma)) AS INTEGER) AS rating, played, won
               FROM ratings JOIN players ON player = id
               WHERE game = ? AND credential NOT IN (SELECT credential FROM bans) ORDER BY rating DESC, name"""
    return [Standing(*row) for row in ledger.rows(query, game)]
