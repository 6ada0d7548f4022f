"""Slow tables without screens."""

import time

from poultry_tui.match import record
from poultry_tui.server.tables.table import BUNDLED, DAY, Chair, Terms
from poultry_tui.storage import tables
from tests.server.clients import until
from tests.support import scenario

HOUR = 3600
RACE = {"game": "chicken"}
SIEGE = {
    "game": "bangar",
    "map": "ABC",
    "territories": {"A": 6, "B": 6, "C": 6},
    "sides": [{"name": "West", "holds": {"A": "iippcc"}}, {"name": "East", "holds": {"B": "ii", "C": "i"}}],
}


class Club:
    """People who come and go without screens, at a server whose clock can be moved."""

    def __init__(self, start):
        self._start, self.ahead, self.told = start, 0, []
        self.idle, self.announced = 0, []

    async def open(self, **limits):
        self.party = await self._start(on_turn=self, **limits)
        self.lobby = self.party.lobby
        return self

    def __call__(self, message, after):
        """It stands for the server's `--on-turn` command."""
        self.told.append(message)

    async def close(self, seconds):
        pass

    async def restart(self, after=0):
        await self.party.stack.aclose()
        self.ahead += after
        await self.open()

    async def wait(self, seconds):
        for _ in range(round(seconds / (HOUR / 2))):
            self.ahead += HOUR / 2
            await self.lobby.keeper.timekeeper.tick()

    def now(self):
        return time.time()

    def enter(self, name):
        player = self.lobby.accounts.named(name) or self.lobby.accounts.with_key(name, name)
        return self.lobby.enter(player, self.announced.append, lambda: self.idle)

    def offer(self, data=RACE, seats=("human", "human"), source=BUNDLED, **terms):
        ann = self.enter("ann")
        chairs = [Chair(level, piece) for piece, level in enumerate(seats)]
        terms = Terms("", "Test", ann.player.id, True, 0, False, chairs, DAY, **terms)
        terms.set_source(source, scenario(**data))
        table = self.lobby.open_table(ann, scenario(**data), terms)
        self.lobby.leave(ann, dropped=False)
        return table.code

    def come(self, name, code):
        self.lobby.join(visitor := self.enter(name), self.lobby.find(code))
        return visitor, self.lobby.game_at(visitor.table) if visitor.table.started else None

    def look_in(self, name, code):
        self.lobby.leave(self.come(name, code)[0], dropped=False)

    async def begin(self, *arguments, **terms):
        self.look_in("bob", code := self.offer(*arguments, **terms))
        await self.settled()
        return self.lobby.tables[code]

    async def play(self, table, rounds):
        """Everyone makes their own moves, until that many rounds are over."""
        await self.settled()
        while not table.over and self.record(table).state.round <= rounds:
            visitor, game = self.come(table.chairs[seat := table.terms.awaited].name, table.code)
            game.runner.submit(seat, next(move for move in ("stop", "roll", "end") if move in game.match.legal))
            self.lobby.leave(visitor, dropped=False)
            await self.settled()
        return table

    async def give_up(self, name, table):
        visitor, game = self.come(name, table.code)
        game.resign(visitor.player.id)
        self.lobby.leave(visitor, dropped=False)
        await self.settled()

    async def settled(self):
        """Until no game is in memory."""
        await until(lambda: not self.lobby.keeper._running)

    def record(self, table):
        return record.read(self.lobby.database.value("SELECT record FROM games WHERE id = ?", table.game_id), "game")

    def standings(self, game="chicken"):
        return {name: figures for name, *figures in tables.leaders(self.lobby.database, game)}
