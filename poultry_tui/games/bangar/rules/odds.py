"""The exact odds of a battle to the last unit, each side giving up its weakest first."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from poultry_tui.games.bangar.rules.board import Board
from poultry_tui.games.bangar.rules.state import Army, Force

Ranks = tuple[int, ...]
"""What each unit of a force needs to hit, the weakest first."""


class Odds(NamedTuple):
    attacker: float
    defender: float
    neither: float


def endings(army: Army, attackers: Force, defenders: Force, in_fort: bool = False) -> list[tuple[float, Force, Force]]:
    """Each way in which the battle can end: its chance, and the survivors of each side."""
    survivors = _survivors(_ranks(army, attackers), _ranks(army, defenders, in_fort))
    return [
        (chance, army.strongest(attackers, attacking), army.strongest(defenders, defending))
        for (attacking, defending), chance in survivors.items()
    ]


def battle_odds(army: Army, attackers: Force, defenders: Force, in_fort: bool = False) -> Odds:
    survivors = _survivors(_ranks(army, attackers), _ranks(army, defenders, in_fort))
    return Odds(
        sum(chance for (attacking, _), chance in survivors.items() if attacking),
        sum(chance for (_, defending), chance in survivors.items() if defending),
        survivors.get((0, 0), 0.0),
    )


def odds_at(board: Board, attackers: Force, defenders: Force, field: int) -> Odds:
    return battle_odds(board.army, attackers, defenders, board.land[field].fort)


def throw_chances(army: Army, attackers: Force, defenders: Force, in_fort: bool) -> list[tuple[float, int, int]]:
    """Each way in which one throw can go: its chance, the attackers' hits and the defenders'. The first has no hits."""
    dealt, taken = _hits(_ranks(army, attackers)), _hits(_ranks(army, defenders, in_fort))
    return [(ours * theirs, kills, losses) for kills, ours in enumerate(dealt) for losses, theirs in enumerate(taken)]


def strength(army: Army, force: Force) -> float:
    """A rough worth in battle: half a point for each unit, and half for each face of the die with which it hits."""
    return sum(0.5 + (7 - army.units[symbol].hits_on) / 2 for symbol in force)


def _ranks(army: Army, force: Force, in_fort: bool = False) -> Ranks:
    return tuple(army.hits_on(symbol, in_fort) for symbol in army.weakest_first(force))


def _hits(ranks: Ranks) -> list[float]:
    """The chance that one throw scores no hit, one hit, and so on."""
    chances = [1.0]
    for needed in ranks:
        hit = (7 - needed) / 6
        chances = [same * (1 - hit) + fewer * hit for same, fewer in zip([*chances, 0], [0, *chances], strict=True)]
    return chances


@lru_cache(maxsize=1 << 16)
def _survivors(attackers: Ranks, defenders: Ranks) -> dict[tuple[int, int], float]:
    if not attackers or not defenders:
        return {(len(attackers), len(defenders)): 1.0}
    dealt, taken = _hits(attackers), _hits(defenders)
    bloody = 1 - dealt[0] * taken[0]  # a round without a hit only repeats itself
    survivors: dict[tuple[int, int], float] = defaultdict(float)
    for kills, kill_chance in enumerate(dealt):
        for losses, loss_chance in enumerate(taken):
            if kills or losses:
                for left, chance in _survivors(attackers[losses:], defenders[kills:]).items():
                    survivors[left] += chance * kill_chance * loss_chance / bloody
    return dict(survivors)
