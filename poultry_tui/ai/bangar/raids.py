"""A quick figure for what an attack would gain, by its exact odds."""

from functools import lru_cache

from poultry_tui.ai.bangar.position import Sandbox
from poultry_tui.games.bangar.army import Force

POINT = 0.25
"""The strength that one point is worth, for ranking attacks before the evaluation is asked."""
HARVESTED_POINT = 0.5
LEVY = 0.4
"""The part of a levy that counts before it is known what the reserve will hold."""
GOAL = 12
"""The points that a territory in any side's goal is worth on top of its value."""


class Raids:
    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox, board = sandbox, sandbox.board
        self.point = HARVESTED_POINT if board.harvest else POINT
        self.worths = [float(value) for value in board.values]
        for region in board.regions:
            for place in region.territories:
                self.worths[place] += region.bonus / len(region.territories)
        for place in {place for side in board.sides for place in side.goal.take}:
            self.worths[place] += GOAL
        self.gain = lru_cache(maxsize=1 << 16)(self._gain)

    def _gain(self, garrison: Force, defenders: Force, field: int) -> float:
        """What the garrison's best attack would gain on balance, in strength."""
        sandbox, strength = self.sandbox, self.sandbox.strength
        attackers = sandbox.strongest(garrison, sandbox.values[field])
        gain = strength(defenders) - strength(attackers)
        for chance, ours, theirs in sandbox.endings(attackers, defenders, sandbox.forts[field]):
            if victors := ours or theirs:
                levy = sandbox.best_levy(field, len(victors), sandbox.board.army.full)
                prize = strength(victors) + LEVY * strength(levy)
                gain += chance * (prize + 2 * self.point * self.worths[field] if ours else -prize)
        return gain
