"""`poultry serve` under load, from real SSH clients on loopback. Needs `pip install -e '.[bench]'`.

python benchmarks/server.py [--players 100 250] [--seconds 40] [--stalls 100] [--season 100] [--visits 1000]
"""

import argparse
import asyncio
import itertools
import json
import os
import random
import re
import sqlite3
import statistics
import sys
import tempfile
import time
import warnings
from contextlib import asynccontextmanager, closing, suppress

import psutil

warnings.filterwarnings("ignore", module="asyncssh")
import asyncssh  # noqa: E402

MIB = 1 << 20
EVERY, PATIENCE = 2.0, 300
LEFT, RIGHT = b"\x1b[D", b"\x1b[C"
UP, DOWN, ENTER, F5, F6 = b"\x1b[A", b"\x1b[B", b"\r", b"\x1b[15~", b"\x1b[17~"
REPAINT = b"\x0c"
LARGEST_WINDOW = 300, 100


class Player(asyncssh.SSHClientSession):
    def __init__(self):
        self.heard, self.received = asyncio.Event(), bytearray()

    def data_received(self, data, datatype):
        self.received += data
        self.heard.set()

    async def wait_for(self, text):
        async with asyncio.timeout(PATIENCE):
            while text not in self.received:
                self.heard.clear()
                await self.heard.wait()

    async def type(self, *keys):
        for key in keys:
            self.channel.write(key)
            await asyncio.sleep(0.15)

    async def shows(self, text):
        """Only what changes is sent, which may be a part of a word, so this asks for the whole screen."""
        self.received.clear()
        await self.press(REPAINT)
        await asyncio.sleep(0.5)
        return text in self.received

    async def reach(self, text, *keys):
        """Press the keys, as often as it takes for the text to show."""
        for _ in range(20):
            await self.type(*keys)
            if await self.shows(text):
                return
        raise RuntimeError(f"the screen never showed {text}")

    async def press(self, key):
        """Seconds until the first output."""
        self.heard.clear()
        start = time.perf_counter()
        self.channel.write(key)
        await self.heard.wait()
        return time.perf_counter() - start

    async def play_on(self, waits):
        """Enter takes whatever is highlighted. One with no answer counts as the whole interval."""
        await asyncio.sleep(random.uniform(0, EVERY))
        while True:
            due = time.perf_counter() + EVERY
            wait = EVERY
            with suppress(TimeoutError):
                async with asyncio.timeout(EVERY):
                    wait = await self.press(ENTER)
            waits.append(wait)
            await asyncio.sleep(due - time.perf_counter())


async def connect(port, name):
    key = asyncssh.generate_private_key("ssh-ed25519")
    options = {"known_hosts": None, "agent_path": None, "config": None, "client_keys": [key]}
    return await asyncssh.connect("127.0.0.1", port, username=name, login_timeout=PATIENCE, **options)


async def open_terminal(connection, command, size, first_words):
    terminal = {"term_type": "xterm-256color", "term_size": size, "env": {"COLORTERM": "truecolor"}}
    channel, player = await connection.create_session(Player, command, encoding=None, **terminal)
    player.connection, player.channel = connection, channel
    await player.wait_for(first_words)
    return player


async def play(connection, scenario, size=(80, 24)):
    await connection.run("upload --settings", input="tips: false\nadvice: true")  # so that Enter makes real moves
    return await open_terminal(connection, f"play {scenario}", size, b"Place my army")


async def enter(port, name):
    player = await play(await connect(port, name), "bangar")
    player.channel.write(RIGHT)  # off the left edge, where the first key would change nothing
    return player


@asynccontextmanager
async def server():
    with tempfile.TemporaryDirectory() as home:
        command = (sys.executable, "-m", "poultry_tui", "serve", "--port", "0", "--max-players", "2000")
        pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.DEVNULL}
        process = await asyncio.create_subprocess_exec(*command, env=os.environ | {"POULTRY_HOME": home}, **pipes)
        try:
            welcome = await process.stdout.readuntil(b"stops the server")
            yield int(re.search(rb"ssh -p (\d+)", welcome)[1]), psutil.Process(process.pid), home
        finally:
            process.terminate()
            await process.wait()


def memory(process):
    return sum(each.memory_info().rss for each in (process, *process.children())) / MIB


def cpu(process):
    return sum(sum(each.cpu_times()[:2]) for each in (process, *process.children()))


def moves_made(home):
    with closing(sqlite3.connect(f"{home}/server/server.sqlite3")) as database:
        return database.execute("SELECT total(json_extract(summary, '$.moves')) FROM games").fetchone()[0]


async def typing(player, seconds, every=EVERY):
    await asyncio.sleep(random.uniform(0, every))
    waits = []
    for key in (LEFT, RIGHT) * int(seconds / every / 2):
        due = time.perf_counter() + every
        waits.append(await player.press(key))
        await asyncio.sleep(due - time.perf_counter())
    return waits


async def crowd_typing(label, crowd, process, seconds, alone):
    before, start = cpu(process), time.perf_counter()
    waits = list(itertools.chain(*await asyncio.gather(*(typing(player, seconds) for player in crowd))))
    p95, load = statistics.quantiles(waits, n=20)[-1], (cpu(process) - before) / (time.perf_counter() - start)
    print(
        f"  {label}: median {statistics.median(waits) * 1000:.1f} ms, p95 {p95 * 1000:.1f} ms"
        f" = {p95 / alone:.1f} x the lone median; {load:.0%} of a core"
    )


async def lone_player(port):
    player = await enter(port, "lone")
    await typing(player, 1, every=0.25)
    sent, waits = len(player.received), await typing(player, 10, every=0.25)
    alone, sent = statistics.median(waits), len(player.received) - sent
    print(f"1 player: median {alone * 1000:.1f} ms, {sent // len(waits):,} bytes a cursor move")
    return player, alone


async def load(players, seconds):
    async with server() as (port, process, home):
        first, alone = await lone_player(port)
        crowd, base = [first], memory(process)
        start = time.perf_counter()
        crowd += await asyncio.gather(*(enter(port, f"hen{number}") for number in range(1, players)))
        print(f"{players} players, all in after {time.perf_counter() - start:.1f} s; {base:.0f} MiB with one")
        await asyncio.sleep(3)
        before = cpu(process)
        await asyncio.sleep(10)
        print(f"  idle: {(cpu(process) - before) / 10:.2%} of a core")
        await crowd_typing("all moving the cursor", crowd, process, seconds / 2, alone)
        # Only a cursor move is sure of an answer at once, so those who make moves are timed apart.
        answers = []
        playing = [asyncio.create_task(player.play_on(answers)) for player in crowd[players // 2 :]]
        await crowd_typing("half of them making moves", crowd[: players // 2], process, seconds, alone)
        for task in playing:
            task.cancel()
        print(
            f"    those making moves: median {statistics.median(answers) * 1000:.0f} ms,"
            f" p95 {statistics.quantiles(answers, n=20)[-1] * 1000:.0f} ms;"
            f" {moves_made(home) / seconds:.0f} moves a second, with the bots' and the dice's"
        )
        print(f"  memory: {(memory(process) - base) / (players - 1):.2f} MiB a player")
        for player in crowd:
            player.connection.abort()


def largest_maps():
    """By name, maps with the most cells and territories that are allowed."""
    ids = [*map(chr, range(0x100, 0x100 + 200))]

    def scenario(cell, links):
        rows = ["".join(cell(x, y) for x in range(120)) for y in range(60)]
        data = {"game": "bangar", "map": rows, "territories": dict.fromkeys(ids, 3), "links": links}
        return json.dumps(data, ensure_ascii=False, separators=(",", ":"))

    def land(x, y):
        return ids[y // 6 * 20 + x // 6]

    def islands(x, y):
        return land(x, y) if x % 6 == y % 6 == 2 else "."

    return {
        "far-islands": scenario(islands, list(zip(ids, ids[107:] + ids[:107], strict=True))),
        "linked-islands": scenario(islands, list(itertools.combinations(ids, 2))),
        "continent": scenario(land, []),
    }


@asynccontextmanager
async def uploader(port, name, text):
    async with await connect(port, name) as connection:
        await connection.run(f"upload --name {name}", input=text, check=True)
        await connection.run(
            "upload --settings", input="pace: instant\nkeys: {auto_place: [f5], threats: [f6]}", check=True
        )
        yield connection


async def play_upload(port, name, text):
    """Move the cursor, have the army placed, show threats, and press on through the war."""
    async with uploader(port, name, text) as connection:
        player = await play(connection, name, LARGEST_WINDOW)
        await player.type(*[RIGHT, DOWN, LEFT, UP] * 5, F5, F6, *[ENTER, RIGHT, ENTER, ENTER] * 20)


async def open_table(port, name, text):
    """Preview the map, go through a table's form, talk in its waiting room, and start."""
    async with uploader(port, f"host-{name}", text) as connection:
        player = await open_terminal(connection, None, LARGEST_WINDOW, b"Maps")
        await player.reach(b"keep everyone's maps", DOWN)
        await player.reach(b"Open a table", ENTER)
        await player.reach(b"Open the table", ENTER)
        await player.type(*[DOWN] * 5)
        await player.reach(b"Table talk", ENTER)
        await player.type(*[b"/", b"c", b"o", b"o", ENTER] * 3)
        await player.reach(b"Start now", ENTER)
        await player.reach(b"Place my army", DOWN, ENTER)


async def play_out(port):
    """Bots alone, at the instant pace, in a race that they cannot finish."""
    dice = [{"name": "white", "count": 4, "faces": ["chicken", *["fox"] * 5]}]
    race = {"extends": "chicken", "dice": dice, "rules": {"target": 200, "bust_at": 1}}
    async with uploader(port, "endless", json.dumps(race)) as connection:
        player = await open_terminal(connection, "play endless", (80, 24), b"Roll")
        await player.reach(b"Play it out", b"x")
        await player.type(DOWN, ENTER)
        await asyncio.sleep(15)


async def leave(crowd):
    for player in crowd:
        player.connection.abort()
    await asyncio.sleep(15)


async def endure(label, trouble, bystander, process, alone):
    task, waits = asyncio.create_task(trouble), []
    before, start = cpu(process), time.perf_counter()
    while not task.done():
        waits += await typing(bystander, 1, every=0.1)
    await task
    load = (cpu(process) - before) / (time.perf_counter() - start)
    print(f"  {label}: {max(waits) * 1000:.0f} ms = {max(waits) / alone:.0f} x; {load:.0%} of a core")


async def season(members):
    """All of its members are in the lobby, which is the screen that its start changes most."""
    async with server() as (port, process, home):

        async def host(*words):
            command, began = (sys.executable, "-m", "poultry_tui", "host", "league", *words), time.perf_counter()
            await (await asyncio.create_subprocess_exec(*command, env=os.environ | {"POULTRY_HOME": home})).wait()
            print(f"  `league {words[0]}` took {time.perf_counter() - began:.1f} s")
            await asyncio.sleep(8)

        async def member(name):
            await (connection := await connect(port, name)).run("league join Spring", check=True)
            return await open_terminal(connection, None, (80, 24), b"Maps")

        bystander, alone = await lone_player(port)
        await host("open", "Spring", "harvest-war")
        crowd = await asyncio.gather(*(member(f"hen{number}") for number in range(members)))
        await asyncio.sleep(8)
        for verb in ("start", "end"):
            await endure(f"a season of {len(crowd)} {verb}s", host(verb, "Spring"), bystander, process, alone)


async def stalls(players):
    async with server() as (port, process, _):
        bystander, alone = await lone_player(port)
        crowd = await asyncio.gather(*(enter(port, f"hen{number}") for number in range(1, players)))
        print(f"a bystander's slowest key among {players} players, at 10 keys a second")
        troubles = {}
        for name, text in largest_maps().items():
            troubles[f"another opens a table for {name}"] = open_table(port, name, text)
            troubles[f"another plays {name}"] = play_upload(port, name, text)
        troubles["bots play another's game out"] = play_out(port)
        troubles["half of the players leave"] = leave(crowd[: players // 2])
        for label, trouble in troubles.items():
            await endure(label, trouble, bystander, process, alone)
        before = cpu(process)
        await asyncio.sleep(10)
        print(f"  the garbage collection that waits until nobody types: {(cpu(process) - before) * 1000:.0f} ms")


async def churn(visits):
    async with server() as (port, process, _):
        levels = []
        for number in range(1, visits + 1):
            player = await play(await connect(port, f"hen{number}"), "bangar")
            player.channel.write(RIGHT)
            await player.press(LEFT)
            player.connection.abort()
            if number % (visits // 10) == 0:
                levels.append(memory(process))
        print(f"MiB after each tenth of {visits:,} visits: {' '.join(f'{level:.0f}' for level in levels)}")
        print(f"  last / second: {levels[-1] / levels[1]:.2f}")


async def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--players", type=int, nargs="*", default=[100, 250])
    parser.add_argument("--seconds", type=int, default=40)
    parser.add_argument("--stalls", type=int, default=100, help="players present while one is timed; 0 skips it")
    parser.add_argument("--season", type=int, default=100, help="members of a league; 0 skips it")
    parser.add_argument("--visits", type=int, default=1000)
    options = parser.parse_args()
    random.seed(1)
    for players in options.players:
        await load(players, options.seconds)
    if options.stalls:
        await stalls(options.stalls)
    if options.season:
        await season(options.season)
    if options.visits:
        await churn(options.visits)


if __name__ == "__main__":
    asyncio.run(main())
