"""Bangar on screen: the map, the panel beside it, and any battle."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.geometry import Region

from poultry_tui.core.errors import PoultryError
from poultry_tui.games.bangar.rules.game import Bangar, FightItOut
from poultry_tui.games.bangar.rules.state import (
    Abandoned,
    Attacked,
    Captured,
    Mustered,
    Placed,
    Reinforced,
    War,
    WarPhase,
)
from poultry_tui.games.bangar.rules.turn import muster_options
from poultry_tui.games.bangar.view import narration
from poultry_tui.games.bangar.view.battle_view import BattleView, battle_menu, battle_question
from poultry_tui.games.bangar.view.marks import Marks, Threat, threats, viewpoint
from poultry_tui.games.bangar.view.move_picker import MovePicker
from poultry_tui.games.bangar.view.pickers import MusterPicker
from poultry_tui.games.bangar.view.recent import Clash, RecentMoves
from poultry_tui.games.bangar.view.territory_grid import TerritoryGrid
from poultry_tui.games.bangar.view.war_panel import WarPanel
from poultry_tui.match.controllers import PlayForMe
from poultry_tui.match.match import Step
from poultry_tui.screens.game_ui import BoardView, Pace
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.canvas_widget import CanvasContainer
from poultry_tui.tui.key_actions import KeyAction
from poultry_tui.tui.lines import Line
from poultry_tui.tui.menu import Menu
from poultry_tui.tui.seat_styles import SeatStyles
from poultry_tui.tui.user import UserContext

ON_THE_MAP = (WarPhase.PLACE, WarPhase.TURN, WarPhase.ABANDON)
TOPICS = {
    WarPhase.PLACE: "place",
    WarPhase.TURN: "turn",
    WarPhase.ABANDON: "spoils",
    WarPhase.LEVY: "spoils",
    WarPhase.OVER: "end",
}


class BangarView(BoardView[Bangar, War]):
    SCOPED_CSS = False  # the classes for the window's size are on the screen, outside this widget
    DEFAULT_CSS = """
    BangarView { layout: horizontal; layers: default battle; }
    .-narrow BangarView { layout: vertical; }
    """
    has_corner = True

    def __init__(self, game: Bangar, seat_styles: SeatStyles, user: UserContext, play: Callable[[str], None]) -> None:
        super().__init__(game, seat_styles, user, play)
        self.grid, self.panel = TerritoryGrid(game, seat_styles, self._click), WarPanel(game, seat_styles)
        self.grid.birds_drawn = self.panel.match_birds
        self.battle = BattleView(game.board, seat_styles, self.state)
        self.move_picker: MovePicker | None = None
        self.muster_picker: MusterPicker | None = None
        """While there is one, it takes the keys and clicks in place of `move_picker`."""
        self.recent = RecentMoves()
        self.shows_threats, self.shows_names = user.settings.threats, False
        self._threats: tuple[War | None, list[Threat]] = None, []
        """The position last searched for threats, and those found."""
        self._hint: str | None = None
        self._worse: str | None = None
        self._flash: int | None = None

    def compose(self) -> ComposeResult:
        yield CanvasContainer(self.grid, id="field")
        yield self.panel
        yield self.battle

    def before_paint(self) -> None:
        grid, panel, seat = self.grid, self.panel, viewpoint(self.seat_styles, self.state)
        marks = Marks(flash=self._flash, trails=[trail for trail in self.recent.trails if trail.seat != seat])
        grid.war = panel.war = self.battle.war = self.state
        grid.marks = panel.marks = marks
        if clash := self.battle.clash if self.battle.display else None:
            self.battle.mark(clash, marks)
            grid.attention = clash.field
        if self._hint:
            self._mark_hint(self._hint, clash, marks)
        elif picker := self.muster_picker or self.move_picker:
            picker.mark(marks)
            grid.attention = picker.cursor
        panel.place, panel.shows_threats = grid.attention, self.shows_threats and not clash
        if panel.shows_threats:
            self._mark_threats(seat, marks)
        marks.named = self._named(marks)
        panel.covered = self._place_battle() if clash and grid.size and self.battle.visible else Region()

    def _named(self, marks: Marks) -> set[int]:
        land, picker, here = self.game.board.land, self.muster_picker or self.move_picker, self.grid.attention
        if self.shows_names or self.is_typing or (picker and picker.is_jumping):
            return set(range(len(land)))
        centre = here if marks.source is None else marks.source
        paths = [marks.hint, marks.worse, self.recent.latest, *(trail[1:3] for trail in marks.trails)]
        pointed_out = (place for path in paths for place in path or () if place is not None)
        goals = (place for side in self.game.board.sides for place in side.goal.take)
        return {here, centre, *land[centre].neighbours, *pointed_out, *goals}

    def _mark_hint(self, move: str, clash: Clash | None, marks: Marks) -> None:
        marks.hint, marks.worse = self._path_of(move, clash), self._path_of(self._worse or "", clash)
        marks.attackers = move.split()[-1] if move.startswith("attack") else marks.attackers
        if (shown := marks.hint or marks.worse) and not clash:
            self.grid.attention = shown[1]

    def _path_of(self, move: str, clash: Clash | None) -> tuple[int | None, int] | None:
        index = self.game.board.index
        match move.split():
            case ["attack" | "reinforce", source, target, _]:
                return index[source], index[target]
            case ["place" | "muster" | "abandon", place, *_]:
                return None, index[place]
            case ["retreat", refuge] if clash:
                return clash.field, index[refuge]
            case ["fight" | "lose" | "levy", *_] if clash:
                return None, clash.field
        return None

    def _mark_threats(self, seat: int, marks: Marks) -> None:
        """The worst threat to each territory, and every threat to the one under the cursor."""
        if self._threats[0] is not self.state:
            self._threats = self.state, threats(self.game.board, self.state, seat)
        found = self._threats[1]
        worst = {threat.target: threat for threat in reversed(found)}
        marks.threats = [threat for threat in found if worst[threat.target] is threat or threat.target == marks.cursor]

    def _place_battle(self) -> Region:
        """Move the battle clear of the land at stake. Returns the region that it covers, relative to the panel."""
        grid = self.grid
        grid.redraw()  # the map may have to scroll to the field first
        land = grid.covered_by(self.battle.land_at_stake()).intersection(grid.size.region)
        window = grid.size if self.screen.has_class("-log-in-corner") else self.size
        return self.battle.place(window, grid.size.width, land).translate(self.region.offset - self.panel.region.offset)

    def point_out(self, move: str | None, worse: str | None = None) -> None:
        self._hint, self._worse = move, worse

    def recall(self, steps: Sequence[Step]) -> None:
        self.recent = RecentMoves(steps)

    def show(self, state: War, last: Step | None) -> None:
        self.stop_asking()
        if last:
            self._scroll_to_move(last)
        self._set_position(state)

    def hold(self, step: Step) -> None:
        if step.before.battle and not step.after.battle:
            self.battle.display, self.battle.clash = bool(self.recent.clash), self.recent.clash
            self.battle.outcome = narration.outcome(self.game.board, self.seat_styles, step)

    def _scroll_to_move(self, step: Step) -> None:
        for event in step.events:
            match event:
                case Attacked(target=place) | Reinforced(target=place):
                    self.grid.attention = place
                case Placed(_, place) | Mustered(_, place) | Abandoned(_, place):
                    self.grid.attention = place

    def _set_position(self, war: War) -> None:
        self.state, self._flash = war, None
        self.recent.join(war)
        self.battle.show(war, self.recent.clash)

    async def perform(self, step: Step, pace: Pace) -> None:
        self.recent.follow(step)
        self._scroll_to_move(step)
        if step.seat is None and (clash := self.recent.clash) and clash.thrown:
            await self.battle.throw(clash, pace)
        self._set_position(step.after)
        if step.before.battle and not step.after.battle:
            self.hold(step)
            await self.battle.plant_marker(pace)
            await pace.pause(0.5 if step.after.phase is WarPhase.LEVY else 0.9 * len(self.battle.outcome))
            self._set_position(step.after)
        for event in step.events:
            if isinstance(event, Captured | Placed | Mustered):
                async for frame in pace.frames(3, 0.11):
                    self._flash = None if frame % 2 else event.territory
                self._flash = None

    async def linger(self, step: Step, pace: Pace) -> None:
        seat, war = step.after.to_move, step.after
        asked_next = seat is not None and self.seat_styles.seats[seat].is_human and not self.standing_orders.of(seat)
        if step.events and (pace.more_to_show or not asked_next):
            await pace.pause(0.25 if war.phase is WarPhase.PLACE else 0.45 if step.move.startswith("lose") else 0.8)

    def _fight_it_out(self, move: str) -> None:
        """Make this move, and leave those that follow to the standing order."""
        assert self.state.to_move is not None
        self.standing_orders.give(self.state.to_move, FightItOut())
        self.play(move)

    def ask(self, suggestion: str) -> None:
        self._suggestion = suggestion
        if self.state.phase in ON_THE_MAP:
            war = self.state
            # A player who passed last time starts on End turn again.
            is_passing = war.turn in self.recent.passed and not (war.attacked or war.reinforced)
            if war.phase is WarPhase.TURN and not self.is_advised:
                suggestion = "end" if is_passing else ""
            self.move_picker = MovePicker(self.game, self.grid.geometry, war, suggestion, self._last_place, self.play)
            if self._may_muster:
                self._start_mustering()
        else:
            self.battle.menu = battle_menu(self.game, self.state, suggestion, self.play, self._fight_it_out)

    @property
    def _last_place(self) -> int:
        """Where the player last was. After an attack that failed, that is where it came from."""
        war = self.state
        own = (place for place in reversed(self.recent.places.get(war.turn, [])) if war.owners[place] == war.turn)
        return next(own, self.grid.attention)

    def stop_asking(self) -> None:
        self.move_picker, self.muster_picker, self.battle.menu = None, None, Menu()
        self.battle.visible = True

    @property
    def _may_muster(self) -> bool:
        return self.state.phase is WarPhase.TURN and bool(muster_options(self.game.board, self.state))

    def _start_mustering(self) -> None:
        geometry, start = self.grid.geometry, self._last_place
        self.muster_picker = MusterPicker(self.game, geometry, self.state, self._suggestion, start, self.play)

    def _skip_mustering(self) -> None:
        self.muster_picker = None

    def _warn_of_no_muster(self) -> None:
        self._skip_mustering()
        if self.move_picker:
            self.move_picker.resting = True
        choose, muster = self.user.key("choose"), self.user.key("muster")
        raise PoultryError(f"You have not mustered. Press {muster} to muster, or {choose} to end your turn.")

    def _click(self, place: int) -> None:
        if picker := self.muster_picker or self.move_picker:
            picker.click(place)
        elif not self.battle.display:
            self.grid.attention = place

    def actions(self) -> list[KeyAction]:
        actions: list[KeyAction] = []
        shading = KeyAction("threats", self._toggle_threats, "" if self.battle.display else "Threats")
        if not self.battle.visible:
            return [KeyAction("overview", self._peek, "Back to the battle"), KeyAction("choose", self._peek)]
        if self.muster_picker:
            skip = KeyAction("back", self._skip_mustering, "Skip")
            actions = [*self.muster_picker.actions(), skip, KeyAction("end_turn", self._warn_of_no_muster)]
        elif self.move_picker:
            actions = self.move_picker.actions()
            if self._may_muster:
                actions.insert(1, KeyAction("muster", self._start_mustering, "Muster"))
            if self.state.phase is WarPhase.PLACE:
                actions += self._placing_actions(shown=not self.move_picker.unit_picker)
        elif self.battle.menu.items:
            return [*self.battle.menu.actions(), KeyAction("overview", self._peek, "Map"), shading]
        elif self.standing_orders.seats:
            actions = [KeyAction("back", self.standing_orders.cancel, "Let me decide")]
        actions += [KeyAction("names", self._toggle_names, "" if self.battle.display else "Names"), shading]
        if self.grid.scrolls:
            actions.insert(min(1, len(actions)), KeyAction("overview", self._toggle_overview, "Overview"))
        return actions

    def _placing_actions(self, shown: bool) -> list[KeyAction]:
        war = self.state
        place_all = partial(self.standing_orders.give, war.turn, PlayForMe.starting_at(war))
        actions = [KeyAction("auto_place", place_all, "Place my army for me" if shown else "", is_help=True)]
        if self.game.board.hold_reserve and war.turn in war.owners:
            actions.append(KeyAction("hold", partial(self.play, "hold"), "Hold" if shown else ""))
        return actions

    def _toggle_threats(self) -> None:
        self.shows_threats = not self.shows_threats

    def _toggle_names(self) -> None:
        self.shows_names = not self.shows_names

    def _peek(self) -> None:
        """Put the battle aside, to show the land, the scores and the goals that it covers."""
        self.battle.visible = not self.battle.visible

    def _toggle_overview(self) -> None:
        self.grid.overview = not self.grid.overview

    def headline(self) -> str:
        return narration.headline(self.game.board, self.state)

    def draw_prompt(self, canvas: Canvas) -> None:
        if picker := self.muster_picker or self.move_picker:
            picker.draw_prompt(canvas)
        else:
            super().draw_prompt(canvas)

    def prompt(self) -> Line:
        return battle_question(self.game.board, self.state, self.grid.attention)

    def topic(self) -> str:
        return TOPICS.get(self.state.phase, "battle") if any(self.state.units) else "aim"
