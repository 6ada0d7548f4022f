"""The keys of an invite-only server, from a file in OpenSSH's `authorized_keys` format."""

from pathlib import Path

import asyncssh

from poultry_tui.content.files import KB, decode, read_bytes, source_of
from poultry_tui.content.folders import stamp
from poultry_tui.content.problems import ContentError, Place, Problem
from poultry_tui.ssh.log import log

MAX_BYTES = 1024 * KB


class Invitations:
    """Read again whenever the file changes, so that a friend can be added while the server runs."""

    def __init__(self, path: Path) -> None:
        self.path, self._seen = path, stamp(path)
        self._keys, problems = self._read()
        if problems:
            raise ContentError(problems)

    def admits(self, key: asyncssh.SSHKey, address: str) -> bool:
        if (now := stamp(self.path)) != self._seen:
            self._seen, (self._keys, problems) = now, self._read()
            for problem in problems:
                log(problem.headline)
        return any(keys.validate(key, address, address) is not None for keys in self._keys)

    def _read(self) -> tuple[list[asyncssh.SSHAuthorizedKeys], list[Problem]]:
        name, keys, problems = str(self.path), [], []
        try:
            source = source_of(name, decode(name, read_bytes(self.path, MAX_BYTES), MAX_BYTES)[0])
        except ContentError as error:
            return [], error.problems
        for number, line in enumerate(source.lines, 1):
            if "PRIVATE KEY" in line:
                message = "this is a private key; use the `.pub` file beside it"
                return [], [Problem(Place(source, number), "error", message)]
            if line.strip() and not line.lstrip().startswith("#"):
                try:
                    plain = line.strip().encode("ascii", "replace").decode()  # a comment may be in any alphabet
                    keys.append(asyncssh.import_authorized_keys(plain))
                except ValueError:
                    message = "this is not a public key; write each on one line, as in a `.pub` file"
                    problems.append(Problem(Place(source, number), "error", message))
        return keys, problems
