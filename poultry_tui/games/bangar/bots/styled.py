"""How a general's leanings change the moves of their level in a war.

Each leaning adds a bonus, in territory points, to what `normal` thinks a move is worth. A goal or a win outweighs all.
Whatever their leanings, generals keep a unit in any land that a rival's goal names, and learn from their setbacks.
"""

from collections.abc import Sequence
from itertools import pairwise, takewhile
from statistics import fmean
from typing import NamedTuple

from poultry_tui.ai.bot import Bot, Grudge, Memory, StyledBot
from poultry_tui.core.levels import Leanings
from poultry_tui.core.luck import Luck
from poultry_tui.games.bangar.bots.normal import NormalWarBot, SeatScorer
from poultry_tui.games.bangar.rules import placing, turn
from poultry_tui.games.bangar.rules.game import Bangar
from poultry_tui.games.bangar.rules.odds import odds_at
from poultry_tui.games.bangar.rules.state import Force, War, WarPhase, without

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
PATIENCE = 2
"""How many times a general falls for the same thing."""
REMEMBERED_ROUNDS = 8
RUT = 12.0
"""The points against an attack that has come to nothing that often."""


class Setback(NamedTuple):
    """A flight from a territory, or an attack on one that the general then did not keep."""

    place: int
    fled: bool
    force: Force
    enemies: Force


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

    @staticmethod
    def setbacks(game: Bangar, positions: Sequence[War]) -> tuple[Setback, ...]:
        now, found = positions[-1], []
        seat, judged_by = now.to_move, now
        recent = takewhile(lambda war: now.round - war.round < REMEMBERED_ROUNDS, reversed(positions))
        for after, before in pairwise(recent):
            if before.turn != seat:
                if before.to_move == seat and before.phase is WarPhase.DECLARE and before.battle and not after.battle:
                    field, enemies, *_ = before.battle
                    found.append(Setback(field, True, before.units[field], enemies))
                # With harvests a capture has paid by the end of the turn. Otherwise it must last until the next.
                if after.turn == seat or game.board.harvest:
                    judged_by = after
            elif after.attacked and not before.attacked:
                taken = (place for place in after.territories(before.turn) if before.owners[place] != seat)
                place = after.battle.field if after.battle else next(taken)
                if judged_by.owners[place] != seat:
                    force = after.battle.attackers if after.battle else after.units[place]
                    found.append(Setback(place, False, force, before.units[place]))
        return tuple(found)

    def decide_with(self, state: War, luck: Luck, memory: Memory) -> str:
        move, seat = self._leaning(state, luck, memory), state.to_move or 0
        board = self.board
        posts = {place for rival, side in enumerate(board.sides) if rival != seat for place in side.goal.take}
        match move.split():
            case ["retreat", _] if seat != state.turn:
                field = state.sides()[0].field
                flights = sum(setback.fled and setback.place == field for setback in memory.setbacks)
                return "fight" if field in posts or flights >= PATIENCE else move
            case ["abandon", id_] if board.index[id_] in posts:
                return min(self.game.legal(state), key=lambda other: board.index[other.split()[1]] in posts)
            case ["attack" | "reinforce" as verb, source, target, force] if (
                board.index[source] in posts
                and force == state.units[board.index[source]]
                and not (verb == "attack" and board.index[target] in board.sides[seat].goal.take)
            ):
                if marching := without(force, board.army.weakest_first(force)[0]):
                    return f"{verb} {source} {target} {marching}"
                spent = state._replace(attacked=True) if verb == "attack" else state._replace(reinforced=True)
                return self.decide_with(spent, luck, memory)
        return move

    def _leaning(self, war: War, luck: Luck, memory: Memory) -> str:
        proposed = self.level.decide(war, luck)
        if war.phase is WarPhase.PLACE:
            return self._place(war, proposed)
        if war.phase is WarPhase.DECLARE and self.leanings.grit:
            return self._declare(war, proposed)
        if war.phase is WarPhase.TURN and not war.attacked and proposed.split()[0] in ("attack", "end"):
            move = self._attack(war, proposed, memory)
            # With its attack called off, the level may still want to reinforce.
            return self.level.decide(war._replace(attacked=True), luck) if move == "end" != proposed else move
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

    def _attack(self, war: War, proposed: str, memory: Memory) -> str:
        board, scorer = self.board, SeatScorer(self.board_scorer, war, war.turn)
        weakest, worth = weakest_rivals(war), board.army.worth

        def bonus(target: int, force: Force) -> float:
            ours, theirs = worth(force), worth(war.units[target])
            tries = sum(
                (place, fled) == (target, False) and ours <= worth(sent) and theirs >= worth(met)
                for place, fled, sent, met in memory.setbacks
            )
            is_rut = tries >= PATIENCE and war.round < board.max_rounds
            return -RUT if is_rut else self._attack_bonus(war, target, force, weakest, memory.grudge)

        def promise(route: turn.Route) -> float:
            _, source, target, most = route
            force = board.army.strongest(war.units[source], most)
            return scorer.attack_gain(war, force, target) + bonus(target, force)

        routes = sorted((route for route in turn.routes(board, war) if route[0] == "attack"), key=promise, reverse=True)
        bonuses = {"end": 0.0}
        for move in (proposed, *self._normal.marches(war, routes[:ATTACKS_TRIED])):
            if move != "end":
                _, _, target, force = move.split()
                bonuses[move] = bonus(board.index[target], force)
        return self._choose(war, proposed, bonuses, scorer)

    def _attack_bonus(self, war: War, target: int, force: str, weakest: set[int], grudge: Grudge | None) -> float:
        leanings, owner, defenders = self.leanings, war.owners[target], war.units[target]
        chance = self.board_scorer.raid(force, defenders, target)[0]
        # Beside a goal, `normal` counts land for so little that thrift would call off every attack on poor land.
        goal = self.board.sides[war.turn].goal
        thrift = 0 if goal.take or goal.points else leanings.thrift
        bonus = thrift * RICHES * (self.board_scorer.stakes[target] - self._usual_stake) * chance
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
