"""Opponents who look no further than their own turn."""

from poultry_tui.ai.bot import Advisor, Bot, Grudge, RandomBot, StyledBot
from poultry_tui.ai.game_bots import GameBots
from poultry_tui.core.levels import Leanings
from poultry_tui.core.luck import Luck
from poultry_tui.games.chicken.rules.game import Chicken, Race, chickens, loose
from poultry_tui.games.chicken.rules.odds import Dice, dice_at, first_rolls, safe_chickens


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
        from poultry_tui.games.chicken.bots.advisor import ChickenAdvisor  # numpy is slow to import

        super().__init__(game)
        self._advisor = ChickenAdvisor(game, self.solves)

    def decide(self, state: Race, luck: Luck) -> str:
        legal = self.game.legal(state)
        return legal[0] if len(legal) == 1 else self._advisor.best(state)


class ExpertRaceBot(HardRaceBot):
    """Plays perfectly with two players, and as `hard` does with more."""

    solves = True


# JOINED: A general's leanings in a race. Each adds a taste, in squares, to what a move gains on average.
# The squares that one step of a leaning is worth.
GAMBLE = 1.0
FEAR = 2.5
"""For a bust that is certain."""
SPITE = 0.6
"""For each square that the next player's turn is made poorer."""
CHASE = 0.5
BANK = 0.05
"""For each square that a re-roll puts at stake."""
DEFERENCE = 0.1
"""The squares by which a general must prefer a move, to overrule the level."""


class StyledRaceBot(StyledBot[Chicken, Race]):
    def __init__(self, game: Chicken, level: Bot[Chicken, Race], leanings: Leanings) -> None:
        super().__init__(game, level, leanings)
        self._normal = NormalRaceBot(game)

    @staticmethod
    def harm(before: Race, after: Race, seat: int) -> Grudge | None:
        """To be passed is to be wronged."""
        rival = before.turn
        was_passed = rival != seat and before.scores[rival] <= before.scores[seat] < after.scores[rival]
        return Grudge(rival) if was_passed else None

    def decide_with(self, state: Race, luck: Luck, grudge: Grudge | None) -> str:
        proposed, legal = self.level.decide(state, luck), self.game.legal(state)
        if len(legal) == 1 or self._is_decisive(state):
            return proposed
        plain, other = legal
        gain, taste = self._reroll(state, grudge) if other == "reroll" else self._chicken_out(state, grudge)
        # Where the level has erred, the gain is no argument: a small leaning would make `easy` as good as `normal`.
        liking = taste if proposed == plain else -taste
        if liking - abs(gain) <= DEFERENCE:
            return proposed
        return other if proposed == plain else plain

    def _is_decisive(self, race: Race) -> bool:
        """No leaning throws away a win that is on the table, or the last chance of one."""
        return max(self.game.landing(race.scores[race.turn], chickens(race.faces)), *race.scores) >= self.game.target

    def _reroll(self, race: Race, grudge: Grudge | None) -> tuple[float, float]:
        """What a re-roll gains over stopping, and how much more the general likes it."""
        game, leanings, square = self.game, self.leanings, race.scores[race.turn]
        kept, foxes, dice = chickens(race.faces), race.faces.count("fox"), dice_at(game, loose(race.faces))
        landing = game.landing(square, kept)
        gain = self._normal.reroll_points(square, kept, foxes, dice) - (landing - square)
        taste = leanings.daring * (GAMBLE if leanings.daring > 0 else FEAR * self._bust_chance(dice, foxes))
        if foxes == game.bust_at - 1:
            taste -= leanings.thrift * BANK * kept
        if grudge and landing <= race.scores[grudge.against]:
            taste += leanings.grudge * CHASE
        harm = self._gift(race.hand) - self._gift_after(race.hand, dice, foxes)
        return gain, taste + self._spite(race, grudge) * harm

    def _chicken_out(self, race: Race, grudge: Grudge | None) -> tuple[float, float]:
        """The same for chickening out, against rolling."""
        game, square, start = self.game, race.scores[race.turn], self.game.starting_hand
        retired, dice = max(0, square - game.chicken_out_cost), dice_at(game, range(race.hand))
        gain = retired + self._normal.turn_points(start, retired) - square - self._normal.turn_points(race.hand, square)
        nerve = self.leanings.grit * (GAMBLE if self.leanings.grit > 0 else FEAR * self._bust_chance(dice, 0))
        harm = self._gift_after(race.hand, dice, 0) - self._gift_after(start, dice[:start], 0)
        return gain, self._spite(race, grudge) * harm - nerve

    def _spite(self, race: Race, grudge: Grudge | None) -> float:
        heir = (race.turn + 1) % self.game.players
        is_resented = grudge is not None and grudge.against == heir and race.scores[heir] > race.scores[race.turn]
        return SPITE * (self.leanings.cruelty + (self.leanings.grudge / 2 if is_resented else 0))

    def _bust_chance(self, dice: Dice, foxes: int) -> float:
        return 1 - sum(safe_chickens(dice, self.game.bust_at - 1 - foxes).values())

    def _gift(self, hand: int) -> float:
        """The squares that a hand is worth to whoever is passed it."""
        afresh = self._normal.turn_points(self.game.starting_hand, 0) - self.game.chicken_out_cost
        return max(afresh, self._normal.turn_points(hand, 0))

    def _gift_after(self, hand: int, thrown: Dice, foxes: int) -> float:
        """The same once some of it has been thrown, with the usual number of eggs."""
        bust, eggs = self._bust_chance(thrown, foxes), sum(die.count("egg") / len(die) for die in thrown)
        grown = min(len(self.game.dice), hand + round(eggs))
        return bust * self._gift(self.game.starting_hand) + (1 - bust) * self._gift(grown)


def _advisor(game: Chicken) -> Advisor[Chicken, Race]:
    from poultry_tui.games.chicken.bots.advisor import ChickenAdvisor  # numpy is slow to import

    return ChickenAdvisor(game)


BOTS = GameBots(
    {"random": RandomBot, "easy": EasyRaceBot, "normal": NormalRaceBot, "hard": HardRaceBot, "expert": ExpertRaceBot},
    _advisor,
    StyledRaceBot,
)
