"""Driving the app by keys, and reading its screen."""

import asyncio
from contextlib import asynccontextmanager
from pathlib import Path

from textual import events

from poultry_tui.content.files import Folders
from poultry_tui.content.loader import Library, with_rules
from poultry_tui.match import record
from poultry_tui.match.match import Match
from poultry_tui.match.seats import seat
from poultry_tui.screens.app import PoultryApp
from poultry_tui.screens.game import GameScreen
from poultry_tui.screens.title import TitleScreen
from poultry_tui.tui.user import UserContext

CASES = Path(__file__).parent.parent / "cases"
FACING = "place G ccc, place H iip, place F ppp, place I iicc, place E iiii, place K pp, place Q ip, place T ipc"
"""Moves that place both standard armies, with seat 0 in High Roost beside seat 1 in Milletmere."""
HARVEST = {"harvest": True, "season_rounds": 1, "muster": True, "first_clash": True, "max_rounds": 3}
LAST_COOP = CASES / "scenarios" / "last-coop.yaml"
AT_THE_WALLS = "end, muster F p, attack F E ipp, dice 6 6 6 / 1 1, end, end"
"""Moves in The Last Coop that bring the raiders to the Yard, beside the fort, with their turn to play."""


def new_match(scenario, seats="human,normal", moves="", seed=1, **rules):
    match = Match(with_rules(Library().load(str(scenario)), rules), seat(seats.split(",")), seed)
    for move in filter(None, moves.split(", ")):
        match.replay(move)
    return match


def war(moves="", seats="human,human", **rules):
    return new_match("bangar", seats, f"{FACING}, {moves}", **rules)


def recorded(name):
    return record.read_file(CASES / "records" / f"{name}.json")


def app_at(page=TitleScreen):
    """`page` is a match to play, or makes the first screen."""
    return PoultryApp(UserContext(Folders.usual()), (lambda: GameScreen(page)) if isinstance(page, Match) else page)


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def settle(self):
        """Wait until the app is waiting for a key."""
        await self.pilot.pause(0)
        while isinstance(screen := self.app.screen, GameScreen) and any(
            worker.node is screen and not worker.is_finished for worker in self.app.workers
        ):
            await asyncio.sleep(0.001)
        await self.pilot.pause(0)

    async def press(self, keys):
        """A word such as `>Saved` moves down the menu to the choice that starts so, and takes it."""
        for key in keys.split():
            if key[0] == ">" and key[1:]:
                await self.move_to(key[1:])
                key = "enter"
            await self._send(key, " " if key == "space" else key if len(key) == 1 else None)

    async def move_to(self, label):
        menu = self.app.screen.menu
        index = next(at for at, item in enumerate(menu.items) if str(item.label).startswith(label))
        while menu.at != index:
            await self._send("down" if menu.at < index else "up", None)

    async def type(self, text):
        for character in text:
            await self._send(character, character)
        await self.press("enter")

    async def _send(self, key, character):
        # Pilot.press also waits for the processor to idle, which makes a whole game slow.
        self.app.post_message(events.Key(key, character))
        await self.pilot.pause(0)
        await self.settle()

    async def click(self, text):
        await self.pilot.pause()
        y, line = next((y, line) for y, line in enumerate(self.lines) if text in line)
        await self.pilot.click(offset=(line.index(text), y))
        await self.settle()

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    def _shows(self, text):
        return text in " ".join(" ".join(self.lines).split())

    async def sees_now(self, text):
        await self.pilot.pause()
        return self._shows(text)

    async def sees(self, text):
        return await self.comes_true(lambda: self._shows(text))

    async def comes_true(self, condition):
        for _ in range(400):
            if condition():
                return True
            await self.pilot.pause(0.05)
        print("\n".join(self.lines))
        return False


@asynccontextmanager
async def playing(page=TitleScreen, size=(80, 24)):
    async with app_at(page).run_test(size=size) as pilot:
        await pilot.pause()
        await (player := Player(pilot)).settle()
        yield player
