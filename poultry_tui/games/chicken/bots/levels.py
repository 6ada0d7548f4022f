"""Chicken!'s `BOTS`: the levels, and how a general's leanings change their moves."""

from typing import TYPE_CHECKING

from poultry_tui.ai.bot import Bot, Grudge, Memory, RandomBot, StyledBot
from poultry_tui.ai.game_bots import GameBots
from poultry_tui.core.levels import Leanings
from poultry_tui.core.luck import Luck
from poultry_tui.games.chicken.bots.odds import Dice, dice_at, first_rolls, safe_chickens
from poultry_tui.games.chicken.rules.game import Chicken, Race, chickens, loose

if TYPE_CHECKING:
    from poultry_tui.games.chicken.bots.advisor import ChickenAdvisor

# The squares that one step of a leaning adds to what a move gains on average.
GAMBLE = 1.0
FEAR = 2.5
"""This is multiplied by the chance of a bust."""
SPITE = 0.6
"""For each square that the next player's turn is made poorer."""
CHASE = 0.5
BANK = 0.05
"""For each square that a re-roll puts at stake."""
DEFERENCE = 0.1
"""The squares by which a general must prefer a move, to overrule the level."""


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
            return "chicken-out" if self.chicken_out_gain(state) > 1e-9 else "roll"
        if "reroll" not in legal:
            return legal[0]
        points = chickens(state.faces)
        landing = game.landing(square, points)
        rival = max(score for seat, score in enumerate(state.scores) if seat != state.turn)
        if rival >= game.target and landing < rival:
            return "reroll"
        if landing >= game.target and (not game.equal_turns or state.turn == game.players - 1):
            return "stop"
        return "reroll" if self.reroll_gain(state) > 1e-9 else "stop"

    def reroll_gain(self, race: Race) -> float:
        """The squares that a re-roll gains over stopping, on average."""
        game, square, kept = self.game, race.scores[race.turn], chickens(race.faces)
        again = self.reroll_points(square, kept, race.faces.count("fox"), dice_at(game, loose(race.faces)))
        return again - (game.landing(square, kept) - square)

    def chicken_out_gain(self, race: Race) -> float:
        """The squares that chickening out gains over rolling, on average."""
        square = race.scores[race.turn]
        back = self.game.fallback(square)
        return back + self.turn_points(self.game.starting_hand, back) - square - self.turn_points(race.hand, square)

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


def _advisor(game: Chicken, solve: bool = True) -> "ChickenAdvisor":
    from poultry_tui.games.chicken.bots.advisor import ChickenAdvisor  # numpy is slow to import

    return ChickenAdvisor(game, solve)


class HardRaceBot(Bot[Chicken, Race]):
    """Plays for the win, by a forecast of the race."""

    solves = False

    def __init__(self, game: Chicken) -> None:
        super().__init__(game)
        self.advisor = _advisor(game, self.solves)

    def decide(self, state: Race, luck: Luck) -> str:
        legal = self.game.legal(state)
        return legal[0] if len(legal) == 1 else self.advisor.best(state)


class ExpertRaceBot(HardRaceBot):
    """Plays perfectly with two players, and as `hard` does with more."""

    solves = True


class NoisyRaceBot(Bot[Chicken, Race]):
    """A strength. It misjudges the gain from a risk by up to `noise` squares, so close calls go wrong first."""

    def __init__(self, game: Chicken, level: str, noise: float) -> None:
        super().__init__(game)
        self.noise, self._normal = noise, NormalRaceBot(game)

    def decide(self, state: Race, luck: Luck) -> str:
        legal, error = self.game.legal(state), self.noise * (luck.fraction() - luck.fraction())
        if len(legal) == 1 or _is_decisive(self.game, state):
            return self._normal.decide(state, luck)
        gain = self._normal.reroll_gain(state) if "reroll" in legal else self._normal.chicken_out_gain(state)
        return legal[gain + error > 0]


def _is_decisive(game: Chicken, race: Race) -> bool:
    """Whether stopping would finish, or a rival has. Bad habits are then set aside, so as not to throw a win away."""
    return max(game.landing(race.scores[race.turn], chickens(race.faces)), *race.scores) >= game.target


class StyledRaceBot(StyledBot[Chicken, Race]):
    def __init__(self, game: Chicken, level: Bot[Chicken, Race], leanings: Leanings) -> None:
        super().__init__(game, level, leanings)
        self._normal = NormalRaceBot(game)

    @staticmethod
    def harm(before: Race, after: Race, seat: int) -> Grudge | None:
        """A general holds a grudge against whoever last overtook them."""
        rival = before.turn
        was_passed = rival != seat and before.scores[rival] <= before.scores[seat] < after.scores[rival]
        return Grudge(rival) if was_passed else None

    def decide_with(self, state: Race, luck: Luck, memory: Memory) -> str:
        proposed, legal, grudge = self.level.decide(state, luck), self.game.legal(state), memory.grudge
        if len(legal) == 1 or _is_decisive(self.game, state):
            return proposed
        plain, other = legal
        gain, bonus = self._reroll(state, grudge) if other == "reroll" else self._chicken_out(state, grudge)
        # The gain always counts against a change of move. If not, a small leaning would correct all `easy`'s errors.
        liking = bonus if proposed == plain else -bonus
        if liking - abs(gain) <= DEFERENCE:
            return proposed
        return other if proposed == plain else plain

    def _reroll(self, race: Race, grudge: Grudge | None) -> tuple[float, float]:
        """What a re-roll gains over stopping, and how much more the general likes it."""
        game, leanings, square = self.game, self.leanings, race.scores[race.turn]
        kept, foxes, dice = chickens(race.faces), race.faces.count("fox"), dice_at(game, loose(race.faces))
        landing = game.landing(square, kept)
        bonus = leanings.daring * (GAMBLE if leanings.daring > 0 else FEAR * self._bust_chance(dice, foxes))
        if foxes == game.bust_at - 1:
            bonus -= leanings.thrift * BANK * kept
        if grudge and landing <= race.scores[grudge.against]:
            bonus += leanings.grudge * CHASE
        harm = self._hand_worth(race.hand) - self._passed_worth(race.hand, dice, foxes)
        return self._normal.reroll_gain(race), bonus + self._spite(race, grudge) * harm

    def _chicken_out(self, race: Race, grudge: Grudge | None) -> tuple[float, float]:
        """The same for chickening out, against rolling."""
        start, dice = self.game.starting_hand, dice_at(self.game, range(race.hand))
        nerve = self.leanings.grit * (GAMBLE if self.leanings.grit > 0 else FEAR * self._bust_chance(dice, 0))
        harm = self._passed_worth(race.hand, dice, 0) - self._passed_worth(start, dice[:start], 0)
        return self._normal.chicken_out_gain(race), self._spite(race, grudge) * harm - nerve

    def _spite(self, race: Race, grudge: Grudge | None) -> float:
        next_seat = (race.turn + 1) % self.game.players
        is_resented = (
            grudge is not None and grudge.against == next_seat and race.scores[next_seat] > race.scores[race.turn]
        )
        return SPITE * (self.leanings.cruelty + (self.leanings.grudge / 2 if is_resented else 0))

    def _bust_chance(self, dice: Dice, foxes: int) -> float:
        return 1 - sum(safe_chickens(dice, self.game.bust_at - 1 - foxes).values())

    def _hand_worth(self, hand: int) -> float:
        """The squares that a hand is worth to the player who is passed it."""
        afresh = self._normal.turn_points(self.game.starting_hand, 0) - self.game.chicken_out_cost
        return max(afresh, self._normal.turn_points(hand, 0))

    def _passed_worth(self, hand: int, thrown: Dice, foxes: int) -> float:
        """The worth of the hand that will be passed on once `thrown` are thrown, if they hatch the average number."""
        bust, eggs = self._bust_chance(thrown, foxes), sum(die.count("egg") / len(die) for die in thrown)
        grown = min(len(self.game.dice), hand + round(eggs))
        return bust * self._hand_worth(self.game.starting_hand) + (1 - bust) * self._hand_worth(grown)


BOTS = GameBots(
    {"random": RandomBot, "easy": EasyRaceBot, "normal": NormalRaceBot, "hard": HardRaceBot, "expert": ExpertRaceBot},
    _advisor,
    StyledRaceBot,
    NoisyRaceBot,
)
