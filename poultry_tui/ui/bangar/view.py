"""Bangar on screen: the map, the panel beside it, and a battle over it."""

from collections.abc import Callable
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
from poultry_tui.ui.bangar import battle_view, narration
from poultry_tui.ui.bangar.battle_view import BattleView
from poultry_tui.ui.bangar.move_picker import MovePicker
from poultry_tui.ui.bangar.muster_picker import MusterPicker
from poultry_tui.ui.bangar.territory_grid import Marks, TerritoryGrid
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
    BangarView { layout: horizontal; }
    BangarView #field { layers: map battle; width: 1fr; align: center bottom; }
    BangarView #field.-battle-above { align: center top; }
    """

    def __init__(self, game: Bangar, cast: PlayerStyles, home: UserContext, play: Callable[[str], None]) -> None:
        super().__init__(game, cast, home, play)
        self.grid, self.panel = TerritoryGrid(game, cast, self._click), WarPanel(game, cast)
        self.battle = BattleView(game.board, cast, self.state)
        self.field = CanvasContainer(self.grid, self.battle, id="field")
        self.move_picker: MovePicker | None = None
        self.muster_picker: MusterPicker | None = None
        """While there is one, it has the map and the keys."""
        self._trails: list[tuple[int, int, int]] = []
        """Each seat's latest marches: the seat, from where, to where."""
        self._flash: int | None = None

    def compose(self) -> ComposeResult:
        yield self.field
        yield self.panel

    def on_resize(self) -> None:
        self._size_battle()

    def _size_battle(self) -> None:
        large = self.size.height >= 28
        self.battle.styles.max_width = 86 if large else 59
        self.battle.styles.height = battle_view.HEIGHT + 2 * large if any(self.battle.forces) else 6

    def before_paint(self) -> None:
        war, move_picker = self.state, self.move_picker
        self.grid.war = self.panel.war = self.battle.war = war
        marks = Marks(arrows=[(a, b, self.cast.ink(seat)) for seat, a, b in self._trails], flash=self._flash)
        if self.muster_picker:
            self.grid.attention = marks.cursor = self.muster_picker.cursor
            marks.lit = dict.fromkeys(self.muster_picker.kinds, "success")
        elif move_picker:
            self.grid.attention, marks.source, marks.lit = move_picker.cursor, move_picker.source, move_picker.lit()
            marks.cursor = None if move_picker.resting else move_picker.cursor
            if move_picker.source is not None:
                marks.arrows = [(move_picker.source, move_picker.cursor, self.cast.ink(war.turn))]
        elif self.battle.display:
            marks.cursor = self.battle.field
        self.grid.marks = marks
        self.panel.place = self.grid.attention
        self.panel.emptied = move_picker.emptied if move_picker and not self.muster_picker else None
        attacking = move_picker and not self.muster_picker and move_picker.verb == "attack"
        self.panel.attackers = move_picker.force if move_picker and attacking else ""

    def show(self, state: War, last: Step | None) -> None:
        self._trails, self.battle.forces, self.battle.thrown = [], ("", ""), None
        self.stop_asking()
        if last:
            self._follow(last)
        self._arrive(state)

    def hold(self, step: Step) -> None:
        if step.before.battle:
            self._open_battle(step.before.battle.field)

    def _follow(self, step: Step) -> None:
        """Note where a move happened, and the dice that it threw."""
        for event in step.events:
            match event:
                case events.Attacked(seat, source, target) | events.Reinforced(seat, source, target):
                    self._trails.append((seat, source, target))
                    self.grid.attention = target
                case events.Placed(_, place) | events.Mustered(_, place) | events.Abandoned(_, place):
                    self.grid.attention = place
                case events.Fought():
                    self.battle.seats, self.battle.forces, self.battle.thrown = event.seats, event.forces, event

    def _arrive(self, war: War) -> None:
        before, view, self.state = self.state, self.battle, war
        view.outcome, view.frame, self._flash = "", None, None
        view.first_clash = self.game.board.first_clash and war.phase is Phase.DICE and not view.thrown
        if war.turn != before.turn:
            self._trails = [trail for trail in self._trails if trail[0] != war.turn]
        if war.battle:
            view.seats = war.turn, war.sides()[1]
            if not view.thrown:
                view.forces = war.battle.attackers, war.units[war.battle.field]
            self._open_battle(war.battle.field)
        elif war.prize and war.phase is Phase.LEVY:
            self._open_battle(war.prize.field)
            view.outcome = [self.cast.who(war.to_move or 0), " may call up units from the reserve."]
        else:
            view.display = False

    def _open_battle(self, field: int) -> None:
        self.battle.display, self.battle.field, self.grid.attention = True, field, field
        self.field.set_class(not self.grid.in_upper_half(field), "-battle-above")
        self._size_battle()

    async def perform(self, step: Step, pace: Pace) -> None:
        view, war = self.battle, step.after
        if step.before.phase is Phase.TURN or step.move.startswith("retreat"):
            view.forces, view.thrown = ("", ""), None
        self._follow(step)
        if step.seat is None:
            async for view.frame in pace.frames(5, 0.07):
                pass
            view.frame = None
            if not war.battle:
                self.state, view.outcome = war, narration.narrate(self.game.board, self.cast, step)[-1].line
                await pace.pause(1.3)
        self._arrive(war)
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
        again, muster = self.home.key("end_turn"), self.home.key("muster")
        raise PoultryError(f"You have not mustered. Press {muster} to muster, or {again} again to end your turn.")

    def _choice(self, move: str) -> Item:
        board, run, (verb, _, what) = self.game.board, partial(self.play, move), move.partition(" ")
        if verb == "fight":
            return Item("Fight", run, "one round of dice")
        if verb == "retreat":
            first = battle.refuges(board, self.state)[0] == board.index[what]
            return Item("Retreat", run, f"to {board.land[board.index[what]].name}", "retreat" if first else "")
        if verb == "lose":
            return Item(
                f"Lose {narration.units(board.army, what)}",
                run,
                f"keeps {without(battle.deciding(self.state)[0], what)}",
            )
        return Item("Levy nothing" if what == "none" else f"Levy {narration.units(board.army, what)}", run)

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
        if self.grid.scrolls:
            offers.insert(min(1, len(offers)), KeyAction("overview", self._toggle_overview, "Overview"))
        return offers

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
        war, name = self.state, clipped(self.game.board.land[self.battle.field].name, 16)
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
