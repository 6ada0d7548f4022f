"""Bangar's `BOTS`: the levels (`normal` has a module of its own), and the defence of a player who is away."""

from collections import defaultdict
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

import numpy as np

from poultry_tui.ai.bot import Bot, RandomBot
from poultry_tui.ai.game_bots import GameBots
from poultry_tui.core.luck import Luck
from poultry_tui.games.bangar.bots.advisor import BangarAdvisor
from poultry_tui.games.bangar.bots.endgame import Endgame
from poultry_tui.games.bangar.bots.evaluation import Evaluation, Network
from poultry_tui.games.bangar.bots.normal import NormalWarBot
from poultry_tui.games.bangar.bots.planning import Breadth
from poultry_tui.games.bangar.bots.position_arrays import Array
from poultry_tui.games.bangar.bots.search import Search
from poultry_tui.games.bangar.bots.styled import StyledWarBot
from poultry_tui.games.bangar.rules import battle, placing, turn
from poultry_tui.games.bangar.rules.board import Board
from poultry_tui.games.bangar.rules.format import MOST_VALUE
from poultry_tui.games.bangar.rules.game import Bangar, FightItOut
from poultry_tui.games.bangar.rules.odds import odds_at
from poultry_tui.games.bangar.rules.state import War, WarPhase

GOAL_APPEAL = 10
INERTIA = 0.01
"""In log odds: what a march must gain to be worth making, so that units do not shuffle about."""
WHIM = 0.02
"""In log odds: how much worse than the best a placement may be, so that games do not all open alike."""


class EasyWarBot(Bot[Bangar, War]):
    """Spreads out over the richest land, counts heads instead of odds, attacks with everything,
    never thinks of the reply, never retreats, and often forgets to reinforce or to muster.

    It leaves fields empty at harvest, takes a fort for any other land, and sees a goal only from next door.
    """

    def decide(self, state: War, luck: Luck) -> str:
        board, legal = self.game.board, self.game.legal(state)
        if state.phase is WarPhase.PLACE:
            site = max(luck.shuffled(placing.sites(board, state, state.turn)), key=lambda p: board.land[p].value)
            size = min(board.room(state, site), 2 + luck.below(2))
            return f"place {board.land[site].id} {board.army.strongest(state.reserves[state.turn], size)}"
        if state.phase is WarPhase.TURN:
            musters = turn.muster_moves(board, state)
            return luck.choice(musters) if musters and luck.below(4) else self._march(state, luck)
        if state.phase is WarPhase.LOSE:
            return f"lose {battle.weakest_casualties(board, state)}"
        if state.phase is WarPhase.ABANDON:
            return min(legal, key=lambda move: board.land[board.index[move.split()[1]]].value)
        if state.phase is WarPhase.LEVY:
            return max(legal[:-1], key=len)
        return "fight"

    def _march(self, war: War, luck: Luck) -> str:
        board = self.game.board
        forgetful, rash = luck.below(3) == 0, luck.below(4) == 0

        def at_the_front(place: int) -> bool:
            return any(war.owners[other] != war.turn for other in board.land[place].neighbours)

        best, best_appeal = "end", 0
        for verb, source, target, most in luck.shuffled(turn.routes(board, war)):
            force = board.army.strongest(war.units[source], most)
            if verb == "attack":
                heads = len(force) - len(war.units[target])
                appeal = 1 + board.land[target].value + heads if heads >= (0 if rash else 1) else 0
                if target in board.sides[war.turn].goal.take and heads >= 0:
                    appeal += GOAL_APPEAL
            else:
                joining = len(war.units[target]) >= len(war.units[source]) or not at_the_front(source)
                appeal = 1 if not forgetful and joining and at_the_front(target) else 0
            if appeal > best_appeal:
                best, best_appeal = turn.march_move(board, verb, source, target, force), appeal
        return best


class SearchingWarBot(Bot[Bangar, War]):
    breadth: ClassVar[Breadth]
    stubbornness = INERTIA
    """In log odds: what a retreat must gain."""
    fancy = 0.1
    """Like WHIM, for a whole site. Without it, three or more would share out the land alike in most games."""

    def __init__(self, game: Bangar, evaluation: Evaluation | None = None) -> None:
        super().__init__(game)
        self.search = Search(game, self.breadth, evaluation)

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

        fancies = defaultdict[str, float](lambda: self.fancy * luck.fraction() if self.game.players > 2 else 0)

        def appeal(move: str, chance: float) -> float:
            if state.phase is WarPhase.PLACE:
                bonus = WHIM * luck.fraction() + fancies[move.rpartition(" ")[0]]
            else:
                bonus = {"end": INERTIA, "fight": self.stubbornness}.get(move, 0.0)
            return chance + bonus * chance * (1 - chance)

        ratings = self.search.ratings(state)
        return max(ratings, key=lambda move: appeal(move, ratings[move][seat]))


class HardWarBot(SearchingWarBot):
    """Looks to the end of its own turn."""

    breadth = Breadth(sites=5, attacks=4, build_ups=3, reinforcements=16, finalists=2, replies=0, musters=0)


class ExpertWarBot(SearchingWarBot):
    """Follows its best plans through the turns that come next. It plays the last turns exactly."""

    breadth = Breadth(sites=12, attacks=10, build_ups=10, reinforcements=40, finalists=5, replies=3, musters=3, turns=3)

    def __init__(self, game: Bangar, evaluation: Evaluation | None = None) -> None:
        super().__init__(game, evaluation)
        self.endgame = Endgame(game)

    def decide(self, state: War, luck: Luck) -> str:
        return self.endgame.best(state) or super().decide(state, luck)


class Misjudgement(Evaluation):
    """Values each of a seat's possible garrisons too high or too low, as a person who covets the wrong field does."""

    seat = 0
    errors: Sequence[Sequence[float]] = ()
    """In log odds, for each territory and each number of units in it."""

    def misjudge(self, seat: int, noise: float, luck: Luck) -> None:
        errors = np.random.default_rng(luck.below(1 << 63)).normal(0, noise, (len(self.board.land), MOST_VALUE + 1))
        self.seat, self.errors, self.known = seat, errors.tolist(), {}

    def merits(self, wars: list[War]) -> Array:
        def error(war: War) -> float:
            return sum(self.errors[place][len(war.units[place])] for place in war.territories(self.seat))

        merits = super().merits(wars)
        merits[:, self.seat] += list(map(error, wars))
        return merits


class NoisyWarBot(Bot[Bangar, War]):
    """A strength: a searching level that misjudges where its units belong, and is slow to retreat.

    It still picks among moves that make sense, and does its chores well.
    """

    def __init__(self, game: Bangar, level: str, noise: float, network: Network | None = None) -> None:
        super().__init__(game)
        self.noise, self.evaluation = noise, Misjudgement(game.board, network)
        self.level = {"hard": HardWarBot, "expert": ExpertWarBot}[level](game, self.evaluation)
        self.level.stubbornness += noise

    def decide(self, state: War, luck: Luck) -> str:
        is_on_the_map = state.phase in (WarPhase.PLACE, WarPhase.TURN)
        self.evaluation.misjudge(state.to_move or 0, self.noise * is_on_the_map, luck)
        return self.level.decide(state, luck)


class Defence(NamedTuple):
    """An absent defender's standing order: fight while the odds are good enough. `chooser` makes other choices."""

    board: Board
    retreat_below: float
    chooser: str = "normal"

    def holds(self, state: War) -> bool:
        return state.battle is not None or state.phase in (WarPhase.ABANDON, WarPhase.LEVY)

    def move(self, state: War) -> str | None:
        if state.phase is not WarPhase.DECLARE:
            return None
        (fight, _), land, refuges = state.sides(), self.board.land, battle.refuges(self.board, state)
        odds = odds_at(self.board, fight.attackers, state.units[fight.field], fight.field)
        if refuges and odds.defender + odds.neither < self.retreat_below:
            return f"retreat {land[max(refuges, key=lambda place: land[place].value)].id}"
        return "fight"


def defence(game: Bangar, war: War, retreat_below: float) -> Defence | None:
    order = Defence(game.board, retreat_below)
    return order if war.to_move != war.turn and order.holds(war) else None


BOTS = GameBots(
    {"random": RandomBot, "easy": EasyWarBot, "normal": NormalWarBot, "hard": HardWarBot, "expert": ExpertWarBot},
    BangarAdvisor,
    StyledWarBot,
    NoisyWarBot,
    orders={"fight it out": FightItOut},
    defence=defence,
)
