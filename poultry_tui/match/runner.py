"""The one loop of a game in progress. Screens, `--plain`, a server's tables and contests are its clients."""

import asyncio
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from poultry_tui.content.generals import general_of
from poultry_tui.core.errors import IllegalMoveError, PoultryError
from poultry_tui.core.levels import BOTS
from poultry_tui.core.scenario import Data, Scenario
from poultry_tui.match.coach import Help
from poultry_tui.match.concurrency import Changes
from poultry_tui.match.controllers import (
    BuiltInBot,
    Controller,
    ObviousMoves,
    Person,
    PlayForMe,
    PlayItOut,
    StandIn,
    StandingOrders,
    Suggestions,
)
from poultry_tui.match.external_bot import ForfeitError
from poultry_tui.match.jobs import RunJob
from poultry_tui.match.match import RESIGNED, Match, Step
from poultry_tui.match.saves import StoreError
from poultry_tui.match.seats import Seat

WATCHING_SECONDS = 1.5
"""Added to a person's time for each move that they must first be shown."""
MAX_MOVES_WATCHED = 20
SAVE_RETRY_SECONDS = 2.0


@dataclass(frozen=True)
class GameSpec:
    """What is being played, and on what terms."""

    scenario: Scenario
    seats: Sequence[Seat]
    seed: int | None = None
    """None for a fresh one."""
    help_allowed: bool = True
    """Whether people may use hints, the tutor and undo."""
    shared: bool = False
    """Whether it is played from several screens. If so, a move that cannot be saved is not made."""
    move_seconds: float = 0
    """How long a person has for a move before a bot stands in; 0 for no limit."""
    grace_seconds: float = 0
    """How long the game waits for a person who has left before a bot stands in."""
    origin: Data | None = None
    """As in `Match.origin`."""

    @classmethod
    def of(cls, match: Match, **terms: Any) -> "GameSpec":
        """The spec of a match that is already set out, such as a saved one."""
        return cls(match.game.scenario, match.seats, match.seed, origin=match.origin, **terms)

    def new_match(self) -> Match:
        return Match(self.scenario, self.seats, self.seed, self.origin)


class Clock:
    """When a bot should stand in for a person who is slow or away. Times are by `time.monotonic`."""

    def __init__(self, move_seconds: float, grace_seconds: float, absent: Iterable[int] = ()) -> None:
        self.move_seconds, self.grace_seconds = move_seconds, grace_seconds
        self.asked = time.monotonic()
        self.absent = dict.fromkeys(absent, self.asked)
        """For each seat whose person is away, when their grace began."""

    def restart_move(self) -> None:
        self.asked = time.monotonic()

    def restart_all(self) -> None:
        """Time that passed while nobody was at the game counts against nobody."""
        self.restart_move()
        self.absent = dict.fromkeys(self.absent, self.asked)

    def set_present(self, seat: int, present: bool) -> None:
        if present:
            self.absent.pop(seat, None)
        else:
            self.absent.setdefault(seat, time.monotonic())

    def deadline(self, match: Match, seat: int) -> float | None:
        """When a bot should stand in for the seat that is to move, if ever."""
        deadlines = []
        if self.move_seconds:
            recent = match.steps[-MAX_MOVES_WATCHED:]
            unseen = next((age for age, step in enumerate(reversed(recent)) if step.seat == seat), len(recent))
            deadlines.append(self.asked + self.move_seconds + WATCHING_SECONDS * unseen)
        if seat in self.absent:
            deadlines.append(self.absent[seat] + self.grace_seconds)
        return min(deadlines, default=None)


class Runner:
    """Decides whether the dice, a bot or a person is next, and saves each change before it tells anyone of it.

    A client that sets its own pace calls `step`; one that wants the game to go on by itself awaits `run`.
    """

    def __init__(
        self,
        spec: GameSpec,
        run_job: RunJob,
        save: Callable[[Match], object] | None = None,
        external_bots: Mapping[int, Controller] | None = None,
        match: Match | None = None,
    ) -> None:
        """`save` may raise StoreError. `match` is the game so far, if it has been set out already."""
        self.spec, self.match = spec, match or spec.new_match()
        self._run_job, self._save, self._stand_in = run_job, save, StandIn(run_job)
        self.changes = Changes()
        self.listeners: list[Callable[[], object]] = []
        """Each is called after every change, as `changes` is told."""
        self.standing_orders = StandingOrders(self._tell)
        self.obvious = ObviousMoves(self.match)
        self.suggestions = Suggestions(self.match, run_job)
        self.help = Help(self.match, run_job, spec.help_allowed, self._take_back, self.save)
        self.clock = Clock(spec.move_seconds, spec.grace_seconds)
        self.deadline: float | None = None
        """When a bot will stand in for the person to move, by `time.monotonic`."""
        self.stood_in: set[int] = set()
        """The seats that a bot plays until their people come back."""
        self.resigned: set[int] = set()
        """The seats that a bot plays for good."""
        self.save_error: StoreError | None = None
        self.missing_bots: list[str] = []
        """The bots that the seats name and that are not to be had. The stand-in plays for them."""
        external_bots = external_bots or {}
        self._players = [external_bots.get(seat) or self._usual_player(seat) for seat in range(len(spec.seats))]

    def _usual_player(self, seat: int) -> Controller:
        if (sitter := self.spec.seats[seat]).is_human:
            return Person(seat, self.standing_orders, self.obvious, self._run_job)
        if sitter.style or sitter.player in BOTS:
            return BuiltInBot(self._run_job, sitter.style or sitter.player)
        if general := general_of(sitter.player):  # another program's record may name a general and give no style
            return BuiltInBot(self._run_job, general.style)
        self.missing_bots.append(sitter.player)
        return self._stand_in

    def _player_at(self, seat: int) -> Controller:
        return self._stand_in if seat in self.stood_in or seat in self.resigned else self._players[seat]

    @property
    def awaited(self) -> int | None:
        """The seat of the person whom the game is waiting for, if it is."""
        seat = self.match.to_move
        return seat if seat is not None and self._player_at(seat).must_be_asked else None

    @property
    def is_attended(self) -> bool:
        """Whether a person is still playing. A game that all have left, or run out of time in, waits for them."""
        gone = self.clock.absent.keys() | self.stood_in | self.resigned
        return any(sitter.is_human and seat not in gone for seat, sitter in enumerate(self.spec.seats))

    async def step(self) -> bool:
        """Throw the dice, or make the next move that needs no person. False if there is nothing of the kind to do."""
        match, state = self.match, self.match.state
        if match.result or self.awaited is not None:
            return False
        if (seat := match.to_move) is None:
            self._change(match.throw)
            return True
        player = self._player_at(seat)
        try:
            change = partial(match.submit, seat, await player.move(match), player.made_by)
        except (ForfeitError, PoultryError) as error:
            change = partial(match.concede, seat, str(error))
        # Meanwhile a person may have moved, given up, taken their seat back or cancelled their order.
        if match.state is state and not match.result and self._player_at(seat) is player and self.awaited is None:
            if self._is_helped(seat):
                match.mark_assisted()
            self._change(change)
        return True

    def _is_helped(self, seat: int) -> bool:
        """Whether a bot is playing for a person. Between people at a table, their ratings allow for that instead."""
        order = self.standing_orders.of(seat)
        is_played_for = seat in self.stood_in or isinstance(order, PlayForMe | PlayItOut)
        return is_played_for and (seat == self.match.lone_person or not self.spec.shared)

    async def run(self, on_stand_in: Callable[[int], object] = lambda seat: None) -> None:
        """Play to the end, waiting for people's moves and bringing in a bot for any who takes too long."""
        while not self.match.result:
            if not self.is_attended:
                self._set_deadline(None)
                await self.changes.after(self.changes.count)
                self.clock.restart_all()
                continue
            try:
                if (seat := self.awaited) is not None:
                    await self._wait_for(seat, on_stand_in)
                else:
                    await self.step()
                    await asyncio.sleep(0)  # a run of dice never waits, and other games must get their turn
            except StoreError:
                await asyncio.sleep(SAVE_RETRY_SECONDS)

    async def _wait_for(self, seat: int, on_stand_in: Callable[[int], object]) -> None:
        """Bring in a bot if the person's time is up. Otherwise wait until it is, or until something changes."""
        self._set_deadline(deadline := self.clock.deadline(self.match, seat))
        left = None if deadline is None else deadline - time.monotonic()
        if left is not None and left <= 0:
            self.stand_in_for(seat)
            on_stand_in(seat)
        else:
            await self.changes.after(self.changes.count, left)

    def stand_in_for(self, seat: int) -> None:
        self.stood_in.add(seat)
        self.deadline = None
        self._tell()

    def _set_deadline(self, deadline: float | None) -> None:
        if deadline != self.deadline:
            self.deadline = deadline
            self._tell()

    def submit(self, seat: int, move: str) -> None:
        """Make a person's move. Raises IllegalMoveError, or in a shared game StoreError."""
        self._change(partial(self.obvious.submit, seat, move))
        self.help.end_run_of_undos()

    def resign(self, seat: int, reason: str = "gave up the seat.") -> None:
        """This ends the game, except that a bot takes the seat in a shared one for three or more, with other people."""
        if self.match.result:
            raise IllegalMoveError("The game is over.")
        if not self.spec.shared:
            self._change(partial(self.match.concede, seat, RESIGNED))
        elif len(self.spec.seats) == 2 or seat == self.match.lone_person:
            self._change(partial(self.match.concede, seat, reason))
        else:
            self._change(lambda: None)  # the save keeps the table's record of who has given up
            self.resigned.add(seat)

    @property
    def lone_person(self) -> int | None:
        """The seat of the only person, in an unfinished game against bots. They may resign or have it played out."""
        return None if self.match.result else self.match.lone_person

    def play_out_for(self, seat: int) -> None:
        """A bot plays the person's seat to the end, which counts as help."""
        self.help.require()
        self.help.mark()
        self.standing_orders.give(seat, PlayItOut())

    def adopt(self, steps: Iterable[Step]) -> None:
        """Make moves that were played on a copy of the game, and save them all at once."""

        def replay() -> None:
            for step in steps:
                self.match.replay(step.move, step.made_by)

        self._change(replay)

    def set_present(self, seat: int, present: bool) -> None:
        """A person has come to the game or left it. One who comes takes their seat back from any stand-in."""
        if present and seat in self.stood_in:
            self.stood_in.remove(seat)
            if seat == self.match.to_move:
                self.clock.restart_move()
        elif present == (seat not in self.clock.absent):
            return
        self.clock.set_present(seat, present)
        self._tell()

    def save(self) -> None:
        """Save the game as it stands. A failure is left in `save_error`, and the next success makes up for it."""
        try:
            if self._save:
                self._save(self.match)
            self.save_error = None
        except StoreError as error:
            self.save_error = error

    def close(self) -> None:
        """Let any outside bots go. It is safe to call again, and to play on afterwards."""
        self.suggestions.cancel()
        for player in self._players:
            player.leave(self.match)

    def _take_back(self, undo: Callable[[], None]) -> None:
        def undo_and_ask() -> None:
            undo()
            self.obvious.taken_back()

        self.standing_orders.cancel()
        self._change(undo_and_ask)

    def _change(self, change: Callable[[], None]) -> None:
        """Nothing in here waits, so no listener can see a move that is then taken back."""
        match, moves = self.match, len(self.match.steps)
        change()
        self.save()
        if self.save_error and self.spec.shared:
            match.forfeit = None
            if len(match.steps) > moves:
                match.rewind(moves)
            self._tell()
            raise self.save_error
        self.suggestions.cancel()
        self.standing_orders.forget_those_past(match.state)
        self.clock.restart_move()
        self.deadline = None
        self._tell()

    def _tell(self) -> None:
        self.changes.tell()
        for listener in self.listeners:
            listener()
