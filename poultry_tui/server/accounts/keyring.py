"""A player's keys: joining another by a one-time code, and removing one."""

import re
import shutil
from pathlib import Path

from cachetools import TTLCache

from poultry_tui.content.files import Folders, write_atomically
from poultry_tui.content.to_utf8 import ORIGINAL
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import count, quoted
from poultry_tui.server import log
from poultry_tui.server.accounts.accounts import Identity, letters
from poultry_tui.server.limits import RateLimit
from poultry_tui.server.maps.uploads import storing, uploads_in
from poultry_tui.server.tables.lobby import Lobby
from poultry_tui.storage.players import Player

_NO_SUCH_CODE = "That code is wrong, used or too old. Get a new one with `link` on the computer that you played from."
_NEEDS_KEY = "This connection has no key to link. Make one with `ssh-keygen`, and run this again: the code still works."


class Keyring:
    """Each method raises PoultryError to refuse."""

    def __init__(self, lobby: Lobby) -> None:
        self._lobby, self._roster = lobby, lobby.services.roster
        self._folders_of, self._shared = lobby.services.folders_of, lobby.services.catalogue.shared
        self._accounts, self._limits = lobby.accounts, lobby.limits
        self._codes: TTLCache[str, str] = TTLCache(self._limits.accounts + 1000, self._limits.link_seconds)
        """For each link code, the credential that asked for it, so that removing a key cancels its code."""
        self._wrong_codes = RateLimit(self._limits.wrong_codes, self._limits.link_seconds)

    @property
    def lifetime(self) -> str:
        return count(round(self._limits.link_seconds / 60), "minute")

    def new_code(self, player: Player) -> str:
        """It replaces the last one that this key asked for."""
        for earlier in [code for code, credential in self._codes.items() if credential == player.credential]:
            self._codes.pop(earlier, None)
        parts = [letters(4) for _ in range(3)]
        self._codes["".join(parts)] = player.credential
        return "-".join(parts)

    def link(self, identity: Identity, typed: str) -> str:
        """Join this connection's key or account to the player who asked for the code. Gives a sentence."""
        other, code = identity.existing_player(), re.sub(r"[\W_]", "", typed.lower())
        player = self._owner_of(code, identity.login.network)
        if other and other.id == player.id:
            raise PoultryError(f"You are already {player.name} here. Use the code from the other key; it still works.")
        if not (identity.login.fingerprint or (other and not player.guest)):
            raise PoultryError(_NEEDS_KEY)
        added = len(self._accounts.keys(other.id)) if other else 1
        if added and len(self._accounts.keys(player.id)) + added > self._limits.keys:
            raise PoultryError(f"A player may have {count(self._limits.keys, 'key')}. Make room with `keys --remove`.")
        linked = self._merge(player, other) if other else self._accounts.link(player, identity.login.fingerprint)
        self._codes.pop(code, None)
        identity.known = None  # so that this session is spared, and can say what was done
        for account in (player, other):
            if account and (account.guest or account.id != linked.id):
                self._roster.disconnect(account.id, f"You are now {linked.name}. Connect again with your key.")
        log(f"{linked.name} links {other.name if other else linked.credential} from {identity.address}")
        both = f" The games and uploads of {player.name} and {other.name} are now together." if other else ""
        if other and (other.guest or not player.guest):
            both += f" The daily wars of {other.name} count for your streak, and leave the leaderboard's places."
        if other and other.guest:
            return f"You are now {linked.name}, with that player's key in place of your guest's code.{both}"
        return f"This key now plays as {linked.name}.{both}"

    def remove(self, player: Player, typed: str) -> str:
        """`typed` is a fingerprint, or enough of its beginning. Gives a sentence."""
        keys, start = [key.fingerprint for key in self._accounts.keys(player.id)], typed.removeprefix("SHA256:")
        found = [key for key in keys if start and key.removeprefix("SHA256:").startswith(start)]
        if len(found) != 1:
            raise PoultryError(
                f"{'More than one' if found else 'None'} of your keys begins with {quoted(typed)}. See `keys`."
            )
        if len(keys) == 1:
            raise PoultryError("That is your only key, and without it your games would be lost.")
        if found[0] == player.credential:
            raise PoultryError(
                "That is the key that you are using. Remove it from another, so that you know one works."
            )
        self._accounts.remove_key(player.id, found[0])
        self._roster.disconnect(player.id, f"This key has been removed from {player.name}.", found[0])
        log(f"{player.name} removes {found[0]}")
        return f"{found[0]} is removed. If it connects again, it is a new player."

    def _owner_of(self, code: str, network: str) -> Player:
        if self._wrong_codes.is_spent(network):
            raise PoultryError(f"Too many wrong codes have come from your address. Try again in {self.lifetime}.")
        player = self._accounts.find(self._codes.get(code, ""))
        if player is None or self._accounts.is_banned(player.credential):
            self._wrong_codes.spend(network)
            raise PoultryError(_NO_SUCH_CODE)
        return player

    def _merge(self, player: Player, other: Player) -> Player:
        """A table knows its players by id, so an account that sits at one must be the one to survive."""
        chairs = [chair for table in self._lobby.tables.values() if not table.over for chair in table.chairs]
        seated = {chair.player or chair.kept_for for chair in chairs}  # a seat that was given up is still to be rated
        if {player.id, other.id} <= seated:
            raise PoultryError(
                f"You are already {other.name} here, and both that player and {player.name} sit at unfinished tables. "
                "Link again when those of one have ended. Nothing has changed."
            )
        self._check_room(player.id, other.id)
        keep_other = other.id in seated or (player.guest and player.id not in seated)
        kept, absorbed = (other.id, player.id) if keep_other else (player.id, other.id)
        # The files are copied first and deleted last, so that a failure in between loses none.
        _copy_uploads(self._folders_of(absorbed), self._folders_of(kept))
        linked = self._accounts.link(player, other, keep_other)
        self._lobby.allowances_of(kept).absorb(self._lobby.allowances_of(absorbed))
        try:
            self._lobby.database.sync()  # or a power cut could bring the account back without its files
            shutil.rmtree(self._folders_of(absorbed).data, ignore_errors=True)
            self._shared.hand_over(absorbed, kept)
        except OSError as error:
            log(f"the maps in {self._shared.folder_of(absorbed)} could not be moved to {linked.name}: {error.strerror}")
        return linked

    def _check_room(self, *players: int) -> None:
        """One player's limits hold for what two accounts bring together."""
        limits, folders = self._limits, [self._folders_of(player) for player in players]
        uploads = {path.relative_to(each.data) for each in folders for path in uploads_in(each)}
        for what, total, most, advice in (
            ("shared map", sum(map(self._shared.count_of, players)), limits.shared_each, "`unshare MAP`"),
            ("upload", len(uploads), limits.uploads, "`upload --remove NAME`"),
            ("saved game", sum(map(self._accounts.solo_games, players)), limits.solo_games, "Delete, in Saved games"),
        ):
            if total > most:
                raise PoultryError(
                    f"Together the two accounts have {count(total, what)}, and the limit for a player is {most}. "
                    f"Make room with {advice}, and link again. Nothing has changed."
                )


def _copy_uploads(source: Folders, target: Folders) -> None:
    """Two uploads of one name are refused rather than renamed, since others may extend them by that name."""

    def counterpart(path: Path) -> Path:
        return target.data / path.relative_to(source.data)

    uploads = uploads_in(source)
    for path in uploads:
        if counterpart(path).exists() and counterpart(path).read_bytes() != path.read_bytes():
            raise PoultryError(
                f"You already have an account here, and each of the two has its own upload {quoted(path.stem)}. "
                f"Upload one under another name, run `upload --remove {path.stem}`, and link again."
            )
    with storing():
        for path in (*uploads, source.settings, *source.data.rglob(f"*{ORIGINAL}")):
            if path.exists() and not counterpart(path).exists():
                write_atomically(counterpart(path), path.read_bytes())
