"""The choices for a new game, which are remembered for the next."""

from contextlib import suppress
from dataclasses import asdict, dataclass, field

import msgspec
from cachetools import LRUCache, cached

from poultry_tui.content.generals import seatable
from poultry_tui.content.loader import with_rules
from poultry_tui.core.levels import HUMAN
from poultry_tui.core.luck import Luck, fresh_seed
from poultry_tui.core.scenario import Data, Scenario
from poultry_tui.core.words import printable
from poultry_tui.games import GAMES
from poultry_tui.match import seats as seating
from poultry_tui.match.match import Match
from poultry_tui.match.saves import Saves, StoreError
from poultry_tui.match.seats import PIECES, Seat
from poultry_tui.screens.game_ui import RuleSet, game_ui_of

MEMO = "set-up"
MEMO_FORMAT = 2
RANDOM = "<random>"


# Changing a rule checks the whole map again, and a form asks at every repaint. A scenario cannot be hashed, so these
# go by its id. Each result holds on to the scenario, which keeps that id from being used again.
@cached(LRUCache(32), key=id)
def rule_sets_of(scenario: Scenario) -> list[RuleSet]:
    return game_ui_of(scenario.game).rule_sets(scenario) or [RuleSet("", "", scenario)]


@cached(LRUCache(32), key=lambda scenario, rules: (id(scenario), repr(rules)))
def _before_and_after(scenario: Scenario, rules: Data) -> tuple[Scenario, Scenario]:
    return scenario, with_rules(scenario, rules, "set-up")


@dataclass
class GameSetup:
    scenario: str
    """Its id in the library, or its path."""
    players: list[str]
    names: list[str] = field(default_factory=lambda: [""] * PIECES)
    """Empty for the usual name."""
    pieces: list[int] = field(default_factory=lambda: list(range(PIECES)))
    """Indexed by each seat's usual piece, so a lone person's is the first wherever they sit."""
    shuffled: bool = False
    rules: dict[str, bool] = field(default_factory=dict)
    length: int = 0
    rule_set: str = ""
    """Its title, or empty for the rules that the author wrote."""
    side: int = 0
    """In a set piece, the seat of whoever is setting up."""
    symmetric: bool = False
    """Whether a random map is to be symmetric."""
    matched: list[int] = field(default_factory=list)
    """The seats whose strength follows the player's rating."""

    @property
    def seats(self) -> list[Seat]:
        usual = seating.seat(self.players)
        return [s._replace(name=self.names[n] or s.name, piece=self.pieces[s.piece]) for n, s in enumerate(usual)]

    def resize(self, players: int, newcomer: str = "normal") -> None:
        self.players = [*self.players, *[newcomer] * players][:players]

    def choose(self, scenario: str) -> None:
        """Rules and lengths were chosen for one scenario, and must not override the next one's."""
        self.scenario, self.rules, self.rule_set, self.length, self.side = scenario, {}, "", 0, 0

    def seat_sides(self, scenario: Scenario, newcomer: str) -> None:
        """Give each side of a set piece the player that it names."""
        self.side, self.shuffled = seating.solo(scenario).index(HUMAN), False
        self.players = [side.get("player", newcomer) for side in scenario.sides]
        self.players[self.side], self.matched = HUMAN, []

    def change_side(self, scenario: Scenario, step: int) -> None:
        """Change places with the next side. A bot that moves plays at its new side's level, if that names one."""
        old, new = self.side, (self.side + step) % len(self.players)
        other, named = self.players[new], scenario.sides[old].get("player", HUMAN)
        self.players[old], self.players[new] = other if HUMAN in (other, named) else named, HUMAN
        self.names[old], self.names[new] = self.names[new], self.names[old]
        self.side, self.matched = new, [old if seat == new else seat for seat in self.matched]

    def next_piece(self, seat: int) -> None:
        """Whoever has the next piece gets this seat's in exchange."""
        own = seating.seat(self.players)[seat].piece
        other = self.pieces.index((self.pieces[own] + 1) % PIECES)
        self.pieces[own], self.pieces[other] = self.pieces[other], self.pieces[own]

    def rules_for(self, scenario: Scenario) -> RuleSet:
        offered = rule_sets_of(scenario)
        return next((rules for rules in offered if rules.title == self.rule_set), offered[0])

    def lengths(self, scenario: Scenario) -> dict[str, Data]:
        """The default first. That is the length as written, except for the standard game and a random map."""
        lengths = game_ui_of(scenario.game).lengths(self.rules_for(scenario).scenario)
        if self.scenario in (scenario.game, RANDOM):
            return lengths
        return dict(sorted(lengths.items(), key=lambda length: bool(length[1])))

    def applied_to(self, scenario: Scenario) -> Scenario:
        lengths = list(self.lengths(scenario).values()) or [{}]
        return _before_and_after(self.rules_for(scenario).scenario, self.rules | lengths[self.length % len(lengths)])[1]

    def match(self, scenario: Scenario) -> Match:
        seed = fresh_seed()
        seats = Luck(f"{seed}/seats").shuffled(self.seats) if self.shuffled else self.seats
        return Match(self.applied_to(scenario), seating.by_side(seats, scenario), seed)


def recall(store: Saves, key: str = MEMO) -> tuple[str, dict[str, GameSetup]]:
    """The game last set up, and the choices for each game."""
    game = next(iter(GAMES))
    setups = {name: GameSetup(name, list(game_ui_of(name).usual_players)) for name in GAMES}
    # These are only a convenience, so anything amiss in them just brings back the usual.
    with suppress(StoreError, TypeError, KeyError, ValueError, AttributeError):
        memo = store.recall(key)
        setups |= {name: _read_setup(memo["plans"][name], name) for name in GAMES if name in memo["plans"]}
        for name, setup in setups.items():
            # The first format counted every scenario's lengths from the quick one, whatever its author wrote.
            if "format" not in memo and setup.scenario not in (name, RANDOM):
                setup.length = 0
        game = memo["game"] if memo["game"] in GAMES else game
    return game, setups


def own_piece(store: Saves) -> int:
    """The piece that the player last set up a game with, which is theirs in the modes too."""
    game, setups = recall(store)
    return setups[game].pieces[0]


def remember(store: Saves, game: str, setups: dict[str, GameSetup], key: str = MEMO) -> None:
    with suppress(StoreError):  # the game itself says when it cannot be saved
        plans = {name: asdict(setup) for name, setup in setups.items()}
        store.remember(key, {"format": MEMO_FORMAT, "game": game, "plans": plans})


def _read_setup(stored: object, game: str) -> GameSetup:
    """Without any general or house rule that has gone since it was stored."""
    setup = msgspec.convert(stored, GameSetup)
    setup.players = [player if player in seatable() else "normal" for player in setup.players][:PIECES]
    setup.names = [*map(printable, setup.names), *[""] * PIECES][:PIECES]
    setup.rules = {rule.key: setup.rules[rule.key] for rule in game_ui_of(game).house_rules if rule.key in setup.rules}
    if sorted(setup.pieces) != list(range(PIECES)):
        setup.pieces = list(range(PIECES))
    return setup
