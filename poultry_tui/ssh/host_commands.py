"""What a running server does for `poultry host`."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import printable, quoted, suggestion
from poultry_tui.match.store import StoreError
from poultry_tui.ssh.lobby.accounts import BANNED
from poultry_tui.ssh.lobby.lobby import Lobby
from poultry_tui.ssh.lobby.table import Table
from poultry_tui.ssh.log import log
from poultry_tui.ssh.roster import Roster
from poultry_tui.storage.players import Player

KICKED = "The host has disconnected you. Your games are saved."


@dataclass
class HostCommands:
    lobby: Lobby
    roster: Roster

    def obey(self, words: list[str]) -> Any:
        match words:
            case ["online"]:
                return self._online()
            case ["tables"]:
                return [self._describe(table) for table in self.lobby.tables.values() if not table.over]
            case ["say", text]:
                return self._say(text)
            case ["kick", who]:
                return self._kick(who)
            case ["close", code]:
                return self._close(code)
            case ["bans"]:
                return self._enforce_bans()
        raise PoultryError("The running server does not know that command. Restart it, if Poultry has been upgraded.")

    def _online(self) -> list[dict[str, Any]]:
        return [
            {
                "name": visitor.player.name,
                "guest": visitor.player.guest,
                "key": None if visitor.player.guest else visitor.player.credential,
                "address": terminal.address,
                "table": visitor.table.code if visitor.table else None,
                "idle_seconds": int(terminal.idle_seconds),
            }
            for id_, terminal in self.roster.terminals.items()
            if (visitor := self.lobby.visitors.get(id_))
        ]

    def _describe(self, table: Table) -> dict[str, Any]:
        return {
            "code": table.code,
            "scenario": table.terms.title,
            "source": table.terms.source,
            "rated": table.terms.rated,
            "public": table.terms.public,
            "slow": bool(table.terms.slow),
            "started": table.started,
            "game": table.game_id,
            "seats": [
                None if chair.is_open else seat.name for chair, seat in zip(table.chairs, table.seats, strict=True)
            ],
            "present": [player.name for player in table.present.values()],
        }

    def _say(self, text: str) -> int:
        """Gives how many players were told."""
        if not (text := " ".join(printable(text).split())):
            raise PoultryError("There is nothing to say. Give some text.")
        log(f"the host says: {text}")
        self.lobby.lounge.announce(text)
        self.roster.announce(f"The host says: {text}")
        return len(self.roster.terminals)

    def _kick(self, who: str) -> str:
        accounts, connected = self.lobby.accounts, self.roster.connected()
        named = accounts.named(who) or accounts.find(who)
        if not (player := next((each for each in connected if named and each.id == named.id), None)):
            advice = suggestion(who, [each.name for each in connected]) if connected else "nobody is"
            raise PoultryError(f"{quoted(who)} is not online; {advice}")
        self._disconnect(player, KICKED)
        return player.name

    def _enforce_bans(self) -> list[str]:
        """Gives the names of those who were disconnected."""
        banned = [player for player in self.roster.connected() if self.lobby.accounts.is_banned(player.credential)]
        for player in banned:
            self._disconnect(player, BANNED)
        return [player.name for player in banned]

    def _disconnect(self, player: Player, reason: str) -> None:
        log(f"the host disconnects {player.name}")
        self.roster.disconnect(player.id, reason)

    def _close(self, code: str) -> int | None:
        """Gives the id of the table's game, if it had started."""
        lobby, table = self.lobby, self.lobby.find(code)
        if table.over:
            raise PoultryError(f"The game at table {table.code} is already over.")
        present, people = set(table.present), table.people
        lobby.close_table(table)
        log(f"the host closes table {table.code}")
        for player in present.union(people):
            text = f"The host has closed table {table.code}."
            if table.started and player in people:
                text += f" It is unrated, and in Saved games as game {table.game_id}."
            lobby.tell(player, text)
            if terminal := self.roster.terminals.get(player):
                if player in present:
                    terminal.return_to_lobby()
            else:
                with suppress(StoreError):  # or their next login would look for the table, and tell them again
                    if lobby.accounts.place(player) == table.code:
                        lobby.accounts.set_place(player, "")
        return table.game_id
