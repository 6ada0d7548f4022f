"""The coach for a race. Its chances are exact for two players where the race can be solved, and otherwise forecast."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from math import log, sqrt
from operator import sub
from typing import NamedTuple

import numpy as np

from poultry_tui.ai.bot import Advisor, Contender, Contrast, Option, win_shares
from poultry_tui.content.files import Folders
from poultry_tui.core.words import count, percent
from poultry_tui.games.chicken.bots.odds import dice_at
from poultry_tui.games.chicken.bots.solver import TIE, Floats, Ints, Progress, Solution, TurnMatrices, unwatched
from poultry_tui.games.chicken.rules.game import Chicken, Race, RacePhase, chickens, loose

MOST_ROUNDS = 150
SHARPNESS = 1.12
"""Racing independently understates a lead. This power was chosen with benchmarks/calibration.py."""
BEST_RATING = 1500
LESSONS = {
    "ahead": "Rolling on when ahead cost the most. With a lead, bank what you have and leave the risks to the others.",
    "rash": "Re-rolls that risked more than they could gain cost the most. With two foxes showing, bank a good roll.",
    "timid": "Stopping too soon cost the most. With few chickens to lose or few foxes showing, re-roll.",
    "behind": "Playing safe when behind cost the most. A steady loss is still a loss, so take the long shot.",
    "chicken out": "Chickening out pays only when the hand that you are passed is very likely to go bust.",
    "big hand": "A large hand goes bust too often. When it would cost you more than a square, chicken out.",
    "passing": "Think of the dice that you pass on: a small, safe hand is a gift to the next player.",
    "finish": "Near the finish, count the squares: only getting there first matters.",
}


class RaceForecast:
    """Each seat's chances, for any number of players, from how many turns each piece still needs.

    Pieces are taken to race independently, each playing for points. Only the dice link them: the size of the hand in
    every later turn is forecast from the one that is passed on now.
    """

    def __init__(self, turns: TurnMatrices) -> None:
        game = turns.game
        self.turns, self.game, self.target = turns, game, game.target
        hands = len(turns.hands)
        landings = np.array([turns.landings(square) for square in range(game.target)])
        play = np.empty((game.target, hands, turns.endings))
        for index, hand in enumerate(turns.hands):
            play[:, index] = turns.play(landings.astype(float), hand)
        gains = (play @ landings[..., None])[..., 0]
        fallback = np.array([game.fallback(square) for square in range(game.target)])
        takes = gains[fallback, :1] > gains + 1e-9
        takes[:, 0] = False
        self.moves = np.zeros((hands, game.target, game.target + turns.points))
        """For each hand and square, the chance of each square after one turn."""
        passing = np.zeros((hands, hands))
        for square, hand in np.ndindex(takes.shape):
            start, rolled = (fallback[square], 0) if takes[square, hand] else (square, hand)
            self.moves[hand, square] = np.bincount(landings[start], play[start, rolled], self.moves.shape[2])
            passing[hand] += np.bincount(turns.passes, play[start, rolled], hands) / game.target
        del play  # the largest array, which would otherwise be held beside the next
        self._hands = [np.linalg.matrix_power(passing, later) for later in range(2 * game.players + 1)]
        self._unfinished = self._survival(np.linalg.matrix_power(passing + np.eye(hands), 200).mean(axis=0))

    def _survival(self, usual_hand: Floats) -> Floats:
        """By turns to wait, hand passed now, square and turns played: the chance of not having finished."""
        moves, players = self.moves[..., : self.target], self.game.players
        usual = np.tensordot(usual_hand / usual_hand.sum(), moves, 1)
        later = [np.ones(self.target)]
        while len(later) < MOST_ROUNDS and later[-1].max() > 1e-4:
            later.append(usual @ later[-1])
        table = np.zeros((players, len(moves), self.moves.shape[2], len(later) + 2))
        for wait, hand in np.ndindex(table.shape[:2]):
            left = np.array(later).T
            for turn in (wait + players, wait):
                left = np.column_stack([later[0], np.tensordot(self._hands[turn][hand], moves, 1) @ left])
            table[wait, hand, : self.target] = left
        table[..., 0] = 1
        return table

    def after_turn(self, seat: int, scores: Sequence[int], landings: Ints, passes: Ints) -> Floats:
        """Every seat's chances after each ending of the seat's turn, given as its landing and the hand passed on."""
        game, players = self.game, self.game.players
        order = [(seat + 1 + wait) % players for wait in range(players)]
        squares = [landings if other == seat else np.full_like(landings, scores[other]) for other in order]
        left = np.array([self._unfinished[wait, passes, square] for wait, square in enumerate(squares)])
        if game.equal_turns:
            # Count in rounds. Those who have moved in this one cannot finish until the next.
            moved = players - 1 - seat
            left[moved:] = np.concatenate([left[moved:, :, :1], left[moved:, :, :-1]], axis=2)
            between = (left[..., 1:] + left[..., :-1]) / 2
            rivals = [np.delete(between, wait, axis=0).prod(axis=0) for wait in range(players)]
        else:
            rivals = [
                left[:wait, :, 1:].prod(axis=0) * left[wait + 1 :, :, :-1].prod(axis=0) for wait in range(players)
            ]
        wins = ((left[..., :-1] - left[..., 1:]) * rivals).sum(axis=2).clip(0) ** SHARPNESS + 1e-15
        if game.equal_turns:
            last = np.max(squares, axis=0) >= self.target
            wins[:, last] = self._last_round([square[last] for square in squares], passes[last], moved)
        else:
            wins[:, landings >= self.target] = np.eye(players)[:, -1:]
        shares: Floats = (wins / wins.sum(axis=0))[np.argsort(order)].T
        return shares

    def _last_round(self, squares: list[Ints], passes: Ints, still_to_move: int) -> Floats:
        finals = np.eye(self.moves.shape[2])[squares]
        for wait in range(still_to_move):
            finals[wait] = np.einsum("eh,hes->es", self._hands[wait][passes], self.moves[:, squares[wait]])
        beaten = finals.cumsum(axis=2) - finals / 2
        return np.array([(own * np.delete(beaten, n, axis=0).prod(axis=0)).sum(axis=1) for n, own in enumerate(finals)])


class Prospect(NamedTuple):
    """What a move comes to by the end of the turn."""

    gain: float
    """Squares, on average."""
    bust: float
    finish: float
    hand: float
    """The dice passed on, on average."""


class ChickenAdvisor(Advisor[Chicken, Race]):
    """It solves or forecasts nothing until it is first asked, so making one is cheap."""

    lessons = LESSONS

    def __init__(self, game: Chicken, solve: bool = True, patient: bool = False) -> None:
        """With `patient`, it also solves races that are so large that they would keep a player waiting."""
        super().__init__(game)
        self._patient = patient
        self.progress: Progress = unwatched
        self._solve = solve and game.players == 2
        self.endings = lru_cache(maxsize=64)(self._endings)

    @cached_property
    def turns(self) -> TurnMatrices:
        return TurnMatrices(self.game, self._patient)

    @cached_property
    def solution(self) -> Solution | None:
        if not self._solve or not (solution := Solution(self.turns)).is_feasible(self._patient):
            return None
        return solution if solution.solve(Folders.usual().cache, self.progress) else None

    @cached_property
    def _forecast(self) -> RaceForecast:
        return RaceForecast(self.turns)

    @property
    def exact(self) -> bool:
        return self.solution is not None

    def _endings(self, seat: int, scores: tuple[int, ...]) -> Floats:
        """Every seat's chances after each ending of the seat's turn."""
        if self.solution is None:
            return self._forecast.after_turn(seat, scores, self.turns.landings(scores[seat]), self.turns.passes)
        row = self.solution.row(seat, scores[seat], scores[1 - seat])
        own = self.solution.worth(slice(row, row + 1))[0]
        return np.column_stack([1 - own, own] if seat else [own, 1 - own])

    def _after_each_move(self, race: Race) -> dict[str, Floats]:
        moves = self._turn_ends(race).items()
        return {move: ends @ self.endings(race.turn, start.scores) for move, (start, ends) in moves}

    def _turn_ends(self, race: Race) -> dict[str, tuple[Race, Floats]]:
        """For each move: the position that its dice are thrown from, and the chance of each ending of the turn."""
        game, turns, seat = self.game, self.turns, race.turn
        if race.phase is RacePhase.HANDED or race.phase is RacePhase.ROLLING:
            found = {"roll": (race, turns.play(self.endings(seat, race.scores)[None, :, seat], race.hand)[0])}
            if "chicken-out" in game.legal(race):
                found["chicken-out"] = self._turn_ends(game.apply(race, "chicken-out")[0])["roll"]
            return found
        kept, dice = chickens(race.faces), dice_at(game, loose(race.faces))
        again = {"reroll": (race, turns.reroll(race.hand, kept, race.faces.count("fox"), dice))} if dice else {}
        stop = np.eye(1, turns.endings, turns.ending(race.hand, kept))[0]
        return again if race.phase is RacePhase.REROLLING else {"stop": (race, stop), **again}

    def _ranked(self, race: Race) -> list[tuple[str, Floats]]:
        usual, *other = moves = list(self._after_each_move(race).items())
        return moves[::-1] if other and other[0][1][race.turn] > usual[1][race.turn] + TIE else moves

    def best(self, race: Race) -> str:
        return self._ranked(race)[0][0]

    def chances(self, state: Race) -> tuple[float, ...]:
        if result := state.result:
            return win_shares(result.winners, self.game.players)
        return tuple(self._ranked(state)[0][1].clip(0, 1).tolist())

    def options(self, state: Race, including: str | None = None) -> list[Option]:
        return [Option(move, float(after[state.turn].clip(0, 1))) for move, after in self._ranked(state)]

    def handicaps(self, state: Race, contenders: tuple[Contender, ...]) -> Sequence[float]:
        """At the start a rating gives the odds, as Elo defines them. It counts for less as the race runs out."""
        left = sqrt(max(0.0, 1 - max(state.scores) / self.game.target))
        return [min(0, (rating or BEST_RATING) - BEST_RATING) * log(10) / 400 * left for _, rating in contenders]

    def throw_luck(self, before: Race, after: Race) -> Sequence[float]:
        if self.exact or after.result or after.turn == before.turn:
            return super().throw_luck(before, after)
        # The next turn has a forecast of its own, whose difference from this turn's would be no doing of the dice.
        landing, hand = np.array([after.scores[before.turn]]), np.array([self.turns.hands.index(after.hand)])
        ending = self._forecast.after_turn(before.turn, before.scores, landing, hand)[0]
        return list(map(sub, ending.tolist(), self.chances(before)))

    def words(self, state: Race, move: str) -> str:
        return {"reroll": "re-roll", "chicken-out": "chicken out"}.get(move, move)

    def contrast(self, state: Race, worse: str, better: str) -> Contrast:
        one, other = self._prospect(state, worse), self._prospect(state, better)
        lead = state.scores[state.turn] - max(score for seat, score in enumerate(state.scores) if seat != state.turn)
        told = self._told(worse, one, one.gain < other.gain), self._told(better, other, False)
        if other.finish > one.finish + 0.1:
            short, home = (f"finishes {percent(each.finish)} of the time" for each in (one, other))
            return Contrast("finish", short if one.finish else "stays short of the finish", home)
        if other.gain > one.gain:
            kind = {"reroll": "ahead" if lead > 0 else "rash", "stop": "timid", "roll": "big hand"}
            return Contrast(kind.get(worse, "chicken out"), *told)
        if other.bust < one.bust and lead >= 0:
            return Contrast("ahead", f"goes bust {percent(one.bust)} of the time, a risk that you do not need", told[1])
        if other.bust > one.bust and lead < 0 and other.hand <= one.hand:
            behind = f"plays safe when you are {count(-lead, 'square')} behind"
            return Contrast("behind", behind, f"gambles on a long run, at a {percent(other.bust)} risk")
        hands = (f"passes on {each.hand:.1f} dice on average" for each in (one, other))
        return Contrast("passing", *hands) if abs(one.hand - other.hand) > 0.1 else Contrast()

    def _prospect(self, race: Race, move: str) -> Prospect:
        turns, (start, ends) = self.turns, self._turn_ends(race)[move]
        landings, hands = turns.landings(start.scores[race.turn]), turns.passes + turns.hands[0]
        gain, finish = ends @ landings - race.scores[race.turn], ends @ (landings >= self.game.target)
        return Prospect(float(gain), float(ends[turns.bust :].sum()), float(finish), float(ends @ hands))

    def _told(self, move: str, prospect: Prospect, is_too_little: bool) -> str:
        if move == "stop":
            return f"banks {'only ' * is_too_little}{count(round(prospect.gain), 'square')}"
        price = "pays for a smaller hand, " if move == "chicken-out" else ""
        risk = f"goes bust {percent(prospect.bust)} of the time" if prospect.bust else "cannot go bust"
        return f"{price}gains {prospect.gain:.1f} squares on average, and {risk}"
