"""What the server remembers of games between people: the leaderboard, and finished games to replay."""

from poultry_tui.games import GAMES
from poultry_tui.match.store import Saves
from poultry_tui.ssh.screens.live import LiveScreen
from poultry_tui.ssh.user_context import HostedUserContext
from poultry_tui.ui.key_actions import KeyAction
from poultry_tui.ui.paint.lines import Span
from poultry_tui.ui.screens.saved import SavedScreen
from poultry_tui.ui.screens.text import TableSection, TextScreen
from poultry_tui.ui.view import Section
from poultry_tui.ui.widgets.table import Column, Row

SHOWN = 20
_COLUMNS = [
    Column("", 6, figures=True),
    Column("  player", 24),
    *(Column(heading, 8, figures=True) for heading in ("rating", "games", "won")),
]
_HOW = (
    "This is the club rating, from games between people. A table is rated if two or more of its players have keys, "
    "it is not friendly, and its scenario is the host's or a bundled one without sides. The game counts once everyone "
    "has had two turns. Everyone starts at 1000, and a rating grows both with wins and with the number of games "
    "behind it. If you give up, all who stay longer beat you. Nobody gains by a bot's play."
)


def leaderboard(user: HostedUserContext) -> TextScreen:
    sections: list[Section | TableSection] = []
    for game, rules in GAMES.items():
        rows: list[Row] = []
        for place, (name, rating, played, won) in enumerate(user.leaders(game), 1):
            if (mine := name == user.player.name) or place <= SHOWN:
                cells = (str(place), f"  {name}", str(rating), str(played), str(won))
                rows.append([[Span(cell, "accent" if mine else "foreground", mine)] for cell in cells])
        if rows:
            sections.append(TableSection(game, rules.title, _COLUMNS, rows))
        else:
            sections.append(Section(game, rules.title, [[Span("No rated game yet.", "dim")]]))
    return TextScreen("Leaderboard", [*sections, Section("how", "How it works", [_HOW])])


class RecentGames(LiveScreen, SavedScreen):
    heading, when_empty = "Recent games", "No game has been finished at a listed table yet."

    @property
    def store(self) -> Saves:
        return self.user.public_games

    def actions(self) -> list[KeyAction]:
        return [action for action in super().actions() if action.name not in ("delete", "dice")]
