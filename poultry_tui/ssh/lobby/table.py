"""A table: its chairs, who is at it, and what has been said."""

import json
import time
from collections import deque
from dataclasses import asdict, dataclass, field, fields
from typing import Any, NamedTuple, get_origin

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Scenario
from poultry_tui.match.seats import HUMAN, Seat, by_side, seat
from poultry_tui.match.signals import Changes
from poultry_tui.ssh.lobby.accounts import Player

REMARKS_KEPT = 100


@dataclass
class Chair:
    level: str = HUMAN
    piece: int = 0
    player: int | None = None
    name: str = ""
    guest: bool = False
    resigned: bool = False
    kept_for: int | None = None
    """At a rematch, the player whose chair it was, and for whom it is kept."""

    @property
    def is_open(self) -> bool:
        return self.level == HUMAN and self.player is None


@dataclass
class Terms:
    """All of a table that outlives the server, besides its game's record."""

    code: str
    title: str
    host: int
    public: bool
    clock: int
    """Seconds for a move, or 0."""
    shuffled: bool
    chairs: list[Chair] = field(default_factory=list)

    def text(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def read(cls, text: str) -> "Terms":
        """Raises ValueError, TypeError or KeyError if the text is damaged."""
        terms = _checked_fields(cls, json.loads(text))
        terms["chairs"] = [Chair(**_checked_fields(Chair, chair)) for chair in terms["chairs"]]
        return cls(**terms)


def _checked_fields(cls: type[Chair | Terms], stored: Any) -> dict[str, Any]:
    """The stored values of a dataclass's fields. Unknown keys are left out, and a wrong type raises TypeError."""
    if not isinstance(stored, dict):
        raise TypeError(f"{cls.__name__} must be an object")
    types: dict[str, Any] = {field.name: field.type for field in fields(cls)}
    values = {name: value for name, value in stored.items() if name in types}
    for name, value in values.items():
        if not isinstance(value, list if get_origin(types[name]) is list else types[name]):
            raise TypeError(f"{name} has the wrong type")
    return values


class Remark(NamedTuple):
    who: str
    """Empty for the table's own news."""
    text: str


class Table:
    def __init__(self, terms: Terms, scenario: Scenario | None = None) -> None:
        self.terms, self.code = terms, terms.code
        self.scenario = scenario
        """None for a stored game that nobody has come back to yet."""
        self.game_id: int | None = None
        """Its game's id in the database, once it has started."""
        self.over = False
        self.sequel: Table | None = None
        self.present: dict[int, Player] = {}
        self.left: dict[int, float] = {}
        """When each sitter who is away went."""
        self.talk: deque[Remark] = deque(maxlen=REMARKS_KEPT)
        self.changes = Changes()

    @property
    def chairs(self) -> list[Chair]:
        return self.terms.chairs

    @property
    def started(self) -> bool:
        return self.game_id is not None

    @property
    def people(self) -> list[int]:
        """Those with a seat that they have not given up."""
        return [chair.player for chair in self.chairs if chair.player is not None and not chair.resigned]

    @property
    def watchers(self) -> list[str]:
        return [player.name for id_, player in self.present.items() if id_ not in self.people]

    @property
    def seats(self) -> list[Seat]:
        usual = seat([chair.level for chair in self.chairs])
        if self.scenario:
            usual = by_side(usual, self.scenario)
        return [
            Seat(chair.name if chair.level == HUMAN else bot.name, chair.level, chair.piece)
            for chair, bot in zip(self.chairs, usual, strict=True)
        ]

    def is_listed_for(self, player: int) -> bool:
        expected = player in self.people or any(chair.kept_for == player and chair.is_open for chair in self.chairs)
        return not self.over and (expected or (self.terms.public and bool(self.present)))

    def seat_of(self, player: int) -> int | None:
        return next((n for n, chair in enumerate(self.chairs) if chair.player == player and not chair.resigned), None)

    def chair_for(self, player: int) -> Chair | None:
        free = [chair for chair in self.chairs if chair.is_open and chair.kept_for in (None, player)]
        return None if self.started else min(free, key=lambda chair: chair.kept_for is None, default=None)

    def sit(self, player: Player) -> None:
        if (chair := self.chair_for(player.id)) is None:
            raise PoultryError(f"Table {self.code} has no free seat.")
        chair.player, chair.name, chair.guest = player.id, player.name, player.guest
        self.announce(f"{player.name} sits down.")

    def stand(self, player: int) -> None:
        """Free the player's chair at a table that has not started."""
        if (number := self.seat_of(player)) is not None:
            chair, name = self.chairs[number], self.chairs[number].name
            chair.player, chair.name = None, name if chair.kept_for else ""
            if self.terms.host == player and self.people:
                self.terms.host = self.people[0]
            self.announce(f"{name} leaves the table.")

    def arrive(self, player: Player) -> None:
        self.present[player.id] = player
        was_away = self.left.pop(player.id, None) is not None
        if player.id in self.people and (was_away or self.started):
            self.announce(f"{player.name} is back.")
        self.changes.tell()

    def depart(self, player: Player, dropped: bool) -> None:
        del self.present[player.id]
        if player.id in self.people and not self.over:
            self.left[player.id] = time.monotonic()
            self.announce(f"{player.name} {'lost the connection' if dropped else 'stepped away'}. The seat is kept.")
        self.changes.tell()

    def announce(self, text: str, who: str = "") -> None:
        self.talk.append(Remark(who, text))
        self.changes.tell()
