"""Who sits where."""

from collections.abc import Sequence
from typing import NamedTuple

from poultry_tui.core.levels import HUMAN as HUMAN
from poultry_tui.core.scenario import Scenario

PIECES = 8
MOST_NAME = 20
BOT_NAMES = ("Rooster", "Pullet", "Bantam", "Silkie", "Leghorn", "Brahma", "Cochin", "Dorking")


class Seat(NamedTuple):
    name: str
    player: str
    """`human`, or the level or name of a bot."""
    piece: int
    """Which shape and colour, from 0 to PIECES - 1."""

    @property
    def is_human(self) -> bool:
        return self.player == HUMAN


def solo(scenario: Scenario) -> list[str]:
    """One person, against as few bots as the scenario allows. A side that names its player has that one."""
    named = [side.get("player") for side in scenario.sides] or [None] * scenario.players[0]
    if HUMAN not in named:
        named[named.index(None) if None in named else 0] = HUMAN
    return [player or "normal" for player in named]


def by_side(seats: Sequence[Seat], scenario: Scenario) -> list[Seat]:
    """In a set piece a seat goes by its side's name, unless it is "You" or has a name that someone chose."""
    sides = {number: side["name"][:MOST_NAME] for number, side in enumerate(scenario.sides) if side.get("name")}
    usual = {*BOT_NAMES, *(f"Player {number + 1}" for number in range(PIECES)), *sides.values()}
    named = []
    for number, (one, plain) in enumerate(zip(seats, seat([one.player for one in seats]), strict=True)):
        renamed = sides and one.name in usual
        named.append(one._replace(name=sides.get(number, plain.name)) if renamed else one)
    return named


def seat(players: Sequence[str]) -> list[Seat]:
    """Seats with the usual names and pieces."""
    breeds, alone = iter(BOT_NAMES * len(players)), players.count(HUMAN) == 1
    return [
        Seat(next(breeds) if player != HUMAN else "You" if alone else f"Player {number + 1}", player, number)
        for number, player in enumerate(players)
    ]
