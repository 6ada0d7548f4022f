"""The chances after each move, in every phase of a war, for `hard`, `expert` and the coach."""

from collections.abc import Sequence
from functools import lru_cache, partial
from heapq import nlargest
from itertools import takewhile
from math import inf
from operator import itemgetter, sub

from poultry_tui.ai.bot import log_odds, tilted
from poultry_tui.games.bangar.bots.evaluation import Evaluation
from poultry_tui.games.bangar.bots.planning import Breadth, Planner, TurnPlan, best_plans
from poultry_tui.games.bangar.bots.sandbox import March, Shares, expectation
from poultry_tui.games.bangar.rules import battle, turn
from poultry_tui.games.bangar.rules.game import Bangar
from poultry_tui.games.bangar.rules.odds import throw_chances
from poultry_tui.games.bangar.rules.state import War, WarPhase

TRUST = 0.7
"""How much the search of a turn counts, against the evaluation of the position that it starts from."""
CLOSE = 0.25
"""In log odds: how far behind the best a move may look and still be worth following."""
LAST_ROUNDS = 4
"""In the published game land changes hands so fast that, before these last rounds, only one turn is searched."""
REPLY_SITES = 5
SMALL_BATTLE = 4
"""The most attackers times defenders at which the next turn is searched after every end of a battle."""
MAX_WORK = 600_000
"""Positions times territories, after which a decision looks no deeper. Only huge maps come near it."""
Opening = tuple[str, TurnPlan]
"""A plan, and the move that starts it."""


class Lookahead:
    """Looks past a plan: the players who follow each make their best turn, along the likeliest line."""

    def __init__(self, game: Bangar, evaluation: Evaluation, breadth: Breadth) -> None:
        self.game, self.evaluation, self.sandbox = game, evaluation, evaluation.sandbox
        board, replies = game.board, breadth.replies
        self.is_like_published = not (board.harvest or board.muster or board.first_clash or board.has_goals)
        reinforcements = 0 if self.is_like_published else 3 * replies
        narrow = breadth._replace(attacks=replies, build_ups=replies, reinforcements=reinforcements, finalists=1)
        self.planner = Planner(evaluation, narrow)
        self.turns = min(breadth.turns, game.players)
        # Each move of a turn is a new search, and repeats many of the lines that the move before it searched.
        self.best_turn = lru_cache(maxsize=512)(self._play)

    def with_replies(self, plan: TurnPlan, seat: int) -> TurnPlan:
        """The seat's plan, valued again with the turns that follow it."""
        is_early = self.game.board.max_rounds - plan.ends[0].war.round >= LAST_ROUNDS
        turns = 1 if self.is_like_published and is_early else self.turns
        return plan.revised([end._replace(shares=self.after_turn(end.war, seat, turns)) for end in plan.ends])

    def after_turn(self, war: War, seat: int, turns: int) -> Shares:
        """The chances if the seat's turn ended here, looking that many turns ahead."""
        war = self.sandbox.turn_ended(war, seat)
        estimate = self.evaluation.chances(war)
        if war.result or not turns:
            return estimate
        counted = self.evaluation.positions
        plan, positions = self.best_turn(war)
        self.evaluation.positions = counted + positions  # the same whether or not the turn was in the cache
        likeliest = max(plan.ends, key=lambda end: end.chance)
        line = plan._replace(ends=[likeliest])
        line = line.revised([likeliest._replace(shares=self.after_turn(likeliest.war, war.turn, turns - 1))])
        return expectation(((TRUST, line.shares), (1 - TRUST, estimate)))

    def _play(self, war: War) -> tuple[TurnPlan, int]:
        """The best turn, and how many positions it took to find."""
        counted = self.evaluation.positions
        if musters := self.planner.musters(war):
            _, _, war = musters[0]
        return best_plans(self.planner.turn(war), war.turn, 1)[0], self.evaluation.positions - counted

    def placed(self, war: War, sites: int, placements: int) -> Shares:
        """The chances while armies are placed, looking that many placements ahead."""
        estimate = self.evaluation.chances(war)
        if war.round or not placements:
            return estimate
        options = [self.game.advance(war, move) for move in self.planner.shortlist.placements(war, sites)]
        rated = zip(self.evaluation.all_chances(options), options, strict=True)
        _, chosen = max(rated, key=lambda option: option[0][war.turn])
        return expectation(((TRUST, self.placed(chosen, sites, placements - 1)), (1 - TRUST, estimate)))


class Search:
    def __init__(self, game: Bangar, breadth: Breadth, evaluation: Evaluation | None = None) -> None:
        self.game, self.board, self.breadth = game, game.board, breadth
        self.evaluation = evaluation or Evaluation(game.board)
        self.sandbox = self.evaluation.sandbox
        self.planner = Planner(self.evaluation, breadth)
        self.lookahead = Lookahead(game, self.evaluation, breadth)

    def chances(self, war: War) -> Shares:
        """The chances in any position, searching only as far as it takes to settle a battle and its spoils."""
        if war.phase is WarPhase.LOSE:
            weakest = battle.weakest_casualties(self.board, war)
            return self.chances(battle.lose_unchecked(self.board, war, [], weakest))
        evaluate = partial(self.evaluation.all_after_turn, seat=war.turn)
        if war.phase is WarPhase.DICE:
            return self.sandbox.fight_on(war, [], evaluate)[0]
        if war.battle:
            return max(self.sandbox.declarations(war, evaluate).values(), key=itemgetter(war.to_move or 0))
        if war.prize:
            return max(self.ratings(war).values(), key=itemgetter(war.to_move or 0))
        return self.evaluation.after_turn(war, war.turn) if war.attacked else self.evaluation.chances(war)

    def throw_luck(self, before: War, after: War, handicaps: Sequence[float]) -> list[float]:
        """What a throw added to each seat's chance, beyond the average of all that it could have been."""
        sandbox, (fight, _) = self.sandbox, before.sides()

        def evaluate(wars: list[War]) -> list[Shares]:
            return [tilted(shares, handicaps) for shares in self.evaluation.all_after_turn(wars, before.turn)]

        def worth(war: War) -> Shares:
            return max(sandbox.declarations(war, evaluate).values(), key=itemgetter(before.turn))

        in_fort = self.board.land[fight.field].fort
        bloodless = throw_chances(self.board.army, fight.attackers, before.units[fight.field], in_fort)[0][0]
        bloody, unharmed = sandbox.fight_on(before, [], evaluate)[0], worth(battle.strike(self.board, before, [], 0, 0))
        got = worth(after) if (after := sandbox.settled(after)).battle else evaluate([after])[0]
        return list(map(sub, got, expectation(((1 - bloodless, bloody), (bloodless, unharmed)))))

    def ratings(self, war: War, including: str | None = None) -> dict[str, Shares]:
        """The chances after each move that is worth a look."""
        if war.phase is WarPhase.TURN:
            return self._turn(war, including)
        if war.phase is WarPhase.DECLARE:
            return self.sandbox.declarations(war, partial(self._battle_ends, war))
        moves = self.planner.shortlist.placements(war, self.breadth.sites) if not war.round else self.game.legal(war)
        after = {move: self.game.advance(war, move) for move in (*moves, including) if move}
        if war.phase is WarPhase.PLACE:
            return self._placements(war.turn, after, including)
        if war.prize:
            settled = map(self.sandbox.settled, after.values())
            return dict(zip(after, self.evaluation.all_after_turn(settled, war.turn), strict=True))
        return {move: self.chances(left) for move, left in after.items()}

    def _placements(self, seat: int, after: dict[str, War], including: str | None) -> dict[str, Shares]:
        ratings = dict(zip(after, self.evaluation.all_chances(list(after.values())), strict=True))
        if not self.breadth.replies:
            return ratings
        finalists = nlargest(self.breadth.finalists, ratings, key=lambda move: ratings[move][seat])
        ahead = self.breadth.turns * 2
        return {
            move: self.lookahead.placed(after[move], REPLY_SITES, ahead) for move in (*finalists, including) if move
        }

    def _battle_ends(self, war: War, ends: list[War]) -> list[Shares]:
        (fight, _), limit = war.sides(), self._limit()
        estimates = self.evaluation.all_after_turn(ends, war.turn)
        if not self.breadth.replies or len(fight.attackers) * len(war.units[fight.field]) > SMALL_BATTLE:
            return estimates
        return [
            self.lookahead.after_turn(end, war.turn, 1) if self.evaluation.positions < limit else shares
            for end, shares in zip(ends, estimates, strict=True)
        ]

    def _turn(self, war: War, including: str | None) -> dict[str, Shares]:
        planner, breadth, seat = self.planner, self.breadth, war.turn
        limit, musters = self._limit(), planner.musters(war)
        if musters and not breadth.musters:
            return {move: shares for shares, move, _ in musters}

        openings = [(self._move_text(war, plan.first), plan) for plan in planner.turn(war)]
        for _, move, mustered in musters[: breadth.musters]:
            openings += [(move, plan) for plan in planner.turn(mustered)]
        asked = [(including, plan) for plan in self.plans_for(war, including)] if including else []
        leaders = nlargest(breadth.finalists, openings, key=lambda opening: opening[1].shares[seat])
        leading = log_odds(leaders[0][1].shares[seat])
        finalists = [(move, plan) for move, plan in leaders if leading - log_odds(plan.shares[seat]) < CLOSE]
        ratings = _best_by_move(openings, seat)
        if not breadth.replies or len(dict(finalists)) == 1 or not (deeper := self._deepened(finalists, seat, limit)):
            return _best_by_move(asked, seat) | ratings
        # Moves not searched a turn ahead look better than they are, so drop any that would outrank the searched ones.
        top = max(shares[seat] for shares in deeper.values())
        shallow = {move: shares for move, shares in ratings.items() if shares[seat] < top}
        return self._deepened(asked, seat, inf) | shallow | deeper

    def _limit(self) -> float:
        """The count of positions at which a decision that starts now must stop."""
        return self.evaluation.positions + MAX_WORK / len(self.board.land)

    def _deepened(self, openings: list[Opening], seat: int, limit: float) -> dict[str, Shares]:
        """The moves' ratings once the turns that follow are searched, or none if that passes the limit."""
        within = takewhile(lambda _: self.evaluation.positions < limit, openings)
        deeper = [(move, self.lookahead.with_replies(plan, seat)) for move, plan in within]
        return _best_by_move(deeper, seat) if len(deeper) == len(openings) else {}

    def plans_for(self, war: War, move: str) -> list[TurnPlan]:
        """The best plans that start with a move which the shortlists may have left out."""
        planner, seat = self.planner, war.turn
        match move.split():
            case ["attack", source, target, force]:
                march = March(self.board.index[source], self.board.index[target], force)
                promising = planner.shortlist.reinforcements(war, self.breadth.reinforcements)
                plans = planner.plans(seat, [(march, self.sandbox.attacked(war, march))])
                return planner.with_reinforcements(plans, seat, promising)
            case ["end"]:
                return []
        return best_plans(planner.turn(self.game.advance(war, move)), seat, 2)

    def _move_text(self, war: War, march: March | None) -> str:
        if march is None:
            return "end"
        verb = "reinforce" if war.owners[march.target] == war.turn else "attack"
        return turn.march_move(self.board, verb, *march)


def _best_by_move(openings: list[Opening], seat: int) -> dict[str, Shares]:
    """For each move, the best of the plans that start with it."""
    ratings: dict[str, Shares] = {}
    for move, plan in openings:
        ratings[move] = max(ratings.get(move, plan.shares), plan.shares, key=itemgetter(seat))
    return ratings
