"""A sensible general: looks one battle ahead with exact odds, and weighs the enemy's best reply."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from poultry_tui.ai.bot import Bot
from poultry_tui.core.game import Result
from poultry_tui.core.luck import Luck
from poultry_tui.games.bangar.bots.sandbox import Combat, Sandbox
from poultry_tui.games.bangar.rules import battle, placing, turn
from poultry_tui.games.bangar.rules.board import Board, Goal
from poultry_tui.games.bangar.rules.ending import quiet_rounds_left
from poultry_tui.games.bangar.rules.game import Bangar
from poultry_tui.games.bangar.rules.state import Force, War, WarPhase
from poultry_tui.games.bangar.rules.turn import muster_moves

# JOINED: How good a position looks to the `normal` general, in territory points.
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


SHORTLIST = 5
WORTH_A_MOVE = 0.05
WORTH_WAITING_FOR = 1.5
STACKS = (1, 2, 2, 3)
"""How many units to place at a time. More land beats larger stacks, and variety keeps games fresh."""


class NormalWarBot(Bot[Bangar, War]):
    def __init__(self, game: Bangar) -> None:
        super().__init__(game)
        self.board = game.board
        self.judge = Judge(game.board)
        self.sandbox = self.judge.sandbox
        self.combat = Combat(self.sandbox)

    def decide(self, state: War, luck: Luck) -> str:
        assert state.to_move is not None
        if state.phase is WarPhase.PLACE:
            return self._place(state, luck)
        if state.phase is WarPhase.TURN:
            outlook = Outlook(self.judge, state, state.to_move)
            return self._muster(state, outlook) or self._march(state, outlook)
        legal = self.game.legal(state)
        if len(legal) == 1 or state.phase is not WarPhase.DECLARE:
            return self._routine(state)
        outlook = Outlook(self.judge, state, state.to_move)
        return max(legal, key=lambda move: self._expected(state, move, outlook))

    def _place(self, war: War, luck: Luck) -> str:
        board, seat, size = self.board, war.turn, luck.choice(STACKS)

        def force(site: int) -> Force:
            return board.army.strongest(war.reserves[seat], min(size, board.room(war, site)))

        def appeal(site: int) -> float:
            """Rich land, beside friends and free land, from which it can raid more easily than be raided."""
            value, garrison = self.judge.stakes[site], board.army.force(force(site) + war.units[site])
            friends, free_land, menace, promise = 0, 0, 0.5, 0.5
            for other in board.land[site].neighbours:
                if war.owners[other] is None:
                    free_land += board.land[other].value
                elif war.owners[other] == seat:
                    friends += 1
                else:
                    menace = max(menace, self.judge.raid(war.units[other], garrison, site)[0])
                    promise = max(promise, self.judge.raid(garrison, war.units[other], other)[0])
            return value + 0.4 * min(friends, 2) + 0.04 * free_land + 3 * (promise - menace) + 1.5 * luck.fraction()

        site = max(placing.sites(board, war, seat), key=appeal)
        return f"place {board.land[site].id} {force(site)}"

    def _routine(self, war: War) -> str:
        """Casualties, levies and abandons need no look ahead."""
        board, legal = self.board, self.game.legal(war)
        if war.phase is WarPhase.LOSE:
            return f"lose {battle.weakest_casualties(board, war)}"
        if war.phase is WarPhase.LEVY:
            return max(legal[:-1], key=lambda move: self.judge.strength(move.split()[1]))
        if war.phase is WarPhase.ABANDON:
            return f"abandon {board.land[self.sandbox.cheapest_to_abandon(war)].id}"
        return legal[0]

    def _muster(self, war: War, outlook: Outlook) -> str | None:
        """A muster costs nothing, so the only question is where it does the most good."""
        moves = muster_moves(self.board, war)
        return max(moves, key=lambda move: self._expected(war, move, outlook), default=None)

    def _march(self, war: War, outlook: Outlook) -> str:
        routes = turn.routes(self.board, war)
        raids = sorted(
            (route for route in routes if route[0] == "attack"),
            key=lambda route: (
                outlook.cost_of_leaving(war, route[1]) - outlook.prospect(war, war.units[route[1]], route[2])
            ),
        )
        supplies = [route for route in routes if route[0] == "reinforce"]
        if raids and (move := self._build_up(war, outlook, supplies, raids[0])):
            return move
        staying = outlook.worth(war) + WORTH_A_MOVE
        for shortlist in (raids[:SHORTLIST], supplies):
            worths = {move: self._expected(war, move, outlook) for move in self._orders(war, shortlist)}
            if worths and max(worths.values()) > staying:
                return max(worths, key=worths.__getitem__)
        return "end"

    def _build_up(self, war: War, outlook: Outlook, supplies: list[turn.Route], raid: turn.Route) -> str | None:
        """A reinforcement that makes a much better attack possible, and so should come first."""
        board, best = self.board, None
        to_beat = max(0.0, outlook.prospect(war, war.units[raid[1]], raid[2])) + WORTH_WAITING_FOR
        for _, source, camp, room in supplies:
            force = board.army.strongest(war.units[source], room)
            if board.harvest and force == war.units[source]:
                force = board.army.strongest(force, len(force) - 1)
            if not force:
                continue
            garrison = board.army.force(war.units[camp] + force)
            for target in board.land[camp].neighbours:
                if war.owners[target] != war.turn and (gain := outlook.prospect(war, garrison, target)) > to_beat:
                    best, to_beat = f"reinforce {board.land[source].id} {board.land[camp].id} {force}", gain
        return best

    def _orders(self, war: War, routes: list[turn.Route]) -> Iterator[str]:
        army, land = self.board.army, self.board.land
        for verb, source, target, most in routes:
            garrison = war.units[source]
            most = min(most, len(garrison))
            forces = [army.strongest(garrison, size) for size in (most, most - 1) if size]
            if not war.units[target] or verb == "reinforce":
                forces.append(army.weakest_first(garrison)[0])
            for force in dict.fromkeys(forces):
                yield f"{verb} {land[source].id} {land[target].id} {force}"

    def _expected(self, war: War, move: str, outlook: Outlook) -> float:
        """The worth of a move, with any battle that it leaves fought to the end."""
        war, _ = self.game.apply(war, move)
        if war.battle is None:
            return outlook.worth(self.sandbox.settled(war))
        return sum(chance * outlook.worth(end) for chance, end in self.combat.to_the_end(war))
