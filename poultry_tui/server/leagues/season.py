"""A season: its groups and fixtures, and the standings that follow from its tables' results."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import combinations, permutations
from typing import Literal, NamedTuple, TypeVar

from msgspec import Struct

from poultry_tui.core.scenario import Data
from poultry_tui.core.words import count, listed
from poultry_tui.server.tables.status import TableResult, iso_time
from poultry_tui.server.tables.table import SLOW_PACES
from poultry_tui.tui.lines import padded

LARGEST_GROUP = 7
WIN, DRAW = 2, 1
"""Points against each other player at a table."""
HOW = (
    f"You get {WIN} points for each player at a table whom you finish above, and {DRAW} for a draw. Ties go by the "
    "games between those tied, and then by margin. Whoever misses a deadline loses that game. On the last day an "
    "unfinished game is scored as it stands. The winner of group 1, which has the highest ratings, is the champion. "
    "A row of a cross-table has the points taken from each numbered player, the total, and the margin."
)
T = TypeVar("T")


class Entrant(NamedTuple):
    id: int
    name: str


class Fixture(NamedTuple):
    code: str
    group: int
    seats: list[int]
    """Who has each seat, by their number in the group."""


class Season(Struct):
    name: str
    scenario: str
    game: str
    source: str
    size: int
    """How many sit at a table."""
    clock: int
    days: int
    stage: Literal["open", "running", "over"] = "open"
    ends: float | None = None
    groups: list[list[Entrant]] = []
    fixtures: list[Fixture] = []
    champions: list[str] = []
    format: Literal[1] = 1

    @property
    def terms(self) -> str:
        tables = "duels" if self.size == 2 else f"tables of {self.size}"
        if self.ends is None:
            when = f"{count(self.days, 'day')} once it starts"
        else:
            when = f"{'ended' if self.stage == 'over' else 'ends'} {datetime.fromtimestamp(self.ends):%Y-%m-%d %H:%M}"
        return f"{self.scenario}, in {tables}, with {SLOW_PACES.get(self.clock, 'time')} for a move; {when}."


def grouped(players: Sequence[T]) -> list[list[T]]:
    """In order, in as few groups as can be, whose sizes differ by one at most."""
    groups = -(-len(players) // LARGEST_GROUP)
    edges = [-(-len(players) * number // groups) for number in range(groups + 1)]
    return [list(players[edges[number] : edges[number + 1]]) for number in range(groups)]


def tables_for(players: int, size: int) -> list[list[int]]:
    """Who has each seat at each table of a group."""
    if size == 2:
        return [[one, other] if (other - one) % 2 else [other, one] for one, other in combinations(range(players), 2)]

    def turned(first: Sequence[int]) -> list[list[int]]:
        """Each table moves everyone on by one, so all take each seat once."""
        return [[(player + step) % players for player in first] for step in range(players)]

    def unevenness(tables: list[list[int]]) -> int:
        meetings = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
        return sum(times * times for times in meetings.values())

    return min((turned(first) for first in combinations(range(players), size)), key=unevenness)


@dataclass
class Record:
    """An entrant's finished games."""

    entrant: Entrant
    played: int = 0
    margin: int = 0
    against: dict[int, int] = field(default_factory=dict)
    """The points taken from each other entrant who has been met, by id."""

    @property
    def points(self) -> int:
        return sum(self.against.values())


class Standings:
    def __init__(self, season: Season, results: Iterable[TableResult], waiting: Sequence[Entrant]) -> None:
        """`waiting` are those who have joined a season that has not started."""
        self.season, self.waiting = season, waiting
        self._over = {result.terms.code: result for result in results if result.game.over}
        self.groups = [[Record(entrant) for entrant in group] for group in season.groups]
        for code, group, seats in season.fixtures:
            if result := self._over.get(code):
                _add(result, [self.groups[group][number] for number in seats])
        self._merits = {record.entrant.id: _merit(record, group) for group in self.groups for record in group}
        for records in self.groups:
            records.sort(key=lambda record: self._merits[record.entrant.id], reverse=True)

    def leaders(self, group: int = 0) -> list[str]:
        """Empty until a game there has ended."""
        first, *_ = records = self.groups[group]
        best = self._merits[first.entrant.id]
        return [each.entrant.name for each in records if each.played and self._merits[each.entrant.id] == best]

    def _players(self, fixture: Fixture) -> list[Entrant]:
        return [self.season.groups[fixture.group][number] for number in fixture.seats]

    def as_json(self) -> Data:
        season, groups = self.season, self.groups or [[Record(entrant) for entrant in self.waiting]]
        return {
            **{key: getattr(season, key) for key in ("name", "stage", "scenario", "champions")},
            "ends": iso_time(season.ends),
            "standings": [
                {"player": each.entrant.name, "group": number if self.groups else None}
                | {"played": each.played, "points": each.points, "margin": each.margin}
                for number, group in enumerate(groups, 1)
                for each in group
            ],
            "tables": [
                {
                    "code": each.code,
                    "players": [one.name for one in self._players(each)],
                    "over": each.code in self._over,
                }
                for each in season.fixtures
            ],
        }

    def lines(self, me: int | None = None, spoken: bool = False) -> list[str]:
        """They fit a phone. The reader's own group comes first, with its unfinished tables. `spoken` has no grid."""
        season = self.season
        lines = [season.terms, *([f"Champion: {listed(season.champions)}."] if season.champions else [])]
        if season.stage == "open":
            names = listed(entrant.name for entrant in self.waiting) if self.waiting else "nobody yet"
            return [*lines, f"Open to join. Entered: {names}."]
        own = [any(record.entrant.id == me for record in group) for group in self.groups]
        for number in sorted(range(len(own)), key=lambda number: not own[number]):
            lines += ["", *(_in_words if spoken else _cross_table)(number + 1, self.groups[number])]
            unfinished = [
                f"{each.code}  {', '.join(one.name for one in self._players(each))}"
                for each in season.fixtures
                if each.group == number and own[number] and each.code not in self._over and season.stage == "running"
            ]
            lines += ["", "Under way, by table:", *unfinished] if unfinished else []
        return lines


def _add(result: TableResult, records: list[Record]) -> None:
    scores = result.game.scores
    for record in records:
        record.played += 1
    for seat, other in permutations(range(len(records)), 2):
        mine, theirs, record, rival = result.merit(seat), result.merit(other), records[seat], records[other].entrant.id
        record.against[rival] = record.against.get(rival, 0) + (WIN if mine > theirs else DRAW * (mine == theirs))
        lead = scores[seat] - scores[other]
        record.margin += max(0, lead) if mine > theirs else min(0, lead) if mine < theirs else 0


def _merit(record: Record, group: Sequence[Record]) -> tuple[int, int, int]:
    tied = (other.entrant.id for other in group if other.points == record.points)
    return record.points, sum(record.against.get(id_, 0) for id_ in tied), record.margin


def _cross_table(number: int, group: Sequence[Record]) -> list[str]:
    def row(name: str, cells: Iterable[object], points: object, margin: object) -> str:
        return f"{padded(name, 12)}{''.join(f'{cell:>3}' for cell in cells)}{points:>4}{margin:>6}"

    def cells(record: Record) -> Iterable[object]:
        return ("x" if other is record else record.against.get(other.entrant.id, "-") for other in group)

    rows = [
        row(f"{n} {each.entrant.name}", cells(each), each.points, f"{each.margin:+}") for n, each in enumerate(group, 1)
    ]
    return [row(f"Group {number}", range(1, len(group) + 1), "pts", "+/-"), *rows]


def _in_words(number: int, group: Sequence[Record]) -> list[str]:
    return [f"Group {number}:"] + [
        f"{each.entrant.name}: {count(each.points, 'point')} from {count(each.played, 'game')}, margin {each.margin:+}."
        for each in group
    ]
