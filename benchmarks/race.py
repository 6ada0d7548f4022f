"""How long a person waits for seven bots in Chicken!, and what a frame of the race costs to draw.

python benchmarks/race.py
"""

import asyncio
import os
import statistics
import tempfile
import time
import timeit

from poultry_tui.content.files import Folders
from poultry_tui.content.loader import Library, with_rules
from poultry_tui.match.match import Match
from poultry_tui.match.seats import seat
from poultry_tui.screens.app import PoultryApp
from poultry_tui.screens.game import GameScreen
from poultry_tui.tui.terminal.display import Display
from poultry_tui.tui.user import UserContext

ROUNDS = 5


def eight_players(display):
    """The track is too long for anyone to win in the rounds that are timed."""
    match = Match(with_rules(Library().load("chicken"), {"target": 70}), seat(["human", *["normal"] * 7]), 1)
    return PoultryApp(UserContext(Folders.usual(), display), lambda: GameScreen(match))


async def round_seconds():
    """From the person's last move of a turn until they are asked again, at the normal pace."""
    waits = []
    async with eight_players(Display()).run_test(size=(120, 40)) as pilot:
        await pilot.pause(0.5)
        screen = pilot.app.screen
        while len(waits) < ROUNDS:
            move = "stop" if screen.match.state.faces else "roll"
            start, before = time.perf_counter(), screen.match.state.round
            screen.play(move)
            while not screen.asking:
                await asyncio.sleep(0.02)
            if screen.match.state.round > before:
                waits.append(time.perf_counter() - start)
    return waits


async def frame_seconds(size, display):
    async with eight_players(display).run_test(size=size) as pilot:
        await pilot.pause(0.5)
        view = pilot.app.screen.view
        return min(timeit.repeat(lambda: (view.track.redraw(), view.pool.redraw()), number=20, repeat=10)) / 20


async def main():
    for size in ((80, 24), (120, 40), (200, 60)):
        pictures, lines = await frame_seconds(size, Display()), await frame_seconds(size, Display(glyphs="ascii"))
        print(f"a frame at {size[0]} x {size[1]}: {pictures * 1000:.1f} ms, {pictures / lines:.1f} x one in ASCII")
    waits = await round_seconds()
    print(f"a round of seven bots: mean {statistics.mean(waits):.1f} s, longest {max(waits):.1f} s of {ROUNDS}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["POULTRY_HOME"]:
        asyncio.run(main())
