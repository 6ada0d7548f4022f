"""What is marked on the map: the signs, the `Marks` of the moment, and the search for threats.

A territory is given by its index in `Board.land`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from poultry_tui.core.scenario import Data
from poultry_tui.games.bangar.rules.board import Board
from poultry_tui.games.bangar.rules.odds import Odds, battle_odds
from poultry_tui.games.bangar.rules.state import Force, War, WarPhase
from poultry_tui.games.bangar.rules.turn import muster_options
from poultry_tui.tui.lines import Span
from poultry_tui.tui.seat_styles import SeatStyles

FORT, GOAL, WALL, POND, LINK = "♜", "⚑", "▓", "○", "↔"
TRAIL_SIGNS = {"won": "✓", "failed": "✗", "reinforced": "+"}
FORT_BADGE, BARREN = Span(FORT, bold=True), Span("+0", bold=True)


class Threat(NamedTuple):
    target: int
    source: int
    odds: float
    """The attacker's chance of taking the target, from 0 to 1."""


class Trail(NamedTuple):
    """A march that a player made. `won` and `failed` are attacks."""

    seat: int
    source: int
    target: int
    outcome: Literal["won", "failed", "reinforced"]


@dataclass
class Marks:
    """What the map and the panel point out. `BangarView` makes a new one for each frame."""

    cursor: int | None = None
    source: int | None = None
    lit: list[int] = field(default_factory=list)
    """The territories that may be picked, where that is not plain from their owners."""
    named: set[int] = field(default_factory=set)
    """Those that show their ids and names."""
    march: tuple[int, int, int] | None = None
    """The seat, source and target of the march that is being ordered or fought."""
    attackers: Force = ""
    """The force whose odds the panel gives."""
    emptied: int | None = None
    """The territory that the march being ordered would leave with no units."""
    flash: int | None = None
    hint: tuple[int | None, int] | None = None
    """A suggested move, from where and to where. A move in one territory, such as placing, has no source."""
    worse: tuple[int | None, int] | None = None
    """The move that the hint is compared with."""
    threats: list[Threat] = field(default_factory=list)
    trails: list[Trail] = field(default_factory=list)


def goal_badge(ink: str) -> Span:
    return Span(GOAL, ink, True, "background")


def region_mark(number: int) -> str:
    return f"§{number + 1}"


def is_barren(board: Board, war: War, place: int) -> bool:
    """Whether a territory has an owner and gives them nothing."""
    return war.owners[place] is not None and board.counts_for(war, place) is None


def walled_off(scenario: Data, id_: str) -> list[str]:
    return [other for pair in scenario.get("walls", ()) if id_ in pair for other in pair if other != id_]


def viewpoint(seat_styles: SeatStyles, war: War) -> int:
    """The seat from which the board is seen: the user's own, or at a shared keyboard the mover's."""
    if seat_styles.me is not None:
        return seat_styles.me
    people = [number for number, seat in enumerate(seat_styles.seats) if seat.is_human]
    return people[0] if len(people) == 1 else war.turn


def odds_against(board: Board, war: War, attackers: Force, target: int) -> Odds:
    return battle_odds(board.army, attackers, war.units[target], board.land[target].fort)


def threats(board: Board, war: War, seat: int) -> list[Threat]:
    """The attacks that the seat may face before its next turn, each at the attacker's best odds, the worst first.

    Each rival is taken to start from this position, so what one rival's move would open up for another is left out.
    """
    found = []
    for turn in _turns_before(board, war, seat):
        musters = muster_options(board, turn)
        for source in war.territories(turn.turn):
            targets = [place for place in board.land[source].neighbours if war.owners[place] == seat]
            garrisons = set(_garrisons(board, turn, source, musters)) - {""} if targets else set()
            for target in targets if garrisons else ():
                forces = {board.army.strongest(garrison, board.values[target]) for garrison in garrisons}
                odds = max(odds_against(board, war, force, target).attacker for force in forces)
                found.append(Threat(target, source, odds))
    return sorted(found, key=lambda threat: (-threat.odds, threat.target, threat.source))


def _turns_before(board: Board, war: War, seat: int) -> Iterator[War]:
    """This position, as the turn of each rival who can still attack before the seat moves again."""
    if war.result:
        return
    placing = war.phase is WarPhase.PLACE
    if not placing and war.turn != seat and not war.attacked:
        yield war
    for ahead in range(1, board.players):
        rival = ((seat if placing else war.turn) + ahead) % board.players
        if rival == seat or (rival < war.turn and war.round == board.max_rounds):
            return
        yield war._replace(turn=rival, attacked=False, reinforced=False, mustered=False)


def _garrisons(board: Board, war: War, source: int, musters: list[tuple[int, Force]]) -> Iterator[Force]:
    """What could stand in the territory after a muster and the strongest reinforcement from each neighbour."""
    friends = [place for place in board.land[source].neighbours if war.owners[place] == war.turn]
    nearby = [(place, unit) for place, unit in musters if place == source or place in friends]
    for place, unit in [(source, ""), *nearby]:
        units = board.added(war.units, place, unit)
        yield units[source]
        for friend in () if war.reinforced else friends:
            yield units[source] + board.army.strongest(units[friend], board.values[source] - len(units[source]))
