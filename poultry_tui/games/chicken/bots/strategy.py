"""What `poultry solve` prints: a solved race as figures, and as a chart of when to re-roll."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

import numpy as np
from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from poultry_tui.core.scenario import Data, Scenario
from poultry_tui.games.chicken.bots.advisor import ChickenAdvisor
from poultry_tui.games.chicken.bots.levels import ExpertRaceBot
from poultry_tui.games.chicken.bots.solver import TIE, Progress
from poultry_tui.games.chicken.rules.game import Chicken, RacePhase
from poultry_tui.simulate.contest import play_out

SAMPLED_GAMES = 500
MOST_SAMPLED_MOVES = 30_000
MOST_LOOSE = 9
MOST_FOXES = 4


class Strategy:
    def __init__(self, scenario: Scenario) -> None:
        self.game = Chicken(scenario, 2)
        self.advisor = ChickenAdvisor(self.game, patient=True)

    def work_out(self, progress: Progress) -> None:
        self.advisor.progress = progress
        self.figures()

    @property
    def exact(self) -> bool:
        return self.advisor.exact

    def figures(self) -> Data:
        return self._figures

    @cached_property
    def _figures(self) -> Data:
        solution = self.advisor.solution
        return {
            "scenario": self.game.scenario.name,
            "exact": solution is not None,
            "first_player_wins": self.advisor.chances(self.game.start())[0],
            "chicken_out_rate": solution.chicken_out_rate(self.advisor.progress) if solution else self._sampled_rate(),
        }

    def _sampled_rate(self) -> float:
        """How often the advisor chickens out when it may, counted over games that it plays against itself."""
        bot, moves_left = ExpertRaceBot(self.game), MOST_SAMPLED_MOVES
        bot.advisor, offered, taken = self.advisor, 0, 0
        for seed in range(SAMPLED_GAMES):
            spent = SAMPLED_GAMES - SAMPLED_GAMES * moves_left // MOST_SAMPLED_MOVES
            self.advisor.progress("Too large to solve: estimating", max(seed, spent), SAMPLED_GAMES)
            for before, after in pairwise(play_out(self.game, [bot, bot], seed, moves_left)):
                moves_left -= 1
                offered += "chicken-out" in self.game.legal(before)
                taken += before.phase is after.phase is RacePhase.HANDED
        return taken / max(1, offered)

    def thresholds(self, own: int, rival: int) -> dict[tuple[int, int], str]:
        """By loose dice and foxes: the most chickens with which to re-roll, chosen to lose least on average."""
        worth = self.advisor.endings(0, (own, rival))[:, 0]
        gains: dict[tuple[int, int], dict[int, float]] = defaultdict(lambda: defaultdict(float))
        for rolls in self.advisor.turns.rolls:
            for (kept, foxes, _, dice), gain in zip(
                rolls.kinds, rolls.chance * (rolls.reroll @ worth - worth[rolls.stop]), strict=True
            ):
                if dice and self.game.landing(own, kept) < self.game.target:
                    gains[min(len(dice), MOST_LOOSE), foxes][kept] += gain
        chart = {}
        for cell, by_kept in gains.items():
            showing = sorted(by_kept)
            best = int(np.argmax(np.cumsum([TIE, *(by_kept[kept] for kept in showing)])))
            chart[cell] = "no" if not best else "yes" if best == len(showing) else f"≤{showing[best - 1]}"
        return chart

    def report(self) -> Iterator[RenderableType]:
        figures, game = self.figures(), self.game
        how = "solved exactly" if figures["exact"] else "too large to solve, so these are estimates"
        digits = 4 if figures["exact"] else 0
        yield Text(f"{game.scenario.name} for two players: {how}", "bold")
        if any(squares := game.start().scores):
            yield f"The first player starts on square {squares[0]}, and the second on {squares[1]}."
        yield f"The first player wins {figures['first_player_wins']:.{digits}%} of games."
        yield f"Chickening out is right for {figures['chicken_out_rate']:.{digits}%} of offers.\n"
        near, far = game.target // 3, min(game.target - 1, game.target * 4 // 5)
        scores = {"far behind": (near, far), "level": (near, near), "far ahead": (far * 3 // 4, near // 2)}
        charts = [self.thresholds(*score) for score in scores.values()]
        foxes = range(min(game.bust_at, MOST_FOXES))
        table = Table(title="Re-roll?", box=box.SIMPLE_HEAD, title_style="bold", title_justify="left")
        table.add_column("\nfoxes showing:\nloose dice")
        for name, (own, rival) in scores.items():
            table.add_column(f"{name}, {own}-{rival}\n{''.join(f'{n:<5}' for n in foxes).rstrip()}\n")
        for dice in sorted({dice for chart in charts for dice, _ in chart}):
            cells = [Text.assemble(*(_cell(chart.get((dice, n), "")) for n in foxes)) for chart in charts]
            table.add_row(f"{dice}+" if dice == MOST_LOOSE else str(dice), *cells)
        yield table
        yield "≤2 means: only with 2 chickens or fewer showing. Always stop when that wins."


def _cell(advice: str) -> tuple[str, str]:
    return f"{advice:<5}", {"yes": "green", "no": "red"}.get(advice, "yellow")
