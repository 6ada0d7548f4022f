"""The `normal` level. It looks one battle ahead with exact odds, and scores positions in territory points."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from poultry_tui.ai.bot import Bot
from poultry_tui.core.game import Result
from poultry_tui.core.luck import Luck
from poultry_tui.games.bangar.bots.sandbox import Sandbox
from poultry_tui.games.bangar.rules import battle, placing, turn
from poultry_tui.games.bangar.rules.board import Board, Goal
from poultry_tui.games.bangar.rules.ending import quiet_rounds_left
from poultry_tui.games.bangar.rules.game import Bangar
from poultry_tui.games.bangar.rules.state import Force, War, WarPhase

WIN = 200.0
UNIT = 3.0
"""The points that a unit of strength is worth, while there is time to use it."""
MUSTERED_UNIT = 2.0
"""The same, where the fallen can be mustered again."""
PAYBACK, QUICK_PAYBACK = 15, 4
"""The rounds in which a unit earns its worth: in the published game, and with harvests or a goal of land."""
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
OUTLAST_DISCOUNT = 0.3
"""What the value of land is multiplied by, when an `outlast` goal means that points will not decide the war."""
GUARD = 1.0
"""The further points for each unit of strength that stands in a territory of anyone's goal."""
ATTACKS_TRIED = 5
WORTH_A_MOVE = 0.05
WORTH_WAITING_FOR = 1.5
"""How much better an attack must become, for a reinforcement to be made before it."""
STACKS = (1, 2, 2, 3)
"""How many units to place at a time. More land beats larger stacks, and variety keeps games fresh."""


class BoardScorer:
    """The parts of `normal`'s scoring that are the same for every seat, all through a war."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.sandbox = Sandbox(board)
        self.values, self.strength = self.sandbox.values, self.sandbox.strength
        self.raid = lru_cache(maxsize=1 << 16)(self._raid)
        self.has_goals = any(side.goal != Goal() for side in board.sides)
        self.objectives = sorted({place for side in board.sides for place in side.goal.take})
        goals = [side.goal for side in board.sides]
        besieged = any(goal.outlast for goal in goals) and not any(goal.points for goal in goals)
        self.points = [value * (OUTLAST_DISCOUNT if besieged else 1) for value in self.values]
        # A territory is worth its points, and a share of each region and goal that it is part of.
        self.stakes = self.sandbox.with_bonuses(self.points)
        for goal in goals:
            for place in goal.take:
                self.stakes[place] += GOAL / len(goal.take)

    def _raid(self, garrison: Force, defenders: Force, target: int) -> tuple[float, float]:
        """The chance that the garrison's best attack wins, and the strength that it gains on balance."""
        attackers = self.sandbox.strongest(garrison, self.values[target])
        outcomes = self.sandbox.endings(attackers, defenders, self.board.land[target].fort)
        balance = sum(chance * (self.strength(ours) - self.strength(theirs)) for chance, ours, theirs in outcomes)
        won = sum(chance for chance, ours, _ in outcomes if ours)
        return won, balance - self.strength(attackers) + self.strength(defenders)

    def certain_result(self, war: War, seat: int) -> Result | None:
        """In a war with goals: any result of ending the turn here. In the seat's last turn, also a loss to come."""
        if not self.has_goals or war.phase is not WarPhase.TURN:
            return None
        last_chance = war.turn == seat and war.round == self.board.max_rounds
        war = self.sandbox.turn_ended(war, war.turn)
        if war.result or not last_chance:
            return war.result
        while not war.result:
            war = self.sandbox.turn_ended(war, war.turn)
        return None if seat in war.result.winners else war.result

    def progress(self, war: War) -> list[float]:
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


class SeatScorer:
    """Scores positions for one seat. Its weights are set once, from the position in which the seat must decide."""

    def __init__(self, board_scorer: BoardScorer, war: War, seat: int) -> None:
        board = board_scorer.board
        self.board_scorer, self.seat = board_scorer, seat
        scores = board.scores(war)
        rounds_left = board.max_rounds - war.round
        if scores[seat] < max(scores):
            rounds_left = min(rounds_left, 2 * quiet_rounds_left(board, war))
        payback = QUICK_PAYBACK if board.harvest or board_scorer.objectives else PAYBACK
        self.unit = (MUSTERED_UNIT if board.muster else UNIT) * min(1.0, (rounds_left + 0.2) / payback)
        foreign = [p for p, owner in enumerate(war.owners) if owner != seat and not board.land[p].closed]
        to_land, to_army = board_scorer.steps_to(foreign), board_scorer.steps_to(p for p in foreign if war.units[p])
        self.distances = [land + army for land, army in zip(to_land, to_army, strict=True)]
        # With goals, the army marches on what it has yet to take, or else on what it must keep from a rival.
        wanted = [place for place in board.sides[seat].goal.take if war.owners[place] != seat]
        if posts := wanted or board_scorer.objectives:
            self.distances = [FORCED_MARCH * steps for steps in board_scorer.steps_to(posts)]
        # Enemy units count for more when we are stronger, so that we trade evenly and finish off a beaten enemy.
        might = [1 + board_scorer.strength(board.army.force(war.on_board(other))) for other in range(board.players)]
        ours = might.pop(seat)
        self.enemy_weight = min(2.5, max(0.7, ours / max(might)))

    def attack_gain(self, war: War, garrison: Force, target: int) -> float:
        """A quick estimate of what an attack on the target would gain."""
        board_scorer = self.board_scorer
        won, balance = board_scorer.raid(garrison, war.units[target], target)
        scoring = board_scorer.board.counts_for(war, target) is not None
        return won * board_scorer.stakes[target] * (2 if scoring else 1) + balance * self.unit

    def cost_of_leaving(self, war: War, source: int) -> float:
        """The harvest that a lone unit gives up by marching."""
        return (
            self.board_scorer.stakes[source] if self.board_scorer.board.harvest and len(war.units[source]) == 1 else 0
        )

    def worth(self, war: War) -> float:
        result = war.result or self.board_scorer.certain_result(war, self.seat)
        if result is None:
            return self._lead(war)
        won = WIN / len(result.winners) if self.seat in result.winners else -WIN
        # Until the war is over the lead breaks ties, so that a last attack is still well prepared.
        return won if war.result else won + self._lead(war) / WIN

    def _lead(self, war: War) -> float:
        board_scorer, seat, owners, board = self.board_scorer, self.seat, war.owners, self.board_scorer.board
        totals, land = board_scorer.progress(war), board.land
        reply = follow_up = lag = 0.0
        for place, owner in enumerate(owners):
            if owner is None:
                continue
            if (force := war.units[place]) or not board.harvest:
                totals[owner] += board_scorer.points[place]
            if not force:
                continue
            strength = board_scorer.strength(force)
            if owner == seat:
                totals[owner] += strength * self.unit
                lag += strength * self.distances[place]
                for target in land[place].neighbours:
                    if owners[target] != seat:
                        follow_up = max(follow_up, self.attack_gain(war, force, target))
            else:
                totals[owner] += strength * self.unit * self.enemy_weight
                for target in land[place].neighbours:
                    if owners[target] == seat:
                        reply = max(reply, self.attack_gain(war, force, target))
        ours = totals.pop(seat)
        theirs = (max(totals) + sum(totals) / len(totals)) / 2
        return ours - theirs - REPLY * reply + FOLLOW_UP * follow_up - MARCH * lag


class NormalWarBot(Bot[Bangar, War]):
    def __init__(self, game: Bangar) -> None:
        super().__init__(game)
        self.board = game.board
        self.board_scorer = BoardScorer(game.board)
        self.sandbox = self.board_scorer.sandbox

    def decide(self, state: War, luck: Luck) -> str:
        assert state.to_move is not None
        if state.phase is WarPhase.PLACE:
            return self._place(state, luck)
        if state.phase is WarPhase.LOSE:
            return f"lose {battle.weakest_casualties(self.board, state)}"
        if state.phase is WarPhase.LEVY:
            return max(self.game.legal(state)[:-1], key=lambda move: self.sandbox.strength(move.split()[1]))
        if state.phase is WarPhase.ABANDON:
            return f"abandon {self.board.land[self.sandbox.cheapest_to_abandon(state)].id}"
        # A muster costs nothing, so one is always made, wherever it does the most good.
        moves = turn.muster_moves(self.board, state) if state.phase is WarPhase.TURN else self.game.legal(state)
        if len(moves) == 1:
            return moves[0]
        scorer = SeatScorer(self.board_scorer, state, state.to_move)
        if not moves:
            return self._march(state, scorer)
        return max(moves, key=lambda move: self.worth_of(state, move, scorer))

    def _place(self, war: War, luck: Luck) -> str:
        board, seat, size = self.board, war.turn, luck.choice(STACKS)

        def force(site: int) -> Force:
            return board.army.strongest(war.reserves[seat], min(size, board.room(war, site)))

        def appeal(site: int) -> float:
            """Rich land, beside friends and free land, from which it can raid more easily than be raided."""
            value, garrison = self.board_scorer.stakes[site], board.army.force(force(site) + war.units[site])
            friends, free_land, menace, promise = 0, 0, 0.5, 0.5
            for other in board.land[site].neighbours:
                if war.owners[other] is None:
                    free_land += board.land[other].value
                elif war.owners[other] == seat:
                    friends += 1
                else:
                    menace = max(menace, self.board_scorer.raid(war.units[other], garrison, site)[0])
                    promise = max(promise, self.board_scorer.raid(garrison, war.units[other], other)[0])
            return value + 0.4 * min(friends, 2) + 0.04 * free_land + 3 * (promise - menace) + 1.5 * luck.fraction()

        site = max(placing.sites(board, war, seat), key=appeal)
        return f"place {board.land[site].id} {force(site)}"

    def _march(self, war: War, scorer: SeatScorer) -> str:
        routes = turn.routes(self.board, war)
        raids = sorted(
            (route for route in routes if route[0] == "attack"),
            key=lambda route: (
                scorer.cost_of_leaving(war, route[1]) - scorer.attack_gain(war, war.units[route[1]], route[2])
            ),
        )
        reinforcements = [route for route in routes if route[0] == "reinforce"]
        if raids and (move := self._build_up(war, scorer, reinforcements, raids[0])):
            return move
        staying = scorer.worth(war) + WORTH_A_MOVE
        for shortlist in (raids[:ATTACKS_TRIED], reinforcements):
            worths = {move: self.worth_of(war, move, scorer) for move in self.marches(war, shortlist)}
            if worths and max(worths.values()) > staying:
                return max(worths, key=worths.__getitem__)
        return "end"

    def _build_up(self, war: War, scorer: SeatScorer, routes: list[turn.Route], raid: turn.Route) -> str | None:
        """A reinforcement that makes a much better attack possible, and so should come first."""
        board, best = self.board, None
        to_beat = max(0.0, scorer.attack_gain(war, war.units[raid[1]], raid[2])) + WORTH_WAITING_FOR
        for _, source, camp, room in routes:
            force = board.army.strongest(war.units[source], room)
            if board.harvest and force == war.units[source]:
                force = board.army.strongest(force, len(force) - 1)
            if not force:
                continue
            garrison = board.army.force(war.units[camp] + force)
            for target in board.land[camp].neighbours:
                if war.owners[target] != war.turn and (gain := scorer.attack_gain(war, garrison, target)) > to_beat:
                    best, to_beat = turn.march_move(board, "reinforce", source, camp, force), gain
        return best

    def marches(self, war: War, routes: list[turn.Route]) -> Iterator[str]:
        """The marches worth trying on these routes: all that may go, one fewer, and one unit if it need not fight."""
        army = self.board.army
        for verb, source, target, most in routes:
            garrison = war.units[source]
            most = min(most, len(garrison))
            forces = [army.strongest(garrison, size) for size in (most, most - 1) if size]
            if not war.units[target] or verb == "reinforce":
                forces.append(army.weakest_first(garrison)[0])
            for force in dict.fromkeys(forces):
                yield turn.march_move(self.board, verb, source, target, force)

    def worth_of(self, war: War, move: str, scorer: SeatScorer) -> float:
        """The worth of a move, with any battle that it leaves fought to the end."""
        if move == "end":
            return scorer.worth(war)
        war, _ = self.game.apply(war, move)
        if war.battle is None:
            return scorer.worth(self.sandbox.settled(war))
        return sum(chance * scorer.worth(end) for chance, end in self.sandbox.battle_ends(war))
