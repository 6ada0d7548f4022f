"""Who decides a seat's move: a bot, a person, or for a person a standing order or the only sensible answer."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple, Protocol

from poultry_tui.ai.game_bots import bots_of
from poultry_tui.core.game import State
from poultry_tui.core.levels import Style
from poultry_tui.match.concurrency import JobThreads
from poultry_tui.match.external_bot import ExternalBot, Program
from poultry_tui.match.jobs import STAND_IN, RunJob, bot_move, coach_move
from poultry_tui.match.match import ASK_NEXT, OBVIOUS, Match, Step

COACH = "coach"
_PLAY_FOR_ME = "play for me"


class ObviousMoves:
    """Moves that a person is not asked for: `Game.obvious_move`, unless just undone or to be confirmed."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._confirming_end: set[int] = set()
        self._ordered: Step | None = None
        self._taken_back_to: object = None

    def confirm_end(self, seats: Iterable[int], wanted: bool) -> None:
        """Whether these seats are asked to end their turns even when nothing else is left."""
        if wanted:
            self._confirming_end.update(seats)
        else:
            self._confirming_end.difference_update(seats)

    def submit(self, seat: int, move: str) -> None:
        """Make a person's own move, which may end with ASK_NEXT."""
        self._match.submit(seat, move.removesuffix(ASK_NEXT))
        self._ordered = None if move.endswith(ASK_NEXT) else self._match.steps[-1]

    def taken_back(self) -> None:
        """The position that an undo leads to is always asked about, or the undo could be undone at once."""
        self._ordered, self._taken_back_to = None, self._match.state

    @property
    def move(self) -> str | None:
        """The obvious move for the seat that is to move, if there is one."""
        match, ordered = self._match, self._ordered
        if match.to_move is None or match.state is self._taken_back_to:
            return None
        led_here = ordered is not None and ordered.after is match.state and ordered.seat == match.to_move
        move = match.game.obvious_move(match.state, ordered.move if ordered and led_here else "")
        return None if move == match.game.end_turn and match.to_move in self._confirming_end else move


class StandingOrder(Protocol):
    """Given once by a person, so as not to be asked for each of a run of moves."""

    @property
    def chooser(self) -> str:
        """Who chooses wherever `move` gives None: a bot's level, or COACH."""

    def holds(self, state: Any) -> bool:
        """Whether it still applies. Once it does not, it is forgotten."""

    def move(self, state: Any) -> str | None:
        """The move that it calls for, or None to leave it to the chooser."""


class PlayForMe(NamedTuple):
    """Let `normal` move for the rest of this turn, or in round 0 let the coach do the rest of the set-up."""

    round: int
    turn: int

    @classmethod
    def starting_at(cls, state: State) -> "PlayForMe":
        return cls(state.round, state.turn)

    @property
    def chooser(self) -> str:
        return "normal" if self.round else COACH

    def holds(self, state: State) -> bool:
        return state.round == self.round and (not self.round or state.turn == self.turn)

    def move(self, state: State) -> None:
        return None


class PlayItOut:
    """Let a strong bot play the rest of the game."""

    chooser = "hard"

    def holds(self, state: State) -> bool:
        return state.result is None

    def move(self, state: State) -> None:
        return None


def name_of_order(order: StandingOrder | None, match: Match) -> str:
    """The name to store an order by. It is empty unless the order still holds and is one that people give."""
    names = {kind: name for name, kind in bots_of(match.game).orders.items()} | {PlayForMe: _PLAY_FOR_ME}
    return names.get(type(order), "") if order and order.holds(match.state) else ""


def order_named(name: str, match: Match) -> StandingOrder | None:
    if name == _PLAY_FOR_ME:
        return PlayForMe.starting_at(match.state)
    order: StandingOrder | None = kind() if (kind := bots_of(match.game).orders.get(name)) else None
    return order if order and order.holds(match.state) else None


class StandingOrders:
    """At most one order for each seat."""

    def __init__(self, on_give: Callable[[], object] = lambda: None) -> None:
        self._orders: dict[int, StandingOrder] = {}
        self._seats: Container[int] | None = None
        self._on_give = [on_give]

    def limited_to(self, seats: Container[int], on_give: Callable[[], object] = lambda: None) -> "StandingOrders":
        """The same orders, for a screen that may see and cancel only those of its own seats."""
        limited = StandingOrders()
        limited._orders, limited._seats, limited._on_give = self._orders, seats, [*self._on_give, on_give]
        return limited

    @property
    def seats(self) -> list[int]:
        """The seats that have one."""
        return [seat for seat in self._orders if self._seats is None or seat in self._seats]

    def of(self, seat: int) -> StandingOrder | None:
        return self._orders.get(seat)

    def give(self, seat: int, order: StandingOrder) -> None:
        self._orders[seat] = order
        for listener in self._on_give:
            listener()

    def cancel(self) -> None:
        for seat in self.seats:
            del self._orders[seat]

    def forget_those_past(self, state: State) -> None:
        for seat in self.seats:
            if not self._orders[seat].holds(state):
                del self._orders[seat]


class Controller(ABC):
    @property
    def must_be_asked(self) -> bool:
        """Whether the move has to come from a person at a keyboard, and not from `move`."""
        return False

    @property
    def made_by(self) -> str:
        """What the record says of the move that `move` gives, as in `Step.made_by`."""
        return ""

    @abstractmethod
    async def move(self, match: Match) -> str:
        """A legal move. Raises ForfeitError if the seat loses the game instead."""

    def leave(self, match: Match) -> None:  # noqa: B027
        """The game is over, or has been put away."""


class Person(Controller):
    """Moves without being asked only under a standing order, or when the move is obvious."""

    def __init__(self, seat: int, orders: StandingOrders, obvious: ObviousMoves, run_job: RunJob) -> None:
        self.seat, self._orders, self._obvious, self._run_job = seat, orders, obvious, run_job

    @property
    def must_be_asked(self) -> bool:
        return self._orders.of(self.seat) is None and self._obvious.move is None

    @property
    def made_by(self) -> str:
        if (order := self._orders.of(self.seat)) is None:
            return OBVIOUS
        return COACH if order.chooser == COACH else "order"

    async def move(self, match: Match) -> str:
        if (order := self._orders.of(self.seat)) is None:
            obvious = self._obvious.move
            assert obvious is not None
            return obvious
        if move := order.move(match.state):
            return move
        if order.chooser == COACH:
            return await coach_move(self._run_job, match)
        return await bot_move(self._run_job, match, order.chooser)


class BuiltInBot(Controller):
    def __init__(self, run_job: RunJob, level: str | Style = STAND_IN) -> None:
        self.level, self._run_job = level, run_job

    async def move(self, match: Match) -> str:
        return await bot_move(self._run_job, match, self.level)


class StandIn(BuiltInBot):
    """Plays for a person who is away or has given up, and for a bot that is not to be had."""

    @property
    def made_by(self) -> str:
        return "stand-in"


class ExternalPlayer(Controller):
    def __init__(self, external_bot: ExternalBot, wait: RunJob, stays_running: bool = False) -> None:
        """`wait` runs the call that blocks until the program answers. One that stays running can play again."""
        self._external_bot, self._wait, self._stays_running = external_bot, wait, stays_running

    async def move(self, match: Match) -> str:
        return await self._wait(partial(self._external_bot.decide, match))

    def leave(self, match: Match) -> None:
        if match.result:
            self._external_bot.end(match)
        if not self._stays_running:
            self._external_bot.close()


def external_bots(match: Match, programs: Mapping[str, Program]) -> dict[int, Controller]:
    """By seat, for a game on a screen: each has its own process, whose standard error is discarded."""
    wait = JobThreads()
    return {
        number: ExternalPlayer(ExternalBot(programs[seat.player], quiet=True), wait)
        for number, seat in enumerate(match.seats)
        if seat.player in programs and not seat.style
    }


class Suggestions:
    """The move to highlight when a person is asked for theirs."""

    def __init__(self, match: Match, run_job: RunJob) -> None:
        self._match, self._run_job = match, run_job
        self._jobs: set[asyncio.Task[str]] = set()
        """Only the unfinished ones, since a task keeps alive the app that started it."""

    async def within(self, seconds: float, advised: bool, late: Callable[[str], object] = lambda move: None) -> str:
        """The quiet move. If `advised`, it is `normal`'s, which after `seconds` goes to `late` unless play went on."""
        match, state = self._match, self._match.state
        if (quiet := match.quiet_move) and not advised:
            return quiet

        def pass_on(job: "asyncio.Task[str]") -> None:
            if not job.cancelled() and match.state is state:
                late(job.result())

        self.cancel()
        self._jobs.add(job := asyncio.create_task(bot_move(self._run_job, match)))
        job.add_done_callback(self._jobs.discard)
        await asyncio.wait([job], timeout=seconds)
        if job.done() and not job.cancelled():
            return job.result()
        job.add_done_callback(pass_on)
        return quiet or match.game.legal(state)[0]

    def cancel(self) -> None:
        for job in self._jobs:
            job.cancel()
