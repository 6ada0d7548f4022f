"""What is said to the whole server: the host's welcome and announcements, and the talk in the lobby."""

import re
from collections import deque
from pathlib import Path

from poultry_tui.content.files import KB, decode, read_bytes
from poultry_tui.content.folders import is_file, stamp
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import printable
from poultry_tui.match.signals import Changes
from poultry_tui.ssh.address import Address
from poultry_tui.ssh.lobby.table import REMARKS_KEPT, ChatLine
from poultry_tui.ssh.log import log

WELCOME_FILE = "welcome.txt"
MAX_WELCOME_BYTES = 4 * KB
THE_HOST = "From the server's host"
"""Who an announcement is from. It is longer than a name may be, so no player can take it."""
_ESCAPE_CODE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(\x07|\x1b\\)?|[ -/]*[0-~])")


def plain_line(text: str, most: int) -> str:
    return " ".join(printable(_ESCAPE_CODE.sub("", text[:most])).split())


class Lounge:
    def __init__(self, folder: Path, address: Address) -> None:
        self.address = address
        self.talk: deque[ChatLine] = deque(maxlen=REMARKS_KEPT)
        self.changes = Changes()
        """Apart from the lobby's own changes, so that talk wakes only the screens that show it."""
        self._path, self._welcome = folder / WELCOME_FILE, ""
        self._stamp: object = None

    def say(self, text: str, who: str = "") -> None:
        self.talk.append(ChatLine(who, text))
        self.changes.tell()

    def announce(self, text: str) -> None:
        """Keep the host's words in the talk, for those who come later."""
        self.say(plain_line(text, MAX_WELCOME_BYTES), THE_HOST)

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
