"""What a running server does for `poultry host`."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from poultry_tui.content.generals import seatable
from poultry_tui.content.loader import from_data
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.levels import HUMAN
from poultry_tui.core.words import printable, quoted, suggestion
from poultry_tui.games import set_out
from poultry_tui.match.saves import StoreError
from poultry_tui.server import BANNED, log
from poultry_tui.server.leagues.leagues import Leagues
from poultry_tui.server.leagues.season import Season
from poultry_tui.server.roster import Roster
from poultry_tui.server.tables.lobby import Lobby
from poultry_tui.server.tables.table import NOBODY, Chair, Table, Terms
from poultry_tui.storage.players import Player

KICKED = "The host has disconnected you. Your games are saved."


@dataclass
class HostCommands:
    lobby: Lobby
    roster: Roster
    leagues: Leagues

    async def obey(self, words: list[Any]) -> Any:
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
            case ["table", data, source, seats, clock, title, friendly]:
                return self._open_table(data, source, seats, clock, title, friendly)
            case ["league", "open", name, data, source, size, clock, days]:
                return self._open_league(name, data, source, size, clock, days)
            case ["league", "start" | "end" | "show" as verb, name]:
                await (self.leagues.catch_up() if verb == "show" else getattr(self.leagues, verb)(name))
                standings = self.leagues.standings(self.leagues.find(name))
                return {"json": standings.as_json(), "lines": [standings.season.name, *standings.lines()]}
        raise PoultryError("The running server does not know that command. Restart it, if Poultry has been upgraded.")

    def _open_table(self, data: Any, source: str, seats: list[str], clock: int, title: str, friendly: bool) -> str:

        set_out(scenario := from_data(data, "the scenario"), len(seats))
        chairs: list[Chair] = []
        for piece, name in enumerate(seats):
            if name.lower() in ("open", *seatable()):
                chairs.append(Chair(HUMAN if name.lower() == "open" else name.lower(), piece))
                continue
            player = self.lobby.member(name)
            if self.lobby.accounts.is_banned(player.credential) or any(c.kept_for == player.id for c in chairs):
                raise PoultryError(f"--seats: {player.name} is banned, or is named twice.")
            chairs.append(Chair(HUMAN, piece, name=player.name, kept_for=player.id))
        if not any(chair.is_open for chair in chairs):
            raise PoultryError("--seats: name a member, or `open`. `poultry simulate` plays bots against each other.")
        terms = Terms("", scenario.name, NOBODY, True, 0, False, chairs, clock, friendly=friendly, event=title)
        terms.set_source(source, scenario)
        return self.lobby.open_for_others(scenario, terms).code

    def _open_league(self, name: str, data: Any, source: str, size: int, clock: int, days: int) -> None:

        scenario = from_data(data, "the scenario")
        self.leagues.open(Season(name, scenario.name, scenario.game, source, size, clock, days), scenario)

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
            **table.terms.heading(),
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
            if player not in self.roster.terminals:
                with suppress(StoreError):  # or their next login would look for the table, and tell them again
                    if lobby.accounts.place(player) == table.code:
                        lobby.accounts.set_place(player, "")
        return table.game_id
