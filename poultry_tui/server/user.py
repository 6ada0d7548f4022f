"""A player's own things, when they are kept on a server."""

from poultry_tui.content.files import Folders
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import quoted
from poultry_tui.match.results import Outcome
from poultry_tui.server.accounts.keyring import Keyring
from poultry_tui.server.maps.library import OWN, SHARED, PlayerLibrary
from poultry_tui.server.maps.uploads import Uploads
from poultry_tui.server.tables.lobby import Lobby, Visitor
from poultry_tui.server.tables.table import UPLOAD_MARK
from poultry_tui.storage import results, tables
from poultry_tui.storage.player_saves import PlayerSaves, PublicGames
from poultry_tui.tui.terminal.display import Display
from poultry_tui.tui.user import UserContext


class HostedUserContext(UserContext):
    hosted = True
    saved_farewell = "Your game is saved: Continue, in the lobby, takes it up."
    suggestion_seconds = 0.3
    library: PlayerLibrary

    def __init__(
        self, folders: Folders, display: Display, lobby: Lobby, visitor: Visitor, rejoin_code: str, keyring: Keyring
    ) -> None:
        super().__init__(folders, display)
        self.lobby, self.visitor, self.player, self.rejoin_code = lobby, visitor, visitor.player, rejoin_code
        self._database, self.keyring = lobby.database, keyring
        self.store = PlayerSaves(self._database, self.player.id, lobby.limits.solo_games)
        self.public_games = PublicGames(self._database)
        self.run_job, self.quota = lobby.pool.for_(self.player.id), lobby.pool.quota_of(self.player.id)
        self.library = PlayerLibrary(folders.scenarios, lobby.catalogue, self.player)
        self.uploads = Uploads(folders, self.library, self.run_job, lobby.limits)

    @property
    def way_back(self) -> str:
        return f"You are a guest. To come back, use the name {self.rejoin_code}" if self.rejoin_code else ""

    def leaders(self, game: str) -> list[tables.Standing]:
        return tables.leaders(self._database, game)

    def club_ratings(self) -> dict[str, int | None]:
        return tables.club_ratings(self._database, self.player.id)

    def scenario_mark(self, name: str) -> str:
        return UPLOAD_MARK if self.library.source_of(name) in (OWN, SHARED) else ""

    def first_attempts(self, origin: Data) -> list[tuple[str, Outcome]]:
        return [(name, outcome) for _, name, outcome in results.first_attempts(self._database.rows, origin)]

    def keep_scenario(self, title: str, text: str) -> str:
        """It counts as an upload."""
        path = self.library.place_for(title, text)
        self.uploads.keep(path, text.encode())
        self.library.checked[path.stem] = self.library.check_text(path.name)
        return f"{title} is now among your scenarios on this server, as {quoted(path.stem)}."

    def is_busy(self) -> bool:
        return self.lobby.load.is_high()

    async def check_uploads(self) -> None:
        await self.library.refresh(self.run_job)
