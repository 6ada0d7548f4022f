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
    importer: str = ""
    """The function behind `poultry import`: from a path and any encoding to a `content.loader.Imported`."""

    def load(self, part: str) -> Any:
        """The part with that field name, or None for an optional one that the game lacks."""
        return resolve_name(path) if (path := getattr(self, part)) else None


GAMES = {
    "chicken": GameEntry(
        "Chicken!",
        rules="poultry_tui.games.chicken.rules.game:Chicken",
        format="poultry_tui.games.chicken.rules.format:ChickenFormat",
        bots="poultry_tui.games.chicken.bots.levels:BOTS",
        ui="poultry_tui.games.chicken.view.game_ui:GAME_UI",
        keys="poultry_tui.games.chicken:KEYS",
        analysis="poultry_tui.games.chicken.analysis:ANALYSIS",
    ),
    "bangar": GameEntry(
        "Bangar",
        rules="poultry_tui.games.bangar.rules.game:Bangar",
        format="poultry_tui.games.bangar.rules.format:BangarFormat",
        bots="poultry_tui.games.bangar.bots.levels:BOTS",
        ui="poultry_tui.games.bangar.view.game_ui:GAME_UI",
        keys="poultry_tui.games.bangar:KEYS",
        analysis="poultry_tui.games.bangar.analysis:ANALYSIS",
        editor="poultry_tui.games.bangar.maps.editor_pane:MapEditorPane",
        generator="poultry_tui.games.bangar.maps.generator:generate_with_defaults",
        importer="poultry_tui.games.bangar.risk.scenario:import_map",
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
