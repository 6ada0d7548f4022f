"""The rules of a turn, and of winning."""

from collections.abc import Sequence

from poultry_tui.core.errors import IllegalMoveError
from poultry_tui.core.game import Event, Game, Result
from poultry_tui.core.scenario import Data, Scenario
from poultry_tui.core.words import count, listed, quoted
from poultry_tui.games.chicken.dice import HATCHED, LOOSE, chickens, dice_of, loose
from poultry_tui.games.chicken.events import Busted, ChickenedOut, Hatched, Jumped, Rolled, Scored
from poultry_tui.games.chicken.state import Phase, Race


class Chicken(Game[Race]):
    title = "Chicken!"
    endings = {"finish": "first past the post", "played-out": "furthest after equal turns"}

    def __init__(self, scenario: Scenario, players: int) -> None:
        super().__init__(scenario, players)
        rules = scenario.rules
        self.dice = dice_of(scenario.data)
        self.starting_hand: int = scenario.data["dice"][0]["count"]
        self.jumps = {int(start): int(end) for start, end in scenario.data.get("jumps", {}).items()}
        self.target: int = rules["target"]
        self.bust_at: int = rules["bust_at"]
        self.chicken_out_cost: int = rules["chicken_out_cost"]
        self.reroll_bust_penalty: bool = rules["reroll_bust_penalty"]
        self.equal_turns: bool = rules["equal_turns"]

    def start(self) -> Race:
        return Race(Phase.HANDED, 0, 1, (0,) * self.players, self.starting_hand)

    def scores(self, state: Race) -> tuple[int, ...]:
        return state.scores

    def describe(self, state: Race) -> Data:
        faces = [face for face in state.faces if face != HATCHED]
        return {"round": state.round, "scores": list(state.scores), "dice": state.hand, "faces": faces}

    def legal(self, state: Race) -> Sequence[str]:
        if state.phase is Phase.HANDED:
            return ("roll", "chicken-out") if state.hand > self.starting_hand else ("roll",)
        if state.phase is Phase.CHOOSING:
            return ("stop",) if LOOSE.isdisjoint(state.faces) else ("stop", "reroll")
        return ()

    def dice_due(self, state: Race) -> Sequence[Sequence[str]]:
        return [self.dice[die].faces for die in self._in_the_air(state)]

    def tidy(self, move: str) -> str:
        move = " ".join(move.lower().split())
        return {"re-roll": "reroll", "chicken out": "chicken-out"}.get(move, move)

    def landing(self, square: int, points: int) -> int:
        """Where a piece comes to rest after scoring from `square`."""
        return self.jumps.get(square + points, square + points) if points else square

    def apply(self, state: Race, move: str) -> tuple[Race, list[Event]]:
        phase, seat, round_, scores, hand, faces, _ = state
        if phase in (Phase.ROLLING, Phase.REROLLING) and move.partition(" ")[0] == "dice":
            return self._land(state, move.split()[1:])
        if move not in self.legal(state):
            raise IllegalMoveError(self._why_not(state, move))
        if move == "roll":
            return Race(Phase.ROLLING, seat, round_, scores, hand), []
        if move == "reroll":
            return Race(Phase.REROLLING, seat, round_, scores, hand, faces), []
        if move == "stop":
            return self._score(state, faces, [])
        cost = min(self.chicken_out_cost, scores[seat])
        scores = _moved(scores, seat, scores[seat] - cost)
        return Race(Phase.HANDED, seat, round_, scores, self.starting_hand), [ChickenedOut(seat, cost)]

    def _in_the_air(self, state: Race) -> Sequence[int]:
        if state.phase is Phase.ROLLING:
            return range(state.hand)
        return loose(state.faces) if state.phase is Phase.REROLLING else ()

    def _land(self, state: Race, shown: list[str]) -> tuple[Race, list[Event]]:
        seat, thrown, again = state.turn, self._in_the_air(state), state.phase is Phase.REROLLING
        if len(shown) != len(thrown):
            raise IllegalMoveError(f"{count(len(thrown), 'die is', 'dice are')} due, not {len(shown)}.")
        table = list(state.faces or shown)
        for die, face in zip(thrown, shown, strict=True):
            if face not in self.dice[die].faces:
                raise IllegalMoveError(f"No {self.dice[die].kind} die has a face {quoted(face)}.")
            table[die] = face
        faces = tuple(table)
        events: list[Event] = [Rolled(seat, tuple(thrown), faces, again)]

        if (foxes := faces.count("fox")) >= self.bust_at:
            square = state.scores[seat]
            penalty = min(square, chickens(faces)) if again and self.reroll_bust_penalty else 0
            events.append(Busted(seat, foxes, penalty))
            return self._pass_on(state, square - penalty, self.starting_hand), events

        if hatched := min(shown.count("egg"), len(self.dice) - state.hand):
            events.append(Hatched(seat, range(state.hand, state.hand + hatched)))
            faces += (HATCHED,) * hatched
        if again:
            return self._score(state, faces, events)
        return Race(Phase.CHOOSING, seat, state.round, state.scores, len(faces), faces), events

    def _score(self, state: Race, faces: tuple[str, ...], events: list[Event]) -> tuple[Race, list[Event]]:
        seat, points = state.turn, chickens(faces)
        reached, square = state.scores[seat] + points, self.landing(state.scores[seat], points)
        events.append(Scored(seat, points, reached, len(faces)))
        if square != reached:
            events.append(Jumped(seat, reached, square))
        return self._pass_on(state, square, len(faces)), events

    def _pass_on(self, state: Race, square: int, hand: int) -> Race:
        scores = _moved(state.scores, state.turn, square)
        following, best = (state.turn + 1) % self.players, max(scores)
        if best >= self.target and (following == 0 or not self.equal_turns):
            winners = tuple(seat for seat, score in enumerate(scores) if score == best)
            result = Result(winners, scores, "played-out" if self.equal_turns else "finish")
            return Race(Phase.OVER, state.turn, state.round, scores, hand, (), result)
        return Race(Phase.HANDED, following, state.round + (following == 0), scores, hand)

    def _why_not(self, state: Race, move: str) -> str:
        legal = self.legal(state)
        if state.result:
            return "The game is over."
        if not legal:
            return "The dice are in the air: the next move is `dice` and their faces."
        if move == "chicken-out" and state.phase is Phase.HANDED:
            return f"You may chicken out only when you hold more than {count(state.hand, 'die', 'dice')}."
        if move == "reroll" and state.phase is Phase.CHOOSING:
            return "Chickens and foxes stay as they are, so there is nothing to re-roll."
        return f"You cannot {quoted(move)} now: {listed(map(quoted, legal), 'or')}."


def _moved(scores: tuple[int, ...], seat: int, square: int) -> tuple[int, ...]:
    return (*scores[:seat], square, *scores[seat + 1 :])
