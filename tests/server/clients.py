"""Real SSH clients for a server on loopback, each with the screen that its player would see."""

import asyncio
import re
import sys
import time
from contextlib import asynccontextmanager, suppress

import asyncssh
import pyte

from tests.terminal import SEQUENCES

WAIT_TIMEOUT = 60
COLOURS = re.compile(rb"\x1b\[[\d;]*m")
KEYS = {}


def key_of(name):
    return KEYS.setdefault(name, asyncssh.generate_private_key("ssh-ed25519"))


def connect(port, name, key=True, **options):
    """`key` is the name of whose key to use; True for the name's own, False for none."""
    keys = [key_of(name if key is True else key)] if key else None
    options = {"password": None if key else "", "client_keys": keys} | options
    return asyncssh.connect(
        "127.0.0.1", port, username=name, known_hosts=None, agent_path=None, config=None, gss_host=None, **options
    )


async def run(port, name, command, sent=b"", key=True):
    """The exit status, output and errors of a command without a terminal."""
    async with connect(port, name, key) as connection:
        process = await connection.create_process(command, encoding=None)
        with suppress(BrokenPipeError):
            process.stdin.write(sent.encode() if isinstance(sent, str) else sent)
            process.stdin.write_eof()
        done = await process.wait()
    return done.exit_status, done.stdout.decode(), done.stderr.decode()


async def until(condition, what=""):
    deadline = time.perf_counter() + WAIT_TIMEOUT
    while not condition():
        assert time.perf_counter() < deadline, f"waited in vain:\n{what}"
        await asyncio.sleep(0.01)


class Client(asyncssh.SSHClientSession):
    def __init__(self, size):
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.received, self._shown, self.closed = bytearray(), 0, False
        self._text = None

    @classmethod
    async def open(cls, port, name, command=None, key=True, size=(80, 24), term="xterm-256color", env=None):
        connection = await connect(port, name, key)
        env = {"COLORTERM": "truecolor"} if env is None else env
        channel, client = await connection.create_session(
            lambda: cls(size), command, term_type=term, term_size=size, env=env, encoding=None
        )
        client.connection, client.channel = connection, channel
        return client

    def data_received(self, data, datatype):
        self.received += data

    def connection_lost(self, error):
        self.closed = True

    def __str__(self):
        """Emulating the screen costs as much as drawing it, so colours are left out, and the text is kept."""
        if self._text is None or self._shown < len(self.received):
            self._stream.feed(COLOURS.sub(b"", bytes(self.received[self._shown :])))
            self._shown, columns = len(self.received), range(self.screen.columns)
            rows = (self.screen.buffer[y] for y in range(self.screen.lines))
            self._text = "\n".join("".join([row[x].data for x in columns]) for row in rows)
        return self._text

    def press(self, *keys):
        for key in keys:
            self.channel.write(SEQUENCES.get(key, key).encode())

    async def expect(self, pattern):
        """Gives the first group, if the pattern has one."""
        await until(lambda: re.search(pattern, str(self)), self)
        found = re.search(pattern, str(self))
        return found[min(1, found.re.groups)]

    async def choose(self, label):
        """Move down a menu to the label, and take it."""
        await self.move_to(label)
        self.press("enter")

    async def move_to(self, label):
        """Only this menu's mark answers a key: other players change the screen too."""
        passed = set()
        while label not in passed:
            if passed:
                self.press("down")
            await until(lambda: self._marked_beside(label) - passed, self)
            passed.update(self._marked_beside(label))

    def _marked_beside(self, label):
        """The marked item of the menu that has this label."""
        lines = str(self).splitlines()
        column = next((line.index(label) for line in lines if label in line), 0)
        marked = (line[column:] for line in lines if re.search(r"▸ (. )?$", line[:column]))
        return {item.split("  ")[0] for item in marked if item[0].isalpha()}

    async def last_words(self):
        await until(lambda: self.closed, self)
        return self.received.rpartition(b"\x1b[?25h")[2].decode()

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self._text = None
        self.channel.change_terminal_size(columns, rows)

    def drop(self):
        self.connection.abort()


@asynccontextmanager
async def serving(*options):
    """`poultry serve` as a process of its own, with `.port`."""
    pipe, command = asyncio.subprocess.PIPE, (sys.executable, "-m", "poultry_tui", "serve", "--port", "0", *options)
    process = await asyncio.create_subprocess_exec(*command, stdout=pipe, stderr=pipe)
    try:
        process.welcome = (await process.stdout.readuntil(b"stops the server.\n")).decode()
        process.port = int(re.search(r"ssh -p (\d+)", process.welcome)[1])
        yield process
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.communicate()
