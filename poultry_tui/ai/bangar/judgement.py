"""How good a position looks to the `normal` general, in territory points."""

from collections.abc import Iterable
from functools import lru_cache

from poultry_tui.ai.bangar.position import Sandbox
from poultry_tui.core.game import Result
from poultry_tui.games.bangar.army import Force
from poultry_tui.games.bangar.board import Board
from poultry_tui.games.bangar.ending import quiet_rounds_left
from poultry_tui.games.bangar.sides import Goal
from poultry_tui.games.bangar.state import War, WarPhase

WIN = 200.0
UNIT = 3.0
"""The points that a unit of strength is worth, while there is time to use it."""
MUSTERED_UNIT = 2.0
"""The same, where the fallen can be mustered again."""
PAYBACK, QUICK_PAYBACK = 15, 4
"""The rounds that a unit needs to earn its worth: as published, and with harvests or land to take."""
REPLY = 0.6
"""How much the enemy's best attack counts against a position."""
FOLLOW_UP = 0.25
"""How much our own best attack in the next turn counts for it."""
MARCH = 0.08
"""The points lost for each unit of strength and each step that it stands from the front."""
FORCED_MARCH = 4
"""How many times more a step counts on the way to a goal."""
GOAL = 24.0
"""The points that all the territories of a goal are worth together, short of the win."""
SIDESHOW = 0.3
"""What is left of the worth of land when a side that holds out wins whatever the points."""
GUARD = 1.0
"""The further points for each unit of strength that stands in a territory of anyone's goal."""


class Judge:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.sandbox = Sandbox(board)
        self.values, self.strength = self.sandbox.values, self.sandbox.strength
        self.raid = lru_cache(maxsize=1 << 16)(self._raid)
        self.has_goals = any(side.goal != Goal() for side in board.sides)
        self.objectives = sorted({place for side in board.sides for place in side.goal.take})
        goals = [side.goal for side in board.sides]
        besieged = any(goal.outlast for goal in goals) and not any(goal.points for goal in goals)
        self.points = [value * (SIDESHOW if besieged else 1) for value in self.values]
        # A territory is worth its points, and a share of each region and goal that it is part of.
        self.stakes = list(self.points)
        prizes = [(region.territories, float(region.bonus)) for region in board.regions]
        for places, points in [*prizes, *((side.goal.take, GOAL) for side in board.sides)]:
            for place in places:
                self.stakes[place] += points / len(places)

    def _raid(self, garrison: Force, defenders: Force, target: int) -> tuple[float, float]:
        """The chance that the garrison's best attack wins, and the strength that it gains on balance."""
        attackers = self.board.army.strongest(garrison, self.values[target])
        outcomes = self.sandbox.endings(attackers, defenders, self.board.land[target].fort)
        balance = sum(chance * (self.strength(ours) - self.strength(theirs)) for chance, ours, theirs in outcomes)
        won = sum(chance for chance, ours, _ in outcomes if ours)
        return won, balance - self.strength(attackers) + self.strength(defenders)

    def foregone(self, war: War, seat: int) -> Result | None:
        """In a war with goals: the result of ending this turn here, or the seat's defeat if it has no later turn."""
        if not self.has_goals or war.phase is not WarPhase.TURN:
            return None
        last_chance = war.turn == seat and war.round == self.board.max_rounds
        war = self.sandbox.handed_on(war, war.turn)
        if war.result or not last_chance:
            return war.result
        while not war.result:
            war = self.sandbox.handed_on(war, war.turn)
        return None if seat in war.result.winners else war.result

    def ambitions(self, war: War) -> list[float]:
        """For each seat, the worth of its progress towards regions and goals."""
        board = self.board
        points = [0.0] * board.players
        for region in board.regions:
            holders = [board.counts_for(war, place) for place in region.territories]
            for seat in range(board.players):
                points[seat] += region.bonus * (holders.count(seat) / len(holders)) ** 3
        for place in self.objectives:
            if (owner := war.owners[place]) is not None:
                points[owner] += GUARD * self.strength(war.units[place])
                if place in (wanted := board.sides[owner].goal.take):
                    points[owner] += GOAL / len(wanted)
        return points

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
        payback = QUICK_PAYBACK if board.harvest or judge.objectives else PAYBACK
        self.unit = (MUSTERED_UNIT if board.muster else UNIT) * min(1.0, (rounds_left + 0.2) / payback)
        foreign = [p for p, owner in enumerate(war.owners) if owner != seat and not board.land[p].closed]
        to_land, to_army = judge.steps_to(foreign), judge.steps_to(p for p in foreign if war.units[p])
        self.remoteness = [land + army for land, army in zip(to_land, to_army, strict=True)]
        if posts := self._posts(war):
            self.remoteness = [FORCED_MARCH * steps for steps in judge.steps_to(posts)]
        # The stronger side gains by an even trade, and so hunts a beaten enemy down.
        might = [1 + judge.strength(board.army.force(war.on_board(other))) for other in range(board.players)]
        ours = might.pop(seat)
        self.bloodlust = min(2.5, max(0.7, ours / max(might)))

    def _posts(self, war: War) -> list[int]:
        """Where the army is wanted: at what it has yet to take, or else at what it must keep from a rival."""
        wanted = [place for place in self.judge.board.sides[self.seat].goal.take if war.owners[place] != self.seat]
        return wanted or self.judge.objectives

    def prospect(self, war: War, garrison: Force, target: int) -> float:
        """A quick figure for what an attack on the target would gain."""
        judge = self.judge
        won, balance = judge.raid(garrison, war.units[target], target)
        scoring = judge.board.counts_for(war, target) is not None
        return won * judge.stakes[target] * (2 if scoring else 1) + balance * self.unit

    def cost_of_leaving(self, war: War, source: int) -> float:
        """The harvest that a lone unit gives up by marching."""
        return self.judge.stakes[source] if self.judge.board.harvest and len(war.units[source]) == 1 else 0

    def worth(self, war: War) -> float:
        if war.result:
            return self._verdict(war.result)
        if result := self.judge.foregone(war, self.seat):
            # The board still breaks ties, so that a last desperate attack is prepared as well as any other.
            return self._verdict(result) + self._lead(war) / WIN
        return self._lead(war)

    def _verdict(self, result: Result) -> float:
        return WIN / len(result.winners) if self.seat in result.winners else -WIN

    def _lead(self, war: War) -> float:
        judge, seat, owners, board = self.judge, self.seat, war.owners, self.judge.board
        standings, land = judge.ambitions(war), board.land
        reply = follow_up = lag = 0.0
        for place, owner in enumerate(owners):
            if owner is None:
                continue
            if (force := war.units[place]) or not board.harvest:
                standings[owner] += judge.points[place]
            if not force:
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
