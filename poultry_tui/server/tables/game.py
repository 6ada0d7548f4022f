"""A table's game: a runner, tied to the table's chairs, its talk and the server's database."""

import time
from collections.abc import Callable, Sequence

from poultry_tui.ai.game_bots import bots_of
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import listed
from poultry_tui.match.controllers import name_of_order, order_named
from poultry_tui.match.jobs import RunJob
from poultry_tui.match.match import OBVIOUS, Match, Step
from poultry_tui.match.runner import GameSpec, Runner
from poultry_tui.match.saves import StoreError
from poultry_tui.server import log
from poultry_tui.server.tables.table import KEPT_SECONDS, Chair, Table
from poultry_tui.storage.tables import Finish, TableStore

DEFENDER_SECONDS = 60
"""How long an attacker waits for a defender who is at the table, before the defender's orders answer."""
STAND_IN_SHARE = 0.2
"""A person whose stand-in made more than this share of their moves can lose rating by the game, but not gain."""


class SlowRunner(Runner):
    """Runs a game that lasts days, and whose players are mostly away."""

    def __init__(self, spec: GameSpec, run_job: RunJob, table_game: "TableGame") -> None:
        super().__init__(spec, run_job, table_game.save, match=table_game.match)
        self._table_game, self._table = table_game, table_game.table

    @property
    def is_attended(self) -> bool:
        """It goes on with nobody there."""
        return not self._table.over

    async def _wait_for(self, seat: int, on_stand_in: Callable[[int], object]) -> None:
        game, defend = self.match.game, bots_of(self.match.game).defence
        if defend and (defence := defend(game, self.match.state, self._table.chairs[seat].retreat_below / 100)):
            left = 0 if seat in self.clock.absent else self.clock.asked + DEFENDER_SECONDS - time.monotonic()
            if left <= 0:
                self.standing_orders.give(seat, defence)
                return
            self._set_deadline(self.clock.asked + DEFENDER_SECONDS)
        elif (left := self._table_game.wait_for(seat) - time.time()) <= 0:
            self._table_game.time_out(seat)
            return
        await self.changes.after(self.changes.count, left)


def stand_in_moves(steps: Sequence[Step], seat: int) -> int:
    return sum(step.seat == seat and step.made_by == "stand-in" for step in steps)


def is_own_work(match: Match, seat: int) -> bool:
    chosen = sum(step.seat == seat and step.made_by != OBVIOUS for step in match.steps)
    return stand_in_moves(match.steps, seat) <= STAND_IN_SHARE * chosen


def has_had_two_turns(match: Match) -> bool:
    """Whether every seat has had two turns. After the second round, those who are out of the game count too."""
    moved = {step.seat for step in match.steps if step.before.round == 2 and step.seat == step.before.turn}
    return match.state.round > 2 or (match.state.result is not None and len(moved) == len(match.seats))


class TableGame:
    def __init__(self, table: Table, match: Match, store: TableStore, run_job: RunJob, grace_seconds: float) -> None:
        self.table, self.match, self._store = table, match, store
        spec = GameSpec.of(
            match, help_allowed=False, shared=True, move_seconds=table.terms.clock, grace_seconds=grace_seconds
        )
        is_slow = table.terms.slow
        self.runner = SlowRunner(spec, run_job, self) if is_slow else Runner(spec, run_job, self.save, match=match)
        self.on_rest: Callable[[Table, bool], object] = lambda table, is_new_move: None
        """Called whenever a slow game comes to wait for a person."""
        self.excuse_gap: Callable[[], object] = lambda: None
        """Puts the deadline back if the machine has just woken, or its clock has been set."""
        self.on_end: Callable[[Table], object] = lambda table: None
        """Called when the last person has given up."""
        self.stopped_because = ""
        """Why the game goes no further, if it was stopped short of a result."""
        for seat, chair in enumerate(table.chairs):
            if chair.resigned:
                self.runner.resigned.add(seat)
            elif chair.player is not None:
                self.runner.set_present(seat, chair.player in table.present)
                if chair.stood_in:
                    self.runner.stand_in_for(seat)
                if order := order_named(chair.order, match):
                    self.runner.standing_orders.give(seat, order)
        if table.terms.moves is None:
            for chair in table.chairs:
                chair.seen = len(match.steps)
            self._note_progress()
            table.keep()
        self.runner.listeners.append(self._pass_on_change)

    @property
    def is_busy(self) -> bool:
        """Whether it must stay in memory with nobody at its table. Only a slow game plays on then."""
        rests = self.runner.awaited is not None and self.runner.awaited == self.table.terms.awaited
        return bool(self.table.terms.slow) and not (rests or self.table.over or self.stopped_because)

    def wait_for(self, seat: int) -> float:
        """A slow game now rests until this person moves. Gives their deadline, by `time.time`."""
        self.excuse_gap()
        terms = self.table.terms
        deadline = terms.deadline if terms.awaited == seat else None
        if is_new_move := deadline is None:
            terms.awaited, terms.deadline = seat, time.time() + terms.slow
            terms.word_sent = terms.reminded = False
            self.table.keep()
            self.table.changes.tell()
        assert terms.deadline is not None
        if terms.deadline > time.time():
            self.on_rest(self.table, is_new_move)
        return terms.deadline

    def time_out(self, seat: int) -> None:
        """The deadline has passed. May raise StoreError."""
        table, chair = self.table, self.table.chairs[seat]
        if table.terms.late_loses:
            self._give_up(seat, by_choice=False)
            if chair.player is not None and chair.player not in (*table.present, *table.terms.unaware):
                table.terms.unaware.append(chair.player)
            table.announce(f"{chair.name} ran out of time." + ("" if table.over else " A bot plays the seat."))
            if self.stopped_because:
                self.on_end(table)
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

    def resign(self, player: int) -> None:
        """In a game for two the other player wins. In a larger one a bot plays the seat, unless no person is left."""
        table = self.table
        if (seat := table.seat_of(player)) is None or table.over:
            return
        self._give_up(seat, by_choice=True)
        table.announce(f"{table.chairs[seat].name} gives up the seat." + ("" if table.over else " A bot plays it."))
        if self.stopped_because:
            self.on_end(table)

    def _give_up(self, seat: int, by_choice: bool) -> None:
        """Raises StoreError, and then nothing has changed."""
        table, chair = self.table, self.table.chairs[seat]
        is_last = len(table.people) == 1 and self.match.lone_person is None
        chair.left_as = 1 + sum(other.resigned for other in table.chairs)
        chair.resigned, chair.left_in_credit = True, is_last and by_choice and is_own_work(self.match, seat)
        try:
            if is_last:
                self._end_with_no_winner(seat)
            else:
                self.runner.resign(seat, "gave up the seat." if by_choice else "ran out of time.")
        except StoreError:
            chair.resigned = False
            raise

    def _end_with_no_winner(self, last_seat: int) -> None:
        table = self.table
        assert table.game_id is not None
        self._store.close(table.game_id, self.match.game.scenario.game, ranks := self._ranks())
        table.terms.counted = len(ranks) > 1
        order = sorted((chair for chair in table.chairs if chair.player), key=lambda chair: -chair.left_as)
        names = listed(chair.name for chair in order)
        how = f"It is rated by who stayed longest: {names}." if ranks else "It is unrated."
        table.over, self.stopped_because = True, f"Everyone has given up at table {table.code}. {how}"
        table.terms.awaited, table.terms.deadline, table.terms.expires = None, None, time.time() + KEPT_SECONDS
        self.runner.set_present(last_seat, False)

    def _announce_stand_in(self, seat: int) -> None:
        name = self.table.chairs[seat].name
        self.table.announce(f"A bot stands in until {name} returns.")
        log(f"table {self.table.code}: a bot stands in for {name}")

    def _pass_on_change(self) -> None:
        self.table.over |= self.match.result is not None
        self.table.changes.tell()

    def save(self, match: Match) -> None:
        assert self.table.game_id is not None
        if self.table.over:
            raise PoultryError(self.stopped_because or "The game is over.")
        terms = self.table.terms
        before = vars(terms).copy()
        self._note_progress()
        ranks = self._ranks() if match.result else None
        terms.counted = None if ranks is None else len(ranks) > 1
        try:
            self._store.save(self.table.game_id, match, terms.text(), terms.label, ranks)
        except StoreError:
            vars(terms).update(before)
            raise

    def _note_orders(self) -> None:
        for seat, chair in enumerate(self.table.chairs):
            chair.order = name_of_order(self.runner.standing_orders.of(seat), self.match)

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
        """Winners, then the rest by score, then those who gave up, the latest first. Empty if it is not rated."""
        match, chairs = self.match, self.table.chairs
        if not (self.table.terms.rated and has_had_two_turns(match)):
            return {}
        winners, scores = match.result.winners if match.result else (), match.game.scores(match.state)

        def finish(seat: int, chair: Chair) -> Finish:
            if chair.resigned:
                return Finish(2 + max(scores) + len(chairs) - chair.left_as, chair.left_in_credit)
            rank = 0 if seat in winners else 1 + max(scores) - scores[seat]
            return Finish(rank, is_own_work(match, seat) and seat not in self.runner.stood_in)

        return {
            chair.player: finish(seat, chair) for seat, chair in enumerate(chairs) if chair.player and not chair.guest
        }
