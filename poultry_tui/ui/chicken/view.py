"""Chicken! on screen: the track, the dice and the choice at hand."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult

from poultry_tui.core.words import count
from poultry_tui.games.chicken.dice import HATCHED, chickens, loose
from poultry_tui.games.chicken.events import Busted, ChickenedOut, Hatched, Jumped, Rolled, Scored
from poultry_tui.games.chicken.game import Chicken
from poultry_tui.games.chicken.state import Phase, Race
from poultry_tui.match.match import Step
from poultry_tui.ui.chicken import narration
from poultry_tui.ui.chicken.dice_pool import DicePool
from poultry_tui.ui.chicken.faces import UNROLLED
from poultry_tui.ui.chicken.race_track import LONG_TRACK, RaceTrack
from poultry_tui.ui.key_actions import KeyAction, either_way
from poultry_tui.ui.pace import Pace
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Line
from poultry_tui.ui.player_styles import PlayerStyles
from poultry_tui.ui.user_context import UserContext
from poultry_tui.ui.view import BoardView
from poultry_tui.ui.widgets.canvas_widget import CanvasWidget
from poultry_tui.ui.widgets.menu import Item, Menu


class ChickenView(BoardView[Chicken, Race]):
    def __init__(self, game: Chicken, cast: PlayerStyles, home: UserContext, play: Callable[[str], None]) -> None:
        super().__init__(game, cast, home, play)
        self.track, self.pool = RaceTrack(game, cast), DicePool(game)
        self.choices = CanvasWidget(self._draw_choices)
        self.menu = Menu()

    def compose(self) -> ComposeResult:
        yield self.track
        yield self.pool
        yield self.choices

    def on_resize(self) -> None:
        players, height = self.game.players, self.size.height
        roomy = height - 2 * players >= 22
        self.track.styles.height = 2 * players + 4 if roomy else players + 2 + (self.game.target > LONG_TRACK)
        self.choices.styles.height = 4 if roomy else 2

    def show(self, state: Race, last: Step | None) -> None:
        track, pool = self.track, self.pool
        self.state, self.menu = state, Menu()
        track.scores, track.turn, track.pan = state.scores, state.turn, 0
        track.stake = self.game.landing(state.scores[state.turn], chickens(state.faces)) if state.faces else None
        pool.faces, pool.holder = state.faces or (UNROLLED,) * state.hand, self.cast.who(state.turn)
        pool.tumbling, pool.pounce = (), None
        if last and state.result:
            self.hold(last)

    def hold(self, step: Step) -> None:
        faces = next((event.faces for event in step.events if isinstance(event, Rolled)), step.before.faces)
        if faces and not step.after.faces:
            self.pool.faces, self.pool.holder = faces, self.cast.who(step.before.turn)

    async def perform(self, step: Step, pace: Pace) -> None:
        pool, square = self.pool, step.before.scores[step.before.turn]
        for event in step.events:
            match event:
                case Rolled():
                    pool.faces, pool.tumbling = event.faces, event.thrown
                    async for pool.frame in pace.frames(6, 0.07):
                        pass
                    pool.tumbling = ()
                case Hatched():
                    await pace.pause(0.25)
                    async for _ in pace.frames(len(event.dice), 0.2):
                        pool.faces = (*pool.faces, HATCHED)
                    pool.faces = (*pool.faces, *[HATCHED] * event.dice.stop)[: event.dice.stop]
                case Busted():
                    self.track.stake = None
                    await pace.pause(0.5)
                    async for frame in pace.frames(15, 0.04):
                        pool.pounce = frame / 14
                    pool.pounce = None
                    await self._hop(square - event.penalty, pace)
                    await pace.pause(0.8)
                case Scored():
                    await pace.pause(0.9 if step.seat is None else 0)
                    await self._hop(event.square, pace)
                case Jumped():
                    await pace.pause(0.3)
                    await self._hop(event.end, pace)
                case ChickenedOut():
                    await self._hop(square - event.cost, pace)
        self.show(step.after, step)

    async def _hop(self, square: int, pace: Pace) -> None:
        track, scores = self.track, list(self.track.scores)
        start, track.scores, track.stake = scores[track.turn], scores, None
        hops = min(10, abs(square - start))
        async for hop in pace.frames(hops, 0.08):
            scores[track.turn] = start + (square - start) * (hop + 1) // hops
        scores[track.turn] = square

    async def linger(self, step: Step, pace: Pace) -> None:
        seat = step.after.to_move
        if seat is not None and not self.cast.seats[seat].is_human:
            await pace.pause(1.0 if step.after.phase is Phase.CHOOSING else 0.55)

    def ask(self, suggestion: str) -> None:
        legal = list(self.game.legal(self.state))
        self.menu = Menu([self._choice(move) for move in legal], legal.index(suggestion))

    def stop_asking(self) -> None:
        self.menu = Menu()

    def _choice(self, move: str) -> Item:
        label, detail, action = narration.choice(self.game, self.cast, self.state, move)
        return Item(label, partial(self.play, move), detail, action)

    def _draw_choices(self, canvas: Canvas) -> None:
        margin = max(1, (canvas.width - 84) // 2)
        self.menu.draw(canvas, canvas.region.shrink((canvas.height // 4, margin, 0, margin)), self.home)

    def offers(self) -> list[KeyAction]:
        offers = self.menu.offers(str(self.menu.current.label)) if self.menu.items else []
        return offers + (either_way("left", "right", self._pan, "Track") if self.track.scrolls and offers else [])

    def _pan(self, way: int) -> None:
        self.track.pan += 10 * way

    def headline(self) -> str:
        last = self.game.equal_turns and max(self.state.scores) >= self.game.target
        return f"round {self.state.round} · {'the last round!' if last else f'race to {self.game.target}'}"

    def prompt(self) -> Line:
        race, foxes = self.state, count(self.game.bust_at, "fox", "foxes")
        if race.phase is Phase.CHOOSING:
            return "Keep your chickens, or push your luck once?" if loose(race.faces) else "Nothing is left to re-roll."
        if race.hand > self.game.starting_hand:
            return f"You were passed {race.hand} dice: more chickens, but more foxes. Dare you?"
        return f"Chickens move you, eggs hatch more dice, and {foxes} cost you the turn."

    def topic(self) -> str:
        return "choose" if self.state.faces else "aim" if self.state.scores == self.game.start().scores else "roll"
