"""The keys of an invite-only server, from a file in OpenSSH's `authorized_keys` format."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import asyncssh
from asyncssh.auth_keys import _SSHAuthorizedKeyEntry as Entry  # the public class does not show a line's options

from poultry_tui.content.files import KB, decode, read_bytes, source_of, stamp
from poultry_tui.content.problems import ContentError, Place, Problem
from poultry_tui.core.words import quoted
from poultry_tui.server import log

MAX_BYTES = 1024 * KB
_APPLIED_FLAGS = {"pty", "touch-required", "verify-required"}
_FLAGS = _APPLIED_FLAGS | {"agent-forwarding", "port-forwarding", "user-rc", "x11-forwarding"}
_OPTIONS = {"command", "environment", "expiry-time", "from", "restrict", "permitlisten", "permitopen"}
_HONOURED = _OPTIONS | _FLAGS | {f"no-{flag}" for flag in _FLAGS}
"""asyncssh applies some of these. The rest concern forwarding and `user-rc`, which Poultry grants to nobody."""


class AuthorizedKeys:
    """Read again whenever the file changes, so that a friend can be added while the server runs."""

    def __init__(self, path: Path) -> None:
        self.path, self._seen = path, stamp(path)
        self._keys, problems = self._read()
        if any(problem.severity == "error" for problem in problems):
            raise ContentError(problems)
        _log(problems)

    def options_of(self, key: asyncssh.SSHKey, address: str) -> Mapping[str, object] | None:
        """The options of the first line that admits the key from this address; None if no line does."""
        if (now := stamp(self.path)) != self._seen:
            self._seen, (self._keys, problems) = now, self._read()
            _log(problems)
        return self._keys.validate(key, address, address)

    def _read(self) -> tuple[asyncssh.SSHAuthorizedKeys, list[Problem]]:
        name, keys, problems = str(self.path), asyncssh.SSHAuthorizedKeys(), []
        try:
            source = source_of(name, decode(name, read_bytes(self.path, MAX_BYTES), MAX_BYTES))
        except ContentError as error:
            return keys, error.problems
        for number, line in enumerate(source.lines, 1):
            place = Place(source, number)
            if "PRIVATE KEY" in line:
                message = "this is a private key; use the `.pub` file beside it"
                return asyncssh.SSHAuthorizedKeys(), [Problem(place, "error", message)]
            if line.strip() and not line.lstrip().startswith("#"):
                try:
                    # A comment may be in any alphabet, which asyncssh does not allow.
                    entry = Entry(plain := line.strip().encode("ascii", "replace").decode())
                except asyncssh.KeyImportError:
                    message = "this is not a public key; write each on one line, as in a `.pub` file"
                    problems.append(Problem(place, "error", message))
                except ValueError as error:
                    problems.append(Problem(place, "warning", f"this line lets nobody in: {error}"))
                else:
                    if objection := _objection(entry):
                        problems.append(Problem(place, "warning", f"this line lets nobody in: {objection}"))
                    else:
                        keys.load(plain)
        return keys, problems


class InvitedKeys(asyncssh.SSHAuthorizedKeys):
    """One connection's view of the list. asyncssh applies the options, and `on_offer` hears of each key it tries."""

    def __init__(self, invitations: AuthorizedKeys, on_offer: Callable[[asyncssh.SSHKey], None]) -> None:
        super().__init__()
        self._invitations, self._on_offer = invitations, on_offer

    def validate(
        self,
        key: asyncssh.SSHKey,
        client_host: str,
        client_addr: str,
        cert_principals: Sequence[str] | None = None,
        ca: bool = False,
    ) -> Mapping[str, object] | None:
        self._on_offer(key)
        return None if ca else self._invitations.options_of(key, client_addr)


def _objection(entry: Entry) -> str:
    if unknown := next((option for option in entry.options if option not in _HONOURED), None):
        return f"{quoted(unknown)} is not an option that Poultry can honour; list each player's own key without it"
    if entry.key is None:
        return "it holds a certificate; list the player's own key"
    if "verify-required" in entry.options and not entry.key.algorithm.startswith(b"sk-"):
        return "`verify-required` needs a security key, whose type begins with `sk-`"
    return ""


def _log(problems: list[Problem]) -> None:
    for problem in problems:
        log(problem.headline)
