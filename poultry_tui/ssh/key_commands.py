"""`ssh … link` and `ssh … keys`."""

import json
from datetime import UTC, datetime

from poultry_tui.core.errors import PoultryError
from poultry_tui.ssh.identity import Identity
from poultry_tui.ssh.keyring import Keyring
from poultry_tui.ssh.transport.session import Session
from poultry_tui.storage.players import Player


def link(keyring: Keyring, identity: Identity, session: Session, code: str) -> None:
    """With no code it prints a new one, and nothing else, for a script to read."""
    if code:
        session.say(keyring.link(identity, code))
        return
    session.say(code := keyring.new_code(_player(identity)))
    if not session.has_terminal:  # a terminal has one stream, and the code must be alone on it
        session.say(
            f"Within {keyring.lifetime}, end the ssh line on your other computer with: link {code}\n"
            "Whoever does so becomes you, for good, so keep the code secret.",
            error=True,
        )


def list_keys(keyring: Keyring, identity: Identity, session: Session, as_json: bool) -> None:
    player = _player(identity)
    keys = [
        (key.fingerprint, datetime.fromtimestamp(int(key.used), UTC), key.fingerprint == player.credential)
        for key in keyring.keys(player)
    ]
    if as_json:
        session.say(json.dumps([{"key": key, "used": used.isoformat(), "current": mine} for key, used, mine in keys]))
        return
    for key, used, mine in keys:
        session.say(f"{key}  {'this one' if mine else f'last used {used:%Y-%m-%d}'}")
    if not keys:
        session.say("You are a guest, with no key. `link` gives a code for adding one.", error=True)


def remove_key(keyring: Keyring, identity: Identity, session: Session, key: str) -> None:
    session.say(keyring.remove(_player(identity), key))


def _player(identity: Identity) -> Player:
    """A guest made just for this command would have nothing to link."""
    if not (identity.login.fingerprint or identity.existing_player()):
        raise PoultryError("This connection has no key. If you are a guest, give your code as your name.")
    return identity.player()
