"""How good a position looks to the `normal` general, in territory points."""

from collections.abc import Iterable
from functools import lru_cache

from poultry_tui.ai.bangar.position import Sandbox
from poultry_tui.games.bangar.army import Force
from poultry_tui.games.bangar.board import Board
from poultry_tui.games.bangar.ending import quiet_rounds_left
from poultry_tui.games.bangar.state import War

WIN = 200.0
UNIT = 3.0
"""The points that a unit of strength is worth, while there is time to use it."""
REPLY = 0.6
"""How much the enemy's best attack counts against a position."""
FOLLOW_UP = 0.25
"""How much our own best attack in the next turn counts for it."""
MARCH = 0.08
"""The points lost for each unit of strength and each step that it stands from the front."""


class Judge:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.sandbox = Sandbox(board)
        self.values, self.strength = self.sandbox.values, self.sandbox.strength
        self.raid = lru_cache(maxsize=1 << 16)(self._raid)

    def _raid(self, garrison: Force, defenders: Force, value: int) -> tuple[float, float]:
        """The chance that the garrison's best attack wins, and the strength that it gains on balance."""
        attackers = self.board.army.strongest(garrison, value)
        outcomes = self.sandbox.endings(attackers, defenders)
        balance = sum(chance * (self.strength(ours) - self.strength(theirs)) for chance, ours, theirs in outcomes)
        won = sum(chance for chance, ours, _ in outcomes if ours)
        return won, balance - self.strength(attackers) + self.strength(defenders)

    def steps_to(self, goals: Iterable[int]) -> list[int]:
        """For each territory, how far it is from the nearest goal; 0 everywhere if there is none."""
        steps, queue = [0] * len(self.values), list(goals)
        seen = set(queue)
        for place in queue:
            for other in self.board.land[place].neighbours:
                if other not in seen:
                    seen.add(other)
                    steps[other] = steps[place] + 1
                    queue.append(other)
        return steps


class Outlook:
    """One seat's view, fixed at the position in which it decides, of the positions that might follow."""

    def __init__(self, judge: Judge, war: War, seat: int) -> None:
        board = judge.board
        self.judge, self.seat = judge, seat
        scores = board.scores(war)
        rounds_left = board.max_rounds - war.round
        if scores[seat] < max(scores):
            rounds_left = min(rounds_left, 2 * quiet_rounds_left(board, war))
        self.unit = UNIT * min(1.0, (rounds_left + 0.2) / 15)
        foreign = [p for p, owner in enumerate(war.owners) if owner != seat and not board.land[p].closed]
        to_land, to_army = judge.steps_to(foreign), judge.steps_to(p for p in foreign if war.units[p])
        self.remoteness = [land + army for land, army in zip(to_land, to_army, strict=True)]
        # The stronger side gains by an even trade, and so hunts a beaten enemy down.
        might = [1 + judge.strength(board.army.force(war.on_board(other))) for other in range(board.players)]
        ours = might.pop(seat)
        self.bloodlust = min(2.5, max(0.7, ours / max(might)))

    def prospect(self, war: War, garrison: Force, target: int) -> float:
        """A quick figure for what an attack on the target would gain."""
        won, balance = self.judge.raid(garrison, war.units[target], value := self.judge.values[target])
        return won * value * (1 if war.owners[target] is None else 2) + balance * self.unit

    def worth(self, war: War) -> float:
        if war.result:
            return WIN / len(war.result.winners) if self.seat in war.result.winners else -WIN
        judge, seat, owners, land = self.judge, self.seat, war.owners, self.judge.board.land
        standings = [0.0] * judge.board.players
        reply = follow_up = lag = 0.0
        for place, owner in enumerate(owners):
            if owner is None:
                continue
            standings[owner] += judge.values[place]
            if not (force := war.units[place]):
                continue
            strength = judge.strength(force)
            if owner == seat:
                standings[owner] += strength * self.unit
                lag += strength * self.remoteness[place]
                for target in land[place].neighbours:
                    if owners[target] != seat:
                        follow_up = max(follow_up, self.prospect(war, force, target))
            else:
                standings[owner] += strength * self.unit * self.bloodlust
                for target in land[place].neighbours:
                    if owners[target] == seat:
                        reply = max(reply, self.prospect(war, force, target))
        ours = standings.pop(seat)
        theirs = (max(standings) + sum(standings) / len(standings)) / 2
        return ours - theirs - REPLY * reply + FOLLOW_UP * follow_up - MARCH * lag
