"""The choices for a new game, which are remembered for the next."""

from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any

from poultry_tui.ai import LEVELS
from poultry_tui.content.loader import with_rules
from poultry_tui.core.luck import Luck, fresh_seed
from poultry_tui.core.scenario import Scenario
from poultry_tui.core.words import printable
from poultry_tui.match import seats as seating
from poultry_tui.match.match import Match
from poultry_tui.match.seats import HUMAN, PIECES, Seat
from poultry_tui.match.store import Saves, StoreError
from poultry_tui.ui.registry import GAME_UIS

PLAYERS = (HUMAN, *LEVELS)
MEMO = "set-up"


@dataclass
class GameSetup:
    scenario: str
    """Its id on the shelf, or its path."""
    players: list[str]
    names: list[str] = field(default_factory=lambda: [""] * PIECES)
    """Empty for the usual name."""
    pieces: list[int] = field(default_factory=lambda: list(range(PIECES)))
    shuffled: bool = False
    rules: dict[str, bool] = field(default_factory=dict)
    length: int = 0

    @property
    def seats(self) -> list[Seat]:
        usual = seating.seat(self.players)
        return [Seat(self.names[n] or seat.name, seat.player, self.pieces[n]) for n, seat in enumerate(usual)]

    def resize(self, players: int, newcomer: str = "normal") -> None:
        self.players = [*self.players, *[newcomer] * players][:players]

    def next_piece(self, seat: int) -> None:
        """Whoever has the next piece gets this seat's in exchange."""
        other = self.pieces.index((self.pieces[seat] + 1) % PIECES)
        self.pieces[seat], self.pieces[other] = self.pieces[other], self.pieces[seat]

    def applied_to(self, scenario: Scenario) -> Scenario:
        lengths = list(GAME_UIS[scenario.game].lengths(scenario).values()) or [{}]
        return with_rules(scenario, self.rules | lengths[self.length % len(lengths)], "set-up")

    def match(self, scenario: Scenario) -> Match:
        seed = fresh_seed()
        seats = Luck(f"{seed}/seats").shuffled(self.seats) if self.shuffled else self.seats
        return Match(self.applied_to(scenario), seats, seed)


def recall(store: Saves, key: str = MEMO) -> tuple[str, dict[str, GameSetup]]:
    """The game last set up, and the choices for each game."""
    game, setups = (
        next(iter(GAME_UIS)),
        {game: GameSetup(game, list(game_ui.usual_players)) for game, game_ui in GAME_UIS.items()},
    )
    # These are only a convenience, so anything amiss in them just brings back the usual.
    with suppress(StoreError, TypeError, KeyError, ValueError, AttributeError):
        memo = store.recall(key)
        setups |= {name: _checked(memo["plans"][name], name) for name in GAME_UIS if name in memo["plans"]}
        game = memo["game"] if memo["game"] in GAME_UIS else game
    return game, setups


def remember(store: Saves, game: str, setups: dict[str, GameSetup], key: str = MEMO) -> None:
    with suppress(StoreError):  # the game itself says when it cannot be saved
        store.remember(key, {"game": game, "plans": {name: asdict(setup) for name, setup in setups.items()}})


def _checked(memo: Any, game: str) -> GameSetup:
    return GameSetup(
        str(memo["scenario"]),
        [player if player in PLAYERS else "normal" for player in memo["players"]][:PIECES],
        [*(printable(name) for name in memo["names"]), *[""] * PIECES][:PIECES],
        memo["pieces"] if sorted(memo["pieces"]) == list(range(PIECES)) else list(range(PIECES)),
        bool(memo["shuffled"]),
        {rule.key: bool(memo["rules"][rule.key]) for rule in GAME_UIS[game].house_rules if rule.key in memo["rules"]},
        int(memo["length"]),
    )
