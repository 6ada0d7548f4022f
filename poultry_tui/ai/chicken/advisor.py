"""The chances in any position of a race: exact for two players where it can be solved, and forecast otherwise."""

from functools import cached_property, lru_cache

import numpy as np

from poultry_tui.ai.advisor import Advisor, Option
from poultry_tui.ai.chicken.forecast import RaceForecast
from poultry_tui.ai.chicken.odds import bust_chance, dice_at, reroll_bust_chance
from poultry_tui.ai.chicken.solver import Progress, Solution, unwatched
from poultry_tui.ai.chicken.turns import TIE, Floats, Turns
from poultry_tui.content.folders import Folders
from poultry_tui.core.words import count, percent
from poultry_tui.games.chicken.dice import chickens, loose
from poultry_tui.games.chicken.game import Chicken
from poultry_tui.games.chicken.state import Race, RacePhase


class ChickenAdvisor(Advisor[Chicken, Race]):
    """The coach for a race. It solves or forecasts nothing until it is first asked, so making one is cheap."""

    def __init__(self, game: Chicken, solve: bool = True, patient: bool = False) -> None:
        """A patient one solves races that would keep a player waiting."""
        super().__init__(game)
        self._patient = patient
        self.progress: Progress = unwatched
        self._solve = solve and game.players == 2
        self.endings = lru_cache(maxsize=64)(self._endings)

    @cached_property
    def turns(self) -> Turns:
        return Turns(self.game, self._patient)

    @cached_property
    def solution(self) -> Solution | None:
        if not self._solve or not (solution := Solution(self.turns)).is_feasible(self._patient):
            return None
        return solution if solution.solve(Folders.usual().cache, self.progress) else None

    @cached_property
    def _forecast(self) -> RaceForecast:
        return RaceForecast(self.turns)

    @property
    def exact(self) -> bool:
        return self.solution is not None

    def _endings(self, seat: int, scores: tuple[int, ...]) -> Floats:
        """Every seat's chances after each ending of the seat's turn."""
        if self.solution is None:
            return self._forecast.after_turn(seat, scores, self.turns.landings(scores[seat]), self.turns.passes)
        row = self.solution.row(seat, scores[seat], scores[1 - seat])
        own = self.solution.worth(slice(row, row + 1))[0]
        return np.column_stack([1 - own, own] if seat else [own, 1 - own])

    def _after_each_move(self, race: Race) -> dict[str, Floats]:
        game, turns, seat = self.game, self.turns, race.turn
        endings = self.endings(seat, race.scores)
        if race.phase is RacePhase.HANDED or race.phase is RacePhase.ROLLING:
            after = {"roll": turns.play(endings[None, :, seat], race.hand)[0] @ endings}
            if "chicken-out" in game.legal(race):
                after["chicken-out"] = self._after_each_move(game.apply(race, "chicken-out")[0])["roll"]
            return after
        kept, dice = chickens(race.faces), dice_at(game, loose(race.faces))
        again = {"reroll": turns.reroll(race.hand, kept, race.faces.count("fox"), dice) @ endings} if dice else {}
        return again if race.phase is RacePhase.REROLLING else {"stop": endings[turns.ending(race.hand, kept)], **again}

    def _ranked(self, race: Race) -> list[tuple[str, Floats]]:
        plain, *bold = moves = list(self._after_each_move(race).items())
        return moves[::-1] if bold and bold[0][1][race.turn] > plain[1][race.turn] + TIE else moves

    def best(self, race: Race) -> str:
        return self._ranked(race)[0][0]

    def chances(self, state: Race) -> tuple[float, ...]:
        if result := state.result:
            return tuple(
                1 / len(result.winners) if seat in result.winners else 0.0 for seat in range(self.game.players)
            )
        return tuple(self._ranked(state)[0][1].clip(0, 1).tolist())

    def options(self, state: Race, including: str | None = None) -> list[Option]:
        return [
            Option(move, float(after[state.turn].clip(0, 1)), self._reason(state, move))
            for move, after in self._ranked(state)
        ]

    def _reason(self, race: Race, move: str) -> str:
        game, square, kept = self.game, race.scores[race.turn], chickens(race.faces)
        bust = percent(bust_chance(game, range(game.starting_hand if move == "chicken-out" else race.hand)))
        hand = count(race.hand, "die", "dice")
        if move == "roll":
            return f"With {hand}, {bust} of rolls go bust."
        if move == "chicken-out":
            return f"It costs {count(min(square, game.chicken_out_cost), 'square')}, and cuts the risk to {bust}."
        if move == "reroll":
            risk, dice = percent(reroll_bust_chance(game, race)), count(len(loose(race.faces)), "die", "dice")
            return f"{dice} could add to your {count(kept, 'chicken')}, at a {risk} risk of a bust."
        if (landing := game.landing(square, kept)) >= game.target:
            return f"You would finish on {landing}."
        return f"You would be safe on {landing}, and pass on {hand} that go bust {bust} of the time."
