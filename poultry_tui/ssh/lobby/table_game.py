"""A table's game: a runner, tied to the table's chairs, its talk and the server's database."""

import time
from collections.abc import Callable, Sequence

from poultry_tui.core.errors import PoultryError
from poultry_tui.match import standing_orders
from poultry_tui.match.match import OBVIOUS, Match, Step
from poultry_tui.match.runner import Runner
from poultry_tui.match.slow_runner import SlowRunner
from poultry_tui.match.spec import GameSpec
from poultry_tui.match.store import StoreError
from poultry_tui.match.thoughts import Think
from poultry_tui.ssh.lobby.table import KEPT_SECONDS, Chair, Table
from poultry_tui.ssh.log import log
from poultry_tui.storage.ratings import Finish
from poultry_tui.storage.tables import TableStore

STAND_IN_SHARE = 0.2
"""A person whose stand-in made more than this share of their moves can lose rating by the game, but not gain."""


def stand_in_moves(steps: Sequence[Step], seat: int) -> int:
    return sum(step.seat == seat and step.made_by == "stand-in" for step in steps)


def is_own_work(match: Match, seat: int) -> bool:
    chosen = sum(step.seat == seat and step.made_by != OBVIOUS for step in match.steps)
    return stand_in_moves(match.steps, seat) <= STAND_IN_SHARE * chosen


class TableGame:
    def __init__(self, table: Table, match: Match, store: TableStore, think: Think, grace_seconds: float) -> None:
        self.table, self.match, self._store = table, match, store
        spec = GameSpec.of(
            match, help_allowed=False, shared=True, move_seconds=table.terms.clock, grace_seconds=grace_seconds
        )
        self.runner = (
            SlowRunner(spec, think, self._save, match, self)
            if table.terms.slow
            else Runner(spec, think, self._save, match=match)
        )
        self.on_rest: Callable[[Table, bool], object] = lambda table, is_new_move: None
        """Called whenever a slow game comes to wait for a person."""
        self.excuse_sleep: Callable[[], object] = lambda: None
        """Puts the deadline back if the machine has just woken."""
        self.stopped_because = ""
        """Why the game goes no further, if it was stopped short of a result."""
        for seat, chair in enumerate(table.chairs):
            if chair.resigned:
                self.runner.resigned.add(seat)
            elif chair.player is not None:
                self.runner.set_present(seat, chair.player in table.present)
                if chair.stood_in:
                    self.runner.stand_in_for(seat)
                if order := standing_orders.named(chair.order, match.state):
                    self.runner.standing_orders.give(seat, order)
        if table.terms.moves is None:
            for chair in table.chairs:
                chair.seen = len(match.steps)
            self._note_progress()
            table.keep()
        self.runner.listeners.append(self._pass_on_change)

    @property
    def is_closed(self) -> bool:
        return self.table.over

    @property
    def is_busy(self) -> bool:
        """Whether it has more to do before it can be put away. A live game waits for someone to come."""
        rests = self.runner.awaited is not None and self.runner.awaited == self.table.terms.awaited
        return bool(self.table.terms.slow) and not (rests or self.table.over or self.stopped_because)

    def retreat_below(self, seat: int) -> float:
        return self.table.chairs[seat].retreat_below / 100

    def wait_for(self, seat: int) -> float:
        self.excuse_sleep()
        terms = self.table.terms
        deadline = terms.deadline if terms.awaited == seat else None
        if is_new_move := deadline is None:
            terms.awaited, terms.deadline = seat, time.time() + terms.slow
            self.table.keep()
            self.table.changes.tell()
        assert terms.deadline is not None
        if terms.deadline > time.time():
            self.on_rest(self.table, is_new_move)
        return terms.deadline

    def time_out(self, seat: int) -> None:
        table, chair = self.table, self.table.chairs[seat]
        if table.terms.late_loses:
            self._give_up(seat, lambda: self.runner.resign(seat, "ran out of time."))
            if chair.player is not None and chair.player not in (*table.present, *table.terms.unaware):
                table.terms.unaware.append(chair.player)
            table.announce(f"{chair.name} ran out of time." + ("" if table.over else " A bot plays the seat."))
        else:
            chair.stood_in, table.terms.awaited, table.terms.deadline = True, None, None
            self.runner.stand_in_for(seat)
            self._announce_stand_in(seat)

    @property
    def trouble(self) -> str:
        if error := self.runner.save_error:
            return f"The game waits, as it cannot be saved ({error.brief})."
        return self.stopped_because

    async def run(self) -> None:
        await self.runner.run(self._announce_stand_in)

    def set_present(self, player: int, present: bool) -> None:
        if (seat := self.table.seat_of(player)) is not None:
            self.runner.set_present(seat, present)
            if (chair := self.table.chairs[seat]).stood_in and present:
                chair.stood_in = False
                self.table.keep()
            elif not present and not self.table.over:
                self._note_orders()  # one may have been cancelled since the last move
                self.table.keep()

    def come_back(self, player: int) -> None:
        self.set_present(player, True)

    def resign(self, player: int) -> None:
        """That ends a game for two. In a larger one a bot plays the seat, unless nobody is left to play against."""
        table = self.table
        if (seat := table.seat_of(player)) is None or table.over:
            return
        goes_on = len(table.chairs) == 2 or len(table.people) > 1
        self._give_up(seat, lambda: self.runner.resign(seat) if goes_on else self._make_void(seat))
        table.announce(f"{table.chairs[seat].name} gives up the seat." + ("" if table.over else " A bot plays it."))

    def _give_up(self, seat: int, record: Callable[[], None]) -> None:
        self.table.chairs[seat].resigned = True
        try:
            record()
        except StoreError:
            self.table.chairs[seat].resigned = False
            raise

    def _make_void(self, last_seat: int) -> None:
        assert self.table.game_id is not None
        self._store.delete(self.table.game_id)
        self.table.keeper, self.table.terms.unaware = lambda table, remark: None, []
        self.runner.set_present(last_seat, False)
        self.table.over, self.stopped_because = True, "Everyone has given up, so this game is void."

    def _announce_stand_in(self, seat: int) -> None:
        name = self.table.chairs[seat].name
        self.table.announce(f"A bot stands in until {name} returns.")
        log(f"table {self.table.code}: a bot stands in for {name}")

    def _pass_on_change(self) -> None:
        self.table.over |= self.match.result is not None
        self.table.changes.tell()

    def _save(self, match: Match) -> None:
        assert self.table.game_id is not None
        if self.table.over:
            raise PoultryError(self.stopped_because or "The game is over.")
        terms = self.table.terms
        before = vars(terms).copy()
        self._note_progress()
        try:
            self._store.save(self.table.game_id, match, terms.text(), self._ranks() if match.result else None)
        except StoreError:
            vars(terms).update(before)
            raise

    def _note_orders(self) -> None:
        for seat, chair in enumerate(self.table.chairs):
            chair.order = standing_orders.name_of(self.runner.standing_orders.of(seat), self.match.state)

    def _note_progress(self) -> None:
        table, terms, match = self.table, self.table.terms, self.match
        has_gone = terms.awaited is not None and table.chairs[terms.awaited].resigned
        if not terms.slow:
            terms.awaited = match.to_move
        elif terms.moves != len(match.steps) or has_gone or match.result:
            terms.awaited = terms.deadline = None
        terms.moves = len(match.steps)
        table.note_what_is_seen()
        self._note_orders()
        if match.result:
            terms.winners, terms.expires = list(match.result.winners), time.time() + KEPT_SECONDS
            terms.unaware = terms.unaware + [
                chair.player
                for seat, chair in enumerate(table.chairs)
                if chair.player in set(table.people).difference(table.present) and chair.player is not None
                if terms.slow or stand_in_moves(match.steps[chair.seen :], seat)
            ]

    def _ranks(self) -> dict[int, Finish]:
        """Winners, then the rest by score, then those who gave up."""
        assert self.match.result is not None
        winners, scores, _ = self.match.result

        def rank(seat: int, chair: Chair) -> int:
            if chair.resigned:
                return 2 + max(scores)
            return 0 if seat in winners else 1 + max(scores) - scores[seat]

        return {
            chair.player: Finish(rank(seat, chair), chair.resigned or is_own_work(self.match, seat))
            for seat, chair in enumerate(self.table.chairs)
            if chair.player is not None and not chair.guest
        }
