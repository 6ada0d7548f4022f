"""The way in for someone who has never played."""

from poultry_tui.campaign.format import bundled_campaign
from poultry_tui.campaign.missions import begin
from poultry_tui.content.loader import with_rules
from poultry_tui.core.levels import HUMAN
from poultry_tui.match.match import Match
from poultry_tui.match.seats import by_side, seat
from poultry_tui.screens.game import GameScreen
from poultry_tui.screens.game_ui import Lesson, game_ui_of
from poultry_tui.tui.user import UserContext


def first_game(user: UserContext, game: str) -> GameScreen:
    """That game's first mission. A game from outside the package has none, and may bring a lesson."""
    campaign = bundled_campaign()
    if first := next((mission for mission in campaign.missions if mission.scenario.game == game), None):
        return GameScreen(begin(campaign.key, first))
    name, rules, seed, tips = game_ui_of(game).lesson or Lesson(game, {}, 1, {})
    scenario = with_rules(user.library.load(name), rules)
    match = Match(scenario, by_side(seat([HUMAN, "easy"]), scenario), seed)
    match.practice = True
    return GameScreen(match, tips=tips)
