"""The war of a date: a generated land, the weekday's twist, and the general who waits there.

No game is played to make it, so it is the same on every machine.
"""

from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import NamedTuple

from poultry_tui.content.loader import Library, check_file, from_data
from poultry_tui.core.levels import HUMAN
from poultry_tui.core.luck import Luck
from poultry_tui.core.scenario import Data, Scenario
from poultry_tui.games.bangar.maps.generator import (
    GRANARY,
    add_cavalry,
    add_forts,
    add_granaries,
    add_shires,
    add_walls,
    generate,
)

RIVALS = ("spur", "broody", "millet", "wattle", "pecksniff", "chanticleer")
"""They come in turn. There are six, so that each meets every weekday's twist."""
SEASONS, SEASON_ROUNDS = 3, 3


class Twist(NamedTuple):
    name: str
    blurb: str
    territories: int
    head_start: int
    """For the second seat: between what `normal` and `hard` need, as `benchmarks/daily.py` measures it."""
    add: Callable[[Data, Luck], None] = lambda data, luck: None
    symmetric: bool = False


class DailyWar(NamedTuple):
    day: date
    scenario: Scenario
    players: tuple[str, ...]
    twist: str
    blurb: str

    @property
    def seat(self) -> int:
        return self.players.index(HUMAN)

    @property
    def rival(self) -> str:
        return self.players[1 - self.seat]


TWISTS = (
    Twist("Close quarters", "A small island, with nowhere to hide.", 12, 5),
    Twist("Two forts", "Behind stone, defenders hit more easily.", 14, 0, add_forts),
    Twist("Shires", "A whole shire, garrisoned, pays extra.", 16, 10, add_shires),
    Twist("Stone walls", "Some neighbours are not on speaking terms.", 16, 15, add_walls),
    Twist("Cavalry country", "Half of each army rides, so battles are short.", 14, 12, add_cavalry),
    Twist("Mirror land", "East and west are alike. No excuses.", 14, 30, symmetric=True),
    Twist("Two granaries", f"Each pays {GRANARY} a harvest, and holds {GRANARY} units.", 16, 0, add_granaries),
)
"""From Monday to Sunday."""


def war_of(day: date) -> DailyWar:
    twist, luck = TWISTS[day.weekday()], Luck(f"daily/{day}")
    text = "extends: harvest-war\n" + generate(twist.territories, 2, luck.below(1 << 63), twist.symmetric)
    # A library with no folder of its own holds only the bundled files.
    data = check_file(Path("daily.yaml"), Library().find, text.encode()).playable().data
    twist.add(data, luck)
    data["description"] = f"{twist.name}. {twist.blurb}"
    data["rules"] |= {"max_rounds": SEASONS * SEASON_ROUNDS, "season_rounds": SEASON_ROUNDS}
    data["head_start"] = {"2": [0, twist.head_start]}
    players = luck.shuffled([HUMAN, RIVALS[day.toordinal() % len(RIVALS)]])
    return DailyWar(day, from_data(data, f"the war of {day}"), tuple(players), twist.name, twist.blurb)
