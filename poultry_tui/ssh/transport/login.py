"""What a connection has proved about itself."""

from typing import NamedTuple


class Login(NamedTuple):
    address: str
    network: str
    """What counts as one address."""
    exempt: bool
    """Whether it is this machine's own, which may stand for many players."""
    username: str
    fingerprint: str
    """Of the key whose signature was checked; empty if it used none."""
    invited: bool
    """Whether the host's list of keys let it in."""
    refusal: str
    """Why it may do nothing, if it is past a limit. It is let in only so that it can be told."""
