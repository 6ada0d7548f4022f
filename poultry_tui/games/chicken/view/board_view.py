"""Chicken! on screen: the track, the dice and the choice at hand."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult
from textual.geometry import Size

from poultry_tui.core.words import count
from poultry_tui.games.chicken.rules.game import (
    HATCHED,
    Busted,
    Chicken,
    ChickenedOut,
    Hatched,
    Jumped,
    Race,
    RacePhase,
    Rolled,
    Scored,
    chickens,
    loose,
)
from poultry_tui.games.chicken.view.dice_pool import SMALL, UNROLLED, DicePool
from poultry_tui.games.chicken.view.narration import describe_move
from poultry_tui.games.chicken.view.race_track import RaceTrack
from poultry_tui.match.match import Step
from poultry_tui.screens.game_ui import BoardView, Pace
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.canvas_widget import CanvasWidget
from poultry_tui.tui.key_actions import KeyAction, either_way
from poultry_tui.tui.lines import Line, Span, spans
from poultry_tui.tui.menu import Item, Menu
from poultry_tui.tui.seat_styles import SeatStyles
from poultry_tui.tui.user import UserContext


class Tempo(NamedTuple):
    """Multipliers of the usual durations. Animation is shortened more than the pauses to read the dice."""

    motion: float
    reading: float

    def frames(self, usual: int) -> int:
        return max(2, round(usual * self.motion))


class ChickenView(BoardView[Chicken, Race]):
    def __init__(self, game: Chicken, seat_styles: SeatStyles, user: UserContext, play: Callable[[str], None]) -> None:
        super().__init__(game, seat_styles, user, play)
        self.track, self.pool = RaceTrack(game, seat_styles), DicePool(game)
        self.choices = CanvasWidget(self._draw_choices)
        self.menu = Menu()

    def compose(self) -> ComposeResult:
        yield self.track
        yield self.pool
        yield self.choices

    def on_resize(self) -> None:
        width, height = self.size
        choices, dice = 2 if height < 40 else 3, max(10, min(18, height // 3))
        spare = 2 if len(self.game.dice) * SMALL.width < width - 1 else 0  # dice in one row need less
        track = self.track.rows_wanted(Size(width, height - choices - dice), spare=spare)
        if self.user.is_narrow and height - track >= 4 + SMALL.height + 2:
            choices = 4
        self.track.styles.height = min(track, height - choices - 3)
        self.choices.styles.height = choices

    def show(self, state: Race, last: Step | None) -> None:
        self.track.last_turns = {}
        self._show(state, last)

    def _show(self, state: Race, last: Step | None) -> None:
        track, pool = self.track, self.pool
        self.state, self.menu = state, Menu()
        track.scores, track.turn, track.pan = state.scores, state.turn, 0
        track.stake = self.game.landing(state.scores[state.turn], chickens(state.faces)) if state.faces else None
        track.foxes, track.stride = state.faces.count("fox"), 0
        track.last_turns.pop(state.turn, None)
        pool.faces, pool.holder = state.faces or (UNROLLED,) * state.hand, self.seat_styles.who(state.turn)
        pool.tumbling, pool.pounce = (), None
        if last and state.result:
            self.hold(last)

    def hold(self, step: Step) -> None:
        faces = next((event.faces for event in step.events if isinstance(event, Rolled)), step.before.faces)
        if faces and not step.after.faces:
            self.pool.faces, self.pool.holder = faces, self.seat_styles.who(step.before.turn)

    def _tempo(self, seat: int) -> Tempo:
        """The more bots there are to wait for, the brisker their turns. A person's turn is never rushed."""
        if self.seat_styles.seats[seat].is_human:
            return Tempo(1, 1)
        bots = sum(not each.is_human for each in self.seat_styles.seats)
        return Tempo(motion=min(1, 1.8 / bots), reading=min(1, 3.3 / bots))

    async def perform(self, step: Step, pace: Pace) -> None:
        pool, track, seat = self.pool, self.track, step.before.turn
        square, tempo = step.before.scores[seat], self._tempo(seat)
        for event in step.events:
            match event:
                case Rolled():
                    pool.faces, pool.tumbling = event.faces, event.thrown
                    async for pool.frame in pace.frames(tempo.frames(6), 0.07):
                        pass
                    pool.tumbling, track.foxes = (), event.faces.count("fox")
                case Hatched():
                    await pace.pause(0.25 * tempo.motion)
                    async for _ in pace.frames(len(event.dice), 0.2 * tempo.motion):
                        pool.faces = (*pool.faces, HATCHED)
                    pool.faces = (*pool.faces, *[HATCHED] * event.dice.stop)[: event.dice.stop]
                case Busted():
                    track.stake, track.last_turns[seat] = None, Span("bust", "error")
                    await pace.pause(0.5 * tempo.reading)
                    leaps = tempo.frames(15)
                    async for frame in pace.frames(leaps, 0.04):
                        pool.pounce = (frame + 1) / (leaps + 1)
                    pool.pounce = None
                    await self._run(square - event.penalty, pace, tempo)
                    await pace.pause(0.8 * tempo.motion)
                case Scored():
                    await pace.pause(0.9 * tempo.reading if step.seat is None else 0)
                    await self._run(event.square, pace, tempo)
                    track.last_turns[seat] = Span(f"({step.after.scores[seat] - square:+})", "dim")
                case Jumped():
                    await pace.pause(0.3 * tempo.reading)
                    await self._run(event.end, pace, tempo)
                case ChickenedOut():
                    await self._run(square - event.cost, pace, tempo)
        self._show(step.after, step)

    async def _run(self, square: int, pace: Pace, tempo: Tempo) -> None:
        track, scores = self.track, list(self.track.scores)
        start, track.scores, track.stake = scores[track.turn], scores, None
        strides = min(tempo.frames(10), abs(square - start))
        async for stride in pace.frames(strides, 0.08):
            scores[track.turn], track.stride = start + (square - start) * (stride + 1) // strides, stride + 1
        scores[track.turn], track.stride = square, 0

    async def linger(self, step: Step, pace: Pace) -> None:
        seat = step.after.to_move
        if seat is not None and not self.seat_styles.seats[seat].is_human:
            tempo = self._tempo(seat)
            await pace.pause(tempo.reading if step.after.phase is RacePhase.CHOOSING else 0.55 * tempo.motion)

    def ask(self, suggestion: str) -> None:
        legal = list(self.game.legal(self.state))
        self.menu = Menu([self._choice(move) for move in legal], legal.index(suggestion))

    def stop_asking(self) -> None:
        self.menu = Menu()

    def _choice(self, move: str) -> Item:
        label, detail, action = describe_move(self.game, self.seat_styles, self.state, move)
        return Item(label, partial(self.play, move), detail, action)

    def _draw_choices(self, canvas: Canvas) -> None:
        margin = max(int(not self.user.is_narrow), (canvas.width - 84) // 2)
        self.menu.draw(canvas, canvas.region.shrink((canvas.height % 2, margin, 0, margin)), self.user)

    def actions(self) -> list[KeyAction]:
        actions = self.menu.actions(str(self.menu.current.label)) if self.menu.items else []
        return actions + (either_way("left", "right", self._pan, "Track") if self.track.scrolls and actions else [])

    def _pan(self, way: int) -> None:
        self.track.pan += 10 * way

    def headline(self) -> str:
        last = self.game.equal_turns and max(self.state.scores) >= self.game.target
        return f"round {self.state.round} · {'the last round!' if last else f'race to {self.game.target}'}"

    def prompt(self) -> Line:
        if self.user.is_narrow and self.menu.items and self.choices.size.height < 4:  # the menu has cut the odds short
            return [Span(f"{self.menu.current.label}: ", "primary", True), *spans(self.menu.current.detail)]
        race, foxes = self.state, count(self.game.bust_at, "fox", "foxes")
        if race.phase is RacePhase.CHOOSING:
            return "Keep your chickens, or push your luck once?" if loose(race.faces) else "Nothing is left to re-roll."
        if race.hand > self.game.starting_hand:
            return f"You were passed {race.hand} dice: more chickens, but more foxes. Dare you?"
        return f"Chickens move you, eggs hatch more dice, and {foxes} cost you the turn."

    def topic(self) -> str:
        return "choose" if self.state.faces else "aim" if self.state.scores == self.game.start().scores else "roll"
