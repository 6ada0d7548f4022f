"""The coach for a race. Its chances are exact for two players where the race can be solved, and otherwise forecast."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from poultry_tui.ai.bot import Advisor, Option, win_shares
from poultry_tui.content.files import Folders
from poultry_tui.core.words import count, percent
from poultry_tui.games.chicken.bots.odds import bust_chance, dice_at, reroll_bust_chance
from poultry_tui.games.chicken.bots.solver import TIE, Floats, Ints, Progress, Solution, TurnMatrices, unwatched
from poultry_tui.games.chicken.rules.game import Chicken, Race, RacePhase, chickens, loose

# dice: the size
MOST_ROUNDS = 150
SHARPNESS = 1.12
"""Racing independently understates a lead. This power was chosen with benchmarks/calibration.py."""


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


class ChickenAdvisor(Advisor[Chicken, Race]):
    """It solves or forecasts nothing until it is first asked, so making one is cheap."""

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
        game, turns, seat = self.game, self.turns, race.turn
        endings = self.endings(seat, race.scores)
        if race.phase is RacePhase.HANDED or race.phase is RacePhase.ROLLING:
            after = {"roll": turns.play(endings[None, :, seat], race.hand)[0] @ endings}
            if "chicken-out" in game.legal(race):
                after["chicken-out"] = self._after_each_move(game.apply(race, "chicken-out")[0])["roll"]
            return after
        kept, dice = chickens(race.faces), dice_at(game, loose(race.faces))
        again = {"reroll": turns.reroll(race.hand, kept, race.faces.count("fox"), dice) @ endings} if dice else {}
        return again if race.phase is RacePhase.REROLLING else {"stop": endings[turns.ending(race.hand, kept)], **again}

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
        return [
            Option(move, float(after[state.turn].clip(0, 1)), self._reason(state, move))
            for move, after in self._ranked(state)
        ]

    def _reason(self, race: Race, move: str) -> str:
        game, square, kept = self.game, race.scores[race.turn], chickens(race.faces)
        bust = percent(bust_chance(game, range(game.starting_hand if move == "chicken-out" else race.hand)))
        hand = count(race.hand, "die", "dice")
        if move == "roll":
            return f"With {hand}, {bust} of rolls go bust."
        if move == "chicken-out":
            return f"It costs {count(min(square, game.chicken_out_cost), 'square')}, and cuts the risk to {bust}."
        if move == "reroll":
            risk, dice = percent(reroll_bust_chance(game, race)), count(len(loose(race.faces)), "die", "dice")
            return f"{dice} could add to your {count(kept, 'chicken')}, at a {risk} risk of a bust."
        if (landing := game.landing(square, kept)) >= game.target:
            return f"You would finish on {landing}."
        return f"You would be safe on {landing}, and pass on {hand} that go bust {bust} of the time."
