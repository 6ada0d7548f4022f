"""The levels that search: `hard` and `expert`."""

from typing import ClassVar

from poultry_tui.ai.bangar.advisor import BangarAdvisor
from poultry_tui.ai.bangar.defence import defence
from poultry_tui.ai.bangar.easy import EasyWarBot
from poultry_tui.ai.bangar.endgame import Endgame
from poultry_tui.ai.bangar.evaluation import Model
from poultry_tui.ai.bangar.network import NetworkModel
from poultry_tui.ai.bangar.normal import NormalWarBot
from poultry_tui.ai.bangar.planning import Breadth
from poultry_tui.ai.bangar.search import Search
from poultry_tui.ai.bangar.styled import StyledWarBot
from poultry_tui.ai.bot import Bot, RandomBot
from poultry_tui.ai.game_bots import GameBots
from poultry_tui.core.luck import Luck
from poultry_tui.games.bangar import battle
from poultry_tui.games.bangar.game import Bangar
from poultry_tui.games.bangar.standing_orders import FightItOut
from poultry_tui.games.bangar.state import War, WarPhase

INERTIA = 0.01
"""In log odds: what a march or a retreat must gain to be worth making, so that units do not shuffle about."""
WHIM = 0.02
"""In log odds: how much worse than the best a placement may be, so that games do not all open alike."""


class SearchingWarBot(Bot[Bangar, War]):
    breadth: ClassVar[Breadth]

    def __init__(self, game: Bangar, model: Model | None = None) -> None:
        super().__init__(game)
        self.search = Search(game, self.breadth, model)

    def decide(self, state: War, luck: Luck) -> str:
        seat = state.to_move
        assert seat is not None
        if state.phase is WarPhase.TURN:
            if state.attacked and state.reinforced:
                return "end"
        elif state.phase is WarPhase.LOSE:
            return f"lose {battle.weakest_casualties(self.game.board, state)}"
        elif state.phase is not WarPhase.PLACE and len(legal := self.game.legal(state)) == 1:
            return legal[0]

        def appeal(move: str, chance: float) -> float:
            if state.phase is WarPhase.PLACE:
                bonus = WHIM * luck.fraction()
            else:
                bonus = INERTIA if move in ("end", "fight") else 0.0
            return chance + bonus * chance * (1 - chance)

        ratings = self.search.ratings(state)
        return max(ratings, key=lambda move: appeal(move, ratings[move][seat]))


class HardWarBot(SearchingWarBot):
    """Looks to the end of its own turn."""

    breadth = Breadth(sites=5, attacks=4, build_ups=3, reinforcements=16, finalists=2, replies=0, musters=0)


class ExpertWarBot(SearchingWarBot):
    """Follows its best plans through the turns that come next. It plays the last turns exactly."""

    breadth = Breadth(sites=12, attacks=10, build_ups=10, reinforcements=40, finalists=5, replies=3, musters=3, turns=3)

    def __init__(self, game: Bangar, model: Model | None = None) -> None:
        if game.players > 2:  # in a crowd the network is the stronger under any rules
            model = model or NetworkModel(game.board)
        super().__init__(game, model)
        self.endgame = Endgame(game)

    def decide(self, state: War, luck: Luck) -> str:
        return self.endgame.best(state) or super().decide(state, luck)


BOTS = GameBots(
    {"random": RandomBot, "easy": EasyWarBot, "normal": NormalWarBot, "hard": HardWarBot, "expert": ExpertWarBot},
    BangarAdvisor,
    StyledWarBot,
    orders={"fight it out": FightItOut},
    defence=defence,
)
