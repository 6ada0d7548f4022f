"""The listening port and the host key."""

import errno
import os
from functools import partial
from pathlib import Path

import asyncssh

from poultry_tui.content.files import make_folder, write_atomically
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import printable
from poultry_tui.ssh.transport.connection import Connection, Endpoint

MOST_KEYS_OFFERED = 50
"""An agent offers every key that it holds, and on an invite-only server each stranger counts as a failed try."""


async def listen(host: str, port: int, key: asyncssh.SSHKey, endpoint: Endpoint) -> asyncssh.SSHAcceptor:
    # asyncssh has no option for this. Its SASLprep cuts off names with emoji, and we tidy names after login anyway.
    vars(asyncssh.connection)["saslprep"] = str
    try:
        return await asyncssh.listen(
            host,
            port,
            server_factory=partial(Connection, endpoint),
            server_host_keys=[key],
            server_version="Poultry",
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            gss_host=None,
            config=None,
            window=1 << 16,
            compression_algs=None,  # compression would take 300 KB of memory for each player
            login_timeout=0,  # Connection keeps this time itself, so that it can say why it closes
            # Connection counts connections and sessions by our stated limits, and says why it refuses one.
            max_startups=None,
            per_source_max_startups=None,
            max_sessions=None,
            max_auth_tries=MOST_KEYS_OFFERED,
            keepalive_interval=30,
            backlog=512,
        )
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            message = f"Port {port} is already in use. Stop what is using it, or choose another with --port."
        elif number == errno.EACCES:
            message = f"You may not listen on port {port}. Choose one above 1023 with --port."
        else:
            message = f"Cannot listen on {host}: it is not an address of this machine. Check --host."
        raise PoultryError(printable(message)) from None


def host_key(path: Path) -> asyncssh.SSHKey:
    """Made at the first start, and readable by the host alone."""
    try:
        make_folder(path.parent, 0o700)
        if not path.exists():
            umask = os.umask(0o077)
            try:
                write_atomically(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
            finally:
                os.umask(umask)
        if path.stat().st_mode & 0o077:
            path.chmod(0o600)
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise PoultryError(printable(f"Cannot use {path}: {error.strerror}.")) from None
    except ValueError:
        advice = "Restore it, or move it away to have a new one made; players will then be warned of the change."
        raise PoultryError(printable(f"{path}: the host key is damaged. {advice}")) from None
