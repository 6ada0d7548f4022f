"""What a par or a feat may count in a war."""

from collections.abc import Iterator
from typing import NamedTuple

from poultry_tui.core.game import Measure, Played
from poultry_tui.core.words import count
from poultry_tui.games.bangar.rules.state import Attacked, Captured, Defended, Fell, Harvested, Levied, Retreated


class Victory(NamedTuple):
    """A battle that the seat fought to the enemy's last unit, and survived."""

    attacking: bool
    units: int
    enemies: int


def _victories(played: Played) -> Iterator[Victory]:
    attack = None
    for event in played.events:
        if isinstance(event, Attacked):
            attack = event if event.defenders else None
        elif isinstance(event, Retreated):
            attack = None
        elif attack and isinstance(event, Captured) and event.seat == played.seat:
            yield Victory(True, len(attack.force), len(attack.defenders))
        elif attack and isinstance(event, Defended) and event.seat == played.seat and event.survivors:
            yield Victory(False, len(attack.defenders), len(attack.force))


def _units(played: Played, kind: type[Fell] | type[Levied]) -> int:
    return sum(len(event.force) for event in played.events if isinstance(event, kind) and event.seat == played.seat)


def _territories(number: int) -> str:
    return count(number, "territory", "territories")


FEATS = {
    "losses": Measure(
        "Lose at most N units in battle.",
        lambda n: f"Lose no more than {count(n, 'unit')}" if n else "Lose no units",
        lambda played: _units(played, Fell),
        at_most=True,
    ),
    "survivors": Measure(
        "Have at least N units on the board at the end.",
        lambda n: f"End with {count(n, 'unit')} on the board",
        lambda played: len(played.state.on_board(played.seat)),
    ),
    "territories": Measure(
        "Hold at least N territories at the end.",
        lambda n: f"End with {_territories(n)}",
        lambda played: len(played.state.territories(played.seat)),
    ),
    "ceded": Measure(
        "Have a territory taken from you at most N times.",
        lambda n: f"Lose a territory no more than {count(n, 'time')}" if n else "Never lose a territory",
        lambda played: sum(event.loser == played.seat for event in played.each(Captured)),
        at_most=True,
    ),
    "victories": Measure(
        "Win at least N battles that are fought to the last unit.",
        lambda n: f"Win {count(n, 'battle')} to the last unit",
        lambda played: len(list(_victories(played))),
    ),
    "defences": Measure(
        "Win at least N such battles as the defender.",
        lambda n: f"Destroy {count(n, 'attacking force')}",
        lambda played: sum(not victory.attacking for victory in _victories(played)),
    ),
    "upsets": Measure(
        "Win at least N such battles with fewer units than the enemy began with.",
        lambda n: f"Win {count(n, 'battle')} outnumbered",
        lambda played: sum(victory.units < victory.enemies for victory in _victories(played)),
    ),
    "levied": Measure(
        "Levy at least N units in all.",
        lambda n: f"Levy {count(n, 'unit')}",
        lambda played: _units(played, Levied),
    ),
    "retreats": Measure(
        "Retreat at least N times.",
        lambda n: f"Retreat from {count(n, 'battle')}",
        lambda played: sum(event.seat == played.seat for event in played.each(Retreated)),
    ),
    "harvest": Measure(
        "Bank at least N points in one turn.",
        lambda n: f"Bank {n:,} in one harvest",
        lambda played: max((event.points for event in played.each(Harvested) if event.seat == played.seat), default=0),
    ),
}
