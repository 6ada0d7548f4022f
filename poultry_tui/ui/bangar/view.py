"""Bangar on screen: the map, the panel beside it, and any battle."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.app import ComposeResult

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import count
from poultry_tui.games.bangar import battle, events, mustering
from poultry_tui.games.bangar.army import without
from poultry_tui.games.bangar.game import Bangar
from poultry_tui.games.bangar.standing_orders import FightItOut
from poultry_tui.games.bangar.state import Phase, War
from poultry_tui.match.match import Step
from poultry_tui.match.standing_orders import PlayForMe, StandingOrder
from poultry_tui.ui.bangar import narration
from poultry_tui.ui.bangar.battle_scene import Motion
from poultry_tui.ui.bangar.battle_view import BattleView
from poultry_tui.ui.bangar.marks import Marks, Threat
from poultry_tui.ui.bangar.move_picker import MovePicker
from poultry_tui.ui.bangar.muster_picker import MusterPicker
from poultry_tui.ui.bangar.recent import Clash, Recent
from poultry_tui.ui.bangar.territory_grid import TerritoryGrid
from poultry_tui.ui.bangar.threats import threats
from poultry_tui.ui.bangar.war_panel import WarPanel
from poultry_tui.ui.key_actions import KeyAction
from poultry_tui.ui.pace import Pace
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Line, clipped
from poultry_tui.ui.player_styles import PlayerStyles
from poultry_tui.ui.user_context import UserContext
from poultry_tui.ui.view import BoardView
from poultry_tui.ui.widgets.canvas_widget import CanvasContainer
from poultry_tui.ui.widgets.menu import Item, Menu

ON_THE_MAP = (Phase.PLACE, Phase.TURN, Phase.ABANDON)
TOPICS = {Phase.PLACE: "place", Phase.TURN: "turn", Phase.ABANDON: "spoils", Phase.LEVY: "spoils", Phase.OVER: "end"}


class BangarView(BoardView[Bangar, War]):
    DEFAULT_CSS = """
    BangarView { layout: horizontal; layers: default battle; }
    """
    has_corner = True

    def __init__(self, game: Bangar, cast: PlayerStyles, home: UserContext, play: Callable[[str], None]) -> None:
        super().__init__(game, cast, home, play)
        self.grid, self.panel = TerritoryGrid(game, cast, self._click), WarPanel(game, cast)
        self.battle = BattleView(game.board, cast, self.state)
        self.field = CanvasContainer(self.grid, id="field")
        self.move_picker: MovePicker | None = None
        self.muster_picker: MusterPicker | None = None
        """While there is one, it has the map and the keys."""
        self.recent = Recent()
        self.shows_threats = home.settings.threats
        self._threats: tuple[War | None, list[Threat]] = None, []
        """The position last searched for threats, and those found."""
        self._refuges: tuple[int | None, list[int]] = None, []
        """A battle's field and the land kept in view with it, which is left as it was once the battle ends."""
        self._hint: str | None = None
        self._flash: int | None = None

    def compose(self) -> ComposeResult:
        yield self.field
        yield self.panel
        yield self.battle

    @property
    def _reader(self) -> int:
        """The seat from which the board is seen: the reader's own, or at a shared keyboard the mover's."""
        if self.cast.me is not None:
            return self.cast.me
        people = [seat for seat, sitter in enumerate(self.cast.seats) if sitter.is_human]
        return people[0] if len(people) == 1 else self.state.turn

    def before_paint(self) -> None:
        war, grid, panel = self.state, self.grid, self.panel
        grid.war = panel.war = self.battle.war = war
        marks = Marks(flash=self._flash, trails=[trail for trail in self.recent.trails if trail.seat != self._reader])
        panel.emptied, panel.attackers = None, ""
        if clash := self.battle.clash if self.battle.display else None:
            self._mark_battle(marks, clash)
        if self._hint:
            self._mark_hint(marks, self._hint)
        elif self.muster_picker:
            grid.attention = marks.cursor = self.muster_picker.cursor
            marks.lit = dict.fromkeys(self.muster_picker.kinds, "success")
        elif self.move_picker:
            self._mark_order(marks, self.move_picker)
        panel.threats = None
        if self.shows_threats and not self.battle.display:
            self._mark_threats(marks)
        grid.marks, panel.place = marks, grid.attention
        if clash and self.grid.size:
            self._place_battle(clash)

    def _mark_order(self, marks: Marks, picker: MovePicker) -> None:
        self.grid.attention, marks.source, marks.lit = picker.cursor, picker.source, picker.lit()
        marks.cursor = None if picker.resting else picker.cursor
        if picker.source is not None:
            marks.arrows = [(picker.source, picker.cursor, self.cast.ink(self.state.turn))]
        self.panel.emptied, self.panel.attackers = picker.emptied, picker.force if picker.verb == "attack" else ""

    def _mark_battle(self, marks: Marks, clash: Clash) -> None:
        self.grid.attention = marks.cursor = clash.field
        if clash.source is not None and clash.victor is None:
            marks.arrows = [(clash.source, clash.field, self.cast.ink(clash.seats[0]))]
        if self.battle.menu.items and self.state.phase is Phase.DECLARE:
            marks.lit = dict.fromkeys(battle.refuges(self.game.board, self.state), "success")

    def _mark_hint(self, marks: Marks, move: str) -> None:
        index, clash = self.game.board.index, self.battle.clash
        match move.split():
            case ["attack" | "reinforce" as verb, source, target, force]:
                marks.hint = index[source], index[target]
                self.panel.attackers = force if verb == "attack" else ""
            case ["place" | "muster" | "abandon", place, *_]:
                marks.hint = None, index[place]
            case ["retreat", refuge] if clash:
                marks.hint = clash.field, index[refuge]
            case ["fight" | "lose" | "levy", *_] if clash:
                marks.hint = None, clash.field
        if marks.hint and not self.battle.display:
            self.grid.attention = marks.hint[1]

    def _mark_threats(self, marks: Marks) -> None:
        """The worst threat to each territory, and every threat to the one under the cursor."""
        if self._threats[0] is not self.state:
            self._threats = self.state, threats(self.game.board, self.state, self._reader)
        found = self._threats[1]
        worst = {threat.target: threat for threat in reversed(found)}
        marks.threats = self.panel.threats = [t for t in found if worst[t.target] is t or t.target == marks.cursor]

    def _place_battle(self, clash: Clash) -> None:
        """Keep the field in view, and any neighbour that either side could come to retreat to."""
        board, war = self.game.board, self.state
        if clash.victor is None or self._refuges[0] != clash.field:
            near = board.land[clash.field].neighbours
            self._refuges = clash.field, [p for p in near if war.owners[p] in clash.seats and board.room(war, p)]
        self.grid.redraw()  # the map may have to scroll to the field first
        land = self.grid.covered_by([clash.field, *self._refuges[1]])
        window = self.grid.size if self.screen.has_class("-log-in-corner") else self.size
        self.battle.place(window, self.grid.size.width, land.intersection(self.grid.size.region))

    def point_out(self, move: str | None) -> None:
        self._hint = move

    def recall(self, steps: Sequence[Step]) -> None:
        self.recent = Recent(steps)

    def show(self, state: War, last: Step | None) -> None:
        self.stop_asking()
        if last:
            self._attend_to(last)
        self._arrive(state)

    def hold(self, step: Step) -> None:
        if step.before.battle and not step.after.battle:
            self.battle.display, self.battle.clash = bool(self.recent.clash), self.recent.clash
            self.battle.outcome = narration.outcome(self.game.board, self.cast, step)

    def _attend_to(self, step: Step) -> None:
        for event in step.events:
            match event:
                case events.Attacked(target=place) | events.Reinforced(target=place):
                    self.grid.attention = place
                case events.Placed(_, place) | events.Mustered(_, place) | events.Abandoned(_, place):
                    self.grid.attention = place

    def _arrive(self, war: War) -> None:
        self.state, view, self._flash = war, self.battle, None
        self.recent.join(war)
        view.clash, view.motion, view.outcome = self.recent.clash, Motion(), []
        if not view.clash and war.prize:
            seats, forces = (war.to_move or 0,) * 2, (war.units[war.prize.field], "")
            view.clash = Clash(None, war.prize.field, seats, forces, forces, victor=war.to_move)
        view.display = bool(war.battle) or war.phase is Phase.LEVY
        if war.phase is Phase.LEVY:
            view.outcome = [[self.cast.who(war.to_move or 0), " may levy from the reserve."]]

    async def perform(self, step: Step, pace: Pace) -> None:
        view = self.battle
        self.recent.follow(step)
        self._attend_to(step)
        if step.seat is None and (clash := self.recent.clash) and clash.thrown:
            view.clash = clash
            async for frame in pace.frames(4, 0.07):
                view.motion = Motion(tumble=frame)
            async for frame in pace.frames(4 if any(clash.thrown.hits) else 0, 0.07):
                view.motion = Motion(flight=(frame + 1) / 4)
        self._arrive(step.after)
        if step.before.battle and not step.after.battle:
            self.hold(step)
            async for frame in pace.frames(4, 0.06):
                view.motion = Motion(hoisted=frame / 4)
            view.motion = Motion()
            await pace.pause(0.5 if step.after.phase is Phase.LEVY else 0.9 * len(view.outcome))
            self._arrive(step.after)
        for event in step.events:
            if isinstance(event, events.Captured | events.Placed | events.Mustered):
                async for frame in pace.frames(3, 0.11):
                    self._flash = None if frame % 2 else event.territory
                self._flash = None

    async def linger(self, step: Step, pace: Pace) -> None:
        seat, war = step.after.to_move, step.after
        asked_next = seat is not None and self.cast.seats[seat].is_human and not self.standing_orders.of(seat)
        if step.events and (pace.more_to_show or not asked_next):
            await pace.pause(0.25 if war.phase is Phase.PLACE else 0.45 if step.move.startswith("lose") else 0.8)

    def _play_under(self, order: StandingOrder, move: str) -> None:
        """Make this move, and leave those that follow to the standing order."""
        assert self.state.to_move is not None
        self.standing_orders.give(self.state.to_move, order)
        self.play(move)

    def ask(self, suggestion: str) -> None:
        self._suggestion = suggestion
        if self.state.phase in ON_THE_MAP:
            self.move_picker = MovePicker(
                self.game, self.grid.geometry, self.state, suggestion, self.grid.attention, self.play
            )
            if self._may_muster:
                self._start_mustering()
            return
        legal = list(self.game.legal(self.state))
        items = [self._choice(move) for move in legal]
        at = legal.index(suggestion)
        if self.state.phase is not Phase.LEVY:
            first = "fight" if self.state.phase is Phase.DECLARE else suggestion
            index = 1 if first == "fight" else len(items)
            items.insert(
                index,
                Item(
                    "Fight it out", partial(self._play_under, FightItOut(), first), "to the last unit", "fight_it_out"
                ),
            )
            at += at >= index or legal == ["fight"]
        self.battle.menu = Menu(items, at)

    def stop_asking(self) -> None:
        self.move_picker, self.muster_picker, self.battle.menu = None, None, Menu()

    @property
    def _may_muster(self) -> bool:
        return self.state.phase is Phase.TURN and bool(mustering.options(self.game.board, self.state))

    def _start_mustering(self) -> None:
        self.muster_picker = MusterPicker(self.game.board, self.grid.geometry, self.state, self._suggestion, self.play)

    def _skip_mustering(self) -> None:
        self.muster_picker = None

    def _warn_of_no_muster(self) -> None:
        self._skip_mustering()
        if self.move_picker:
            self.move_picker.resting = True
        choose, muster = self.home.key("choose"), self.home.key("muster")
        raise PoultryError(f"You have not mustered. Press {muster} to muster, or {choose} to end your turn.")

    def _choice(self, move: str) -> Item:
        board, run, (verb, _, what) = self.game.board, partial(self.play, move), move.partition(" ")
        if verb == "fight":
            return Item("Fight", run, "one round of dice")
        if verb == "retreat":
            first = battle.refuges(board, self.state)[0] == board.index[what]
            return Item(f"Retreat to {what}", run, board.land[board.index[what]].name, "retreat" if first else "")
        if verb == "lose":
            kept = without(battle.deciding(self.state)[0], what)
            return Item(f"Lose {what}", run, f"{narration.units(board.army, what)}, keeping {kept}")
        if what == "none":
            return Item("Levy nothing", run)
        return Item(f"Levy {what}", run, narration.units(board.army, what))

    def _click(self, place: int) -> None:
        if picker := self.muster_picker or self.move_picker:
            picker.click(place)
        elif not self.battle.display:
            self.grid.attention = place

    def offers(self) -> list[KeyAction]:
        offers: list[KeyAction] = []
        if self.muster_picker:
            skip = KeyAction("back", self._skip_mustering, "Skip")
            offers = [*self.muster_picker.offers(), skip, KeyAction("end_turn", self._warn_of_no_muster)]
        elif self.move_picker:
            offers = self.move_picker.offers()
            if self._may_muster:
                offers.insert(1, KeyAction("muster", self._start_mustering, "Muster"))
            if self.state.phase is Phase.PLACE:
                shown = not self.move_picker.unit_picker
                offers.append(
                    KeyAction(
                        "auto_place",
                        partial(self.standing_orders.give, self.state.turn, PlayForMe.starting_at(self.state)),
                        "Place my army for me" if shown else "",
                    )
                )
                if self.game.board.hold_reserve and self.state.turn in self.state.owners:
                    offers.append(KeyAction("hold", partial(self.play, "hold"), "Hold" if shown else ""))
        elif self.battle.menu.items:
            offers = self.battle.menu.offers()
        elif self.standing_orders.seats:
            offers = [KeyAction("back", self.standing_orders.cancel, "Let me decide")]
        offers.append(KeyAction("threats", self._toggle_threats, "" if self.battle.display else "Threats"))
        if self.grid.scrolls:
            offers.insert(min(1, len(offers)), KeyAction("overview", self._toggle_overview, "Overview"))
        return offers

    def _toggle_threats(self) -> None:
        self.shows_threats = not self.shows_threats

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
        war, name = self.state, clipped(self.game.board.land[self.grid.attention].name, 16)
        if war.phase is Phase.LEVY:
            return f"{name} is yours. A victor may levy one kind of unit."
        if war.phase is Phase.LOSE:
            return f"You took {count(battle.deciding(war)[1], 'hit')}. Choose who goes back to your reserve."
        alarm = "" if war.to_move == war.turn else f"{name} is under attack! "
        if not battle.refuges(self.game.board, war):
            return f"{alarm}No neighbour of yours has room for a retreat."
        return f"{alarm}Fight, or retreat?"

    def topic(self) -> str:
        return TOPICS.get(self.state.phase, "battle") if any(self.state.units) else "aim"
