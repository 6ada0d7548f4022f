"""The commands that may follow `ssh HOST`. None of them ever reaches a shell."""

import asyncio
import json
import shlex
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import click

from poultry_tui.content.problems import Problem
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import printable, quoted
from poultry_tui.games import seats_of
from poultry_tui.match.past_games import catch_up
from poultry_tui.match.saves import StoreError
from poultry_tui.match.stats import Stats
from poultry_tui.server import log
from poultry_tui.server.accounts.accounts import Identity
from poultry_tui.server.accounts.keyring import Keyring
from poultry_tui.server.leagues.leagues import Leagues
from poultry_tui.server.maps.library import Listing
from poultry_tui.server.maps.uploads import Uploads, receive
from poultry_tui.server.ssh.session import Session
from poultry_tui.server.tables.lobby import Lobby
from poultry_tui.server.tables.status import status
from poultry_tui.server.terminal import PlayerTerminal
from poultry_tui.storage.tables import club_ratings
from poultry_tui.tui.lines import clipped, padded, width_of

MAX_COMMAND_LENGTH = 1000
USAGE = """\
This is a Poultry server. These are its commands:
  ssh NAME@HOST                     the lobby
  ssh -t NAME@HOST play SCENARIO    a game against the computer
  ssh NAME@HOST plain               games in lines of text, for screen readers
  ssh NAME@HOST play SCENARIO --plain     one such game
  ssh -t NAME@HOST join CODE        sit down at a table
  ssh -t NAME@HOST watch CODE       watch a table
      join CODE --plain                   either of those, in lines of text
  ssh NAME@HOST league [--json]     the leagues' standings
      league join NAME                    enter one; `leave` undoes it
  ssh NAME@HOST status [--json]     your unfinished tables, and invitations
      status --count                      how many wait for you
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
  ssh NAME@HOST share MAP           offer an upload to all; `unshare` undoes it
  ssh NAME@HOST link                print a one-time code, to add a key of yours
  ssh NAME@HOST link CODE           from that other key, join the player
  ssh NAME@HOST keys [--json]       list your keys; `--remove KEY` removes one"""

_WORD, _WORDS = click.Argument(["word"]), click.Argument(["words"], nargs=-1)
_JSON, _PLAIN, _COUNT, _SHARE, _SETTINGS = (
    click.Option([flag], is_flag=True) for flag in ("--json", "--plain", "--count", "--share", "--settings")
)
_NAME, _THEME, _REMOVE = (click.Option([option]) for option in ("--name", "--theme", "--remove"))
_PARAMETERS: dict[str, list[click.Parameter]] = {
    "plain": [],
    **{command: [_WORD, _PLAIN] for command in ("play", "join", "watch")},
    "league": [_WORDS, _JSON, _PLAIN],
    "status": [_JSON, _COUNT],
    "stats": [_JSON, _PLAIN],
    "maps": [_JSON],
    "keys": [_JSON, _REMOVE],
    "upload": [_SHARE, _NAME, _THEME, _SETTINGS, _REMOVE],
    **{command: [_WORDS] for command in ("name", "link")},
    **{command: [_WORD] for command in ("export", "download", "keep", "share", "unshare")},
}


def parse(line: str) -> tuple[str, dict[str, Any]]:
    """The command, empty for the lobby, and the arguments and options that were given. Raises ValueError.

    Click only parses here: its `main` and its `--help` would print to the server's own streams, and exit.
    """
    if not (words := shlex.split(line[:MAX_COMMAND_LENGTH])):
        return "", {}
    if words[0] == "--plain":
        words = [*words[1:], "--plain"] if words[1:] else ["plain"]
    command, *rest = words
    try:
        parser = click.Command(command, params=_PARAMETERS[command], add_help_option=False)
        values = parser.make_context(command, rest, ignore_unknown_options=True).params  # a name may begin with `-`
    except (KeyError, click.UsageError) as error:
        raise ValueError(line) from error
    given = {
        name: value for name, value in values.items() if value not in (None, False) and (value or command != "league")
    }
    if len(given) > 1 and given.keys() not in ({"word", "plain"}, {"share", "name"}):
        raise ValueError(line)
    if command == "league" and (asked := given.get("words")) and not (asked[0] in ("join", "leave") and asked[1:]):
        raise ValueError(line)
    return command, given


class SshCommand:
    """What one session asked for."""

    def __init__(self, session: Session, identity: Identity, lobby: Lobby, keyring: Keyring, leagues: Leagues) -> None:
        self.leagues = leagues
        self.session, self.identity, self.lobby, self.keyring = session, identity, lobby, keyring
        self.services, self.say = lobby.services, session.say

    async def run(self) -> int:
        """Gives the exit status, or raises PoultryError."""
        try:
            command, given = parse(self.session.command)
        except ValueError:
            log(f"{self.identity.address}: refused: no command {quoted(self.session.command)}")
            self.say(USAGE, error=True)
            if self.session.command.strip() not in ("help", "--help", "-h"):
                self.say(f"{quoted(self.session.command)} is none of these.", error=True)
            return 2
        word, as_json = given.get("word", ""), "json" in given
        match command:
            case "plain":
                return await self._open_terminal("", "", plain=True)
            case "" | "play" | "join" | "watch":
                return await self._open_terminal(command, word, "plain" in given)
            case "status":
                self.lobby.keeper.timekeeper.excuse_gap()
                flags = [f"--{flag}" for flag in given]
                if text := status(self.lobby.tables.values(), self.identity.player().id, *flags):
                    self.say(text)
            case "stats":
                player = self.identity.player()
                store = self.services.saves_of(player.id)
                with suppress(StoreError):  # a full disk still has the earlier figures
                    await catch_up(store, self.services.uploads_of(player).run_job, player.name, str)
                stats = Stats(store, club_ratings(self.services.database, player.id))
                self.say(json.dumps(stats.as_json(), indent=2) if as_json else "\n".join(stats.lines()))
            case "league":
                await self._league(given.get("words", ()), as_json)
            case "name":
                self._name(" ".join(given["words"]))
            case "export":
                self._export(word)
            case "upload":
                await self._upload(given)
            case "maps":
                entries = (await self._checked_uploads()).library.listing()
                self.say(json.dumps(list(map(_map_fields, entries)), indent=2) if as_json else _map_table(entries))
            case "download":
                uploads = await self._checked_uploads()
                self.say((await uploads.text_of(word)).removesuffix("\n"))
            case "keep" | "share" | "unshare":
                uploads = await self._checked_uploads()
                change = {"keep": uploads.keep_copy, "share": uploads.share, "unshare": uploads.unshare}[command]
                await self._report_upload([], await change(word))
            case "link":
                self._link("".join(given["words"]))
            case "keys":
                self._keys(as_json, given.get("remove"))
        return 0

    async def _open_terminal(self, command: str, argument: str, plain: bool) -> int:
        if not plain:
            if not self.session.has_terminal:
                raise PoultryError("This needs a terminal. Connect with `ssh -t`, or add `--plain`.")
            plain = self.session.environment["TERM"] == "dumb"
        terminal = PlayerTerminal(self.session, self.identity, self.lobby, self.keyring, self.leagues)
        return await terminal.run(command, argument, plain=plain)

    async def _league(self, words: Sequence[str], as_json: bool) -> None:
        leagues = self.leagues
        if words:
            self.identity.refuse_new_guest()
            self.say(leagues.set_entered(" ".join(words[1:]), self.identity.player().id, words[0] == "join"))
            return
        await leagues.catch_up()
        if as_json:
            self.say(json.dumps([leagues.standings(season).as_json() for season in leagues.seasons.values()]))
        else:
            player = self.identity.existing_player()
            self.say("\n".join(leagues.lines(player.id if player else None)))

    def _name(self, name: str) -> None:
        if not name:
            self.say(f"You are {self.identity.player().name}. `name NEW` changes that.")
            return
        before, player = self.identity.existing_player(), self.identity.rename(name)
        log(f"{before.name if before else 'a newcomer'} is now called {player.name}")
        later = " Your open window shows it once you connect again." * (player.id in self.services.roster.terminals)
        self.say(f"You are now {player.name}.{later}")

    def _export(self, id_: str) -> None:
        player = self.identity.player()
        if not (text := self.services.saves_of(player.id).record(int(id_)) if id_.isdecimal() else ""):
            advice = "The lobby's Saved games lists yours, each with its id."
            raise PoultryError(f"You have no game {quoted(id_)}. {advice}")
        log(f"{player.name} exports game {id_}")
        self.say(text.rstrip("\n"))

    def _link(self, code: str) -> None:
        """With no code it prints a new one, alone on standard output, for a script to read."""
        if code:
            self.say(self.keyring.link(self.identity, code))
            return
        self.identity.refuse_new_guest()
        self.say(code := self.keyring.new_code(self.identity.player()))
        if not self.session.has_terminal:  # a terminal has only one stream
            self.say(
                f"Within {self.keyring.lifetime}, end the ssh line on your other computer with: link {code}\n"
                "Whoever does so becomes you, for good, so keep the code secret.",
                error=True,
            )

    def _keys(self, as_json: bool, unwanted: str | None) -> None:
        self.identity.refuse_new_guest()
        player = self.identity.player()
        keys = [
            (key, datetime.fromtimestamp(int(used), UTC), key == player.credential)
            for key, used in self.services.accounts.keys(player.id)
        ]
        if unwanted is not None:
            self.say(self.keyring.remove(player, unwanted))
        elif as_json:
            self.say(json.dumps([{"key": key, "used": used.isoformat(), "current": mine} for key, used, mine in keys]))
        elif not keys:
            self.say("You are a guest, with no key. `link` gives a code for adding one.", error=True)
        else:
            for key, used, mine in keys:
                self.say(f"{key}  {'this one' if mine else f'last used {used:%Y-%m-%d}'}")

    async def _checked_uploads(self) -> Uploads:
        uploads = self.services.uploads_of(self.identity.player())
        await uploads.refresh()
        return uploads

    async def _upload(self, given: dict[str, Any]) -> None:
        uploads = self.services.uploads_of(self.identity.player())
        if "remove" in given:
            warnings, outcome = await uploads.remove(given["remove"])
        else:
            content = await receive(self.session, self.services.limits.login_seconds)
            if "settings" in given:
                warnings, outcome = uploads.settings(content)
            elif "theme" in given:
                warnings, outcome = uploads.theme(content, given["theme"])
            else:
                async with self.services.upload_locks.setdefault(uploads.player.id, asyncio.Lock()):
                    warnings, outcome, id_ = await uploads.scenario(content, given.get("name"), "share" in given)
        await self._report_upload(warnings, outcome)
        if "share" in given:  # after the report, since the upload stands even if it cannot be shared
            await uploads.refresh()
            log(f"{uploads.player.name}: upload: {(outcome := await uploads.share(id_))}")
            self.say(outcome)

    async def _report_upload(self, warnings: list[Problem], outcome: str) -> None:
        player = self.identity.player()
        if terminal := self.services.roster.terminals.get(player.id):
            await terminal.reload_uploads()
        log(f"{player.name}: upload: {outcome}")
        for warning in warnings:
            self.say(str(warning), error=True)
        self.say(printable(outcome))
        if self.identity.rejoin_code:
            self.say(f"You are a guest. To find this again, connect under the name {self.identity.rejoin_code}")


def _map_fields(entry: Listing) -> Data:
    fields: Data = {"id": entry.id, "name": entry.id, "author": entry.author, "game": None, "source": entry.source}
    fields |= {"shared_by": entry.shared_by or None, "shared_as": entry.shared_as or None, "ok": bool(entry.scenario)}
    if scenario := entry.scenario:
        seats = seats_of(scenario)
        fields |= {"name": scenario.name, "game": scenario.game, "description": scenario.description}
        fields["players"] = {"min": seats[0], "max": seats[-1]}
    return fields


def _map_table(entries: list[Listing]) -> str:
    rows = [("id", "name", "game", "author", "from")]
    for entry in entries:
        name, game = (entry.scenario.name, entry.scenario.game) if entry.scenario else ("(broken)", "")
        rows.append((entry.id, clipped(name, 50), game, clipped(entry.author, 20), entry.origin))
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    return "\n".join(printable("  ".join(map(padded, row, widths)).rstrip()) for row in rows)
