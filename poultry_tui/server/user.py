"""A player's own things, when they are kept on a server."""

from poultry_tui.core.scenario import Data
from poultry_tui.core.words import quoted
from poultry_tui.match.results import Outcome
from poultry_tui.modes import Offer
from poultry_tui.server.accounts.keyring import Keyring
from poultry_tui.server.leagues.leagues import Leagues
from poultry_tui.server.maps.library import OWN, SHARED, PlayerLibrary, check_upload
from poultry_tui.server.tables.lobby import Lobby, Visitor
from poultry_tui.server.tables.table import UPLOAD_MARK
from poultry_tui.storage import results, tables
from poultry_tui.storage.player_saves import PublicGames
from poultry_tui.tui.terminal.display import Display
from poultry_tui.tui.user import UserContext


class HostedUserContext(UserContext):
    hosted = True
    saved_farewell = "Your game is saved: Continue, in the lobby, takes it up."
    suggestion_seconds = 0.3
    library: PlayerLibrary

    def __init__(
        self, display: Display, lobby: Lobby, visitor: Visitor, rejoin_code: str, keyring: Keyring, leagues: Leagues
    ) -> None:
        self.leagues = leagues
        services, self.player = lobby.services, visitor.player
        self.name = self.player.name
        self.uploads = services.uploads_of(self.player)
        super().__init__(self.uploads.folders, display)
        self.lobby, self.visitor, self.rejoin_code, self.keyring = lobby, visitor, rejoin_code, keyring
        self.store, self.public_games = services.saves_of(self.player.id), PublicGames(lobby.database)
        self.library, self.run_job = self.uploads.library, self.uploads.run_job
        self.quota = services.pool.quota_of(self.player.id)

    @property
    def way_back(self) -> str:
        return f"You are a guest. To come back, use the name {self.rejoin_code}" if self.rejoin_code else ""

    def offers(self) -> list[Offer]:
        return list(self.lobby.services.catalogue.offers.values())

    def club_ratings(self) -> dict[str, int | None]:
        return tables.club_ratings(self.lobby.database, self.player.id)

    def scenario_mark(self, name: str) -> str:
        return UPLOAD_MARK if self.library.source_of(name) in (OWN, SHARED) else ""

    def first_attempts(self, origin: Data) -> list[tuple[str, Outcome]]:
        return [(name, outcome) for _, name, outcome in results.first_attempts(self.lobby.database.rows, origin)]

    def keep_scenario(self, title: str, text: str) -> str:
        """It counts as an upload."""
        path = self.library.place_for(title, text)
        self.uploads.keep(path, text.encode())
        self.library.checked[path.stem] = check_upload(path)[0]
        return f"{title} is now among your scenarios on this server, as {quoted(path.stem)}."

    def is_busy(self) -> bool:
        return self.lobby.load.is_high()
