"""Where players reach the server, for lines that they can paste."""

import ipaddress
import re
import shlex
import socket
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import quoted


class Address(NamedTuple):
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
