"""What may follow `ssh host`. None of it ever reaches a shell."""

import shlex
from collections.abc import Callable
from dataclasses import dataclass

from poultry_tui.content.folders import Folders
from poultry_tui.content.problems import Problem
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import printable, quoted
from poultry_tui.ssh.identity import Identity
from poultry_tui.ssh.limits import Limits
from poultry_tui.ssh.log import log
from poultry_tui.ssh.player_terminal import PlayerTerminal
from poultry_tui.ssh.pool import Pool
from poultry_tui.ssh.roster import Roster
from poultry_tui.ssh.transport.session import Session
from poultry_tui.ssh.uploads import Uploads, receive
from poultry_tui.storage.player_saves import PlayerSaves
from poultry_tui.storage.server import ServerDatabase

MAX_COMMAND_LENGTH = 1000
USAGE = """\
This is a Poultry server. These are its commands:
  ssh NAME@HOST                     the lobby
  ssh -t NAME@HOST play SCENARIO    a game against the computer
  ssh NAME@HOST plain               games in lines of text, for screen readers
  ssh NAME@HOST play SCENARIO --plain     one such game
  ssh -t NAME@HOST join CODE        sit down at a table
  ssh -t NAME@HOST watch CODE       watch a table
  ssh NAME@HOST export ID           print the record of a game of yours
  ssh NAME@HOST upload < map.yaml   check a scenario, and add it to your own
      upload --name NAME < map.yaml       the same, under a name that you choose
      upload --theme NAME < theme.yaml    add a theme
      upload --settings < settings.yaml   set your settings and keys
      upload --remove NAME                remove a scenario or a theme"""


@dataclass
class Commands:
    database: ServerDatabase
    pool: Pool
    roster: Roster
    limits: Limits
    folders_of: Callable[[int], Folders]
    new_terminal: Callable[[Session, Identity], PlayerTerminal]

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
            case ["export", id_]:
                self._export(identity, session, id_)
            case ["upload"] | ["upload", "--settings"] | ["upload", "--name" | "--theme" | "--remove", _]:
                await self._upload(identity, session, *words[1:])
            case _:
                log(f"{identity.address}: refused: no command {quoted(session.command)}")
                session.say(USAGE, error=True)
                return 2
        return 0

    def _export(self, identity: Identity, session: Session, id_: str) -> None:
        player = identity.player(rename=False)
        saves = PlayerSaves(self.database, player.id, self.limits.solo_games)
        if not (text := saves.record(int(id_)) if id_.isdecimal() else ""):
            advice = "The lobby's Saved games lists yours, each with its id."
            raise PoultryError(f"You have no game {quoted(id_)}. {advice}")
        log(f"{player.name} exports game {id_}")
        session.say(text.rstrip("\n"))

    async def _upload(self, identity: Identity, session: Session, flag: str = "", name: str | None = None) -> None:
        player = identity.player(rename=False)
        uploads = Uploads(self.folders_of(player.id), self.pool.for_(player.id), self.limits.uploads)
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
                warnings, outcome = await uploads.scenario(content, name)
        if terminal := self.roster.terminals.get(player.id):
            await terminal.reload_uploads()
        log(f"{player.name}: upload: {outcome}")
        for warning in warnings:
            session.say(str(warning), error=True)
        session.say(printable(outcome))
        if identity.rejoin_code:
            session.say(f"You are a guest. To find this again, connect under the name {identity.rejoin_code}")
