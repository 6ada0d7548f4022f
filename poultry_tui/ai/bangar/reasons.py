"""A move in plain words: what it does, and the worst that it leaves open."""

from poultry_tui.ai.bangar.odds import battle_odds
from poultry_tui.core.words import count, listed, percent
from poultry_tui.games.bangar import battle
from poultry_tui.games.bangar.army import Force, without
from poultry_tui.games.bangar.ending import quiet_rounds_left
from poultry_tui.games.bangar.game import Bangar
from poultry_tui.games.bangar.state import War

LIKELY = 0.6
"""The chance from which an attack is worth a mention."""
LAST_ROUNDS = 3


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
            return f"Ends the war in {'a shared win' if shared else verdict}."
        deed = self._deed(war, after, seat, move)
        danger = self._danger(war, after, seat, anywhere=move == "end")
        return f"{deed}; {danger}." if danger else f"{deed}."

    def _troops(self, force: Force) -> str:
        # A scenario names its own units, so no plural can be assumed.
        return listed(f"{force.count(symbol)} {self.board.army.units[symbol].name}" for symbol in dict.fromkeys(force))

    def _deed(self, war: War, after: War, seat: int, move: str) -> str:
        index, land = self.board.index, self.land
        match move.split():
            case ["place", site, force] if war.owners[index[site]] is None:
                return f"Claims {self._prize(index[site])} with {self._troops(force)}"
            case ["place", site, _] | ["reinforce", _, site, _]:
                return self._garrison(after, seat, index[site])
            case ["attack", _, site, force] if war.units[index[site]]:
                return self._odds(force, war.units[index[site]], index[site], attacking=True)
            case ["attack", _, site, _]:
                return f"Takes {self._prize(index[site])} without a battle"
            case ["fight"]:
                fight, defender = war.sides()
                return self._odds(fight.attackers, war.units[fight.field], fight.field, attacking=seat != defender)
            case ["retreat", site]:
                saved = f"Brings {self._troops(battle.deciding(war)[0])} back to {land[index[site]].name}"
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
        return self._standing(war, seat)

    def _prize(self, place: int) -> str:
        return f"{self.land[place].name} ({count(self.land[place].value, 'point')})"

    def _odds(self, attackers: Force, defenders: Force, field: int, attacking: bool) -> str:
        odds, name = battle_odds(self.board.army, attackers, defenders), self.land[field].name
        if attacking:
            return f"Fought out, it takes {name} from {self._troops(defenders)} {percent(odds.attacker)} of the time"
        return f"Fought out, it holds {name} against {self._troops(attackers)} {percent(1 - odds.attacker)} of the time"

    def _garrison(self, after: War, seat: int, place: int) -> str:
        held = f"Leaves {self._troops(after.units[place])} in {self.land[place].name}"
        targets = [
            other
            for other in self.land[place].neighbours
            if after.owners[other] != seat and self._chance(after, place, other) >= LIKELY
        ]
        if not targets:
            return held
        return f"{held}, ready to attack {self.land[max(targets, key=lambda other: self.land[other].value)].name}"

    def _standing(self, war: War, seat: int) -> str:
        scores = list(self.board.scores(war))
        lead = scores.pop(seat) - max(scores)
        standing = f"{count(abs(lead), 'point')} {'ahead' if lead > 0 else 'behind'}" if lead else "level on points"
        left = min(quiet_rounds_left(self.board, war), self.board.max_rounds - war.round + 1)
        clock = f", with scoring due within {count(left, 'round')}" if left <= LAST_ROUNDS else ""
        return f"Ends the turn {standing}{clock}"

    def _raiders(self, war: War, source: int, target: int) -> Force:
        return self.board.army.strongest(war.units[source], self.land[target].value)

    def _chance(self, war: War, source: int, target: int) -> float:
        return battle_odds(self.board.army, self._raiders(war, source, target), war.units[target]).attacker

    def _danger(self, war: War, after: War, seat: int, anywhere: bool) -> str | None:
        """The worst threat to a territory that the move has changed, or to any at all."""
        field = after.battle.field if after.battle else None
        threats = [
            (chance * (self.land[place].value + len(after.units[place])), place, source)
            for place in after.territories(seat)
            if place != field and (anywhere or after.units[place] != war.units[place])
            for source in self.land[place].neighbours
            if after.owners[source] != seat and after.units[source] and source != field
            if (chance := self._chance(after, source, place)) >= LIKELY
        ]
        if not threats:
            return None
        _, place, source = max(threats)
        return f"{self.land[place].name} would be left open to {self._troops(self._raiders(after, source, place))}"
