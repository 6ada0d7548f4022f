"""A table: its chairs, who is at it, and what has been said."""

import json
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import asdict, dataclass, field, replace

import msgspec

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.levels import HUMAN
from poultry_tui.core.scenario import Data, Scenario
from poultry_tui.match.concurrency import Changes
from poultry_tui.match.saves import StoreError
from poultry_tui.match.seats import Seat, by_side, seat
from poultry_tui.storage.players import Player
from poultry_tui.storage.tables import ChatLine
from poultry_tui.tui.lines import clipped

REMARKS_KEPT = 100
DAY = 86_400
SLOW_PACES = {DAY: "a day", 3 * DAY: "three days", 7 * DAY: "a week"}
KEPT_SECONDS = 14 * DAY
"""How long a slow table waits for players, and a finished one for those who have not seen its end."""
BUNDLED, HOSTS, UPLOAD, RANDOM_MAP = "bundled", "host", "upload", "random"
"""Where a table's scenario came from."""
UPLOAD_MARK = " (upload)"
NOBODY = 0
"""The `host` of a table that the server's host opened for others."""


@dataclass
class Chair:
    level: str = HUMAN
    piece: int = 0
    player: int | None = None
    name: str = ""
    guest: bool = False
    resigned: bool = False
    left_as: int = 0
    """1 for the first player to give up, 2 for the next, and so on. It ranks them."""
    left_in_credit: bool = False
    """Whether they were the last to give up, by choice and after playing for themselves, and so may gain rating."""
    kept_for: int | None = None
    """The player who is invited to it, or at a rematch the one whose chair it was."""
    seen: int = 0
    """How many of the game's moves its player has been here for."""
    heard: int = 0
    """How many remarks its player has been here for."""
    order: str = ""
    """The name of the standing order that its player has given."""
    retreat_below: int = 0
    """In per cent, the odds of holding under which its absent player retreats."""
    stood_in: bool = False
    """At a slow table: its deadline passed, and a bot plays until its player returns."""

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
    chairs: list[Chair]
    slow: int = 0
    """Seconds for a move at a slow table; 0 at a live one."""
    late_loses: bool = False
    """Whether a slow table's deadline means a loss, and not a bot."""
    source: str = ""
    """BUNDLED, HOSTS, UPLOAD or RANDOM_MAP. Empty in a table that an earlier release stored."""
    friendly: bool = False
    """Whether it was opened as unrated."""
    rated: bool = False
    invited: list[int] = field(default_factory=list)
    removed: list[int] = field(default_factory=list)
    event: str = ""
    """The title that the server's host gave it, or its league's name."""
    league: str = ""

    # How the game stands, so that it can be listed and timed without being loaded.
    moves: int | None = None
    """None until its game has been looked at."""
    awaited: int | None = None
    """The seat of the person whose move it is."""
    deadline: float | None = None
    """For that move, at a slow table, by `time.time`."""
    word_sent: bool = True
    """Whether `--on-turn` has been told of that move."""
    reminded: bool = False
    """Whether it has been told that the move's deadline is near."""
    counted: bool | None = None
    """Whether its end changed ratings. None until then, and in a table that an earlier release finished."""
    winners: list[int] = field(default_factory=list)
    unaware: list[int] = field(default_factory=list)
    """The players who have yet to see that the game, or their part in it, has ended."""
    said: int = 0
    """How many remarks people have made."""
    expires: float | None = None
    """When it is cleared away, if it has not started or is over."""

    @property
    def mark(self) -> str:
        """Anyone can give an upload a bundled scenario's name, so this follows the title wherever that is shown."""
        return UPLOAD_MARK if self.source == UPLOAD else ""

    @property
    def label(self) -> str:
        return self.label_within(1000)

    def label_within(self, width: int) -> str:
        return clipped(f"{self.event}: {self.title}" if self.event else self.title, width - len(self.mark)) + self.mark

    @property
    def stakes(self) -> str:
        return "rated" if self.rated else "friendly, unrated" if self.friendly else "unrated"

    def set_source(self, source: str, scenario: Scenario) -> None:
        self.source, self.rated = source, not self.friendly and can_be_rated(source, scenario)

    @property
    def pace(self) -> str:
        if not self.slow:
            return f"{self.clock} s a move" if self.clock else ""
        each = SLOW_PACES.get(self.slow, f"{self.slow} s")
        return f"{each} a move, or {'you lose' if self.late_loses else 'a bot plays'}"

    def for_rematch(self, host: int) -> "Terms":
        """The same terms and chairs, with the next player first."""
        first, *others = (
            Chair(c.level, c.piece, name=c.name, kept_for=c.player, retreat_below=c.retreat_below) for c in self.chairs
        )
        terms = Terms("", self.title, host, self.public, self.clock, False, [*others, first])
        kept = ("slow", "late_loses", "source", "friendly", "rated")
        return replace(terms, **{name: getattr(self, name) for name in kept})

    def heading(self) -> Data:
        """The keys that name a table in JSON for scripts."""
        names = {"code": self.code, "scenario": self.title, "source": self.source}
        return names | {"title": self.event or None, "league": self.league or None}

    def text(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def read(cls, text: str) -> "Terms":
        """Raises ValueError if the text is damaged. Keys that this release does not know are ignored."""
        terms = msgspec.convert(json.loads(text), cls)
        if not {terms.awaited, *terms.winners} <= {None, *range(len(terms.chairs))}:
            raise ValueError("there is no such seat")
        return terms


def can_be_rated(source: str, scenario: Scenario) -> bool:
    """An upload could be rigged, and a random map or a bundled set piece may be uneven."""
    return source == HOSTS or (source == BUNDLED and not scenario.sides)


class Table:
    def __init__(self, terms: Terms, scenario: Scenario | None = None) -> None:
        self.terms, self.code = terms, terms.code
        self.scenario = scenario
        """None for a stored table that nobody is at."""
        self.game_id: int | None = None
        """Its game's id in the database, once it has started."""
        self.over = False
        self.sequel: Table | None = None
        self.present: dict[int, Player] = {}
        self.left: dict[int, float] = {}
        """For each seated player who is away, when they left, by `time.monotonic`."""
        self.talk: deque[ChatLine] = deque(maxlen=REMARKS_KEPT)
        self.last_looked: dict[int, int] = {}
        """For each seated player who is here, how many moves they had seen when they came."""
        self.missed_talk: dict[int, list[ChatLine]] = {}
        """For each of them, what people had said since they were last here, until a screen has shown it."""
        self.changes = Changes()
        self.write: Callable[[Table, ChatLine | None], None] = lambda table, remark: None
        """Stores the table, with a new remark if there is one. May raise StoreError."""

    def keep(self) -> None:
        """Store a change that the server itself made. If that fails, the next change makes up for it."""
        with suppress(StoreError):
            self.write(self, None)

    @contextmanager
    def changing(self, news: str = "", speaker: Player | None = None) -> Iterator[None]:
        """For what a player does or says. If it cannot be stored, the terms are put back and StoreError is raised."""
        before = deepcopy(self.terms)
        remark = ChatLine(speaker.name, news, speaker.id) if speaker else ChatLine("", news) if news else None
        try:
            yield
            self.terms.said += bool(speaker)
            self.note_what_is_seen()
            self.write(self, remark)
        except StoreError:
            vars(self.terms).update(vars(before))
            raise
        if remark:
            self.talk.append(remark)
        self.changes.tell()

    @property
    def is_ready(self) -> bool:
        """Whether it is a slow table that should have started, since its seats are full."""
        return bool(self.terms.slow) and not (self.started or self.over or any(chair.is_open for chair in self.chairs))

    @property
    def due(self) -> float | None:
        """When it next has something to do with nobody at it, by `time.time`."""
        terms = self.terms
        if self.over or not self.started:
            return 0 if self.is_ready else terms.expires
        return 0 if terms.moves is None or (terms.slow and terms.deadline is None) else terms.deadline

    def awaits(self, player: int) -> bool:
        return not self.over and self.terms.awaited is not None and self.terms.awaited == self.seat_of(player)

    def chair_of(self, player: int) -> Chair | None:
        """Also one that the player has given up."""
        return next((chair for chair in self.chairs if chair.player == player), None)

    def unseen_moves(self, player: int) -> int:
        return max(0, (self.terms.moves or 0) - chair.seen) if (chair := self.chair_of(player)) else 0

    def unheard_remarks(self, player: int) -> int:
        return max(0, self.terms.said - chair.heard) if (chair := self.chair_of(player)) else 0

    def note_what_is_seen(self) -> None:
        for chair in self.chairs:
            if chair.player in self.present:
                chair.seen, chair.heard = self.terms.moves or 0, self.terms.said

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
            bot._replace(name=chair.name if chair.level == HUMAN else bot.name, piece=chair.piece)
            for chair, bot in zip(self.chairs, usual, strict=True)
        ]

    def is_listed_for(self, player: int) -> bool:
        expected = player in self.people or any(chair.kept_for == player and chair.is_open for chair in self.chairs)
        expected |= player in self.terms.invited and not self.started
        on_show = self.terms.public and bool(self.present or self.terms.slow) and not self.terms.league
        return player in self.terms.unaware or (not self.over and (expected or on_show))

    def is_invited(self, player: int) -> bool:
        """Whether they are asked to it, and could still sit down."""
        return player in self.terms.invited and player not in self.people and self.chair_for(player) is not None

    def withdraw_invitation(self, player: int | None) -> None:
        """Call this while `changing`. It frees the seat that was held."""
        if player in self.terms.invited:
            self.terms.invited = [other for other in self.terms.invited if other != player]
            for chair in self.chairs:
                if chair.kept_for == player and chair.is_open:
                    chair.kept_for, chair.name = None, ""

    def seat_of(self, player: int) -> int | None:
        return next((n for n, chair in enumerate(self.chairs) if chair.player == player and not chair.resigned), None)

    def chair_for(self, player: int) -> Chair | None:
        return None if self.started or player in self.terms.removed else self.open_chair(player)

    def open_chair(self, player: int) -> Chair | None:
        """The one kept for them, or else one kept for nobody."""
        free = [chair for chair in self.chairs if chair.is_open and chair.kept_for in (None, player)]
        return min(free, key=lambda chair: chair.kept_for is None, default=None)

    def require_host(self, player: int) -> None:
        """Only the host may change a table, and only until it starts."""
        if self.started or self.terms.host != player:
            raise PoultryError("The game has begun." if self.started else "Only the table's host can do that.")

    def sit(self, player: Player) -> None:
        if (chair := self.chair_for(player.id)) is None:
            raise PoultryError(f"Table {self.code} has no free seat.")
        with self.changing(f"{player.name} sits down."):
            chair.player, chair.name, chair.guest = player.id, player.name, player.guest

    def stand(self, player: int) -> None:
        """Free the player's chair at a table that has not started."""
        if (number := self.seat_of(player)) is not None:
            chair, name = self.chairs[number], self.chairs[number].name
            with self.changing(f"{name} leaves the table."):
                chair.player, chair.name, chair.retreat_below = None, name if chair.kept_for else "", 0
                self.withdraw_invitation(player)
                if self.terms.host == player and self.people:
                    self.terms.host = self.people[0]

    def arrive(self, player: Player) -> None:
        self.present[player.id] = player
        was_away = self.left.pop(player.id, None) is not None
        if chair := self.chair_of(player.id):
            self.last_looked[player.id] = chair.seen
            said, unheard = [remark for remark in self.talk if remark.who], self.unheard_remarks(player.id)
            self.missed_talk[player.id] = said[-unheard:] if unheard else []
            self.terms.unaware = [id_ for id_ in self.terms.unaware if id_ != player.id]
            self.note_what_is_seen()
            self.keep()
        if player.id in self.people and (was_away or self.started) and not self.terms.slow:
            self.announce(f"{player.name} is back.")
        self.changes.tell()

    def depart(self, player: Player, dropped: bool) -> None:
        del self.present[player.id]
        self.last_looked.pop(player.id, None)
        self.missed_talk.pop(player.id, None)
        if player.id in self.people and not (self.over or self.terms.slow):
            self.left[player.id] = time.monotonic()
            self.announce(f"{player.name} {'lost the connection' if dropped else 'stepped away'}. The seat is kept.")
        self.changes.tell()

    def say(self, text: str, speaker: Player) -> None:
        """Raises StoreError."""
        with self.changing(text, speaker):
            pass

    def announce(self, text: str) -> None:
        """The table's own news, which those at it get even if it cannot be stored."""
        self.talk.append(remark := ChatLine("", text))
        self.note_what_is_seen()
        with suppress(StoreError):
            self.write(self, remark)
        self.changes.tell()
