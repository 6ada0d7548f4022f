"""A player's own things, when they are kept on a server."""

from poultry_tui.content.folders import Folders
from poultry_tui.ssh.hall import Hall, Visitor
from poultry_tui.ssh.locker import Locker
from poultry_tui.ssh.shelf import NamedShelf
from poultry_tui.ui.home import Home
from poultry_tui.ui.terminal.display import Display


class HostedHome(Home):
    hosted = True
    saved_farewell = "Your game is saved: Continue, in the lobby, takes it up."
    shelf: NamedShelf

    def __init__(self, folders: Folders, display: Display, hall: Hall, visitor: Visitor, rejoin_code: str) -> None:
        super().__init__(folders, display)
        self.hall, self.visitor, self.player, self.rejoin_code = hall, visitor, visitor.player, rejoin_code
        self.store = Locker(hall.ledger, self.player.id, hall.limits.solo_games)
        self.think = hall.pool.for_(self.player.id)
        self.shelf = NamedShelf(folders.scenarios)

    @property
    def way_back(self) -> str:
        return f"You are a guest. To come back, use the name {self.rejoin_code}" if self.rejoin_code else ""

    def is_busy(self) -> bool:
        return self.hall.load.is_high()

    async def check_uploads(self) -> None:
        self.shelf.checked = await self.think(NamedShelf(self.shelf.own).check_own) if self.shelf.has_own else {}
