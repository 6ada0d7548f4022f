"""The coach for a war: the search that `hard` and `expert` use, made exact near the end, with reasons in words."""

from collections.abc import Iterator
from functools import lru_cache

from poultry_tui.ai.bot import Advisor, Option
from poultry_tui.core.game import put
from poultry_tui.core.words import count, listed, percent
from poultry_tui.games.bangar.bots.endgame import BUDGET, TIE, Endgame
from poultry_tui.games.bangar.bots.planning import Breadth
from poultry_tui.games.bangar.bots.sandbox import Shares
from poultry_tui.games.bangar.bots.search import Search
from poultry_tui.games.bangar.rules import battle, turn
from poultry_tui.games.bangar.rules.board import Board
from poultry_tui.games.bangar.rules.ending import quiet_rounds_left
from poultry_tui.games.bangar.rules.game import Bangar
from poultry_tui.games.bangar.rules.odds import odds_at
from poultry_tui.games.bangar.rules.state import Force, War, WarPhase, without

LIKELY = 0.6
"""The chance from which an attack is worth a mention."""
LAST_ROUNDS = 3
EFFECTS = 2
"""The most effects of a move that are named, so that a hint stays short."""
GOALS = ("goal-taken", "goal-points", "outlasted")
BREADTH = Breadth(sites=12, attacks=6, build_ups=4, reinforcements=30, finalists=4, replies=2)
SHOWN = 5


def effects_of(board: Board, before: War, after: War, seat: int) -> list[str]:
    """What a move does for goals, regions and harvests, as phrases to follow "would". An attack is taken to win."""
    if after.battle:
        if seat != after.turn or before.phase is WarPhase.LOSE:
            return []
        field, attackers = after.battle.field, after.battle.attackers
        after = after._replace(owners=put(after.owners, field, seat), units=put(after.units, field, attackers))
    return [phrase for kind in (_goals, _regions, _harvests) for phrase in kind(board, before, after, seat)]


def _goals(board: Board, before: War, after: War, seat: int) -> Iterator[str]:
    goal, ours = board.sides[seat].goal, set(after.territories(seat))
    taken = ours - set(before.territories(seat))
    # With no marker left for a capture, the territory that must be abandoned may itself be part of the goal.
    has_marker = board.free_markers(after, seat) >= 0
    if taken & set(goal.take):
        yield "complete your goal" if has_marker and ours >= set(goal.take) else "win a part of your goal"
    if (
        goal.points is not None
        and has_marker
        and _next_score(board, before, seat) < goal.points <= _next_score(board, after, seat)
    ):
        yield f"bring you to your goal of {goal.points} points"
    wanted = {place for other, side in enumerate(board.sides) if other != seat for place in side.goal.take}
    for place in sorted(wanted & ours):
        if place in taken:
            yield f"keep {board.land[place].name} from a rival whose goal it is"
        elif len(after.units[place]) > len(before.units[place]):
            yield "guard a rival's goal"


def _next_score(board: Board, war: War, seat: int) -> int:
    """The seat's score at its next `end`, if nothing changes."""
    return board.scores(war)[seat] + turn.next_harvest(board, war, seat)


def _regions(board: Board, before: War, after: War, seat: int) -> Iterator[str]:
    for region in board.regions:
        was, now = board.region_holder(before, region), board.region_holder(after, region)
        if now == seat != was:
            yield f"complete {region.name} (a bonus of {region.bonus})"
        elif was is not None and was != now:
            yield f"give up {region.name}" if was == seat else f"break a rival's hold on {region.name}"


def _harvests(board: Board, before: War, after: War, seat: int) -> Iterator[str]:
    """The change to the seat's next harvest, or if there is none, to a rival's."""
    if not before.round:
        return
    for other in sorted(range(board.players), key=lambda other: other != seat):
        was, now = turn.next_harvest(board, before, other), turn.next_harvest(board, after, other)
        if was != now and (before.round, before.turn) == (after.round, after.turn):
            whose = "your" if other == seat else "a rival's"
            yield f"{'raise' if now > was else 'cut'} {whose} next harvest from {was} to {now}"
            return


class Reasons:
    """A move in words: what it does, what that is good for, and the worst threat that it leaves."""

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
        action = self._action(war, after, seat, move)
        danger = self._danger(war, after, seat, anywhere=move == "end")
        sentence = f"{action}; {danger}." if danger else f"{action}."
        if move == "end" or not (effects := effects_of(self.board, war, after, seat)):
            return sentence
        return f"{sentence} {'Winning' if after.battle else 'The move'} would {listed(effects[:EFFECTS])}."

    def _troops(self, force: Force) -> str:
        # A scenario names its own units, so no plural can be assumed.
        return listed(f"{force.count(symbol)} {self.board.army.units[symbol].name}" for symbol in dict.fromkeys(force))

    def _action(self, war: War, after: War, seat: int, move: str) -> str:
        index = self.board.index
        match move.split():
            case ["place", site, force] if war.owners[index[site]] is None:
                return f"Claims {self._prize(index[site])} with {self._troops(force)}"
            case ["place", site, _] | ["reinforce", _, site, _]:
                place = index[site]
                return (
                    f"Leaves {self._troops(after.units[place])} in {self._name(place)}{self._aim(after, seat, place)}"
                )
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
        odds, name = odds_at(self.board, attackers, defenders, field), self._name(field)
        if attacking:
            return f"Fought out, it takes {name} from {self._troops(defenders)} {percent(odds.attacker)} of the time"
        return f"Fought out, it holds {name} against {self._troops(attackers)} {percent(1 - odds.attacker)} of the time"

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
        return odds_at(self.board, self._raiders(war, source, target), war.units[target], target).attacker

    def _danger(self, war: War, after: War, seat: int, anywhere: bool) -> str | None:
        """The worst threat to a territory that the move has changed, or to any at all."""
        field = after.battle.field if after.battle else None
        threats = []
        for place in after.territories(seat):
            if place == field or not (anywhere or after.units[place] != war.units[place]):
                continue
            for source in self.land[place].neighbours:
                rival = after.owners[source]
                if rival is None or rival == seat or not after.units[source] or source == field:
                    continue
                if (chance := self._chance(after, source, place)) >= LIKELY:
                    loss = chance * (self.land[place].value + len(after.units[place]))
                    threats.append((place in self.board.sides[rival].goal.take, loss, place, source))
        if not threats:
            return None
        wanted, _, place, source = max(threats)
        name = f"{self._name(place)}, a rival's goal," if wanted else self._name(place)
        return f"{name} would be left open to {self._troops(self._raiders(after, source, place))}"


class BangarAdvisor(Advisor[Bangar, War]):
    """A position is worth what its best move is, so that the bar, the hints and the review agree."""

    def __init__(self, game: Bangar) -> None:
        super().__init__(game)
        self.search = Search(game, BREADTH)
        self.endgame = Endgame(game)
        self.after_move = Endgame(game, BUDGET // 8)
        """With a smaller budget, as it is asked about the position after each of several moves."""
        self.reasons = Reasons(game)
        self._ranked = lru_cache(maxsize=64)(self._rank)

    def chances(self, state: War) -> tuple[float, ...]:
        if (found := self.endgame.proved(state)).exact:
            return found.floors
        if state.to_move is None:
            return self.endgame.corrected(state, self.search.chances(state))
        return next(iter(self._ranked(state).values()))

    def is_exact(self, state: War, move: str | None = None) -> bool:
        solved = self.endgame.proved(state).exact
        if move is None:
            return solved
        return self._is_known(state, move) or (solved and move == next(iter(self._ranked(state))))

    def options(self, state: War, including: str | None = None) -> list[Option]:
        if (seat := state.to_move) is None:
            return []
        ratings = self._ranked(state)
        if including and including not in ratings:
            # The search's shortlists left this move out, so it is rated by itself.
            estimate = self.search.ratings(state, including).get(including)
            shares = self._rating(state, including, estimate or self.chances(self.game.advance(state, including)))
            found = self.endgame.proved(state)
            ratings = ratings | {including: _at_most(found.floors, shares, seat) if found.exact else shares}
        ranked = sorted(ratings, key=lambda move: -ratings[move][seat])
        return [
            Option(move, ratings[move][seat], self.reasons.of(state, move))
            for rank, move in enumerate(ranked)
            if rank < SHOWN or move == including
        ]

    def _rank(self, war: War) -> dict[str, Shares]:
        """The chances after each move that is worth a look, the best first. The search settles ties."""
        seat, found = war.to_move, self.endgame.proved(war)
        assert seat is not None
        if len(legal := self.game.legal(war)) == 1 and war.round:
            return {legal[0]: found.floors if found.exact else self.chances(self.game.advance(war, legal[0]))}
        estimates = self.search.ratings(war)
        ratings = {move: self._rating(war, move, estimate) for move, estimate in estimates.items()}
        moves = sorted(ratings, key=lambda move: (-round(ratings[move][seat], 9), -estimates[move][seat]))
        trusted = (move for move in moves if not found.exact or self._is_known(war, move) or not found.floors[seat])
        good = (move for move in trusted if ratings[move][seat] > found.floors[seat] - TIE)
        best = next(good, found.move or moves[0])
        top = ratings.get(best, ratings[moves[0]])
        if top[seat] < 1:
            top = self.endgame.corrected(war, top)
        return {best: top} | {move: _at_most(top, ratings[move], seat) for move in moves if move != best}

    def _rating(self, war: War, move: str, estimate: Shares) -> Shares:
        return self.after_move.corrected(self.game.apply(war, move)[0], estimate)

    def _is_known(self, war: War, move: str) -> bool:
        return self.after_move.proved(self.game.apply(war, move)[0]).exact


def _at_most(top: Shares, shares: Shares, seat: int) -> Shares:
    return shares if shares[seat] < top[seat] - TIE else top
