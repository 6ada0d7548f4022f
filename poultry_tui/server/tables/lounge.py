"""What the lobby shows to everyone: the server's address, the host's welcome and announcements, and the talk."""

import ipaddress
import re
import shlex
import socket
import time
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from poultry_tui.content.files import KB, decode, is_file, read_bytes, stamp
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import printable, quoted
from poultry_tui.match.concurrency import Changes
from poultry_tui.match.saves import StoreError
from poultry_tui.server import log
from poultry_tui.server.tables.table import REMARKS_KEPT
from poultry_tui.storage.players import Player
from poultry_tui.storage.tables import ChatLine, TableStore

WELCOME_FILE = "welcome.txt"
MAX_WELCOME_BYTES = 4 * KB
THE_HOST = "From the server's host"
"""Who an announcement is from. It is longer than a name may be, so no player can take it."""
_ESCAPE_CODE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(\x07|\x1b\\)?|[ -/]*[0-~])")


class Address(NamedTuple):
    """Where players reach the server, for lines that they can paste."""

    host: str
    port: int = 0
    """0 for the one that the server listens on."""

    @classmethod
    def parse(cls, text: str) -> "Address":
        with suppress(ValueError):
            return cls(str(ipaddress.ip_address(text)))
        with suppress(ValueError):
            if re.fullmatch(r"[\w\[][\w.:\[\]-]*", text) and (parts := urlsplit(f"//{text}")).hostname:
                return cls(parts.hostname, parts.port or 0)
        raise PoultryError(
            f"{quoted(text)} is not an address. Write HOST or HOST:PORT, such as games.example.org:2222."
        )

    @classmethod
    def listening_on(cls, host: str) -> "Address":
        """A server that listens on every address goes by its machine's name."""
        with suppress(ValueError):
            if ipaddress.ip_address(host).is_unspecified:
                host = ""
        return cls(host or socket.gethostname())

    def command(self, name: str = "", action: str = "") -> str:
        """With no name, ssh sends the login name, which matters only to a newcomer."""
        target = shlex.quote(f"{name}@{self.host}" if name else self.host)
        return f"ssh -t -p {self.port} {target} {action}" if action else f"ssh -p {self.port} {target}"


def plain_line(text: str, most: int) -> str:
    return " ".join(printable(_ESCAPE_CODE.sub("", text[:most])).split())


class Lounge:
    def __init__(self, folder: Path, address: Address, store: TableStore) -> None:
        self.address, self._store = address, store
        self.talk = deque(store.lobby_talk(), REMARKS_KEPT)
        self.changes = Changes()
        """Apart from the lobby's own changes, so that talk wakes only the screens that show it."""
        self._path, self._welcome = folder / WELCOME_FILE, ""
        self._stamp: object = None

    def say(self, text: str, speaker: Player) -> None:
        """Raises StoreError."""
        self._store.add_lobby_talk(remark := ChatLine(speaker.name, text, speaker.id, time.time()), REMARKS_KEPT)
        self.talk.append(remark)
        self.changes.tell()

    def announce(self, text: str) -> None:
        """Keep the host's words in the talk, for those who come later. They are shown even if the disk is full."""
        self.talk.append(remark := ChatLine(THE_HOST, plain_line(text, MAX_WELCOME_BYTES), None, time.time()))
        with suppress(StoreError):
            self._store.add_lobby_talk(remark, REMARKS_KEPT)
        self.changes.tell()

    @property
    def welcome(self) -> str:
        """Lines of plain text, read again whenever the file has changed."""
        if (stamped := stamp(self._path)) != self._stamp:
            self._stamp, self._welcome = stamped, ""
            try:
                self._welcome = self._read_welcome() if is_file(self._path) else ""
            except PoultryError as error:
                log(f"the welcome is not shown: {error}")
        return self._welcome

    def _read_welcome(self) -> str:
        text = decode(str(self._path), read_bytes(self._path, MAX_WELCOME_BYTES), MAX_WELCOME_BYTES)
        lines = _ESCAPE_CODE.sub("", text).expandtabs().split("\n")
        return "\n".join(printable(line).rstrip() for line in lines).strip("\n")
