"""The registry of games. A game is one entry in `GAMES`, and the rest of the package reaches it only through that."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from poultry_tui.core.game import Game
from poultry_tui.core.scenario import Scenario


@dataclass(frozen=True)
class GameEntry:
    """Each part is named as `module:name` and imported on first use, so the menu appears before any rules load."""

    title: str
    rules: str
    """A subclass of `core.game.Game`."""
    format: str
    """A subclass of `content.formats.Format`, which describes the game's scenario files."""
    bots: str
    """An `ai.game_bots.GameBots`."""
    ui: str
    """A `screens.game_ui.GameUI`."""
    keys: str = ""
    """A dict of the game's own `content.keys.Action`s. It is read before the menu appears, so keep its module light."""
    analysis: str = ""
    """A `simulate.analysis.Analysis`."""
    editor: str = ""
    """A subclass of `editor.screen.EditorPane`. Without one, the editor shows a live preview."""
    generator: str = ""
    """The function behind `poultry generate`: from territories, players, a seed and `symmetric` to a file's text."""

    def load(self, part: str) -> Any:
        """The part with that field name, or None for an optional one that the game lacks."""
        return resolve_name(path) if (path := getattr(self, part)) else None


GAMES = {
    "chicken": GameEntry(
        "Chicken!",
        rules="poultry_tui.games.chicken.game:Chicken",
        format="poultry_tui.content.formats.chicken:ChickenFormat",
        bots="poultry_tui.ai.chicken.styled:BOTS",
        ui="poultry_tui.ui.chicken.look:GAME_UI",
        keys="poultry_tui.content.actions.chicken:KEYS",
        analysis="poultry_tui.arena.chicken.standings:ANALYSIS",
    ),
    "bangar": GameEntry(
        "Bangar",
        rules="poultry_tui.games.bangar.game:Bangar",
        format="poultry_tui.content.formats.bangar:BangarFormat",
        bots="poultry_tui.ai.bangar.searchers:BOTS",
        ui="poultry_tui.ui.bangar.look:GAME_UI",
        keys="poultry_tui.content.actions.bangar:KEYS",
        analysis="poultry_tui.arena.bangar.report:ANALYSIS",
        editor="poultry_tui.ui.bangar.map_editor:MapEditorPane",
        generator="poultry_tui.workshop.generator:generate_with_defaults",
    ),
}


def game_class(game: str) -> type[Game[Any]]:
    rules: type[Game[Any]] = GAMES[game].load("rules")
    return rules


def set_out(scenario: Scenario, players: int) -> Game[Any]:
    """The scenario's game for that many players. Raises PoultryError if it does not seat them."""
    return game_class(scenario.game)(scenario, players)


def seats_of(scenario: Scenario) -> range:
    return game_class(scenario.game).seats(scenario)
