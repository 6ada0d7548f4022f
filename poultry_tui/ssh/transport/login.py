"""What a connection has proved about itself."""

from typing import NamedTuple


class Login(NamedTuple):
    address: str
    username: str
    fingerprint: str
    """Of the key that it logged in with; empty if it used none."""
    invited: bool
    """Whether the host's list of keys let it in."""
    refusal: str
    """Why it may do nothing, if it is past a limit. It is let in only so that it can be told."""
