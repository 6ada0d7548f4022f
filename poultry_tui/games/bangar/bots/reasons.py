"""Why one move is better than another: both are followed through the turn, and the largest difference is told."""

from collections.abc import Iterator
from heapq import nlargest
from math import prod
from typing import NamedTuple

from poultry_tui.ai.bot import Contrast
from poultry_tui.core.words import count, listed, percent
from poultry_tui.games.bangar.bots.normal import BoardScorer
from poultry_tui.games.bangar.bots.planning import PlanEnd, best_plans
from poultry_tui.games.bangar.bots.sandbox import GOAL, March, Shares, expectation, in_turn
from poultry_tui.games.bangar.bots.search import Search
from poultry_tui.games.bangar.rules import battle
from poultry_tui.games.bangar.rules.odds import odds_at
from poultry_tui.games.bangar.rules.state import Force, War, WarPhase

LESSONS = {
    "empty land": "Land with no unit in it yields nothing. Before you march out, leave one behind or bring another up.",
    "poor odds": "Fights at poor odds cost the most. Reinforce first, pick a weaker target, or retreat in time.",
    "open stacks": "Units left open to attack cost the most. Before you end a turn, look at what a rival can reach.",
    "goal": "The goal decides this war. Ask of each move what it does for yours, and against your rival's.",
    "missed attack": "Good attacks went unmade. Each turn, look for the richest land that you can take at good odds.",
    "retreat": "Retreating too soon cost the most. Even a fight that you may lose fells some of the enemy.",
    "recruits": "Units in reserve do nothing. Muster and levy the strongest that you can, and lose the weakest first.",
    "scattered": "Your units were seldom ready to strike. Gather them next to a target, a turn before you need them.",
    "trades": "Moves that lost more units than they cost a rival did most harm. Count both armies after the reply.",
    "thin reserve": "Large stacks use up your army while land is still free. Claim the rich land with few units first.",
    "poor land": "Giving ground cost the most. Go for rich land, and ask what you will still hold after the reply.",
}
# A difference between two moves is weighed in points of land. These are what the other things count for.
UNIT, GOAL_STEP, WIN = 2.0, 3.0, 40.0
THREAT, PROSPECT = 0.6, 0.4
"""The share of an attack that counts if it is a rival's next turn, or one's own."""
PLAIN, FAINT = 1.5, 0.25
"""The weights of a difference that is told at once, and of the least that is told at all."""
FAIR_ODDS = 0.55
Difference = tuple[float, Contrast]


class Strike(NamedTuple):
    """An attack that is made, or could be. `odds` are those of the side whose move is being judged, or threatened."""

    field: int
    odds: float
    stake: float
    defenders: int

    @property
    def weight(self) -> float:
        return self.odds * self.stake


class Outlook(NamedTuple):
    """Where a move leads, if the rest of the turn is played well."""

    move: str
    strike: Strike | None
    ends: list[tuple[float, War]]

    @property
    def likeliest(self) -> War:
        return max(self.ends, key=lambda end: end[0])[1]


def _odds(chance: float) -> str:
    """With its article, as in "an 80%"."""
    figure = percent(max(0.01, min(chance, 0.99)))
    return f"{'an' if figure.startswith(('8', '11%', '18%')) else 'a'} {figure}"


def _standing(lead: int, noun: str) -> str:
    if not lead:
        return f"leaves you level on {noun}s after the reply"
    return f"leaves you about {count(abs(lead), noun)} {'ahead' if lead > 0 else 'behind'} after the reply"


def _worst_two(threats: list[Strike]) -> float:
    """A rival has one attack a turn, so the second threat counts for half. They are listed with the worst first."""
    by_field = {threat.field: threat.weight for threat in reversed(threats)}
    return sum(weight / rank for rank, weight in enumerate(nlargest(2, by_field.values()), 1))


class Reasons:
    def __init__(self, search: Search) -> None:
        self.search, self.game, self.board, self.sandbox = search, search.game, search.board, search.sandbox

    def words(self, war: War, move: str) -> str:
        verb, *parts = move.split()
        force = self._troops(parts.pop()) if verb in ("place", "muster", "attack", "reinforce", "lose") else ""
        if verb == "levy":
            return "levy nothing" if parts == ["none"] else f"levy {self._troops(parts[0])}"
        return {
            "place": "place {force} in {0}",
            "muster": "muster {force} in {0}",
            "attack": "attack {1} from {0} with {force}",
            "reinforce": "move {force} from {0} to {1}",
            "lose": "lose {force}",
            "retreat": "retreat to {0}",
            "abandon": "give up {0}",
            "fight": "fight on",
            "hold": "hold the rest in reserve",
            "end": "end the turn",
        }[verb].format(*(self._name(self.board.index[id_]) for id_ in parts), force=force)

    def contrast(self, war: War, worse: str, better: str) -> Contrast:
        seat, outlooks = war.to_move or 0, (self._outlook(war, worse), self._outlook(war, better))
        kinds = self._result, self._fight, self._attack, self._land, self._recruits, self._goal, self._danger, self._aim
        # A cause that can be seen on the map is told before one that only shows in the totals.
        differences: list[Difference] = []
        for some, least in ((kinds, PLAIN), ((self._totals, self._stacks), FAINT)):
            differences += [difference for kind in some for difference in kind(war, seat, *outlooks)]
            weight, contrast = max(differences, key=lambda difference: difference[0], default=(0, Contrast()))
            if weight >= least:
                return contrast
        return Contrast()

    def _outlook(self, war: War, move: str) -> Outlook:
        seat, planner, sandbox = war.to_move or 0, self.search.planner, self.sandbox
        if war.phase is not WarPhase.TURN or move == "end":
            after = war if move == "end" else sandbox.settled(self.game.advance(war, move))
            return Outlook(move, None, sandbox.battle_ends(after) if after.battle else [(1.0, after)])
        ends = [(end.chance, end.war) for end in best_plans(self.search.plans_for(war, move), seat, 1)[0].ends]
        verb, *parts = move.split()
        if verb == "attack":
            march: March | None = March(self.board.index[parts[0]], self.board.index[parts[1]], parts[2])
        else:
            war = self.game.advance(war, move)
            march = best_plans(planner.turn(war), seat, 1)[0].first
            if march and war.owners[march.target] == seat:
                war = sandbox.reinforced(war, march)
                march = best_plans(planner.turn(war), seat, 1)[0].first
        return Outlook(move, march and self._strike(war, seat, march.force, march.target), ends)

    def _strike(self, war: War, seat: int, force: Force, field: int) -> Strike:
        defenders = war.units[field]
        stake = self.board.values[field] + UNIT * len(defenders) + GOAL * (field in self.board.sides[seat].goal.take)
        return Strike(field, odds_at(self.board, force, defenders, field).attacker, stake, len(defenders))

    def _strikes(self, war: War, seat: int) -> Iterator[Strike]:
        """Every attack that the seat could make in a new turn, with or without a reinforcement first."""
        sandbox, ours = self.sandbox, war.territories(seat)
        for camp in ours:
            helpers = (war.units[other] for other in sandbox.neighbours[camp] if other in ours)
            help_ = (sandbox.strongest(force, self.board.room(war, camp)) for force in helpers)
            host = sandbox.sorted(war.units[camp] + max(help_, key=sandbox.strength, default=""))
            for field in sandbox.neighbours[camp] if host else ():
                if field not in ours:
                    yield self._strike(war, seat, sandbox.strongest(host, self.board.values[field]), field)

    def _result(self, war: War, seat: int, worse: Outlook, better: Outlook) -> Iterator[Difference]:
        def shares(outlook: Outlook) -> tuple[float, float]:
            """How likely the turn is to end with the war won, and lost."""
            ends = [(chance, self.sandbox.turn_ended(end, war.turn).result) for chance, end in outlook.ends]
            won = [(chance, seat in result.winners) for chance, result in ends if result]
            return sum(chance for chance, is_won in won if is_won), sum(chance for chance, is_won in won if not is_won)

        if war.round:
            (wins, losses), (more_wins, fewer_losses) = shares(worse), shares(better)
            if more_wins and not wins:
                how = "wins the war this turn" if more_wins > 0.999 else "can win the war this turn"
                yield WIN * more_wins, Contrast("goal", "gives up the chance to win at once", how)
            elif losses > 0.999 and not fewer_losses:
                yield WIN, Contrast("goal", "ends the war in defeat", "keeps the war going")

    def _fight(self, war: War, seat: int, worse: Outlook, better: Outlook) -> Iterator[Difference]:
        if war.phase is not WarPhase.DECLARE or "fight" not in (worse.move, better.move):
            return
        (fight, _), (force, _) = war.sides(), battle.deciding(war)
        odds = odds_at(self.board, fight.attackers, war.units[fight.field], fight.field)
        chance, field = odds.attacker if seat == war.turn else 1 - odds.attacker, self._name(fight.field)
        only = "only " * (chance < FAIR_ODDS and worse.move == "fight")
        stay = f"has {only}{_odds(chance)} chance to {'take' if seat == war.turn else 'hold'} {field}"
        if worse.move == "fight":
            refuge = self._name(self.board.index[better.move.split()[1]])
            is_last = len(war.on_board(seat)) == len(force)
            saved = f"saves {'the last of your army' if is_last else self._troops(force)} in {refuge}"
            if chance < FAIR_ODDS:
                yield WIN * (1 - chance), Contrast("poor odds", stay, saved)
            else:
                risk = f"risks {_odds(1 - chance)} chance of defeat in {field}"
                yield UNIT * len(force) * (1 - chance), Contrast("trades", risk, saved)
            return
        if chance < FAIR_ODDS / 2:
            in_fort = seat != war.turn and self.board.land[fight.field].fort
            hit = 1 - prod((self.board.army.hits_on(unit, in_fort) - 1) / 6 for unit in force)
            stay = f"has {_odds(hit)} chance to fell an enemy at the next throw"
            stay += ", and the fallen can muster again" * self.board.muster
        is_goal = any(fight.field in side.goal.take for side in self.board.sides)
        flight = f"{'breaks off the attack on' if seat == war.turn else 'gives up'} {field}"
        yield WIN, Contrast("goal" if is_goal else "retreat", flight + ", on which the war turns" * is_goal, stay)

    def _attack(self, war: War, seat: int, worse: Outlook, better: Outlook) -> Iterator[Difference]:
        def told(outlook: Outlook) -> str:
            if (strike := outlook.strike) is None:
                return "makes no attack"
            is_direct, is_goal = outlook.move.startswith("attack"), strike.field in self.board.sides[seat].goal.take
            prize = f"{self._name(strike.field)}, your goal" if is_goal else self._prize(strike.field, strike.defenders)
            if strike.defenders:
                return f"{'makes' if is_direct else 'leads to'} {_odds(strike.odds)} attack on {prize}"
            return f"{'takes' if is_direct else 'goes on to take'} {prize} unopposed"

        def gain(strike: Strike | None) -> float:
            return strike.weight - 2 * UNIT * (1 - strike.odds) if strike else 0

        is_rash = worse.strike is not None and worse.strike.odds < FAIR_ODDS
        if better.strike and told(worse) != told(better):
            kind = "goal" if better.strike.field in self.board.sides[seat].goal.take else "missed attack"
            kind = "poor odds" if is_rash and worse.strike and worse.strike.odds < better.strike.odds else kind
            yield gain(better.strike) - gain(worse.strike), Contrast(kind, told(worse), told(better))
        if worse.strike and is_rash and not (better.strike and better.strike.defenders):
            yield 3 * UNIT * (1 - worse.strike.odds), Contrast("poor odds", told(worse), "risks no units in a battle")

    def _land(self, war: War, seat: int, worse: Outlook, better: Outlook) -> Iterator[Difference]:
        board, less, more = self.board, worse.likeliest, better.likeliest
        gap = board.land_points(more)[seat] - board.land_points(less)[seat]
        verb, *parts = worse.move.split()
        if verb in ("place", "abandon") and better.move.startswith(verb):
            one, other = (self._prize(board.index[move.split()[1]]) for move in (worse.move, better.move))
            if verb == "abandon":
                yield gap, Contrast("poor land", f"gives up {one}", f"gives up only {other}")
            elif war.owners[board.index[parts[0]]] is None:
                yield gap, Contrast("poor land", f"claims {one}", f"claims {other}")
        elif board.harvest and war.round:
            empty = [p for p in less.territories(seat) if not less.units[p] and board.counts_for(more, p) == seat]
            # Land that only a later move of the turn would empty is not this move's fault.
            moved = self.game.advance(war, worse.move)
            if empty := [place for place in empty if not moved.units[place]]:
                place = max(empty, key=board.values.__getitem__)
                kept = f"harvests {self._prize(place)}"
                yield 1.5 * gap, Contrast("empty land", f"leaves {self._name(place)} empty, to yield nothing", kept)

    def _recruits(self, war: War, seat: int, worse: Outlook, better: Outlook) -> Iterator[Difference]:
        def force(outlook: Outlook) -> Force:
            words = outlook.move.split()
            return words[-1] if words[0] in ("muster", "levy", "lose") and words[-1] != "none" else ""

        one, other = force(worse), force(better)
        gap = UNIT * (self.sandbox.strength(other) - self.sandbox.strength(one)) / 1.5
        if war.phase is WarPhase.LOSE:
            yield -gap, Contrast("recruits", f"loses {self._troops(one)}", f"loses only {self._troops(other)}")
        elif other:
            fewer = f"calls up only {self._troops(one)}" if one else "leaves the reserve idle"
            yield gap, Contrast("recruits", fewer, f"calls up {self._troops(other)}")

    def _goal(self, war: War, seat: int, worse: Outlook, better: Outlook) -> Iterator[Difference]:
        lacking = [place for place in self.board.sides[seat].goal.take if war.owners[place] != seat]
        ends = worse.likeliest, better.likeliest
        if lacking and all(seat in end.standing() for end in ends):
            steps, strength = BoardScorer(self.board).steps_to(lacking), self.sandbox.strength
            far, near = (
                steps[max(end.territories(seat), key=lambda place: (strength(end.units[place]), -steps[place]))]
                for end in ends
            )
            left = f"leaves your strongest force {count(far, 'step')} from your goal"
            brought = f"has your strongest force within {count(near, 'step')} of the goal"
            yield GOAL_STEP * (far - near), Contrast("goal", left, brought if near else "takes a part of your goal")

    def _danger(self, war: War, seat: int, worse: Outlook, better: Outlook) -> Iterator[Difference]:
        def threats(end: War) -> list[Strike]:
            rivals = (rival for rival in range(self.board.players) if rival != seat and not end.result)
            found = (strike for rival in rivals for strike in self._strikes(end, rival))
            return sorted((each for each in found if end.owners[each.field] == seat), key=lambda each: -each.weight)

        safer, left = threats(better.likeliest), threats(worse.likeliest)
        weights, odds = ({each.field: getattr(each, part) for each in reversed(safer)} for part in ("weight", "odds"))
        if not (likely := [each for each in left if each.odds >= 0.4]):
            return
        worst = max(likely, key=lambda each: each.weight - weights.get(each.field, 0))
        name, same = self._name(worst.field), odds.get(worst.field, 0)
        is_goal = any(worst.field in side.goal.take for side in self.board.sides if side is not self.board.sides[seat])
        prize = f"{name}, a rival's goal," if is_goal else name
        if better.likeliest.owners[worst.field] != seat:
            cure = f"keeps your units out of {name}"
        elif same < worst.odds - 0.02:
            cure = f"cuts the threat to {name} to {percent(same)}" if same else f"keeps {name} out of reach"
        else:
            cure = f"has fewer units at stake in {name}"
        risk = f"leaves {prize} open to {_odds(worst.odds)} attack" if worst.defenders else f"leaves {prize} unguarded"
        weight = THREAT * (_worst_two(left) - _worst_two(safer))
        yield weight, Contrast("goal" if is_goal else "open stacks", risk, cure)

    def _aim(self, war: War, seat: int, worse: Outlook, better: Outlook) -> Iterator[Difference]:
        """What could be attacked next turn."""
        one, other = (
            max(self._strikes(outlook.likeliest, seat), key=lambda strike: strike.weight, default=None)
            for outlook in (worse, better)
        )
        is_last = war.round >= self.board.max_rounds and in_turn(better.likeliest, seat)
        if other and other.defenders and other.odds >= FAIR_ODDS and not is_last:
            idle = "readies no good attack"
            if (early := worse.strike) and early.field == other.field and early.odds < other.odds:
                idle = f"attacks {self._name(early.field)} too soon, at {percent(early.odds)}"
            elif one and one.defenders and one.odds >= FAIR_ODDS:
                lesser = f"only {_odds(one.odds)} attack on" if one.odds < other.odds else "an attack only on"
                idle = f"readies {lesser} {self._prize(one.field, one.defenders)}"
            ready = f"readies {_odds(other.odds)} attack on {self._prize(other.field, other.defenders)}"
            yield PROSPECT * (other.weight - (one.weight if one else 0)), Contrast("scattered", idle, ready)

    def _totals(self, war: War, seat: int, worse: Outlook, better: Outlook) -> Iterator[Difference]:
        """The land and the units on the board, on average, once the next player has made their best turn."""

        def totals(outlook: Outlook) -> Iterator[tuple[float, Shares]]:
            for chance, end in outlook.ends:
                turn = self.sandbox.turn_ended(end, war.turn)
                replies = [PlanEnd(1, turn, ())] if turn.result else self.search.lookahead.best_turn(turn)[0].ends
                for reply in replies:
                    land = self.board.land_points(reply.war)
                    units = [len(reply.war.on_board(each)) for each in range(len(land))]
                    yield chance * reply.chance, (land.pop(seat), max(land), units.pop(seat), max(units))

        if not war.round:
            return
        less, more = expectation(totals(worse)), expectation(totals(better))
        for kind, noun, worth, at in (("poor land", "land point", 1, 0), ("trades", "unit", UNIT, 2)):
            low, high = (each[at] - each[at + 1] for each in (less, more))
            if round(low) != round(high):
                yield worth * (high - low), Contrast(kind, *(_standing(round(lead), noun) for lead in (low, high)))

    def _stacks(self, war: War, seat: int, worse: Outlook, better: Outlook) -> Iterator[Difference]:
        if not war.round:
            few, many = (len(outlook.likeliest.reserves[seat]) for outlook in (worse, better))
            kept = f"keeps {count(many, 'unit')} for the land that is still free"
            if None in war.owners and few < many:
                left = f"leaves only {count(few, 'unit')} to place" if few else "uses up your army"
                yield (many - few) / 2, Contrast("thin reserve", left, kept)
            return

        def spearhead(end: War) -> tuple[float, int]:
            """The strongest force that has foreign land next to it."""
            ours = end.territories(seat)
            front = (place for place in ours if not set(ours).issuperset(self.sandbox.neighbours[place]))
            return max(((self.sandbox.strength(end.units[place]), place) for place in front), default=(0, 0))

        (weak, _), (strong, camp) = spearhead(worse.likeliest), spearhead(better.likeliest)
        massed = f"has {self._troops(better.likeliest.units[camp])} at the front, in {self._name(camp)}"
        yield (strong - weak) / 3, Contrast("scattered", "has a weaker force at the front", massed)

    def _name(self, place: int) -> str:
        return self.board.land[place].name

    def _prize(self, place: int, defenders: int = 0) -> str:
        held = f", {count(defenders, 'unit')}" if defenders else ""
        return f"{self._name(place)} ({count(self.board.values[place], 'point')}{held})"

    def _troops(self, force: Force) -> str:
        # A scenario names its own units, so no plural can be assumed.
        return listed(f"{force.count(symbol)} {self.board.army.units[symbol].name}" for symbol in dict.fromkeys(force))
