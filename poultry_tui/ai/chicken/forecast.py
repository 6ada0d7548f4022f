"""Each seat's chances at a table of any size, estimated from how many turns each piece still needs.

Pieces are taken to race independently, each playing for points. They are tied together only through the dice: the size
of the hand in every later turn is forecast from the one that is passed on now.
"""

from collections.abc import Sequence

import numpy as np

from poultry_tui.ai.chicken.turns import Floats, Ints, Turns

MOST_ROUNDS = 150
SHARPNESS = 1.12
"""Racing independently understates a lead. This power was chosen by the calibration table."""


class RaceForecast:
    def __init__(self, turns: Turns) -> None:
        game = turns.game
        self.turns, self.game, self.target = turns, game, game.target
        squares, hands = np.arange(game.target), len(turns.hands)
        landings = np.array([turns.landings(square) for square in range(game.target)])
        play = np.empty((game.target, hands, turns.endings))
        for index, hand in enumerate(turns.hands):
            play[:, index] = turns.play(landings.astype(float), hand)
        gains = (play @ landings[..., None])[..., 0]
        retired = np.maximum(0, squares - game.chicken_out_cost)
        takes = gains[retired, :1] > gains + 1e-9
        takes[:, 0] = False
        self.moves = np.zeros((hands, game.target, game.target + turns.points))
        """For each hand and square, the chance of each square after one turn."""
        passing = np.zeros((hands, hands))
        for square, hand in np.ndindex(takes.shape):
            start, rolled = (retired[square], 0) if takes[square, hand] else (square, hand)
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
        """Every seat's chances for each of some ways in which the seat's turn ends."""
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
