"""A move in plain words: what it does, what that is good for, and the worst that it leaves open."""

from poultry_tui.ai.bangar.odds import battle_odds
from poultry_tui.ai.bangar.stakes import stakes
from poultry_tui.core.words import count, listed, percent
from poultry_tui.games.bangar import battle
from poultry_tui.games.bangar.army import Force, without
from poultry_tui.games.bangar.ending import quiet_rounds_left
from poultry_tui.games.bangar.game import Bangar
from poultry_tui.games.bangar.state import War

LIKELY = 0.6
"""The chance from which an attack is worth a mention."""
LAST_ROUNDS = 3
EFFECTS = 2
"""The most that are named, so that a hint stays short."""
GOALS = ("goal-taken", "goal-points", "outlasted")


class Reasons:
    def __init__(self, game: Bangar) -> None:
        self.game, self.board, self.land = game, game.board, game.board.land

    def of(self, war: War, move: str) -> str:
        seat = war.to_move
        assert seat is not None
        after, _ = self.game.apply(war, move)
        if after.result:
            verdict = "a loss" if seat not in after.result.winners else "a win"
            shared = seat in after.result.winners and len(after.result.winners) > 1
            goal = ", by your goal" if after.result.ending in GOALS and seat in after.result.winners else ""
            return f"Ends the war in {'a shared win' if shared else verdict}{goal}."
        deed = self._deed(war, after, seat, move)
        danger = self._danger(war, after, seat, anywhere=move == "end")
        sentence = f"{deed}; {danger}." if danger else f"{deed}."
        if move == "end" or not (effects := stakes(self.board, war, after, seat)):
            return sentence
        return f"{sentence} {'Winning' if after.battle else 'The move'} would {listed(effects[:EFFECTS])}."

    def _troops(self, force: Force) -> str:
        # A scenario names its own units, so no plural can be assumed.
        return listed(f"{force.count(symbol)} {self.board.army.units[symbol].name}" for symbol in dict.fromkeys(force))

    def _deed(self, war: War, after: War, seat: int, move: str) -> str:
        index = self.board.index
        match move.split():
            case ["place", site, force] if war.owners[index[site]] is None:
                return f"Claims {self._prize(index[site])} with {self._troops(force)}"
            case ["place", site, _] | ["reinforce", _, site, _]:
                return self._garrison(after, seat, index[site])
            case ["muster", site, unit]:
                return f"Musters {self._troops(unit)} in {self._name(index[site])}{self._aim(after, seat, index[site])}"
            case ["attack", _, site, force] if war.units[index[site]]:
                return self._odds(force, war.units[index[site]], index[site], attacking=True)
            case ["attack", _, site, _]:
                return f"Takes {self._prize(index[site])} without a battle"
            case ["fight"]:
                fight, defender = war.sides()
                return self._odds(fight.attackers, war.units[fight.field], fight.field, attacking=seat != defender)
            case ["retreat", site]:
                saved = f"Brings {self._troops(battle.deciding(war)[0])} back to {self._name(index[site])}"
                return saved if seat == war.turn else f"{saved} and gives up {self._prize(war.sides()[0].field)}"
            case ["lose", force]:
                return f"Keeps {self._troops(without(battle.deciding(war)[0], force))}"
            case ["levy", "none"] | ["hold"]:
                return f"Keeps {self._troops(war.reserves[seat])} in reserve"
            case ["levy", force]:
                return f"Brings {self._troops(force)} on to the board"
            case ["abandon", site]:
                garrison = war.units[index[site]]
                return f"Gives up {self._prize(index[site])}" + (f" and {self._troops(garrison)}" if garrison else "")
        return self._standing(war, after, seat)

    def _name(self, place: int) -> str:
        return f"the fort at {self.land[place].name}" if self.land[place].fort else self.land[place].name

    def _prize(self, place: int) -> str:
        return f"{self._name(place)} ({count(self.land[place].value, 'point')})"

    def _odds(self, attackers: Force, defenders: Force, field: int, attacking: bool) -> str:
        odds, name = battle_odds(self.board.army, attackers, defenders, self.land[field].fort), self._name(field)
        if attacking:
            return f"Fought out, it takes {name} from {self._troops(defenders)} {percent(odds.attacker)} of the time"
        return f"Fought out, it holds {name} against {self._troops(attackers)} {percent(1 - odds.attacker)} of the time"

    def _garrison(self, after: War, seat: int, place: int) -> str:
        return f"Leaves {self._troops(after.units[place])} in {self._name(place)}{self._aim(after, seat, place)}"

    def _aim(self, after: War, seat: int, place: int) -> str:
        targets = [
            other
            for other in self.land[place].neighbours
            if after.owners[other] != seat and self._chance(after, place, other) >= LIKELY
        ]
        if not targets:
            return ""
        wanted = self.board.sides[seat].goal.take
        target = max(targets, key=lambda other: (other in wanted, self.land[other].value))
        return f", ready to attack {self._name(target)}{' for your goal' if target in wanted else ''}"

    def _standing(self, war: War, after: War, seat: int) -> str:
        board, scores = self.board, list(self.board.scores(after))
        goal, score = board.sides[seat].goal, scores[seat]
        lead = scores.pop(seat) - max(scores)
        standing = f"{count(abs(lead), 'point')} {'ahead' if lead > 0 else 'behind'}" if lead else "level on points"
        left = min(quiet_rounds_left(self.board, war), self.board.max_rounds - war.round + 1)
        clock = f", with scoring due within {count(left, 'round')}" if left <= LAST_ROUNDS else ""
        if goal.outlast:
            standing, clock = f"with at most {count(board.max_rounds - war.round + 1, 'round')} to hold out", ""
        elif goal.points is not None:
            standing = f"{count(goal.points - score, 'point')} short of your goal"
        if not board.harvest:
            return f"Ends the turn {standing}{clock}"
        season = f" ({times} times over, this season)" if (times := board.season(war.round)) > 1 else ""
        banked = count(after.banked[seat] - war.banked[seat], "point")
        return f"Banks {banked}{season} and ends the turn {standing}{clock}"

    def _raiders(self, war: War, source: int, target: int) -> Force:
        return self.board.army.strongest(war.units[source], self.land[target].value)

    def _chance(self, war: War, source: int, target: int) -> float:
        raiders = self._raiders(war, source, target)
        return battle_odds(self.board.army, raiders, war.units[target], self.land[target].fort).attacker

    def _is_goal(self, war: War, source: int, target: int) -> bool:
        """Whether the target is a goal of the source's owner."""
        return (owner := war.owners[source]) is not None and target in self.board.sides[owner].goal.take

    def _danger(self, war: War, after: War, seat: int, anywhere: bool) -> str | None:
        """The worst threat to a territory that the move has changed, or to any at all."""
        field = after.battle.field if after.battle else None
        threats = [
            (
                self._is_goal(after, source, place),
                chance * (self.land[place].value + len(after.units[place])),
                place,
                source,
            )
            for place in after.territories(seat)
            if place != field and (anywhere or after.units[place] != war.units[place])
            for source in self.land[place].neighbours
            if after.owners[source] != seat and after.units[source] and source != field
            if (chance := self._chance(after, source, place)) >= LIKELY
        ]
        if not threats:
            return None
        wanted, _, place, source = max(threats)
        name = f"{self._name(place)}, a rival's goal," if wanted else self._name(place)
        return f"{name} would be left open to {self._troops(self._raiders(after, source, place))}"
