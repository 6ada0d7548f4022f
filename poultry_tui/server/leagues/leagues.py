"""Opening, starting and ending seasons. Their games are ordinary slow tables, and are their only results."""

import asyncio
import time

import msgspec
from msgspec.structs import replace

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.levels import HUMAN
from poultry_tui.core.scenario import Scenario
from poultry_tui.core.words import count, listed, quoted, suggestion
from poultry_tui.games import set_out
from poultry_tui.match.match import Match
from poultry_tui.server import log
from poultry_tui.server.leagues.season import HOW, Entrant, Fixture, Season, Standings, grouped, tables_for
from poultry_tui.server.scheduling.cpu_quota import cancel_all
from poultry_tui.server.tables.keeper import WRONG_CLOCK
from poultry_tui.server.tables.lobby import Lobby
from poultry_tui.server.tables.status import results_in
from poultry_tui.server.tables.table import DAY, Chair, Table, Terms
from poultry_tui.storage.tables import LeagueStore, TableStore, club_ratings

REST_SECONDS = 0.005
"""After each table that is opened or closed, so that hundreds of them hold up nobody's keys. A notice costs more."""


class Leagues:
    """Each method raises PoultryError to refuse."""

    def __init__(self, lobby: Lobby) -> None:
        self._lobby, self._store, self._tables = lobby, LeagueStore(lobby.database), TableStore(lobby.database)
        self.seasons: dict[str, Season] = {}
        """By name in small letters, the oldest first."""
        for name, text in self._store.seasons():
            try:
                self.seasons[name.casefold()] = msgspec.json.decode(text, type=Season)
            except msgspec.DecodeError:
                log(f"league {name} is damaged, and is left as it is")
        self._all_open: set[str] = set()
        self._busy, self._timer = asyncio.Lock(), asyncio.create_task(self._every_minute())

    async def close(self) -> None:
        await cancel_all([self._timer])

    def find(self, name: str, *stages: str) -> Season:
        if not (season := self.seasons.get(name.casefold())):
            advice = suggestion(name, [each.name for each in self.seasons.values()]) if self.seasons else "none is open"
            raise PoultryError(f"There is no league {quoted(name)}; {advice}")
        if stages and season.stage not in stages:
            how = {"open": "has not started", "running": "has already started", "over": "is over"}[season.stage]
            raise PoultryError(f"The league {season.name} {how}.")
        return season

    def standings(self, season: Season) -> Standings:
        waiting = [Entrant(*each) for each in self._store.entrants(season.name)] if season.stage == "open" else []
        return Standings(season, results_in(self._tables.of_league(season.name)), waiting)

    def current(self) -> list[Season]:
        """The newest first: those that are not over, and the last that is."""
        seasons = list(reversed(self.seasons.values()))
        return [each for each in seasons if each.stage != "over"] + [e for e in seasons if e.stage == "over"][:1]

    def pages(self, me: int | None, spoken: bool = False) -> list[tuple[str, list[str]]]:
        """Headings and their lines."""
        pages = [(season.name, self.standings(season).lines(me, spoken)) for season in self.current()]
        won = [f"{each.name}: {listed(each.champions)}" for each in reversed(self.seasons.values()) if each.champions]
        pages += [("Champions", won)] * bool(won)
        return (
            [*pages, ("How it is scored", [HOW])] if pages else [("No league yet", ["The server's host opens them."])]
        )

    def lines(self, me: int | None, spoken: bool = False) -> list[str]:
        return [line for heading, lines in self.pages(me, spoken) for line in ("", heading, *lines)][1:]

    def _save(self, season: Season) -> Season:
        self._store.save(season.name, msgspec.json.encode(season).decode())
        self.seasons[season.name.casefold()] = season
        return season

    def open(self, season: Season, scenario: Scenario) -> None:
        if season.name.casefold() in self.seasons:
            raise PoultryError(f"There has already been a league {quoted(season.name)}. Give this one another name.")
        set_out(scenario, season.size)
        self._store.add(season.name, msgspec.json.encode(season).decode(), scenario)
        self.seasons[season.name.casefold()] = season
        self._lobby.lounge.announce(news := f"The league {season.name} is open to join. {season.terms}")
        log(news)

    def set_entered(self, name: str, player: int, entered: bool) -> str:
        """Gives a sentence."""
        self._store.set_entered((season := self.find(name, "open")).name, player, entered)
        return f"You have joined {season.name}. {season.terms}" if entered else f"You are not in {season.name}."

    def has_entered(self, season: Season, player: int) -> bool:
        return any(id_ == player for id_, _ in self._store.entrants(season.name))

    async def start(self, name: str) -> Season:
        async with self._busy:
            season = self.find(name, "open")
            if len(entrants := [Entrant(*each) for each in self._store.entrants(season.name)]) < season.size:
                raise PoultryError(f"{season.name} has {count(len(entrants), 'entrant')}, and needs {season.size}.")
            entrants.sort(key=lambda each: -(club_ratings(self._lobby.database, each.id)[season.game] or 1000))
            fixtures: dict[str, Fixture] = {}
            for number, group in enumerate(groups := grouped(entrants)):
                for seats in tables_for(len(group), season.size):
                    while (code := self._lobby.keeper.new_code()) in fixtures:
                        pass
                    fixtures[code] = Fixture(code, number, seats)
            ends = time.time() + season.days * DAY
            season = self._save(
                replace(season, stage="running", ends=ends, groups=groups, fixtures=[*fixtures.values()])
            )
            log(f"league {season.name}: starts, with {count(len(entrants), 'player')}")
            await self._open_tables(season)
        return season

    async def _open_tables(self, season: Season) -> None:
        """Those that are missing. Each player is told at their first."""
        opened = {result.terms.code for result in results_in(self._tables.of_league(season.name))}
        told, scenario = set[int](), None
        for code, group, seats in season.fixtures:
            entrants = [season.groups[group][number] for number in seats]
            if code not in opened and code not in self._lobby.tables:
                scenario = scenario or self._store.scenario(season.name)
                table = self._open_table(season, scenario, code, entrants)
                for id_, name in entrants:
                    if table and id_ not in told:
                        self._lobby.tell(id_, f"The league {season.name} has started. Your tables are in the lobby.")
                        self._lobby.keeper.send_word("season", name, table.terms, season.ends)
                await asyncio.sleep(REST_SECONDS)
            told.update(entrant.id for entrant in entrants)
        self._all_open.add(season.name)

    def _open_table(self, season: Season, scenario: Scenario, code: str, entrants: list[Entrant]) -> Table | None:
        """None if an entrant's account has just been linked into another. That game is then never played."""
        players = [player for entrant in entrants if (player := self._lobby.accounts.with_id(entrant.id))]
        if len(players) < len(entrants):
            return None
        chairs = [Chair(HUMAN, seat, player.id, player.name, player.guest) for seat, player in enumerate(players)]
        terms = Terms(code, scenario.name, players[0].id, True, 0, False, chairs, season.clock, late_loses=True)
        terms.event = terms.league = season.name
        terms.set_source(season.source, scenario)
        table = Table(terms, scenario)
        self._lobby.keeper.begin(table, Match(scenario, table.seats))
        return table

    async def end(self, name: str) -> Season:
        async with self._busy:
            return await self._end(self.find(name, "open", "running"))

    async def _end(self, season: Season) -> Season:
        for table in self._unfinished(season):
            if not table.over:
                self._lobby.close_table(table, f"The league {season.name} is over, so this is scored as it stands.")
                await asyncio.sleep(REST_SECONDS)
        champions = self.standings(season).leaders() if season.groups else []
        season = self._save(replace(season, stage="over", ends=time.time(), champions=champions))
        log(news := f"The league {season.name} is over." + f" Champion: {listed(champions)}." * bool(champions))
        self._lobby.lounge.announce(news)
        for entrant in (entrant for group in season.groups for entrant in group):
            self._lobby.tell(entrant.id, news)
            await asyncio.sleep(4 * REST_SECONDS)
        return season

    def _unfinished(self, season: Season) -> list[Table]:
        tables = (self._lobby.tables.get(fixture.code) for fixture in season.fixtures)
        return [table for table in tables if table and table.terms.league == season.name and not table.over]

    async def catch_up(self) -> None:
        """Complete a start that a kill or a full disk cut short, and end each season whose games or days are over."""
        async with self._busy:
            for season in [each for each in self.seasons.values() if each.stage == "running"]:
                try:
                    if season.name not in self._all_open:
                        await self._open_tables(season)
                    if 0 <= time.time() - (season.ends or 0) < WRONG_CLOCK or not self._unfinished(season):
                        await self._end(season)
                except PoultryError as error:  # the next minute tries again
                    log(f"league {season.name}: {error}")

    async def _every_minute(self) -> None:
        while True:
            await self.catch_up()
            await asyncio.sleep(60)
