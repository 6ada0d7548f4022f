"""What may follow `ssh host`. None of it ever reaches a shell."""

import asyncio
import json
import shlex
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from weakref import WeakValueDictionary

from poultry_tui.content.files import Folders
from poultry_tui.content.problems import Problem
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import printable, quoted
from poultry_tui.match.stats import Stats
from poultry_tui.server import log
from poultry_tui.server.accounts.accounts import Identity
from poultry_tui.server.accounts.keyring import Keyring
from poultry_tui.server.limits import Limits
from poultry_tui.server.maps import library as map_list
from poultry_tui.server.maps.catalogue import Catalogue
from poultry_tui.server.maps.library import PlayerLibrary
from poultry_tui.server.maps.uploads import Uploads, receive
from poultry_tui.server.roster import Roster
from poultry_tui.server.scheduling.pool import Pool
from poultry_tui.server.ssh.session import Session
from poultry_tui.server.tables.lobby import Lobby
from poultry_tui.server.tables.status import status
from poultry_tui.server.terminal import PlayerTerminal
from poultry_tui.storage.player_saves import PlayerSaves
from poultry_tui.storage.players import Player
from poultry_tui.storage.server import ServerDatabase
from poultry_tui.storage.tables import club_ratings


# JOINED: `ssh … link` and `ssh … keys`.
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


MAX_COMMAND_LENGTH = 1000
USAGE = """\
This is a Poultry server. These are its commands:
  ssh NAME@HOST                     the lobby
  ssh -t NAME@HOST play SCENARIO    a game against the computer
  ssh NAME@HOST plain               games in lines of text, for screen readers
  ssh NAME@HOST play SCENARIO --plain     one such game
  ssh -t NAME@HOST join CODE        sit down at a table
  ssh -t NAME@HOST watch CODE       watch a table
  ssh NAME@HOST status [--json]     your unfinished tables; with --count, how many wait for you
  ssh NAME@HOST stats [--json]      your ratings, wins, stars and streak
  ssh NAME@HOST name NEW            change your name
  ssh NAME@HOST export ID           print the record of a game of yours
  ssh NAME@HOST upload < map.yaml   check a scenario, and add it to your own
      upload --share < map.yaml           the same, and offer it to everyone
      upload --name NAME < map.yaml       the same, under a name that you choose
      upload --theme NAME < theme.yaml    add a theme
      upload --settings < settings.yaml   set your settings and keys
      upload --remove NAME                remove a scenario or a theme
  ssh NAME@HOST maps [--json]       list the scenarios that you can use
  ssh NAME@HOST download MAP        print one, as a file that needs no other
  ssh NAME@HOST keep MAP            copy one into your own
  ssh NAME@HOST share MAP           offer an upload to everyone; `unshare MAP` takes it back
  ssh NAME@HOST link                print a one-time code, to add a key to your player
  ssh NAME@HOST link CODE           from that other key, join the player
  ssh NAME@HOST keys [--json]       list your keys; `keys --remove KEY` removes one"""


@dataclass
class SshCommands:
    database: ServerDatabase
    pool: Pool
    catalogue: Catalogue
    roster: Roster
    limits: Limits
    folders_of: Callable[[int], Folders]
    new_terminal: Callable[[Session, Identity], PlayerTerminal]
    keyring: Keyring
    lobby: Lobby
    _uploading: WeakValueDictionary[int, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    async def run(self, identity: Identity, session: Session) -> int:
        """Gives the exit status, or raises PoultryError."""
        try:
            words = shlex.split(session.command[:MAX_COMMAND_LENGTH])
        except ValueError:
            words = [session.command]
        match words:
            case ["plain" | "--plain"]:
                return await self.new_terminal(session, identity).run(plain=True)
            case ["play", name, "--plain"] | ["play", "--plain", name] | ["--plain", "play", name]:
                return await self.new_terminal(session, identity).run("play", name, plain=True)
            case [] | ["play" | "join" | "watch", _]:
                if not session.has_terminal:
                    raise PoultryError("This needs a terminal. Connect with `ssh -t`, or use the command `plain`.")
                if (plain := session.environment["TERM"] == "dumb") and words and words[0] != "play":
                    raise PoultryError("A table needs a full screen, and your TERM is dumb. `play SCENARIO` does not.")
                return await self.new_terminal(session, identity).run(*words, plain=plain)
            case ["status"] | ["status", "--json" | "--count"]:
                self.lobby.keeper.timekeeper.excuse_gap()
                if text := status(self.lobby.tables.values(), identity.player().id, *words[1:]):
                    session.say(text)
            case ["stats"] | ["stats", "--json" | "--plain"]:
                player = identity.player().id
                saves = PlayerSaves(self.database, player, self.limits.solo_games)
                stats = Stats(saves, club_ratings(self.database, player))
                session.say(json.dumps(stats.as_json(), indent=2) if "--json" in words else "\n".join(stats.lines()))
            case ["name"] | ["name", ""]:
                session.say(f"You are {identity.player().name}. `name NEW` changes that.")
            case ["name", first, *rest]:
                self._rename(identity, session, " ".join([first, *rest]))
            case ["export", id_]:
                self._export(identity, session, id_)
            case ["upload"] | ["upload", "--settings"] | ["upload", "--name" | "--theme" | "--remove", _]:
                await self._upload(identity, session, *words[1:])
            case ["upload", "--share"]:
                await self._upload(identity, session, "--share")
            case ["upload", "--share", "--name", name] | ["upload", "--name", name, "--share"]:
                await self._upload(identity, session, "--share", name)
            case ["maps"] | ["maps", "--json"]:
                entries = (await self._uploads_of(identity)).library.listing()
                session.say(map_list.as_json(entries) if "--json" in words else map_list.as_table(entries))
            case ["download", name]:
                session.say((await (await self._uploads_of(identity)).text_of(name)).removesuffix("\n"))
            case ["keep" | "share" | "unshare" as verb, name]:
                uploads = await self._uploads_of(identity)
                change = {"keep": uploads.keep_copy, "share": uploads.share, "unshare": uploads.unshare}[verb]
                await self._report_upload(identity, session, [], await change(name))
            case ["link", *code]:
                link(self.keyring, identity, session, "".join(code))
            case ["keys"] | ["keys", "--json"]:
                list_keys(self.keyring, identity, session, as_json="--json" in words)
            case ["keys", "--remove", key]:
                remove_key(self.keyring, identity, session, key)
            case _:
                log(f"{identity.address}: refused: no command {quoted(session.command)}")
                session.say(USAGE, error=True)
                return 2
        return 0

    def _rename(self, identity: Identity, session: Session, name: str) -> None:
        before, player = identity.existing_player(), identity.rename(name)
        log(f"{before.name if before else 'a newcomer'} is now called {player.name}")
        later = " Your open window shows it once you connect again." * (player.id in self.roster.terminals)
        session.say(f"You are now {player.name}.{later}")

    def _export(self, identity: Identity, session: Session, id_: str) -> None:
        player = identity.player()
        saves = PlayerSaves(self.database, player.id, self.limits.solo_games)
        if not (text := saves.record(int(id_)) if id_.isdecimal() else ""):
            advice = "The lobby's Saved games lists yours, each with its id."
            raise PoultryError(f"You have no game {quoted(id_)}. {advice}")
        log(f"{player.name} exports game {id_}")
        session.say(text.rstrip("\n"))

    async def _uploads_of(self, identity: Identity, checked: bool = True) -> Uploads:
        player = identity.player()
        folders, run_job = self.folders_of(player.id), self.pool.for_(player.id)
        library = PlayerLibrary(folders.scenarios, self.catalogue, player)
        if checked:
            await library.refresh(run_job)
        return Uploads(folders, library, run_job, self.limits)

    async def _upload(self, identity: Identity, session: Session, flag: str = "", name: str | None = None) -> None:
        uploads = await self._uploads_of(identity, checked=False)
        warnings: list[Problem]
        if flag == "--remove":
            warnings, outcome = await uploads.remove(name or "")
        else:
            content = await receive(session, self.limits.login_seconds)
            if flag == "--settings":
                warnings, outcome = uploads.settings(content)
            elif flag == "--theme":
                warnings, outcome = uploads.theme(content, name or "")
            else:
                async with self._uploading.setdefault(uploads.player.id, asyncio.Lock()):
                    warnings, outcome, id_ = await uploads.scenario(content, name, flag == "--share")
        await self._report_upload(identity, session, warnings, outcome)
        if flag == "--share":  # after the report, since the upload stands even if it cannot be shared
            await uploads.library.refresh(uploads.run_job)
            log(f"{uploads.player.name}: upload: {(outcome := await uploads.share(id_))}")
            session.say(outcome)

    async def _report_upload(self, identity: Identity, session: Session, warnings: list[Problem], outcome: str) -> None:
        player = identity.player()
        if terminal := self.roster.terminals.get(player.id):
            await terminal.reload_uploads()
        log(f"{player.name}: upload: {outcome}")
        for warning in warnings:
            session.say(str(warning), error=True)
        session.say(printable(outcome))
        if identity.rejoin_code:
            session.say(f"You are a guest. To find this again, connect under the name {identity.rejoin_code}")
