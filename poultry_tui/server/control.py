"""How `poultry host` reaches a running server.

A JSON request and its answer go over a socket in the server's private folder. The asking side loads no more of the
server than this file.
"""

from __future__ import annotations

import asyncio
import json
import os
import socket
import sys
import tempfile
import traceback
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import printable
from poultry_tui.server import log

SOCKET_NAME = "control"
MAX_PATH_BYTES = 100
"""A socket's address holds 104 bytes on macOS and 108 on Linux."""
TIMEOUT = 10.0
MAX_REQUEST = 8 << 20
"""Bytes. A request may hold a whole scenario."""

Obey = Callable[[list[Any]], Awaitable[Any]]
"""Given a command's words. Gives an answer that JSON can hold, or raises PoultryError."""


class UnreachableError(PoultryError):
    """No server is running, or this platform has no way to ask one."""


@contextmanager
def _address(folder: Path) -> Iterator[str]:
    """A folder whose path is too long for an address is reached through a link, which lasts only for this block."""
    if len(os.fsencode(folder / SOCKET_NAME)) <= MAX_PATH_BYTES:
        yield str(folder / SOCKET_NAME)
        return
    with tempfile.TemporaryDirectory() as temporary:
        (link := Path(temporary, "server")).symlink_to(folder.absolute())
        yield str(link / SOCKET_NAME)


def ask(folder: Path, *words: object, seconds: float = 0) -> Any:
    """The answer of the server that runs from this folder. Raises PoultryError if it refuses or cannot be reached."""
    if sys.platform == "win32":
        raise UnreachableError("On Windows a running server cannot be reached, as Python has no Unix sockets there.")
    try:
        with socket.socket(socket.AF_UNIX) as line, _address(folder) as address:
            line.settimeout(seconds or TIMEOUT)
            line.connect(address)
            line.sendall(json.dumps(words).encode() + b"\n")
            with line.makefile("rb") as stream:
                reply = json.load(stream)
    except (FileNotFoundError, NotADirectoryError, ConnectionRefusedError):  # a killed server leaves its socket behind
        advice = "`poultry serve` starts one; if one is running, give this command the same POULTRY_HOME."
        raise UnreachableError(printable(f"No server is running from {folder}. {advice}")) from None
    except TimeoutError:
        raise PoultryError(f"The server did not answer within {seconds or TIMEOUT:g} s. Is it suspended?") from None
    except (ConnectionError, ValueError):
        raise PoultryError("The server hung up without an answer. It may be stopping.") from None
    except OSError as error:
        advice = " Run this as the user who runs the server." * isinstance(error, PermissionError)
        raise PoultryError(
            printable(f"Cannot reach a server in {folder}: {error.strerror or error}.{advice}")
        ) from None
    if "refusal" in reply:
        raise PoultryError(reply["refusal"])
    return reply["answer"]


@asynccontextmanager
async def answering(folder: Path, obey: Obey, report: Callable[[str], None]) -> AsyncIterator[None]:
    """Call this with the folder's lock held, so that any socket that is there is a dead server's."""
    if sys.platform == "win32":
        yield
        return
    path = folder / SOCKET_NAME
    with socket.socket(socket.AF_UNIX) as listener:
        server = None
        try:
            path.unlink(missing_ok=True)
            with _address(folder) as address:
                listener.bind(address)
            path.chmod(0o600)  # before it listens, so that nobody else is ever let in
            server = await asyncio.start_unix_server(partial(_answer, obey, report), sock=listener, limit=MAX_REQUEST)
        except OSError as error:  # some file systems have no sockets, and players can do without this one
            log(f"`poultry host` cannot reach this server, as {path} cannot be made: {error.strerror or error}")
        try:
            yield
        finally:
            if server:
                server.close()
            with suppress(OSError):
                path.unlink()


async def _answer(
    obey: Obey, report: Callable[[str], None], reader: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> None:
    with suppress(OSError, ValueError):
        words = json.loads(await asyncio.wait_for(reader.readline(), TIMEOUT))
        try:
            reply = {"answer": await obey(words)}
        except PoultryError as error:
            reply = {"refusal": str(error)}
        except Exception:
            report(traceback.format_exc())
            reply = {"refusal": "The server met an error of its own. Its log has the cause."}
        writer.write(json.dumps(reply).encode())
    writer.close()
