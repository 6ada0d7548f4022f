"""The lobby's smaller pages: the leaderboard, the league, finished games to replay, and the player's SSH keys."""

from datetime import UTC, datetime
from functools import partial

from poultry_tui.core.errors import PoultryError
from poultry_tui.games import GAMES
from poultry_tui.match.saves import Saves
from poultry_tui.screens.dialogs import Question
from poultry_tui.screens.game_ui import Section
from poultry_tui.screens.saved import SavedScreen
from poultry_tui.screens.text import TableSection, TextScreen
from poultry_tui.server.screens.live import LiveScreen
from poultry_tui.server.user import HostedUserContext
from poultry_tui.storage.tables import leaders
from poultry_tui.tui.key_actions import KeyAction
from poultry_tui.tui.lines import Line, Span
from poultry_tui.tui.menu import Item
from poultry_tui.tui.scrolling import Column, Row

PLACES_SHOWN = 20
FINGERPRINT_SHOWN = 20
"""Characters."""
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
        for place, (name, rating, played, won) in enumerate(leaders(user.lobby.database, game), 1):
            if (mine := name == user.player.name) or place <= PLACES_SHOWN:
                cells = (str(place), f"  {name}", str(rating), str(played), str(won))
                rows.append([[Span(cell, "accent" if mine else "foreground", mine)] for cell in cells])
        if rows:
            sections.append(TableSection(game, rules.title, _COLUMNS, rows))
        else:
            sections.append(Section(game, rules.title, [[Span("No rated game yet.", "dim")]]))
    return TextScreen("Leaderboard", [*sections, Section("how", "How it works", [_HOW])])


class LeagueScreen(LiveScreen, TextScreen):
    def __init__(self) -> None:
        leagues, me = self.user.leagues, self.user.player.id
        super().__init__("League", [Section(heading, heading, [*lines]) for heading, lines in leagues.pages(me)])
        self._open = [season for season in leagues.current() if season.stage == "open"]
        self._entered = [leagues.has_entered(season, me) for season in self._open]

    def actions(self) -> list[KeyAction]:
        if not self._open:
            return super().actions()
        return [KeyAction("choose", self._ask, "Join or leave"), *(a for a in super().actions() if a.name != "choose")]

    def _ask(self) -> None:
        answers = [
            Item(f"{'Leave' if entered else 'Join'} {season.name}", partial(self._enter, season.name, not entered))
            for season, entered in zip(self._open, self._entered, strict=True)
        ]
        why = "When the host starts it, all your games begin at once. If you miss a deadline, you lose that game."
        self.open(Question("League", [why], [*answers, Item("Not now")]))

    def _enter(self, name: str, entered: bool) -> None:
        try:
            said = self.user.leagues.set_entered(name, self.user.player.id, entered)
        except PoultryError as error:
            said = str(error)
        self.app.switch_screen(LeagueScreen())
        self.user.visitor.announce(said)


class RecentGames(LiveScreen, SavedScreen):
    heading, when_empty = "Recent games", "No game has been finished at a listed table yet."

    @property
    def store(self) -> Saves:
        return self.user.public_games

    def actions(self) -> list[KeyAction]:
        return [action for action in super().actions() if action.name not in ("delete", "dice")]


def show_keys(screen: LiveScreen) -> None:
    player = screen.user.player
    answers = [Item("Add a key" if player.guest else "Link another computer", partial(_show_code, screen))]
    lines: list[Line] = ["You are a guest. With an SSH key you keep your games, and are rated."]
    if not player.guest:
        lines = [["This computer's key:"], [Span(player.credential, "accent")]]
    for fingerprint, used in screen.user.lobby.accounts.keys(player.id):
        if fingerprint != player.credential:
            when = f"last used {datetime.fromtimestamp(used, UTC):%Y-%m-%d}"
            label = f"Remove {fingerprint[:FINGERPRINT_SHOWN]}…"
            answers.append(Item(label, partial(_ask_to_remove, screen, fingerprint), when))
    screen.open(Question("Your SSH keys", lines, answers))


def _show_code(screen: LiveScreen) -> None:
    keyring, player = screen.user.keyring, screen.user.player
    where = "Make a key with ssh-keygen if you have none. Then" if player.guest else "On the other computer,"
    lines: list[Line] = [
        f"{where} put this at the end of the ssh line that you connect with:",
        " ",
        [Span(f"link {keyring.new_code(player)}", "accent", True)],
        " ",
        f"It works once, within {keyring.lifetime}. Whoever uses it becomes you, so show it to nobody.",
    ]
    screen.open(Question("A one-time code", lines, [Item("Done")]))


def _ask_to_remove(screen: LiveScreen, fingerprint: str) -> None:
    def remove() -> None:
        screen.user_app.tell(screen.user.keyring.remove(screen.user.player, fingerprint))

    lines = [fingerprint, "It will no longer reach your name or your games."]
    screen.open(Question("Remove this key?", lines, [Item("Keep it"), Item("Remove it", remove)]))
