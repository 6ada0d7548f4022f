"""`poultry serve` under load, from real SSH clients on loopback. Needs `pip install -e '.[bench]'`.

python benchmarks/server.py [--players 100 250] [--seconds 40] [--visits 1000]
"""

import argparse
import asyncio
import itertools
import os
import random
import re
import statistics
import sys
import tempfile
import time
import warnings
from contextlib import asynccontextmanager

import psutil

warnings.filterwarnings("ignore", module="asyncssh")
import asyncssh  # noqa: E402

MIB = 1 << 20
EVERY = 2.0
LEFT, RIGHT = b"\x1b[D", b"\x1b[C"


class Player(asyncssh.SSHClientSession):
    def __init__(self):
        self.heard, self.bytes, self.tail = asyncio.Event(), 0, b""

    def data_received(self, data, datatype):
        self.bytes, self.tail = self.bytes + len(data), (self.tail + data)[-60_000:]
        self.heard.set()

    async def wait_for(self, text):
        while text not in self.tail:
            self.heard.clear()
            await self.heard.wait()

    async def press(self, key):
        """Seconds until the first output."""
        self.heard.clear()
        start = time.perf_counter()
        self.channel.write(key)
        await self.heard.wait()
        return time.perf_counter() - start

    async def play_on(self):
        await asyncio.sleep(random.uniform(0, EVERY))
        while True:
            self.channel.write(b"\r")
            await asyncio.sleep(EVERY)


async def enter(port, name):
    key = asyncssh.generate_private_key("ssh-ed25519")
    options = {"known_hosts": None, "agent_path": None, "config": None, "client_keys": [key], "login_timeout": 600}
    connection = await asyncssh.connect("127.0.0.1", port, username=name, **options)
    terminal = {"term_type": "xterm-256color", "term_size": (80, 24), "env": {"COLORTERM": "truecolor"}}
    channel, player = await connection.create_session(Player, "play bangar", encoding=None, **terminal)
    player.connection, player.channel = connection, channel
    await player.wait_for(b"Place my army")
    channel.write(RIGHT)  # off the left edge, where the first key would change nothing
    return player


@asynccontextmanager
async def server():
    with tempfile.TemporaryDirectory() as home:
        command = (sys.executable, "-m", "poultry_tui", "serve", "--port", "0", "--max-players", "2000")
        pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.DEVNULL}
        process = await asyncio.create_subprocess_exec(*command, env=os.environ | {"POULTRY_HOME": home}, **pipes)
        try:
            welcome = await process.stdout.readuntil(b"stops the server")
            yield int(re.search(rb"ssh -p (\d+)", welcome)[1]), psutil.Process(process.pid)
        finally:
            process.terminate()
            await process.wait()


def memory(process):
    return sum(each.memory_info().rss for each in (process, *process.children())) / MIB


def cpu(process):
    return sum(sum(each.cpu_times()[:2]) for each in (process, *process.children()))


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


async def load(players, seconds):
    async with server() as (port, process):
        crowd = [await enter(port, "lone")]
        await typing(crowd[0], 1, every=0.25)
        sent, waits = crowd[0].bytes, await typing(crowd[0], 20, every=0.5)
        alone, base = statistics.median(waits), memory(process)
        print(f"1 player: median {alone * 1000:.1f} ms, {(crowd[0].bytes - sent) // len(waits):,} bytes a cursor move")
        start = time.perf_counter()
        crowd += await asyncio.gather(*(enter(port, f"hen{number}") for number in range(1, players)))
        print(f"{players} players, all in after {time.perf_counter() - start:.1f} s; {base:.0f} MiB with one")
        await asyncio.sleep(3)
        before = cpu(process)
        await asyncio.sleep(20)
        print(f"  idle: {(cpu(process) - before) / 20:.2%} of a core")
        await crowd_typing("all moving the cursor", crowd, process, seconds, alone)
        # Only a cursor move is sure of an answer at once, so those who make moves are the load and are not timed.
        playing = [asyncio.create_task(player.play_on()) for player in crowd[players // 2 :]]
        await crowd_typing("half of them making moves", crowd[: players // 2], process, seconds, alone)
        for task in playing:
            task.cancel()
        print(f"  memory: {(memory(process) - base) / (players - 1):.2f} MiB a player")
        for player in crowd:
            player.connection.abort()


async def churn(visits):
    async with server() as (port, process):
        levels = []
        for number in range(1, visits + 1):
            player = await enter(port, f"hen{number}")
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
    parser.add_argument("--visits", type=int, default=1000)
    options = parser.parse_args()
    random.seed(1)
    for players in options.players:
        await load(players, options.seconds)
    if options.visits:
        await churn(options.visits)


if __name__ == "__main__":
    asyncio.run(main())
