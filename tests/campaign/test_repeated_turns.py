"""No mission falls to a player who has stopped thinking."""

from functools import cache
from itertools import product

import pytest

from poultry_tui.ai.bot import Bot
from poultry_tui.ai.game_bots import bot_for
from poultry_tui.campaign.format import bundled_campaign
from poultry_tui.campaign.missions import begin
from poultry_tui.core.levels import HUMAN
from poultry_tui.games import set_out
from poultry_tui.games.bangar.rules import turn
from poultry_tui.games.bangar.rules.state import WarPhase
from poultry_tui.simulate.contest import MOST_MOVES, play_out
from tests.support import play_on

WARS = [mission for mission in bundled_campaign().missions if mission.scenario.game == "bangar"]
SLOW_RIVAL = "chanticleer"


class Parrot(Bot):
    """Lets `normal` place and muster. Then it makes the same marches in every turn, and meets every battle alike.

    The marches are one of the attacks that its first turn offers, and then the march back or one up behind it.
    """

    def __init__(self, game, attack, goes_back, flees):
        super().__init__(game)
        self.attack, self.goes_back, self.flees = attack, goes_back, flees
        self.normal, self.marches = bot_for(game, "normal"), None

    def decide(self, war, luck):
        board = self.game.board
        if war.phase is WarPhase.DECLARE:
            return self.game.legal(war)[-1 if self.flees and war.to_move != war.turn else 0]
        if war.phase is not WarPhase.TURN or turn.muster_options(board, war):
            return self.normal.decide(war, luck)
        if self.marches is None:
            self.marches = self._first_turn(war)
        for march, (verb, source, target, most) in product(self.marches, turn.routes(board, war)):
            if march == (verb, source, target):
                return turn.march_move(board, *march, board.army.strongest(war.units[source], most))
        return "end"

    def _first_turn(self, war):
        attacks = [route[:3] for route in turn.routes(self.game.board, war) if route[0] == "attack"]
        if self.attack >= len(attacks):
            return []
        _, source, target = attacks[self.attack]
        behind = [target] if self.goes_back else self.game.board.land[source].neighbours
        return [attacks[self.attack], *(("reinforce", place, source) for place in behind)]


@cache
def table(id_):
    mission = bundled_campaign().mission(id_)
    game = set_out(mission.scenario, len(mission.seats))
    return game, mission.seats.index(HUMAN), [player != HUMAN and bot_for(game, player) for player in mission.seats]


def wins(mission, habit, seed):
    game, seat, rivals = table(mission.id)
    bots = [rival or Parrot(game, *habit) for rival in rivals]
    return seat in play_out(game, bots, seed, MOST_MOVES)[-1].result.winners


def habits(mission):
    """The last of them only pass."""
    attacks = [0] if SLOW_RIVAL in mission.seats else [*range(5), MOST_MOVES]
    return list(product(attacks, (True, False), (False,) if SLOW_RIVAL in mission.seats else (False, True)))


@pytest.mark.parametrize("mission", WARS, ids=lambda mission: mission.id)
def test_no_turn_that_is_repeated_wins_three_games_of_four(mission):
    for habit in habits(mission):
        losses = (seed for seed in range(4) if not wins(mission, habit, seed))
        assert None not in (next(losses, None), next(losses, None)), habit


@pytest.mark.parametrize("mission", WARS[1:-1], ids=lambda mission: mission.id)
def test_enter_alone_wins_one_game_in_ten_at_most(mission):
    games = [begin("bundled", mission) for _ in range(10)]
    for seed, match in enumerate(games):
        match.seed = seed
        play_on(match, quietly=True)
    assert sum(match.lone_person in match.result.winners for match in games) <= 1
