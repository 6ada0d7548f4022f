"""A battle's window: where it goes so as to hide none of the land at stake, the odds or outcome, and the menu."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from textual.geometry import Region, Size

from poultry_tui.core.words import count, percent
from poultry_tui.games.bangar.rules import battle
from poultry_tui.games.bangar.rules.board import Board
from poultry_tui.games.bangar.rules.game import Bangar
from poultry_tui.games.bangar.rules.odds import battle_odds
from poultry_tui.games.bangar.rules.state import War, WarPhase, without
from poultry_tui.games.bangar.view.battle_scene import LETTER, SCALES, BattleScale, BattleScene, Motion
from poultry_tui.games.bangar.view.figures import LARGE, MEDIUM, TINY
from poultry_tui.games.bangar.view.marks import FORT, Marks
from poultry_tui.games.bangar.view.narration import units
from poultry_tui.games.bangar.view.recent import Clash
from poultry_tui.screens.game_ui import Pace
from poultry_tui.tui.canvas import DOUBLE, Canvas
from poultry_tui.tui.canvas_widget import CanvasWidget
from poultry_tui.tui.lines import Line, Span, clipped, width_of, wrapped
from poultry_tui.tui.menu import Item, Menu
from poultry_tui.tui.seat_styles import SeatStyles

MENU_ROWS = 3
COMFORTABLE = 46
"""The width in which the words of a battle need no shortening."""
NARROW = 31
"""Below this width the odds take two rows."""
NARROW_BATTLE = 7
"""The rows of the smallest battle, without its units."""
BROAD = 84
"""The width in which the odds stand beside the menu, and not above it."""


class BattleLayout(NamedTuple):
    region: Region
    scale: BattleScale
    rows: int
    """How many units stand in a column. Any more form columns behind it."""


def _footer_rows(width: int) -> int:
    return MENU_ROWS if width >= BROAD else MENU_ROWS + 1 if width >= NARROW else MENU_ROWS + 2


def lay_out_battle(window: Size, map_width: int, keep_clear: Region, units: int, pictures: bool) -> BattleLayout:
    """The largest battle that fits on one side of `keep_clear`. `units` is the size of the larger force."""
    width, height = window
    spaces: tuple[Region, ...] = (
        Region(keep_clear.right, 0, width - keep_clear.right, height),
        Region(0, 0, keep_clear.x, height),
        Region(0, keep_clear.bottom, width, height - keep_clear.bottom),
        Region(0, 0, width, keep_clear.y),
    )
    if width == map_width:  # the panel is under the map, and so there is no room beside the land at stake
        rows = NARROW_BATTLE + min(units, 4)
        spaces = (
            *spaces[2:],
            Region(0, 0 if keep_clear.center[1] > height / 2 else max(0, height - rows), width, min(height, rows)),
        )
    for scale in SCALES:
        if not pictures and scale.figure in (LARGE, MEDIUM):
            continue
        if fitting := [layout for space in spaces for layout in _within(space, map_width, scale, units)]:
            return max(fitting, key=lambda layout: _merit(layout, Region(0, 0, map_width, height)))
    return BattleLayout(
        spaces[-1] if width == map_width else max(spaces[:2], key=lambda space: space.width), SCALES[-1], units
    )


def _merit(layout: BattleLayout, map_: Region) -> tuple[int, int, int]:
    """Prefer few columns, as a die between two figures could be either's; then room for words; then a clear map."""
    width = layout.region.width
    return layout.rows, min(width, COMFORTABLE) if width >= NARROW else 0, -layout.region.intersection(map_).area


def _within(space: Region, map_width: int, scale: BattleScale, units: int) -> Iterator[BattleLayout]:
    crowded = range(1, units + 1) if scale.figure in (TINY, LETTER) else [units]
    for rows in [1] if scale.die_above else crowded:
        needed = 2 * -(-units // rows) * scale.slot.width + scale.gap + 2
        width = min(space.width, max(needed + 4, BROAD if scale.die_above else COMFORTABLE))
        least = rows * scale.slot.height + 3 + _footer_rows(width)  # with the frame and the names
        if needed <= width and least <= space.height:
            roomy = least + rows + 1
            height = roomy if space.height > roomy + 2 else space.height
            # It keeps to the window's edge, so that at the right it takes the place of the panel.
            x = space.right - width if space.x else max(0, (map_width - width) // 2) if space.width >= map_width else 0
            yield BattleLayout(Region(x, space.bottom - height if space.y else 0, width, height), scale, rows)


class BattleView(CanvasWidget):
    DEFAULT_CSS = "BattleView { layer: battle; position: absolute; }"
    paper = "surface"

    def __init__(self, board: Board, seat_styles: SeatStyles, war: War) -> None:
        super().__init__()
        self.board, self.seat_styles, self.war = board, seat_styles, war
        self.clash: Clash | None = None
        self.motion = Motion()
        self.outcome: list[Line] = []
        """How the battle ended, and why there is no levy. It takes the place of the odds."""
        self.menu = Menu()
        self.display = False
        self._placed: BattleLayout | None = None
        self._at_stake: list[int] = []

    def show(self, war: War, clash: Clash | None) -> None:
        """Show a position with no animation. The window is displayed only during a battle or its levy."""
        self.clash, self.motion, self.outcome = clash, Motion(), []
        if not clash and war.prize:
            seats, forces = (war.to_move or 0,) * 2, (war.units[war.prize.field], "")
            self.clash = Clash(None, war.prize.field, seats, forces, forces, victor=war.to_move)
        self.display = bool(war.battle) or war.phase is WarPhase.LEVY
        if war.phase is WarPhase.LEVY:
            self.outcome = [[self.seat_styles.who(war.to_move or 0), " may levy."]]

    async def throw(self, clash: Clash, pace: Pace) -> None:
        self.clash = clash
        async for frame in pace.frames(4, 0.07):
            self.motion = Motion(tumble=frame)
        async for frame in pace.frames(4 if clash.thrown and any(clash.thrown.hits) else 0, 0.07):
            self.motion = Motion(flight=(frame + 1) / 4)

    async def plant_marker(self, pace: Pace) -> None:
        async for frame in pace.frames(4, 0.06):
            self.motion = Motion(hoisted=frame / 4)
        self.motion = Motion()

    def land_at_stake(self) -> list[int]:
        """The field, and each neighbour to which a side might retreat. It is frozen once the battle has a victor."""
        board, war, clash = self.board, self.war, self.clash
        assert clash is not None
        if clash.victor is None or self._at_stake[:1] != [clash.field]:
            near = board.land[clash.field].neighbours
            self._at_stake = [clash.field, *(p for p in near if war.owners[p] in clash.seats and board.room(war, p))]
        return self._at_stake

    def mark(self, clash: Clash, marks: Marks) -> None:
        marks.cursor = clash.field
        if clash.source is not None and clash.victor is None:
            marks.march = clash.seats[0], clash.source, clash.field
        if self.menu.items and self.war.phase is WarPhase.DECLARE:
            marks.lit = battle.refuges(self.board, self.war)

    def place(self, window: Size, map_width: int, keep_clear: Region) -> Region:
        assert self.clash is not None
        layout = lay_out_battle(
            window, map_width, keep_clear, max(map(len, self.clash.opening)), self.user.display.pictures
        )
        if layout != self._placed:
            self._placed, (x, y, self.styles.width, self.styles.height) = layout, layout.region
            self.styles.offset = x, y
        return layout.region

    def draw(self, canvas: Canvas) -> None:
        if not (self.display and (clash := self.clash) and (layout := self._placed)):
            return
        canvas.box(canvas.region, self._title(clash, canvas.width), "primary", DOUBLE)
        inside = canvas.region.shrink((1, 1, 1, 1))
        for side, half in enumerate(inside.split_vertical(inside.width // 2)):
            canvas.centre(1, self._side(clash, side, half.width), within=half)
        field, words = inside.shrink((1, 0, 0, 0)).split_horizontal(-_footer_rows(canvas.width))
        pictures = self.user.display.pictures
        scene = BattleScene(self.board, self.seat_styles, clash, layout.scale, layout.rows, self.motion, pictures)
        scene.draw(canvas, field)
        if self.menu.items:
            if canvas.width >= BROAD:
                choices, words = words.split_vertical(words.width // 2)
            else:
                words, choices = words.split_horizontal(-MENU_ROWS)
            self.menu.draw(canvas, choices, self.user, brief=choices.width < self.menu.width(self.user))
        if self.motion.tumble is None and self.motion.flight is None:
            lines = self.outcome or self._prospects(clash, words.size)
            rows = (row for line in lines for row in wrapped(line, words.width))
            for y, row in zip(words.line_range, rows, strict=False):
                canvas.centre(y, row, within=words)

    def _title(self, clash: Clash, width: int) -> Line:
        land = self.board.land[clash.field]
        fought = clash.opening[1] and width_of(land.name) + 17 <= width
        title = [Span(f"Battle for {land.name}" if fought else land.name, "primary", True)]
        if self.board.first_clash and self.war.phase is WarPhase.DICE and self.war.battle and not clash.thrown:
            title.append(Span(" · first clash", "warning", True))
        return title

    def _side(self, clash: Clash, side: int, width: int) -> Line:
        seat, in_fort = clash.seats[side], side and self.board.land[clash.field].fort
        if not clash.opening[side]:
            return [Span("undefended", "dim")]
        who, role = self.seat_styles.who(seat), f"{FORT} fort" if in_fort else ("attack", "defence")[side]
        if width_of([who, role]) + 3 < width:
            return [who, Span(f" · {role}", "dim")]
        if in_fort:
            return [who._replace(text=self.seat_styles.shape(seat)), f" {role}"]
        return [who]

    def _prospects(self, clash: Clash, room: Size) -> list[Line]:
        if not self.war.battle:
            return []
        if self.war.phase is WarPhase.LOSE:
            hits = count(battle.deciding(self.war)[1], "hit")
            return [[self.seat_styles.who(self.war.to_move or 0), f" took {hits}."]]
        odds = battle_odds(self.board.army, *clash.standing, self.board.land[clash.field].fort)
        attack, defence = (
            Span(f"{self.seat_styles.shape(seat)} {percent(chance)}", self.seat_styles.ink(seat), True)
            for seat, chance in zip(clash.seats, odds, strict=False)
        )
        first, neither = [attack, Span("  "), defence], Span(f"both fall {percent(odds.neither)}", "dim")
        lines = [first, [neither]] if room.height > 1 else [[*first, Span("  "), neither]]
        if width_of([lead := Span("To the end:  ", "dim"), *lines[0]]) <= room.width:
            lines[0].insert(0, lead)
        return list(lines)


def battle_question(board: Board, war: War, field: int) -> str:
    name = clipped(board.land[field].name, 16)
    if war.phase is WarPhase.LEVY:
        return f"{name} is yours. A victor may levy one kind of unit."
    if war.phase is WarPhase.LOSE:
        return f"You took {count(battle.deciding(war)[1], 'hit')}. Choose who goes back to your reserve."
    alarm = "" if war.to_move == war.turn else f"{name} is under attack! "
    if not battle.refuges(board, war):
        return f"{alarm}No neighbour of yours has room for a retreat."
    return f"{alarm}Fight, or retreat?"


def battle_menu(
    game: Bangar, war: War, suggestion: str, play: Callable[[str], None], fight_it_out: Callable[[str], None]
) -> Menu:
    """`fight_it_out` is given the move to begin with."""
    legal = list(game.legal(war))
    items = [_menu_item(game.board, war, move, partial(play, move)) for move in legal]
    at = legal.index(suggestion)
    if war.phase is not WarPhase.LEVY:
        first, index = ("fight", 1) if war.phase is WarPhase.DECLARE else (suggestion, len(items))
        items.insert(index, Item("Fight it out", partial(fight_it_out, first), "to the last unit", "fight_it_out"))
        if at >= index or legal == ["fight"]:
            at += 1
    return Menu(items, at)


def _menu_item(board: Board, war: War, move: str, run: Callable[[], None]) -> Item:
    verb, _, what = move.partition(" ")
    if verb == "fight":
        return Item("Fight", run, "one round of dice")
    if verb == "retreat":
        (first, *others), name = battle.refuges(board, war), board.land[board.index[what]].name
        if first != board.index[what]:
            return Item(f"Retreat to {what}", run, name)
        more = f"; {len(others)} more below" if others else ""  # a small window may hide them
        return Item(f"Retreat to {what}", run, name + more, "retreat")
    if verb == "lose":
        kept = without(battle.deciding(war)[0], what)
        return Item(f"Lose {what}", run, f"{units(board.army, what)}, keeping {kept}")
    if what == "none":
        return Item("Levy nothing", run)
    return Item(f"Levy {what}", run, units(board.army, what))
