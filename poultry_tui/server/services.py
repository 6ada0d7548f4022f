"""The parts of a running server that the lobby, the terminals and the commands all use."""

import asyncio
from functools import partial
from weakref import WeakValueDictionary

from poultry_tui.content.files import Folders, log_crash
from poultry_tui.server import log
from poultry_tui.server.accounts.accounts import Accounts
from poultry_tui.server.limits import Limits
from poultry_tui.server.maps.library import Catalogue, PlayerLibrary
from poultry_tui.server.maps.uploads import Uploads
from poultry_tui.server.roster import Roster
from poultry_tui.server.scheduling.pool import Pool
from poultry_tui.storage.player_saves import PlayerSaves
from poultry_tui.storage.players import Player
from poultry_tui.storage.server import ServerDatabase


def report_error(folders: Folders, traceback: str) -> None:
    cause, where = log_crash(folders, traceback)
    log(f"an error of Poultry's own ({cause}). {where}")


class Services:
    def __init__(self, folders: Folders, limits: Limits, database: ServerDatabase) -> None:
        self.folders, self.limits, self.database = folders, limits, database
        self.report = partial(report_error, folders)
        self.accounts, self.roster = Accounts(database), Roster(limits.players)
        self.pool = Pool(limits.job_seconds, self.report, limits.cpu_share)
        self.catalogue = Catalogue(folders, self.pool.for_("catalogue"), self.accounts)
        self.upload_locks = WeakValueDictionary[int, asyncio.Lock]()

    def folders_of(self, player: int) -> Folders:
        return Folders.under(self.folders.server / "players" / str(player))

    def saves_of(self, player: int) -> PlayerSaves:
        return PlayerSaves(self.database, player, self.limits.solo_games)

    def uploads_of(self, player: Player) -> Uploads:
        folders = self.folders_of(player.id)
        library = PlayerLibrary(folders.scenarios, self.catalogue, player)
        return Uploads(folders, library, self.pool.for_(player.id), self.limits)

    async def close(self) -> None:
        await self.catalogue.close()
        await self.pool.close()
