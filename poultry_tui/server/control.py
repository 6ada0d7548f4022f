"""How `poultry host` reaches a running server, and what the server does for it.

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
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import printable, quoted, suggestion
from poultry_tui.match.saves import StoreError
from poultry_tui.server import BANNED, log

if TYPE_CHECKING:
    from poultry_tui.server.roster import Roster
    from poultry_tui.server.tables.lobby import Lobby
    from poultry_tui.server.tables.table import Table
    from poultry_tui.storage.players import Player

SOCKET_NAME = "control"
MAX_PATH_BYTES = 100
"""A socket's address holds 104 bytes on macOS and 108 on Linux."""
TIMEOUT = 10.0
KICKED = "The host has disconnected you. Your games are saved."

Obey = Callable[[list[str]], Awaitable[Any]]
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


def ask(folder: Path, *words: str) -> Any:
    """The answer of the server that runs from this folder. Raises PoultryError if it refuses or cannot be reached."""
    if sys.platform == "win32":
        raise UnreachableError("On Windows a running server cannot be reached, as Python has no Unix sockets there.")
    try:
        with socket.socket(socket.AF_UNIX) as line, _address(folder) as address:
            line.settimeout(TIMEOUT)
            line.connect(address)
            line.sendall(json.dumps(words).encode() + b"\n")
            with line.makefile("rb") as stream:
                reply = json.load(stream)
    except (FileNotFoundError, NotADirectoryError, ConnectionRefusedError):  # a killed server leaves its socket behind
        advice = "`poultry serve` starts one; if one is running, give this command the same POULTRY_HOME."
        raise UnreachableError(printable(f"No server is running from {folder}. {advice}")) from None
    except TimeoutError:
        raise PoultryError(f"The server did not answer within {TIMEOUT:g} s. Is it suspended?") from None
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
            server = await asyncio.start_unix_server(partial(_answer, obey, report), sock=listener)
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


@dataclass
class HostCommands:
    lobby: Lobby
    roster: Roster

    def obey(self, words: list[str]) -> Any:
        match words:
            case ["online"]:
                return self._online()
            case ["tables"]:
                return [self._describe(table) for table in self.lobby.tables.values() if not table.over]
            case ["say", text]:
                return self._say(text)
            case ["kick", who]:
                return self._kick(who)
            case ["close", code]:
                return self._close(code)
            case ["bans"]:
                return self._enforce_bans()
        raise PoultryError("The running server does not know that command. Restart it, if Poultry has been upgraded.")

    def _online(self) -> list[dict[str, Any]]:
        return [
            {
                "name": visitor.player.name,
                "guest": visitor.player.guest,
                "key": None if visitor.player.guest else visitor.player.credential,
                "address": terminal.address,
                "table": visitor.table.code if visitor.table else None,
                "idle_seconds": int(terminal.idle_seconds),
            }
            for id_, terminal in self.roster.terminals.items()
            if (visitor := self.lobby.visitors.get(id_))
        ]

    def _describe(self, table: Table) -> dict[str, Any]:
        return {
            **table.terms.heading(),
            "rated": table.terms.rated,
            "public": table.terms.public,
            "slow": bool(table.terms.slow),
            "started": table.started,
            "game": table.game_id,
            "seats": [
                None if chair.is_open else seat.name for chair, seat in zip(table.chairs, table.seats, strict=True)
            ],
            "present": [player.name for player in table.present.values()],
        }

    def _say(self, text: str) -> int:
        """Gives how many players were told."""
        if not (text := " ".join(printable(text).split())):
            raise PoultryError("There is nothing to say. Give some text.")
        log(f"the host says: {text}")
        self.lobby.lounge.announce(text)
        self.roster.announce(f"The host says: {text}")
        return len(self.roster.terminals)

    def _kick(self, who: str) -> str:
        accounts, connected = self.lobby.accounts, self.roster.connected()
        named = accounts.named(who) or accounts.find(who)
        if not (player := next((each for each in connected if named and each.id == named.id), None)):
            advice = suggestion(who, [each.name for each in connected]) if connected else "nobody is"
            raise PoultryError(f"{quoted(who)} is not online; {advice}")
        self._disconnect(player, KICKED)
        return player.name

    def _enforce_bans(self) -> list[str]:
        """Gives the names of those who were disconnected."""
        banned = [player for player in self.roster.connected() if self.lobby.accounts.is_banned(player.credential)]
        for player in banned:
            self._disconnect(player, BANNED)
        return [player.name for player in banned]

    def _disconnect(self, player: Player, reason: str) -> None:
        log(f"the host disconnects {player.name}")
        self.roster.disconnect(player.id, reason)

    def _close(self, code: str) -> int | None:
        """Gives the id of the table's game, if it had started."""
        lobby, table = self.lobby, self.lobby.find(code)
        if table.over:
            raise PoultryError(f"The game at table {table.code} is already over.")
        present, people = set(table.present), table.people
        lobby.close_table(table)
        log(f"the host closes table {table.code}")
        for player in present.union(people):
            text = f"The host has closed table {table.code}."
            if table.started and player in people:
                text += f" It is unrated, and in Saved games as game {table.game_id}."
            lobby.tell(player, text)
            if terminal := self.roster.terminals.get(player):
                if player in present:
                    terminal.return_to_lobby()
            else:
                with suppress(StoreError):  # or their next login would look for the table, and tell them again
                    if lobby.accounts.place(player) == table.code:
                        lobby.accounts.set_place(player, "")
        return table.game_id
