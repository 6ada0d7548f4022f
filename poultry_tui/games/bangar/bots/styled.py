"""How a general's leanings change the moves of their level in a war.

Each leaning adds a bonus, in territory points, to what `normal` thinks a move is worth. A goal or a win outweighs all.
"""

from statistics import fmean

from poultry_tui.ai.bot import Bot, Grudge, StyledBot
from poultry_tui.core.levels import Leanings
from poultry_tui.core.luck import Luck
from poultry_tui.games.bangar.bots.normal import NormalWarBot, SeatScorer
from poultry_tui.games.bangar.rules import placing, turn
from poultry_tui.games.bangar.rules.game import Bangar
from poultry_tui.games.bangar.rules.odds import odds_at
from poultry_tui.games.bangar.rules.state import War, WarPhase

# The points that one step of a leaning is worth.
CHARGE = 1.5
GLORY = 0.8
"""For each defender, so that a daring general attacks the largest garrisons."""
RELUCTANCE = 0.5
WARINESS = 6.0
FLIGHT = 4.0
STAND = 12.0
PREY = 1.0
REVENGE = 0.8
RICHES = 1.0
SAFE_ODDS = 0.75
"""A wary general dislikes any fight at worse odds than these."""
DEFERENCE = 0.5
"""The points by which a general must prefer a move, to overrule the level."""
WARY_STACK = 3
ATTACKS_TRIED = 6


class StyledWarBot(StyledBot[Bangar, War]):
    def __init__(self, game: Bangar, level: Bot[Bangar, War], leanings: Leanings) -> None:
        super().__init__(game, level, leanings)
        self.board, self._normal = game.board, NormalWarBot(game)
        self.board_scorer = self._normal.board_scorer
        self._usual_stake = fmean(self.board_scorer.stakes)

    @staticmethod
    def harm(before: War, after: War, seat: int) -> Grudge | None:
        if before.turn == seat or before.phase is not WarPhase.TURN:
            return None
        if after.battle:
            return Grudge(before.turn, after.battle.field) if after.owners[after.battle.field] == seat else None
        lost = (place for place, owner in enumerate(before.owners) if owner == seat != after.owners[place])
        return next((Grudge(before.turn, place) for place in lost), None)

    def decide_with(self, state: War, luck: Luck, grudge: Grudge | None) -> str:
        proposed = self.level.decide(state, luck)
        if state.phase is WarPhase.PLACE:
            return self._place(state, proposed)
        if state.phase is WarPhase.DECLARE and self.leanings.grit:
            return self._declare(state, proposed)
        if state.phase is WarPhase.TURN and not state.attacked and proposed.split()[0] in ("attack", "end"):
            move = self._attack(state, proposed, grudge)
            # With its attack called off, the level may still want to reinforce.
            return self.level.decide(state._replace(attacked=True), luck) if move == "end" != proposed else move
        return proposed

    def _place(self, war: War, proposed: str) -> str:
        """With high thrift, take the richest land. With low daring, place at least WARY_STACK units."""
        if proposed == "hold":
            return proposed
        board, (_, id_, force) = self.board, proposed.split()
        site = board.index[id_]
        if self.leanings.thrift > 1:
            site = max((site, *placing.sites(board, war, war.turn)), key=self.board_scorer.stakes.__getitem__)
        if self.leanings.daring < -1:
            force = board.army.strongest(war.reserves[war.turn], max(len(force), WARY_STACK))
        return f"place {board.land[site].id} {board.army.strongest(force, board.room(war, site))}"

    def _declare(self, war: War, proposed: str) -> str:
        (fight, _), seat, grit = war.sides(), war.to_move or 0, self.leanings.grit
        odds = odds_at(self.board, fight.attackers, war.units[fight.field], fight.field)
        danger = max(0.0, SAFE_ODDS - (odds.attacker if seat == war.turn else odds.defender))
        bonuses = dict.fromkeys(self.game.legal(war), 0.0) | {"fight": grit * (STAND if grit > 0 else FLIGHT * danger)}
        return self._choose(war, proposed, bonuses, SeatScorer(self.board_scorer, war, seat))

    def _attack(self, war: War, proposed: str, grudge: Grudge | None) -> str:
        board, scorer = self.board, SeatScorer(self.board_scorer, war, war.turn)
        weakest = weakest_rivals(war)

        def promise(route: turn.Route) -> float:
            _, source, target, most = route
            force = board.army.strongest(war.units[source], most)
            return scorer.attack_gain(war, force, target) + self._attack_bonus(war, target, force, weakest, grudge)

        routes = sorted((route for route in turn.routes(board, war) if route[0] == "attack"), key=promise, reverse=True)
        bonuses = {"end": 0.0}
        for move in (proposed, *self._normal.marches(war, routes[:ATTACKS_TRIED])):
            if move != "end":
                _, _, target, force = move.split()
                bonuses[move] = self._attack_bonus(war, board.index[target], force, weakest, grudge)
        return self._choose(war, proposed, bonuses, scorer)

    def _attack_bonus(self, war: War, target: int, force: str, weakest: set[int], grudge: Grudge | None) -> float:
        leanings, owner, defenders = self.leanings, war.owners[target], war.units[target]
        chance = self.board_scorer.raid(force, defenders, target)[0]
        bonus = leanings.thrift * RICHES * (self.board_scorer.stakes[target] - self._usual_stake) * chance
        if defenders and leanings.daring > 0:
            bonus += leanings.daring * (CHARGE + GLORY * (len(defenders) + len(force) / 2))
        elif defenders:
            bonus += leanings.daring * (RELUCTANCE + WARINESS * max(0.0, SAFE_ODDS - chance))
        if owner is not None:
            bonus += leanings.cruelty * PREY * (chance if owner in weakest else -0.5)
        if defenders:
            bonus += leanings.cruelty * PREY * (chance if len(defenders) == 1 else -0.5)
        if grudge and owner == grudge.against:
            bonus += leanings.grudge * REVENGE * (3 if target == grudge.place else 1)
        return bonus

    def _choose(self, war: War, proposed: str, bonuses: dict[str, float], scorer: SeatScorer) -> str:
        """The level's move, unless another's extra bonus exceeds its loss in worth by more than DEFERENCE."""
        liked = [move for move, bonus in bonuses.items() if bonus > bonuses[proposed]]
        if not liked:
            return proposed
        worths = {move: self._normal.worth_of(war, move, scorer) for move in (proposed, *liked)}
        best = max(liked, key=lambda move: worths[move] + bonuses[move])
        # A level may know better than `normal`, so no move is credited with more worth than the level's own.
        gain = min(0.0, worths[best] - worths[proposed]) + bonuses[best] - bonuses[proposed]
        return best if gain > DEFERENCE else proposed


def weakest_rivals(war: War) -> set[int]:
    """Of the mover's rivals who are still fighting, those with the fewest units on the board."""
    armies = {seat: len(war.on_board(seat)) for seat in war.standing() if seat is not None and seat != war.turn}
    return {seat for seat, size in armies.items() if size == min(armies.values())}
