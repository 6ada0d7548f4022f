"""Peck, a tiny game that lives outside the package: take one grain or two, and whoever takes the last wins."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from poultry_tui.ai.bot import Advisor, Bot, Contrast, Option, RandomBot
from poultry_tui.ai.game_bots import GameBots
from poultry_tui.content.formats import Format, fill_players
from poultry_tui.content.shapes import Field, Number
from poultry_tui.core.errors import IllegalMoveError
from poultry_tui.core.game import Game, Result
from poultry_tui.core.levels import LEVELS
from poultry_tui.games import GameEntry
from poultry_tui.screens.game_ui import BoardView, GameUI, Lesson, Narrator, Section
from poultry_tui.tui.canvas_widget import CanvasWidget
from poultry_tui.tui.key_actions import KeyAction
from poultry_tui.tui.log import LogEntry

GRAINS_TAKEN = {"peck": 1, "gobble": 2}


class Pile(NamedTuple):
    grains: int
    turn: int = 0
    round: int = 1
    result: Result | None = None

    @property
    def to_move(self):
        return None if self.result else self.turn


class Peck(Game):
    endings = {"last_grain": "the last grain was taken"}

    def start(self):
        return Pile(self.scenario.rules["grains"])

    def legal(self, state):
        return [move for move, taken in GRAINS_TAKEN.items() if taken <= state.grains]

    def dice_due(self, state):
        return []

    def tidy(self, move):
        return move.strip().lower()

    def apply(self, state, move):
        if move not in self.legal(state):
            raise IllegalMoveError("Peck one grain, or gobble two.")
        if grains := state.grains - GRAINS_TAKEN[move]:
            return Pile(grains, 1 - state.turn, state.round + state.turn), []
        return state._replace(grains=0, result=Result((state.turn,), (1 - state.turn, state.turn), "last_grain")), []

    def scores(self, state):
        return state.result.scores if state.result else (0, 0)

    def describe(self, state):
        return {"grains": state.grains}


class PeckFormat(Format):
    most_players = 2
    keys = {}
    rules = {"grains": Field(Number(1, 99), "The size of the pile.")}
    standard_file = Path(__file__).with_name("peck.yaml")

    def fill(self, data, standard, report):
        fill_players(data, self.most_players, report)

    def check(self, data, report):
        """Any pile that the shape allows can be played."""


class PerfectPecker(Bot):
    def decide(self, state, luck):
        return "gobble" if state.grains % 3 == 2 else "peck"


class PeckAdvisor(Advisor):
    def chances(self, state):
        winner = state.turn if state.result or state.grains % 3 else 1 - state.turn
        return (1.0 - winner, float(winner))

    def options(self, state, including=None):
        chances = {move: self.chances(self.game.advance(state, move))[state.turn] for move in self.game.legal(state)}
        ranked = sorted(chances, key=chances.get, reverse=True)
        return [Option(move, chances[move]) for move in ranked]

    def contrast(self, state, worse, better):
        return Contrast("", "lets your rival leave a multiple of three", "leaves a multiple of three")


class PeckView(BoardView):
    suggestion = None

    def compose(self):
        yield CanvasWidget(lambda canvas: canvas.write(1, 1, f"Grains left: {self.state.grains}"))

    def show(self, state, last):
        self.state, self.suggestion = state, None

    async def perform(self, step, pace):
        self.show(step.after, step)

    async def linger(self, step, pace):
        await pace.pause(0.5)

    def ask(self, suggestion):
        self.suggestion = suggestion

    def stop_asking(self):
        self.suggestion = None

    def actions(self):
        return [KeyAction("choose", partial(self.play, self.suggestion), self.suggestion)] if self.suggestion else []

    def headline(self):
        return f"round {self.state.round}"

    def prompt(self):
        return "One grain or two?"

    def topic(self):
        return "aim"


class PeckNarrator(Narrator):
    def narrate(self, step):
        return [LogEntry(f"{self.seat_styles.name(step.seat)} left {step.after.grains}.")]

    def verdict(self, state):
        return "The last grain is gone."

    def position(self, state, about=""):
        return [f"Grains left: {state.grains}"]

    def choices(self, state):
        return self.position(state)


GAME_UI = GameUI(
    blurb="Take the last grain.",
    view=PeckView,
    narrator=PeckNarrator,
    manual=lambda scenario: [Section("aim", "The aim", ["Whoever takes the last grain wins."])],
    preview=lambda canvas, game, user: canvas.write(0, 0, "A pile of grain"),
    house_rules=(),
    usual_players=("human", "normal"),
    lesson=Lesson("peck", {}, 1, {"aim": "Press {choose} to peck."}),
)
BOTS = GameBots(dict.fromkeys(LEVELS, PerfectPecker) | {"random": RandomBot}, PeckAdvisor)
PECK = GameEntry(
    "Peck",
    rules=f"{__name__}:Peck",
    format=f"{__name__}:PeckFormat",
    bots=f"{__name__}:BOTS",
    ui=f"{__name__}:GAME_UI",
)
