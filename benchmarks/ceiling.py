"""How much of standard Chicken! can be won against three `normal`, worked out exactly. See docs/dev/measurements.md.

.venv/bin/python benchmarks/ceiling.py

It works out the chances in every position, which takes up to a quarter of an hour and 5 GB.
"""

from itertools import product

import numpy as np

from poultry_tui.api import load
from poultry_tui.core.luck import Luck
from poultry_tui.games.chicken.bots.advisor import ChickenAdvisor
from poultry_tui.games.chicken.bots.levels import NormalRaceBot
from poultry_tui.games.chicken.bots.solver import TIE, Floats, Ints, TurnMatrices
from poultry_tui.games.chicken.rules.game import Chicken, Race, RacePhase

PLAYERS = 4
SETTLED = 1e-7


class ExactRace:
    """Values are our chance of winning, by our square, each rival's in the order of play, and the hand."""

    def __init__(self, game: Chicken) -> None:
        self.game, self.turns = game, TurnMatrices(game)
        self.squares, self.hands = range(game.target), len(self.turns.hands)
        self.shape = (game.target,) * PLAYERS + (self.hands,)
        self.landings = [self.turns.landings(square) for square in self.squares]
        self.normal = self._normal_turns()

    def reached(self, square: int) -> Ints:
        """For each ending, its place among the pairs of square and hand. Every finish has the one after them."""
        return np.minimum(self.landings[square] * self.hands + self.turns.passes, len(self.squares) * self.hands)

    def _normal_turns(self) -> Floats:
        """From each pair of square and hand, the chance of each such pair after a turn of `normal`."""
        turns, bot, size = self.turns, NormalRaceBot(self.game), len(self.squares) * self.hands
        moves = np.zeros((len(self.squares), self.hands, size + 1))
        for square, (n, rolls) in product(self.squares, enumerate(turns.rolls)):
            landing = self.landings[square]
            again = rolls.reroll @ landing > landing[rolls.stop] + 1e-9
            again &= landing[rolls.stop] < self.game.target
            endings = (again * rolls.chance) @ rolls.reroll
            endings += np.bincount(rolls.stop, ~again * rolls.chance, turns.endings)
            endings[turns.bust] += 1 - rolls.chance.sum()
            moves[square, n] = np.bincount(self.reached(square), endings, size + 1)
        for square, (n, hand) in product(self.squares, enumerate(turns.hands)):
            handed = Race(RacePhase.HANDED, 0, 1, (square, 0, 0, 0), hand)
            if bot.decide(handed, Luck("")) == "chicken-out":
                moves[square, n] = moves[self.game.fallback(square), 0]
        return moves.reshape(size, size + 1)

    def before_rival(self, values: Floats, rival: int) -> Floats:
        last = np.moveaxis(values, rival, -2)
        before = last.reshape(-1, len(self.normal)) @ self.normal[:, :-1].T
        return np.moveaxis(before.reshape(last.shape), -2, rival)

    def worth(self, values: Floats) -> Floats:
        """What each ending of our turn is worth, by our square and each placing of the rivals."""
        flat = np.moveaxis(values, 0, -2).reshape(-1, len(self.normal))
        with_finish = np.column_stack([flat, np.ones(len(flat))])
        return np.array([with_finish[:, self.reached(square)] for square in self.squares])

    def evaluate(self, beliefs: Floats) -> tuple[float, Floats]:
        """Playing by beliefs of each ending's worth: our share over all four seats, and each ending's true worth."""
        play = np.empty((*beliefs.shape[:2], self.hands, self.turns.endings), np.float32)
        for square, (n, hand) in product(self.squares, enumerate(self.turns.hands)):
            play[square, :, n] = self.turns.play(beliefs[square], hand)

        def rolled(worth: Floats) -> Floats:
            return np.array([(play[square] @ worth[square, ..., None])[..., 0] for square in self.squares])

        hoped, back = rolled(beliefs), [self.game.fallback(square) for square in self.squares]
        chickens_out = hoped[back, :, :1] > hoped + TIE
        values, share = np.zeros(self.shape), 0.0
        while True:
            starts = [values.flat[0]]
            for rival in range(PLAYERS - 1, 0, -1):
                values = self.before_rival(values, rival)
                starts.append(values.flat[0])
            worth = self.worth(values)
            share, before = float(np.mean(starts)), share
            if share > 0.01 and share - before < SETTLED:
                return share, worth
            values = rolled(worth)
            values = np.where(chickens_out, values[back, :, :1], values).reshape(self.shape)


def beliefs_of(advisor: ChickenAdvisor) -> Floats:
    """What the advisor thinks each ending is worth in each position."""
    target = advisor.game.target
    worths = [advisor.endings(0, scores)[:, 0].copy() for scores in product(range(target), repeat=PLAYERS)]
    return np.reshape(worths, (target, -1, advisor.turns.endings))


def main() -> None:
    game = load("chicken", PLAYERS)
    race = ExactRace(game)
    ours, worth = race.evaluate(beliefs_of(ChickenAdvisor(game)))
    # Policy iteration: playing by the true worth of the last play is never worse, and ends at the best there is.
    best, before = ours, 0.0
    while best - before > 10 * SETTLED:
        before, (best, worth) = best, race.evaluate(worth)
    print(f"Against three `normal`, `expert` wins {ours:.2%} of games, and the best possible play wins {best:.2%}.")


if __name__ == "__main__":
    main()
