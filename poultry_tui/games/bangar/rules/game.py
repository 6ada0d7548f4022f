"""Bangar as a `Game`: it hands each move to the module for its phase, and says what a campaign's feats may count."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from poultry_tui.core.errors import IllegalMoveError, PoultryError
from poultry_tui.core.game import Event, Game, Measure, Played
from poultry_tui.core.scenario import Data, Scenario
from poultry_tui.core.words import count, listed, quoted
from poultry_tui.games.bangar.rules import battle, ending, placing, quiet, turn
from poultry_tui.games.bangar.rules.board import Board
from poultry_tui.games.bangar.rules.state import (
    Attacked,
    Captured,
    Defended,
    Fell,
    Harvested,
    Levied,
    Retreated,
    War,
    WarPhase,
)


class Verb(NamedTuple):
    phase: WarPhase
    play: Callable[..., War]
    arguments: tuple[str, ...] | None
    """The words that must follow the verb, or None if `play` checks their number itself."""


VERBS = {
    "place": Verb(WarPhase.PLACE, placing.place, ("TERRITORY", "UNITS")),
    "hold": Verb(WarPhase.PLACE, placing.hold, ()),
    "muster": Verb(WarPhase.TURN, turn.muster, ("TERRITORY", "UNITS")),
    "attack": Verb(WarPhase.TURN, turn.attack, ("FROM", "TO", "UNITS")),
    "reinforce": Verb(WarPhase.TURN, turn.reinforce, ("FROM", "TO", "UNITS")),
    "end": Verb(WarPhase.TURN, turn.end, ()),
    "fight": Verb(WarPhase.DECLARE, battle.fight, ()),
    "retreat": Verb(WarPhase.DECLARE, battle.retreat, ("TERRITORY",)),
    "dice": Verb(WarPhase.DICE, battle.dice, None),
    "lose": Verb(WarPhase.LOSE, battle.lose, ("UNITS",)),
    "abandon": Verb(WarPhase.ABANDON, battle.abandon, ("TERRITORY",)),
    "levy": Verb(WarPhase.LEVY, battle.levy, ("UNITS",)),
}


class Victory(NamedTuple):
    """A battle that the seat fought to the enemy's last unit, and survived."""

    attacking: bool
    units: int
    enemies: int


def _victories(played: Played) -> Iterator[Victory]:
    attack = None
    for event in played.events:
        if isinstance(event, Attacked):
            attack = event if event.defenders else None
        elif isinstance(event, Retreated):
            attack = None
        elif attack and isinstance(event, Captured) and event.seat == played.seat:
            yield Victory(True, len(attack.force), len(attack.defenders))
        elif attack and isinstance(event, Defended) and event.seat == played.seat and event.survivors:
            yield Victory(False, len(attack.defenders), len(attack.force))


def _units(played: Played, kind: type[Fell] | type[Levied]) -> int:
    return sum(len(event.force) for event in played.events if isinstance(event, kind) and event.seat == played.seat)


FEATS = {
    "losses": Measure(
        "Lose at most N units in battle.",
        lambda n: f"Lose no more than {count(n, 'unit')}" if n else "Lose no units",
        lambda played: _units(played, Fell),
        at_most=True,
        progress="lost {}, max {}".format,
    ),
    "survivors": Measure(
        "Have at least N units on the board at the end.",
        lambda n: f"End with {count(n, 'unit')} on the board",
        lambda played: len(played.state.on_board(played.seat)),
        progress="{} of {} units".format,
    ),
    "territories": Measure(
        "Hold at least N territories at the end.",
        lambda n: f"End with {count(n, 'territory', 'territories')}",
        lambda played: len(played.state.territories(played.seat)),
        progress="{} of {} lands".format,
    ),
    "ceded": Measure(
        "Have a territory taken from you at most N times.",
        lambda n: f"Lose a territory no more than {count(n, 'time')}" if n else "Never lose a territory",
        lambda played: sum(event.loser == played.seat for event in played.each(Captured)),
        at_most=True,
        progress="ceded {}, max {}".format,
    ),
    "victories": Measure(
        "Win at least N battles that are fought to the last unit.",
        lambda n: f"Win {count(n, 'battle')} to the last unit",
        lambda played: len(list(_victories(played))),
        progress="won {} of {}".format,
    ),
    "defences": Measure(
        "Win at least N such battles as the defender.",
        lambda n: f"Destroy {count(n, 'attacking force')}, and survive",
        lambda played: sum(not victory.attacking for victory in _victories(played)),
        progress="held {} of {}".format,
    ),
    "upsets": Measure(
        "Win at least N such battles with fewer units than the enemy began with.",
        lambda n: f"Win {count(n, 'battle')} outnumbered",
        lambda played: sum(victory.units < victory.enemies for victory in _victories(played)),
        progress="{} of {} upsets".format,
    ),
    "levied": Measure(
        "Levy at least N units in all.",
        lambda n: f"Levy {count(n, 'unit')}",
        lambda played: _units(played, Levied),
        progress="levied {} of {}".format,
    ),
    "retreats": Measure(
        "Retreat at least N times.",
        lambda n: f"Retreat from {count(n, 'battle')}",
        lambda played: sum(event.seat == played.seat for event in played.each(Retreated)),
        progress="{} of {} retreats".format,
    ),
    "harvest": Measure(
        "Bank at least N points in one turn.",
        lambda n: f"Bank {n:,} in one harvest",
        lambda played: max((event.points for event in played.each(Harvested) if event.seat == played.seat), default=0),
        progress="harvest {} of {}".format,
    ),
}


class Bangar(Game[War]):
    endings = ending.ENDINGS
    outright_wins = ending.OUTRIGHT_WINS
    feats = FEATS
    end_turn = "end"

    def __init__(self, scenario: Scenario, players: int) -> None:
        if scenario.rules["double_armies"] and players > 2:
            raise PoultryError(f"`double_armies` is for 2 players, not {players}.")
        super().__init__(scenario, players)
        self.board = Board(scenario.data, players)

    @classmethod
    def seats(cls, scenario: Scenario) -> range:
        return range(2, 3) if scenario.rules["double_armies"] else scenario.players

    def start(self) -> War:
        return placing.start(self.board)

    def scores(self, state: War) -> tuple[int, ...]:
        return self.board.scores(state)

    def holdings(self, state: War, seat: int) -> Sequence[str]:
        return [self.board.land[place].id for place in state.territories(seat)]

    def describe(self, state: War) -> Data:
        board, land, fight = self.board, self.board.land, state.battle
        return {
            "round": state.round,
            "phase": state.phase.name.lower(),
            "quiet_rounds_left": ending.quiet_rounds_left(board, state),
            "scores": list(self.scores(state)),
            "reserves": list(state.reserves),
            "territories": {
                territory.id: {
                    "owner": owner,
                    "units": units,
                    "adjacent": [land[other].id for other in territory.neighbours],
                    "value": territory.value,
                    "closed": territory.closed,
                    "fort": territory.fort,
                }
                for territory, owner, units in zip(land, state.owners, state.units, strict=True)
            },
            "battle": fight and {"territory": land[fight.field].id, "attacker": state.turn, "units": fight.attackers},
            "season": board.season(state.round),
            "banked": list(state.banked),
            "next_harvest": [turn.next_harvest(board, state, seat) for seat in range(self.players)],
            "regions": {
                region.name: {
                    "territories": [land[place].id for place in region.territories],
                    "bonus": region.bonus,
                    "owner": board.region_holder(state, region),
                }
                for region in board.regions
            },
            "goals": [
                {"take": [land[place].id for place in goal.take], "points": goal.points, "outlast": goal.outlast}
                for goal in (side.goal for side in board.sides)
            ],
        }

    def legal(self, state: War) -> Sequence[str]:
        if state.phase is WarPhase.TURN:
            return turn.moves(self.board, state)
        if state.phase is WarPhase.PLACE:
            return placing.moves(self.board, state)
        return () if state.to_move is None else battle.moves(self.board, state)

    def obvious_move(self, state: War, just_ordered: str) -> str | None:
        if state.phase is WarPhase.DECLARE and just_ordered.startswith("attack "):
            return "fight"
        return super().obvious_move(state, just_ordered)

    def quiet_move(self, state: War, own_moves: Iterable[str]) -> str:
        return quiet.quiet_move(self.board, state, own_moves)

    def may_be_settled(self, state: War) -> bool:
        board, scores = self.board, self.scores(state)
        is_fresh = state.phase is WarPhase.TURN and not (state.mustered or state.attacked or state.reinforced)
        may_lead = scores[state.turn] == max(scores) or board.has_goals
        return is_fresh and may_lead and 1 < state.round < board.max_rounds

    def dice_due(self, state: War) -> Sequence[Sequence[str]]:
        return battle.dice_due(state) if state.phase is WarPhase.DICE else ()

    def throwers(self, state: War) -> Sequence[int | None]:
        fight, defender = state.sides()
        return [*[state.turn] * len(fight.attackers), None, *[defender] * len(state.units[fight.field])]

    def tidy(self, move: str) -> str:
        verb, *words = move.replace("/", " / ").split() or [""]
        verb = verb.lower()
        expected = VERBS[verb].arguments if verb in VERBS else None
        if expected and len(expected) == len(words):
            words = [
                self._tidy_force(verb, word) if kind == "UNITS" else self._tidy_id(word)
                for kind, word in zip(expected, words, strict=True)
            ]
        return " ".join([verb, *words])

    def completions(self, state: War, typed: str) -> list[str]:
        """Letter case counts wherever the other case is another territory's id, or another unit's symbol."""
        words = typed.split()[1:]

        def is_meant(move: str) -> bool:
            verb, *meant = move.split()
            for kind, word, whole in zip(VERBS[verb].arguments or (), words, meant, strict=False):
                symbols = self.board.army.units if kind == "UNITS" else self.board.index
                if whole != "none" and any(a != b and a in symbols for a, b in zip(word, whole, strict=False)):
                    return False
            return True

        return list(filter(is_meant, super().completions(state, typed)))

    def _tidy_id(self, word: str) -> str:
        # Ids are case-sensitive, but `attack f g` can mean only one thing on a map with no `f` or `g`.
        index = self.board.index
        return word.swapcase() if word not in index and word.swapcase() in index else word

    def _tidy_force(self, verb: str, word: str) -> str:
        if verb == "levy" and word.lower() == "none":
            return "none"
        army = self.board.army
        symbols = "".join(symbol if symbol in army.units else symbol.swapcase() for symbol in word)
        return army.force(symbols) if army.units.keys() >= set(symbols) else word

    def apply(self, state: War, move: str) -> tuple[War, list[Event]]:
        name, *words = move.split() or [""]
        verb = VERBS.get(name)
        if verb is None or verb.phase is not state.phase:
            raise IllegalMoveError(self._why_not(state, name))
        if verb.arguments is not None and len(words) != len(verb.arguments):
            raise IllegalMoveError(f"Write it as `{' '.join([name, *verb.arguments])}`.")
        events: list[Event] = []
        return verb.play(self.board, state, events, *words), events

    def advance(self, state: War, move: str) -> War:
        board = self.board
        if move == "end":
            return turn.end(board, state, [])
        name, *words = move.split()
        if name not in ("attack", "reinforce"):
            return VERBS[name].play(board, state, [], *words)
        # Marches are most of a war's moves, and have the most checks to skip.
        source, target, force = words
        march = turn.attack_unchecked if name == "attack" else turn.reinforce_unchecked
        return march(board, state, [], board.index[source], board.index[target], force)

    def _why_not(self, state: War, name: str) -> str:
        if state.result:
            return "The game is over."
        if state.phase is WarPhase.DICE:
            return "The dice are in the air: the next move is `dice` and their numbers."
        verbs = dict.fromkeys(move.split()[0] for move in self.legal(state))
        return f"You cannot {quoted(name)} now: {listed(map(quoted, verbs), 'or')}."


class FightItOut:
    """A standing order: never retreat from this battle, and let the `chooser` level pick the casualties."""

    chooser = "normal"

    def holds(self, state: War) -> bool:
        return state.battle is not None

    def move(self, state: War) -> str | None:
        return "fight" if state.phase is WarPhase.DECLARE else None
