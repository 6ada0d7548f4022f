"""Chicken! as a `Game`: its dice, positions and events, the rules of a turn, and what a campaign's feats may count."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from poultry_tui.core.errors import IllegalMoveError
from poultry_tui.core.game import Event, Game, Measure, Result, put
from poultry_tui.core.scenario import Data, Scenario
from poultry_tui.core.words import count, listed, quoted

FACES = ("chicken", "double", "egg", "fox", "blank")
HATCHED = "hatched"
"""What a die shows between leaving the coop and its first throw."""
LOOSE = frozenset({"egg", "blank", HATCHED})


class Die(NamedTuple):
    kind: str
    faces: tuple[str, ...]


def dice_of(scenario: Data) -> tuple[Die, ...]:
    """Every die, in the order of hatching, so that a hand of N dice is always the first N."""
    return tuple(Die(kind["name"], tuple(kind["faces"])) for kind in scenario["dice"] for _ in range(kind["count"]))


def chickens(faces: Sequence[str]) -> int:
    return faces.count("chicken") + 2 * faces.count("double")


def loose(faces: Sequence[str]) -> list[int]:
    """The dice that a re-roll would throw."""
    return [die for die, face in enumerate(faces) if face in LOOSE]


CLEAR_LEAD = 10
"""In squares. No smaller lead is safe, and asking the coach may mean solving the race."""


class RacePhase(Enum):
    HANDED = auto()
    """The player has the dice and has not thrown them."""
    ROLLING = auto()
    CHOOSING = auto()
    REROLLING = auto()
    OVER = auto()


_DECIDING = (RacePhase.HANDED, RacePhase.CHOOSING)


class Race(NamedTuple):
    phase: RacePhase
    turn: int
    round: int
    scores: tuple[int, ...]
    hand: int
    """How many dice are out of the coop."""
    faces: tuple[str, ...] = ()
    """What each die in the hand shows; empty before the roll."""
    result: Result | None = None

    @property
    def to_move(self) -> int | None:
        return self.turn if self.phase in _DECIDING else None


@dataclass(slots=True)
class ChickenedOut(Event):
    seat: int
    cost: int


@dataclass(slots=True)
class Rolled(Event):
    seat: int
    thrown: tuple[int, ...]
    faces: tuple[str, ...]
    """The whole hand, kept dice included."""
    again: bool


@dataclass(slots=True)
class Hatched(Event):
    seat: int
    dice: range


@dataclass(slots=True)
class Busted(Event):
    seat: int
    foxes: int
    penalty: int


@dataclass(slots=True)
class Scored(Event):
    seat: int
    chickens: int
    square: int
    passed: int


@dataclass(slots=True)
class Jumped(Event):
    seat: int
    start: int
    end: int


FEATS = {
    "busts": Measure(
        "Go bust at most N times.",
        lambda n: f"Go bust no more than {count(n, 'time')}" if n else "Never go bust",
        lambda played: sum(event.seat == played.seat for event in played.each(Busted)),
        at_most=True,
        progress="busts {}, max {}".format,
    ),
    "rival_busts": Measure(
        "See your rivals go bust at least N times in all.",
        lambda n: f"See a rival go bust {count(n, 'time')}",
        lambda played: sum(event.seat != played.seat for event in played.each(Busted)),
        progress="{} of {} rival busts".format,
    ),
    "chickens": Measure(
        "Score at least N chickens in one turn.",
        lambda n: f"Score {count(n, 'chicken')} in one turn",
        lambda played: max((event.chickens for event in played.each(Scored) if event.seat == played.seat), default=0),
        progress="best turn {} of {}".format,
    ),
    "shortcuts": Measure(
        "Take at least N jumps forwards.",
        lambda n: f"Take {count(n, 'shortcut')}",
        lambda played: sum(event.seat == played.seat and event.end > event.start for event in played.each(Jumped)),
        progress="{} of {} shortcuts".format,
    ),
}


class Chicken(Game[Race]):
    endings = {"finish": "first past the post", "played-out": "furthest after equal turns"}
    feats = FEATS

    def __init__(self, scenario: Scenario, players: int) -> None:
        super().__init__(scenario, players)
        rules = scenario.rules
        self.dice = dice_of(scenario.data)
        self._faces = [die.faces for die in self.dice]
        self.starting_hand: int = scenario.data["dice"][0]["count"]
        self.jumps = {int(start): int(end) for start, end in scenario.data.get("jumps", {}).items()}
        self.target: int = rules["target"]
        self.bust_at: int = rules["bust_at"]
        self.chicken_out_cost: int = rules["chicken_out_cost"]
        self.reroll_bust_penalty: bool = rules["reroll_bust_penalty"]
        self.equal_turns: bool = rules["equal_turns"]

    def start(self) -> Race:
        return Race(RacePhase.HANDED, 0, 1, self.scenario.head_start(self.players), self.starting_hand)

    def scores(self, state: Race) -> tuple[int, ...]:
        return state.scores

    def describe(self, state: Race) -> Data:
        faces = [face for face in state.faces if face != HATCHED]
        return {"round": state.round, "scores": list(state.scores), "dice": state.hand, "faces": faces}

    def legal(self, state: Race) -> Sequence[str]:
        if state.phase is RacePhase.HANDED:
            return ("roll", "chicken-out") if state.hand > self.starting_hand else ("roll",)
        if state.phase is RacePhase.CHOOSING:
            return ("stop",) if LOOSE.isdisjoint(state.faces) else ("stop", "reroll")
        return ()

    def obvious_move(self, state: Race, just_ordered: str) -> str | None:
        """The first roll of a turn is left to the player, since throwing the dice is the fun."""
        if state.phase is RacePhase.HANDED and just_ordered != "chicken-out":
            return None
        return super().obvious_move(state, just_ordered)

    def quiet_move(self, state: Race, own_moves: Iterable[str]) -> str:
        return self.legal(state)[0]

    def may_be_settled(self, state: Race) -> bool:
        """A race that one ordinary roll could finish is left to be finished."""
        rivals = [square for seat, square in enumerate(state.scores) if seat != state.turn]
        square = state.scores[state.turn]
        return state.phase is RacePhase.HANDED and max(rivals) + CLEAR_LEAD <= square < self.target - self.starting_hand

    def dice_due(self, state: Race) -> Sequence[Sequence[str]]:
        if state.phase is RacePhase.ROLLING:
            return self._faces[: state.hand]
        if state.phase is RacePhase.REROLLING:
            return [self._faces[die] for die, face in enumerate(state.faces) if face in LOOSE]
        return ()

    def tidy(self, move: str) -> str:
        move = " ".join(move.lower().split())
        return {"re-roll": "reroll", "chicken out": "chicken-out"}.get(move, move)

    def landing(self, square: int, points: int) -> int:
        """Where a piece comes to rest after scoring from `square`."""
        return self.jumps.get(square + points, square + points) if points else square

    def fallback(self, square: int) -> int:
        """Where a piece goes back to when its player chickens out."""
        return max(0, square - self.chicken_out_cost)

    def apply(self, state: Race, move: str) -> tuple[Race, list[Event]]:
        events: list[Event] = []
        if state.phase in (RacePhase.ROLLING, RacePhase.REROLLING) and move.partition(" ")[0] == "dice":
            return self.land(state, self._checked(state, move.split()[1:]), events), events
        if move not in self.legal(state):
            raise IllegalMoveError(self._why_not(state, move))
        return self.advance(state, move, events), events

    def advance(self, state: Race, move: str, events: list[Event] | None = None) -> Race:
        if move == "roll":
            return state._replace(phase=RacePhase.ROLLING)
        if move == "reroll":
            return state._replace(phase=RacePhase.REROLLING)
        if move == "stop":
            return self._score(state, state.faces, events)
        seat, square = state.turn, self.fallback(state.scores[state.turn])
        if events is not None:
            events.append(ChickenedOut(seat, state.scores[seat] - square))
        return state._replace(scores=put(state.scores, seat, square), hand=self.starting_hand)

    def land(self, state: Race, faces: list[str], events: list[Event] | None = None) -> Race:
        seat, scores, hand = state.turn, state.scores, state.hand
        if again := state.phase is RacePhase.REROLLING:
            thrown = iter(faces)
            table = tuple([next(thrown) if face in LOOSE else face for face in state.faces])
        else:
            table = tuple(faces)
        if events is not None:
            events.append(Rolled(seat, tuple(self._in_the_air(state)), table, again))

        if (foxes := table.count("fox")) >= self.bust_at:
            penalty = min(scores[seat], chickens(table)) if again and self.reroll_bust_penalty else 0
            if events is not None:
                events.append(Busted(seat, foxes, penalty))
            return self._pass_on(state, scores[seat] - penalty, self.starting_hand)

        if "egg" in faces:
            table = (table + (HATCHED,) * faces.count("egg"))[: len(self.dice)]
            if events is not None and len(table) > hand:
                events.append(Hatched(seat, range(hand, len(table))))
        if again:
            return self._score(state, table, events)
        return state._replace(phase=RacePhase.CHOOSING, hand=len(table), faces=table)

    def _in_the_air(self, state: Race) -> Sequence[int]:
        return range(state.hand) if state.phase is RacePhase.ROLLING else loose(state.faces)

    def _checked(self, state: Race, shown: list[str]) -> list[str]:
        thrown = self._in_the_air(state)
        if len(shown) != len(thrown):
            raise IllegalMoveError(f"{count(len(thrown), 'die is', 'dice are')} due, not {len(shown)}.")
        for die, face in zip(thrown, shown, strict=True):
            if face not in self.dice[die].faces:
                raise IllegalMoveError(f"No {self.dice[die].kind} die has a face {quoted(face)}.")
        return shown

    def _score(self, state: Race, faces: tuple[str, ...], events: list[Event] | None) -> Race:
        seat, points = state.turn, chickens(faces)
        square = self.landing(state.scores[seat], points)
        if events is not None:
            events.append(Scored(seat, points, reached := state.scores[seat] + points, len(faces)))
            if square != reached:
                events.append(Jumped(seat, reached, square))
        return self._pass_on(state, square, len(faces))

    def _pass_on(self, state: Race, square: int, hand: int) -> Race:
        scores, following = put(state.scores, state.turn, square), (state.turn + 1) % self.players
        finished = following == 0 and max(scores) >= self.target if self.equal_turns else square >= self.target
        if finished:
            winners = tuple(other for other, score in enumerate(scores) if score == max(scores))
            result = Result(winners, scores, "played-out" if self.equal_turns else "finish")
            return state._replace(phase=RacePhase.OVER, scores=scores, hand=hand, faces=(), result=result)
        round_ = state.round + 1 if following == 0 else state.round
        return state._replace(phase=RacePhase.HANDED, turn=following, round=round_, scores=scores, hand=hand, faces=())

    def _why_not(self, state: Race, move: str) -> str:
        legal = self.legal(state)
        if state.result:
            return "The game is over."
        if not legal:
            return "The dice are in the air: the next move is `dice` and their faces."
        if move == "chicken-out" and state.phase is RacePhase.HANDED:
            return f"You may chicken out only when you hold more than {count(state.hand, 'die', 'dice')}."
        if move == "reroll" and state.phase is RacePhase.CHOOSING:
            return "Chickens and foxes stay as they are, so there is nothing to re-roll."
        return f"You cannot {quoted(move)} now: {listed(map(quoted, legal), 'or')}."
