"""A table's game: a runner, tied to the table's chairs, its talk and the server's database."""

from poultry_tui.match.match import Match
from poultry_tui.match.runner import Runner
from poultry_tui.match.spec import GameSpec
from poultry_tui.match.store import StoreError
from poultry_tui.match.thoughts import Think
from poultry_tui.ssh.lobby.table import Chair, Table
from poultry_tui.ssh.log import log
from poultry_tui.storage.tables import TableStore


class TableGame:
    def __init__(self, table: Table, match: Match, store: TableStore, think: Think, grace_seconds: float) -> None:
        self.table, self.match, self._store = table, match, store
        spec = GameSpec.of(
            match, help_allowed=False, shared=True, move_seconds=table.terms.clock, grace_seconds=grace_seconds
        )
        self.runner = Runner(spec, think, self._save, match=match)
        self.stopped_because = ""
        """Why the game goes no further, if it was stopped short of a result."""
        for seat, chair in enumerate(table.chairs):
            if chair.resigned:
                self.runner.resigned.add(seat)
            elif chair.player is not None:
                self.runner.set_present(seat, chair.player in table.present)
        self.runner.listeners.append(self._pass_on_change)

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

    def come_back(self, player: int) -> None:
        self.set_present(player, True)

    def resign(self, player: int) -> None:
        """That ends a game for two. In a larger one a bot plays the seat, unless nobody is left to play against."""
        table = self.table
        if (seat := table.seat_of(player)) is None or table.over:
            return
        table.chairs[seat].resigned = True
        try:
            if len(table.chairs) == 2 or table.people:
                self.runner.resign(seat)
            else:
                self._make_void(seat)
        except StoreError:
            table.chairs[seat].resigned = False
            raise
        table.announce(f"{table.chairs[seat].name} gives up the seat." + ("" if table.over else " A bot plays it."))

    def _make_void(self, last_seat: int) -> None:
        assert self.table.game_id is not None
        self._store.delete(self.table.game_id)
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
        self._store.save(self.table.game_id, match, self.table.terms.text(), self._ranks() if match.result else None)

    def _ranks(self) -> dict[int, int]:
        """Winners, then the rest by score, then those who gave up."""
        assert self.match.result is not None
        winners, scores, _ = self.match.result

        def rank(seat: int, chair: Chair) -> int:
            if chair.resigned:
                return 2 + max(scores)
            return 0 if seat in winners else 1 + max(scores) - scores[seat]

        chairs = enumerate(self.table.chairs)
        return {
            chair.player: rank(seat, chair) for seat, chair in chairs if chair.player is not None and not chair.guest
        }
