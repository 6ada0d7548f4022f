"""The last turns of a war, worked out exactly with the game's own steps."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from poultry_tui.ai.bot import win_shares
from poultry_tui.games.bangar.bots.bounds import contenders, sure_winner, turns_until
from poultry_tui.games.bangar.bots.sandbox import Shares
from poultry_tui.games.bangar.rules import battle, turn
from poultry_tui.games.bangar.rules.board import Board
from poultry_tui.games.bangar.rules.game import Bangar
from poultry_tui.games.bangar.rules.odds import throw_chances
from poultry_tui.games.bangar.rules.state import War, WarPhase, without

BUDGET = 8000
"""The positions that one search may visit. It is not a time limit, so an answer is the same on any machine."""
SHALLOW_DIVISOR = 20
"""The budget is divided by this where only a short, sure win could be found."""
FEW_UNITS = 6
"""With at most this many units on the board, several turns can fit in the budget."""
LAST_ROUNDS = 2
DOUBT = 1e-7
"""The least chance given to a seat that has not been shown to have none."""
TIE = 1e-9


class ProvedShares(NamedTuple):
    floors: Shares
    """The share of the win that each seat has been shown to get at least, with best play."""
    move: str | None = None
    """A move that secures the mover's floor."""

    @property
    def exact(self) -> bool:
        return _adds_up_to_one(self.floors)


class Endgame:
    """Costs next to nothing while the end is far off, so it can be asked about any position."""

    def __init__(self, game: Bangar, budget: int = BUDGET) -> None:
        self.game, self.board, self.budget = game, game.board, budget
        self.proved = lru_cache(maxsize=256)(self._prove)

    def _prove(self, war: War) -> ProvedShares:
        found = _Tree(self.game, war, self._budget_for(war)).proved()
        total = sum(found.floors)
        return found._replace(floors=tuple(floor / total for floor in found.floors)) if found.exact else found

    def best(self, war: War) -> str | None:
        """The best move, if it is known. None in a lost war, where it is better to play on for a rival's mistake."""
        found = self.proved(war)
        return found.move if found.exact and war.to_move is not None and found.floors[war.to_move] else None

    def corrected(self, war: War, estimate: Shares) -> Shares:
        """The exact chances if they are known. Otherwise the estimate, moved to agree with what has been proved."""
        if (found := self.proved(war)).exact:
            return found.floors
        hopeful = contenders(self.board, war)
        doubt = DOUBT * (1 - sum(found.floors))
        floors = [floor + doubt * (seat in hopeful) for seat, floor in enumerate(found.floors)]
        spare = [max(TIE, estimate[seat] - floor) if seat in hopeful else 0.0 for seat, floor in enumerate(floors)]
        return tuple(floor + (1 - sum(floors)) * (part / sum(spare)) for floor, part in zip(floors, spare, strict=True))

    def _budget_for(self, war: War) -> int:
        board = self.board
        if not war.round or war.result:
            return 0
        turns, small = _turns_left(board, war), sum(map(len, war.units)) <= FEW_UNITS
        final_rounds = war.round > board.max_rounds - LAST_ROUNDS
        if _is_last_turn(board, war) or (small and (final_rounds or turns == 1)):
            return self.budget
        near = turns <= board.players or any(_goal_is_near(board, war, seat) for seat in range(board.players))
        return self.budget // SHALLOW_DIVISOR if near else 0


def _adds_up_to_one(floors: Shares) -> bool:
    return sum(floors) > 1 - TIE


def _turns_left(board: Board, war: War) -> int:
    """The turns until the war is scored if every round is quiet, counting this turn."""
    return len(turns_until(board, war, war.last_lively_round + board.quiet_rounds))


def _is_last_turn(board: Board, war: War) -> bool:
    return war.round >= board.max_rounds and len(turns_until(board, war, war.round)) == 1


def _goal_is_near(board: Board, war: War, seat: int) -> bool:
    """Whether one capture might bring the seat to its goal."""
    goal = board.sides[seat].goal
    missing = [place for place in goal.take if war.owners[place] != seat]
    bordering = all(any(war.owners[other] == seat for other in board.land[place].neighbours) for place in missing)
    if goal.take and len(missing) <= 1 and bordering:
        return True
    if goal.points is None:
        return False
    prize = max(board.values) + sum(region.bonus for region in board.regions)
    coming = turn.next_harvest(board, war, seat) + prize * board.season(war.round + 1)
    return board.scores(war)[seat] + coming >= goal.points


def _choice(seat: int, options: Iterable[tuple[str, Shares]]) -> ProvedShares:
    """The seat's best option. If several are equally good, the other seats get the mean of their shares in those."""
    seen = {}
    for move, floors in options:
        if floors[seat] > 1 - TIE:
            return ProvedShares(floors, move)
        seen[move] = floors
    most = max(floors[seat] for floors in seen.values())
    best = {move: floors for move, floors in seen.items() if floors[seat] > most - TIE}
    if all(map(_adds_up_to_one, seen.values())):
        different = {tuple(round(floor, 9) for floor in floors): floors for floors in best.values()}.values()
        return ProvedShares(
            tuple(sum(column) / len(column) for column in zip(*different, strict=True)), next(iter(best))
        )
    least = map(min, zip(*seen.values(), strict=True))
    return ProvedShares(tuple(most if other == seat else floor for other, floor in enumerate(least)), next(iter(best)))


def _weighted_sum(parts: Iterable[tuple[float, Shares]]) -> Shares:
    return tuple(map(sum, zip(*([chance * floor for floor in floors] for chance, floors in parts), strict=True)))


class _Tree:
    """One search. It shares nothing with another, so that no answer depends on what was asked before."""

    def __init__(self, game: Bangar, root: War, budget: int) -> None:
        self.game, self.board, self.root, self.left = game, game.board, root, budget
        self.unknown: Shares = (0.0,) * game.players
        self.values: dict[War, Shares] = {}
        self.throws: dict[War, tuple[float, Shares]] = {}

    def proved(self) -> ProvedShares:
        war = self.root
        if known := self._decided(war):
            moves = reversed(self.game.legal(war)) if war.to_move is not None and known[war.to_move] else ()
            return ProvedShares(
                known, next((m for m in moves if self._decided(self.game.advance(war, m)) == known), None)
            )
        if not self.left:
            return ProvedShares(self.unknown)
        return ProvedShares(self._dice(war)) if war.to_move is None else self._decision(war, self._moves(war))

    def _decided(self, war: War) -> Shares | None:
        """The chances, if they need no search."""
        if war.result:
            return win_shares(war.result.winners, self.board.players)
        winner = sure_winner(self.board, war)
        return None if winner is None else win_shares((winner,), self.board.players)

    def _reached(self, before: War, war: War) -> War:
        """Charge a new position to the budget, and store its chances if they need no search (never in mid-battle)."""
        if war not in self.values:
            self.left -= 1
            if not (before.battle and war.battle) and (known := self._decided(war)):
                self.values[war] = known
        return war

    def _value(self, war: War) -> Shares:
        if (known := self.values.get(war)) is None:
            if self.left <= 0 or self._is_too_far(war):
                return self.unknown
            known = self._dice(war) if war.to_move is None else self._decision(war, self._moves(war)).floors
            self.values[war] = known
        return known

    def _is_too_far(self, war: War) -> bool:
        board, root = self.board, self.root
        if war.attacked or (war.round, war.turn) == (root.round, root.turn):
            return False
        near = _turns_left(board, war) <= LAST_ROUNDS * board.players or _goal_is_near(board, war, war.turn)
        return not near or war.round > root.round + LAST_ROUNDS

    def _decision(self, war: War, moves: list[str]) -> ProvedShares:
        seat = war.to_move
        assert seat is not None
        children = {}
        for move in moves:
            children[move] = child = self._reached(war, self.game.advance(war, move))
            if (known := self.values.get(child)) and known[seat] > 1 - TIE:
                return ProvedShares(known, move)
        return _choice(seat, ((move, self._value_after(war, move, child)) for move, child in children.items()))

    def _value_after(self, war: War, move: str, child: War) -> Shares:
        if move == "fight" and war.to_move == war.turn:
            return self._stand(child)
        if move.startswith("reinforce") and not war.attacked and _is_last_turn(self.board, war):
            return self._built_up(war, child)
        return self._value(child)

    def _moves(self, war: War) -> list[str]:
        """The legal moves, the simplest first, less those that cannot matter in the war's last turn."""
        moves = list(self.game.legal(war))
        if war.phase is not WarPhase.TURN:
            return moves
        if war.attacked and _is_last_turn(self.board, war):
            moves = [
                move for move in moves if move == "end" or (self.board.harvest and self._occupies_empty_land(war, move))
            ]
        return sorted(moves, key=lambda move: (move != "end", not move.startswith("attack")))

    def _occupies_empty_land(self, war: War, reinforcement: str) -> bool:
        _, _, target, force = reinforcement.split()
        return len(force) == 1 and not war.units[self.board.index[target]]

    def _built_up(self, before: War, war: War) -> Shares:
        """The worth of reinforcing first in the last turn. Attacks that could as well come before it are skipped."""
        if known := self.values.get(war):
            return known
        if self.left <= 0:
            return self.unknown
        board = self.board
        thinned = next(place for place, force in enumerate(war.units) if len(force) < len(before.units[place]))

        def needs_it(attack: str) -> bool:
            _, source, target, force = attack.split()
            stronger = without(force, before.units[board.index[source]])
            has_new_refuge = board.harvest and thinned in board.land[board.index[target]].neighbours
            # With no marker to spare, the reinforcement may have cleared the territory that will be abandoned.
            return bool(stronger) or has_new_refuge or not board.free_markers(war, war.turn)

        return self._decision(war, [move for move in self._moves(war) if move == "end" or needs_it(move)]).floors

    def _stand(self, war: War) -> Shares:
        """The worth of the attacker's `fight`. A throw without a hit only brings the same choices round again."""
        assert war.to_move is not None
        fight, *retreats = self.game.legal(war)
        options = [(move, self._value(self._reached(war, self.game.advance(war, move)))) for move in retreats]
        return _choice(war.to_move, [(fight, self._throw(self.game.advance(war, fight))[1]), *options]).floors

    def _dice(self, war: War) -> Shares:
        miss, with_hits = self._throw(war)
        return _weighted_sum([(1 - miss, with_hits), (miss, self._value(battle.strike(self.board, war, [], 0, 0)))])

    def _throw(self, war: War) -> tuple[float, Shares]:
        """The chance that a throw hits nothing, and the worth of one that hits something."""
        if war not in self.throws:
            board, (fight, _) = self.board, war.sides()
            attackers, defenders, in_fort = fight.attackers, war.units[fight.field], board.land[fight.field].fort
            hits: dict[tuple[int, int], float] = defaultdict(float)
            for chance, kills, losses in throw_chances(board.army, attackers, defenders, in_fort):
                hits[min(kills, len(defenders)), min(losses, len(attackers))] += chance
            miss = hits.pop((0, 0))
            outcomes = (
                (chance / (1 - miss), self._value(self._reached(war, battle.strike(board, war, [], *struck))))
                for struck, chance in hits.items()
                if chance
            )
            self.throws[war] = miss, _weighted_sum(outcomes)
        return self.throws[war]
