"""What may follow `ssh host`. None of it ever reaches a shell."""

import shlex
from typing import TYPE_CHECKING

from poultry_tui.content.problems import Problem
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import printable, quoted
from poultry_tui.ssh.log import log
from poultry_tui.ssh.player_terminal import PlayerTerminal
from poultry_tui.ssh.uploads import Uploads, receive
from poultry_tui.storage.player_saves import PlayerSaves

if TYPE_CHECKING:
    from poultry_tui.ssh.transport.session import Session

USAGE = """\
This is a Poultry server. These are its commands:
  ssh NAME@HOST                     the lobby
  ssh -t NAME@HOST play SCENARIO    a game against the computer
  ssh -t NAME@HOST join CODE        sit down at a table
  ssh -t NAME@HOST watch CODE       watch a table
  ssh NAME@HOST export ID           print the record of a game of yours
  ssh NAME@HOST upload < map.yaml   check a scenario, and add it to your own
      upload --name NAME < map.yaml       the same, under a name that you choose
      upload --theme NAME < theme.yaml    add a theme
      upload --settings < settings.yaml   set your settings and keys
      upload --remove NAME                remove a scenario or a theme"""


async def run(session: "Session", command: str) -> int:
    """Gives the exit status, or raises PoultryError."""
    try:
        words = shlex.split(command[:1000])
    except ValueError:
        words = [command]
    match words:
        case [] | ["play" | "join" | "watch", _]:
            if not session.has_terminal:
                raise PoultryError("This needs a terminal. Connect with `ssh -t`.")
            return await PlayerTerminal(session, *words).run()
        case ["export", id_]:
            _export(session, id_)
        case ["upload"] | ["upload", "--settings"] | ["upload", "--name" | "--theme" | "--remove", _]:
            await _upload(session, *words[1:])
        case _:
            log(f"{session.door.address}: refused: no command {quoted(command)}")
            session.say(USAGE, error=True)
            return 2
    return 0


def _export(session: "Session", id_: str) -> None:
    server, player = session.server, session.door.player(rename=False)
    locker = PlayerSaves(server.lobby.database, player.id, server.limits.solo_games)
    if not (text := locker.record(int(id_)) if id_.isdecimal() else ""):
        raise PoultryError(f"You have no game {quoted(id_)}. The lobby's Saved games lists yours, each with its id.")
    log(f"{player.name} exports game {id_}")
    session.say(text.rstrip("\n"))


async def _upload(session: "Session", flag: str = "", name: str | None = None) -> None:
    server, player = session.server, session.door.player(rename=False)
    uploads = Uploads(server.folders_of(player.id), server.lobby.pool.for_(player.id), server.limits.uploads)
    warnings: list[Problem]
    if flag == "--remove":
        warnings, outcome = await uploads.remove(name or "")
    elif flag == "--settings":
        warnings, outcome = uploads.settings(await receive(session))
    elif flag == "--theme":
        warnings, outcome = uploads.theme(await receive(session), name or "")
    else:
        warnings, outcome = await uploads.scenario(await receive(session), name)
    if visit := server.visits.get(player.id):
        await visit.take_up_uploads()
    log(f"{player.name}: upload: {outcome}")
    for warning in warnings:
        session.say(str(warning), error=True)
    session.say(printable(outcome))
    if session.door.rejoin_code:
        session.say(f"You are a guest. To find this again, connect under the name {session.door.rejoin_code}")
