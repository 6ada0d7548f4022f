"""Opponents who look no further than their own turn."""

from poultry_tui.ai.bot import Bot
from poultry_tui.ai.chicken.odds import Dice, dice_at, first_rolls, safe_chickens
from poultry_tui.core.luck import Luck
from poultry_tui.games.chicken.dice import chickens, loose
from poultry_tui.games.chicken.game import Chicken
from poultry_tui.games.chicken.state import Race


class EasyRaceBot(Bot[Chicken, Race]):
    """Too proud to chicken out, content with a little, and quick to chase a bad roll whatever the foxes say."""

    def decide(self, state: Race, luck: Luck) -> str:
        legal = self.game.legal(state)
        if "reroll" not in legal:
            return legal[0]
        points, square = chickens(state.faces), state.scores[state.turn]
        if self.game.landing(square, points) >= self.game.target:
            return "stop"
        chasing = max(state.scores) - square > self.game.target / 4
        return "reroll" if points < 2 or (chasing and "fox" in state.faces) else "stop"


class NormalRaceBot(Bot[Chicken, Race]):
    """Makes the most of each turn's expected points, except where stopping would decide the race."""

    def __init__(self, game: Chicken) -> None:
        super().__init__(game)
        self._dice = dice_at(game, range(len(game.dice)))
        self._turns: dict[tuple[int, int], float] = {}

    def decide(self, state: Race, luck: Luck) -> str:
        game, legal, square = self.game, self.game.legal(state), state.scores[state.turn]
        if "chicken-out" in legal:
            retired = max(0, square - game.chicken_out_cost)
            afresh = retired + self.turn_points(game.starting_hand, retired)
            return "chicken-out" if afresh > square + self.turn_points(state.hand, square) + 1e-9 else "roll"
        if "reroll" not in legal:
            return legal[0]
        points = chickens(state.faces)
        landing = game.landing(square, points)
        rival = max(score for seat, score in enumerate(state.scores) if seat != state.turn)
        if rival >= game.target and landing < rival:
            return "reroll"
        if landing >= game.target and (not game.equal_turns or state.turn == game.players - 1):
            return "stop"
        again = self.reroll_points(square, points, state.faces.count("fox"), dice_at(game, loose(state.faces)))
        return "reroll" if again > landing - square + 1e-9 else "stop"

    def reroll_points(self, square: int, kept: int, foxes: int, dice: Dice) -> float:
        """The squares that a re-roll gains on average."""
        game = self.game
        safe = safe_chickens(dice, game.bust_at - 1 - foxes)
        expected = sum(chance * (game.landing(square, kept + more) - square) for more, chance in safe.items())
        if game.reroll_bust_penalty:
            for more, chance in safe_chickens(dice, len(dice)).items():
                expected -= (chance - safe.get(more, 0)) * min(square, kept + more)
        return expected

    def turn_points(self, hand: int, square: int) -> float:
        """The squares that a whole turn gains on average."""
        game = self.game
        if not (game.jumps or game.reroll_bust_penalty):
            square = 0  # every square is alike, so one figure serves
        if (hand, square) not in self._turns:
            self._turns[hand, square] = sum(
                chance * max(game.landing(square, kept) - square, self.reroll_points(square, kept, foxes, dice))
                for (kept, foxes, _, dice), chance in first_rolls(self._dice, hand, game.bust_at).items()
            )
        return self._turns[hand, square]


class HardRaceBot(Bot[Chicken, Race]):
    """Plays for the win, by a forecast of the race."""

    solves = False

    def __init__(self, game: Chicken) -> None:
        from poultry_tui.ai.chicken.advisor import ChickenAdvisor  # numpy is slow to import

        super().__init__(game)
        self._advisor = ChickenAdvisor(game, self.solves)

    def decide(self, state: Race, luck: Luck) -> str:
        legal = self.game.legal(state)
        return legal[0] if len(legal) == 1 else self._advisor.best(state)


class ExpertRaceBot(HardRaceBot):
    """Plays perfectly with two players, and as `hard` does with more."""

    solves = True
