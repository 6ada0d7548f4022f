"""Whoever decides for a seat: a person, one of our bots, or a bot from outside."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import partial

from poultry_tui.core.style import Style
from poultry_tui.match.match import OBVIOUS, Match
from poultry_tui.match.obvious import ObviousMoves
from poultry_tui.match.outsider import ExternalBot, Program
from poultry_tui.match.standing_orders import COACH, StandingOrders
from poultry_tui.match.thoughts import STAND_IN, RunJob, bot_move, coach_move
from poultry_tui.match.threads import JobThreads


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
