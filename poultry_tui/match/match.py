"""A game in progress: the authority on whose move it is and on what the dice show."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from poultry_tui.ai.bot import Contender
from poultry_tui.ai.strengths import within_reach
from poultry_tui.core.errors import IllegalMoveError
from poultry_tui.core.game import Event, Result
from poultry_tui.core.luck import Luck, bot_luck, fresh_seed, throw
from poultry_tui.core.scenario import Data, Scenario
from poultry_tui.core.words import count
from poultry_tui.games import set_out
from poultry_tui.match.seats import Seat, by_side, contenders, seat, solo

FORFEIT = "forfeit"
RESIGNED = "resigned."
ASK_NEXT = "?"
"""Typed after a move, it makes the next one be asked even if it is obvious, so that an attacker can retreat at once."""
OBVIOUS = "obvious"
"""In `Step.made_by`: the move was made for a person without asking, since the question had one answer."""


class Step(NamedTuple):
    seat: int | None
    """None for the dice."""
    move: str
    before: Any
    after: Any
    events: list[Event]
    made_by: str = ""
    """Who chose it, if not the seat's own player: `coach`, `order` (a standing one), `stand-in`, `concession` or
    OBVIOUS."""


class Forfeit(NamedTuple):
    seat: int
    reason: str


class Match:
    def __init__(
        self, scenario: Scenario, seats: Sequence[Seat], seed: int | None = None, origin: Data | None = None
    ) -> None:
        self.game = set_out(scenario, len(seats))
        self.seats = tuple(s if s.style else s._replace(player=within_reach(s.player, scenario)) for s in seats)
        self.seed = fresh_seed() if seed is None else seed
        self.state = self.game.start()
        self.steps: list[Step] = []
        self.origin = origin or {}
        """For a mode's game, JSON data such as which mission it is. The first key is the mode's name in `MODES`."""
        self.assisted = False
        self.first_help_round = 0
        """In an assisted game, the round of the first help. It is 0 too if that is not known."""
        self.practice = False
        """Whether it stores no result, because its dice could have been known or it is a second try."""
        self.concession_offered = False
        self.forfeit: Forfeit | None = None
        self.extras: dict[str, Any] = {}
        """What its record held that this release does not know, in the record's shape, to be written back."""
        self._throws = 0

    @classmethod
    def against_bots(cls, scenario: Scenario) -> "Match":
        """One person, against the scenario's usual rivals."""
        return cls(scenario, by_side(seat(solo(scenario)), scenario))

    @property
    def moves(self) -> list[str]:
        return [step.move for step in self.steps]

    @property
    def to_move(self) -> int | None:
        return None if self.forfeit else self.state.to_move

    @property
    def legal(self) -> Sequence[str]:
        return () if self.forfeit else self.game.legal(self.state)

    @property
    def result(self) -> Result | None:
        if self.forfeit:
            others = tuple(seat for seat in range(len(self.seats)) if seat != self.forfeit.seat)
            return Result(others, self.game.scores(self.state), FORFEIT)
        result: Result | None = self.state.result
        return result

    @property
    def contenders(self) -> tuple[Contender, ...]:
        return contenders(self.seats, self.game.scenario.game)

    @property
    def people(self) -> list[int]:
        """The seats that are not bots'."""
        return [seat for seat, sitter in enumerate(self.seats) if sitter.is_human]

    @property
    def lone_person(self) -> int | None:
        """The seat of the only person, in a game against bots."""
        return self.people[0] if len(self.people) == 1 else None

    @property
    def is_at_stake(self) -> bool:
        """Whether help would cost something: it is one person's unfinished game, unassisted and not practice."""
        return self.lone_person is not None and not (self.assisted or self.practice or self.result)

    def mark_assisted(self) -> None:
        if not self.assisted:
            self.assisted, self.first_help_round = True, self.state.round

    def starting_with(self, typed: str) -> list[str]:
        """The legal moves that begin so."""
        return [] if self.forfeit else self.game.completions(self.state, typed)

    def whole_move(self, typed: str) -> str:
        """The move that starts so, or else what was typed, for the rules to judge. Raises IllegalMoveError."""
        if typed.endswith(ASK_NEXT):
            return self.whole_move(typed.removesuffix(ASK_NEXT)) + ASK_NEXT
        start, space, rest = typed.partition(" ")
        verbs = dict.fromkeys(move.split()[0] for move in self.starting_with(start))
        spelt_out = [self.game.tidy(move) for move in (typed, *(verb + space + rest for verb in verbs))]
        if exact := next((move for move in spelt_out if move in self.legal), None):
            return exact
        if len(found := self.starting_with(typed)) > 1:
            raise IllegalMoveError(f"Type more of it: {count(len(found), 'move')} start so, such as {found[0]}.")
        return found[0] if found else spelt_out[1] if len(verbs) == 1 and rest else typed

    @property
    def quiet_move(self) -> str | None:
        own = (step.move for step in reversed(self.steps) if step.seat == self.to_move)
        return self.game.quiet_move(self.state, own)

    def submit(self, seat: int, move: str, made_by: str = "") -> None:
        """Make a seat's move. Raises IllegalMoveError with the reason."""
        if self.result:
            raise IllegalMoveError("The game is over.")
        if seat != self.to_move:
            raise IllegalMoveError("It is not your move.")
        self.replay(move, made_by)

    def throw(self) -> None:
        self.replay(throw(self.game, self.state, self.seed, self._throws))

    def replay(self, move: str, made_by: str = "") -> None:
        """Make the next move of a record, whoever's it is, the dice included."""
        self._refuse_after_forfeit()
        move, before = self.game.tidy(move), self.state
        self.state, events = self.game.apply(before, move)
        self.steps.append(Step(before.to_move, move, before, self.state, events, made_by))
        self._throws += before.to_move is None

    def concede(self, seat: int, reason: str) -> None:
        self.forfeit = Forfeit(seat, reason)

    def branch(self, moves: int) -> "Match":
        """A new game from part of this one, with new dice. It is assisted, and practice."""
        branch = Match(self.game.scenario, self.seats)
        for step in self.steps[:moves]:
            branch.replay(step.move, step.made_by)
        branch.assisted = branch.practice = True
        return branch

    def part_from_original(self) -> None:
        """Become a practice copy of a game that another window has moved in. New dice keep the other's secret."""
        self.seed, self.practice = fresh_seed(), True

    def rematch(self) -> "Match":
        """The next player starts, so in a set piece everyone changes sides."""
        first, *others = self.seats
        seats = by_side([*others, first], self.game.scenario)
        return Match(self.game.scenario, seats)

    def luck(self) -> Luck:
        """The random source of the bot that is to move."""
        return bot_luck(self.seed, len(self.steps))

    def last_choice(self) -> Step | None:
        """The last move, passing over those that were obvious."""
        return next((step for step in reversed(self.steps) if step.made_by != OBVIOUS), None)

    def undo(self, seat: int | None) -> None:
        """Take back the seat's last choice. Past dice or a reply, that needs bots for rivals and marks the game."""
        self._refuse_after_forfeit()
        choices = [n for n, step in enumerate(self.steps) if step.seat == seat and step.made_by != OBVIOUS]
        if seat is None or not choices:
            raise IllegalMoveError("There is no move of yours to take back.")
        last = choices[-1]
        if self.steps[last] is not self.last_choice():
            if len(self.people) > 1:
                raise IllegalMoveError("Between people, undo stops at the last dice or another player's move.")
            self.mark_assisted()
        self.practice |= self.result is not None
        self.rewind(last)

    def rewind(self, moves: int) -> None:
        """Keep only so many moves, which must be fewer than there are."""
        self.state = self.steps[moves].before
        self._throws -= sum(step.seat is None for step in self.steps[moves:])
        del self.steps[moves:]

    def _refuse_after_forfeit(self) -> None:
        # The rules know nothing of a forfeit, so they would let play go on.
        if self.forfeit:
            raise IllegalMoveError("The game is over.")
