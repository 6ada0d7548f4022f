"""A general's leanings in a race. Each adds a taste, in squares, to what a move gains on average."""

from poultry_tui.ai.advisor import Advisor
from poultry_tui.ai.bot import Bot, RandomBot
from poultry_tui.ai.chicken.bots import EasyRaceBot, ExpertRaceBot, HardRaceBot, NormalRaceBot
from poultry_tui.ai.chicken.odds import Dice, dice_at, safe_chickens
from poultry_tui.ai.game_bots import GameBots
from poultry_tui.ai.styled import Grudge, StyledBot
from poultry_tui.core.luck import Luck
from poultry_tui.core.style import Leanings
from poultry_tui.games.chicken.dice import chickens, loose
from poultry_tui.games.chicken.game import Chicken
from poultry_tui.games.chicken.state import Race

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
    from poultry_tui.ai.chicken.advisor import ChickenAdvisor  # numpy is slow to import

    return ChickenAdvisor(game)


BOTS = GameBots(
    {"random": RandomBot, "easy": EasyRaceBot, "normal": NormalRaceBot, "hard": HardRaceBot, "expert": ExpertRaceBot},
    _advisor,
    StyledRaceBot,
)
