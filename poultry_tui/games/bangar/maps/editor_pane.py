"""Painting a map, cell by cell, with keys or the mouse."""

from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import Any

from textual import events
from textual.geometry import Offset, Region

from poultry_tui.content.formats import WATER
from poultry_tui.content.loader import Library
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import listed
from poultry_tui.editor.draft import Draft
from poultry_tui.editor.screen import EditorPane
from poultry_tui.games.bangar.maps.forms import MapForms
from poultry_tui.games.bangar.maps.map_edits import HALVES, MapEdits
from poultry_tui.games.bangar.rules.geography import Cell, grid_of
from poultry_tui.games.bangar.rules.state import Army
from poultry_tui.games.bangar.view.map.overlay import MapPicture
from poultry_tui.games.bangar.view.marks import GOAL
from poultry_tui.screens.dialogs import AskText, Question
from poultry_tui.tui.canvas import HEAVY, Canvas
from poultry_tui.tui.canvas_widget import Clicked
from poultry_tui.tui.key_actions import KeyAction, arrows, either_way
from poultry_tui.tui.lines import Line, Span, wrapped
from poultry_tui.tui.menu import Item, cycled
from poultry_tui.tui.seat_styles import SHAPES

PANEL = 24
RIGHT_BUTTON = 3


class MapEditorPane(EditorPane):
    def __init__(self, draft: Draft, open_page: Callable[[Any], None]) -> None:
        super().__init__(draft, open_page)
        self.edits = MapEdits(draft)
        self.forms = MapForms(self.edits, open_page)
        self.cursor: Cell = (0, 0)
        """The cursor may stand one cell outside the map, where painting makes the map grow."""
        if draft.news:  # an imported map's corner may be a screenful of sea
            self.cursor = min(cell for cell, id_ in grid_of(self.edits.rows).items() if id_ != WATER)
        self.brush: str | None = None
        """The id that the brush paints; None paints a new territory."""
        self.pen_down = False
        self.linking: str | None = None
        self._stroke: list[Cell] = []
        self._origin = Offset()
        self._shown: MapPicture | None = None
        self._latest: tuple[str, MapPicture] | None = None

    @property
    def picture(self) -> MapPicture:
        if self._latest is None or self._latest[0] != self.draft.text:
            edits = self.edits
            regions = [region.get("territories") or [] for region in edits.regions.values()]
            picture = MapPicture(edits.rows, edits.territories, edits.links, edits.walls, zoom="cells", regions=regions)
            playable = self.draft.last_playable or Library().load("bangar")  # a draft's own units may be unreadable
            picture.show_sides(edits.sides, Army(playable.data))
            self._latest = self.draft.text, picture
        return self._latest[1]

    @property
    def here(self) -> str:
        (row, column), rows = self.cursor, self.edits.rows
        return rows[row][column] if 0 <= row < len(rows) and 0 <= column < len(rows[row]) else WATER

    def _land_here(self) -> str:
        if self.here == WATER:
            raise PoultryError("That is water. Move the cursor onto a territory first.")
        return self.here

    def _within_reach(self, row: int, column: int) -> Cell:
        rows = self.edits.rows
        return max(-1, min(row, len(rows))), max(-1, min(column, len(rows[0])))

    def tools(self) -> list[KeyAction]:
        """The actions that the panel lists."""
        return [
            KeyAction("add_land", partial(self._paint_with, None), "new territory"),
            KeyAction("water", partial(self._paint_with, WATER), "water"),
            KeyAction("brush", self._take_brush, "take as brush"),
            KeyAction("pen", self._toggle_pen, "lift the pen" if self.pen_down else "paint as I move"),
            KeyAction("fill", lambda: self._paint(self.edits.patch_at(self.cursor)), "fill with the brush"),
            KeyAction("mirror", self._ask_mirror, "mirror…"),
            KeyAction("name", self._ask_name, "name"),
            KeyAction("value_up", lambda: self.edits.revalue(self._land_here(), 1), "value"),
            KeyAction("value_down", lambda: self.edits.revalue(self._land_here(), -1), "value"),
            KeyAction("levies", self._ask_levies, "levies"),
            KeyAction("link", self._link, f"from {self.linking} to here" if self.linking else "link or wall"),
            KeyAction("close", self._ask_closed, "closed for…"),
            KeyAction("land", lambda: self.forms.land(self._land_here()), "army, goal, fort…"),
            KeyAction("about", self.forms.about, "title, sides, more…"),
        ]

    def actions(self) -> list[KeyAction]:
        if not self.edits.rows:
            return []
        actions = [
            KeyAction("paint", self._paint, "Paint"),
            KeyAction("choose", self._link if self.linking else self._paint),
        ]
        actions += [*arrows(self._move), *either_way("previous", "next", self._next_brush)]
        if self.linking or self.pen_down:
            actions.append(KeyAction("back", self._put_down, "Cancel"))
        return actions + [tool._replace(label="") for tool in self.tools()]

    def _move(self, dx: int, dy: int) -> None:
        self.cursor = self._within_reach(self.cursor[0] + dy, self.cursor[1] + dx)
        if self.pen_down:
            self._paint()

    def _paint(self, cells: list[Cell] | None = None) -> None:
        self.brush = self.brush or self.edits.unused_id()
        rows, columns = self.edits.paint(cells or [self.cursor], self.brush)
        self.cursor = self._within_reach(self.cursor[0] + rows, self.cursor[1] + columns)

    def _paint_with(self, brush: str | None) -> None:
        self.brush = brush
        self._paint()

    def _take_brush(self) -> None:
        self.brush = self.here

    def _next_brush(self, step: int) -> None:
        self.brush = cycled([*self.edits.territories, WATER], self.brush or WATER, step)

    def _toggle_pen(self) -> None:
        self.pen_down = not self.pen_down
        if self.pen_down:
            self._paint()

    def _put_down(self) -> None:
        self.linking, self.pen_down = None, False

    def _link(self) -> None:
        here, start = self._land_here(), self.linking
        self.linking, self.pen_down = None if start else here, False
        if start and start != here:
            self.edits.link(start, here)

    def _entry(self, key: str) -> Any:
        return self.edits.get("territories", self.here, key)

    def _levies(self) -> dict[str, int]:
        return {kind: number for kind, number in (self._entry("levies") or {}).items() if number}

    def _closed_for(self) -> list[str]:
        return [players for players, ids in self.edits.closed.items() if self.here in ids]

    def _ask_name(self) -> None:
        id_, now = self._land_here(), self._entry("name") or ""
        rename = partial(self.edits.set_territory, id_, "name")
        self.open_page(AskText(f"A name for {id_}", lambda name: rename(name or None), now))

    def _ask_mirror(self) -> None:
        answers = [Item(f"The {half} half", partial(self.edits.mirror, half)) for half in HALVES]
        answers.append(Item("The top left quarter", self.edits.mirror_corner, "into every corner, for four players"))
        question = "Which part shall be copied over the rest? Its values, terrain, forts, links and walls go with it."
        self.open_page(Question("Mirror", [question], answers))

    def _ask_levies(self) -> None:
        question = "Levies, such as `2 infantry, 1 pike`; `none`; or nothing for the usual"
        now = ", ".join(f"{number} {kind}" for kind, number in self._levies().items())
        self.open_page(AskText(question, partial(self.edits.levy, self._land_here()), now))

    def _ask_closed(self) -> None:
        question = "The numbers of players with which it is out of play, such as `2 3`"
        self.open_page(AskText(question, partial(self.edits.close, self._land_here()), " ".join(self._closed_for())))

    def _under(self, event: events.MouseEvent) -> Cell | None:
        if not (self._shown and self.edits.rows and event.x < self.size.width - PANEL):
            return None
        cell = self._shown.cell_at(event.offset)
        return cell if self._within_reach(*cell) == cell else None

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if cell := self._under(event):
            self.cursor = cell
            if event.button == RIGHT_BUTTON or self.linking:
                self.post_message(Clicked(self._link if self.linking else self._take_brush))
            else:
                self._stroke = [cell]
                self.capture_mouse()
                self.redraw()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._stroke and (cell := self._under(event)):
            while self.cursor != cell:  # a quick drag skips cells
                (row, column), (down, right) = self.cursor, (cell[0] - self.cursor[0], cell[1] - self.cursor[1])
                self.cursor = (
                    (row + (1 if down > 0 else -1), column)
                    if abs(down) > abs(right)
                    else (row, column + (1 if right > 0 else -1))
                )
                self._stroke.append(self.cursor)
            self.redraw()

    def on_mouse_up(self) -> None:
        """A whole stroke is one step to undo."""
        stroke, self._stroke = self._stroke, []
        self.release_mouse()
        if stroke:
            self.post_message(Clicked(partial(self._paint, stroke)))

    def draw(self, canvas: Canvas) -> None:
        if not self.edits.rows:
            canvas.centre(canvas.height // 2, "The map cannot be read. Mend it in your text editor.", "dim")
            return
        self.cursor = self._within_reach(*self.cursor)
        self._draw_map(land := Canvas(max(1, canvas.width - PANEL), canvas.height))
        canvas.paste(0, 0, land)
        self._draw_panel(canvas, land.width + 1)

    def _draw_map(self, canvas: Canvas) -> None:
        """A large map is laid out off the event loop, and meanwhile shows as it was before the change."""
        if self.picture.is_ready(canvas.region.size, self.user):
            self._shown = self.picture
        elif not (self._shown and self._shown.is_ready(canvas.region.size, self.user)):
            self._shown = None
            canvas.centre(canvas.height // 2, "Drawing the map…", "dim")
            return
        focus = None if self._stroke else self.cursor  # the map must hold still under the mouse
        self._origin = self._shown.draw(canvas, self.user, focus, self.linking or self.here, self._origin)
        self._dot_water(canvas, self._shown)
        for cell in dict.fromkeys([*self._stroke, self.cursor]):
            _draw_cursor(canvas, self._shown.cell_region(*cell))

    def _dot_water(self, canvas: Canvas, picture: MapPicture) -> None:
        """Put a dot in each cell of water, so that the cells and the edge of the map can be seen."""
        (top, left), (bottom, right) = picture.cell_at(Offset()), picture.cell_at(canvas.region.bottom_right)
        for row, line in list(enumerate(self.edits.rows))[max(0, top) : bottom + 1]:
            for column in range(max(0, left), min(len(line), right + 1)):
                if line[column] == WATER:
                    x, y = map(int, picture.cell_region(row, column).center)
                    if canvas.region.contains(x, y) and canvas.chars[y][x] == " ":
                        canvas.write(x, y, "·", "dim")

    def _draw_panel(self, canvas: Canvas, x: int) -> None:
        brush = {None: "a new territory", WATER: "water"}.get(self.brush) or self._title(self.brush or "")
        lines: list[Line] = [[Span("brush ", "dim"), Span(brush, bold=True)], "", [Span("Water", "primary", True)]]
        if self.here != WATER:
            closed = f", closed {' '.join(self._closed_for())}" if self._closed_for() else ""
            symbols = {kind: (unit or {}).get("symbol", "?") for kind, unit in self.edits.units.items()}
            levies = [f"{number}{symbols.get(kind, '?')}" for kind, number in self._levies().items()]
            lines[1:] = [
                [Span(self._title(self.here), "primary", True)],
                [Span("value ", "dim"), f"{self._entry('value') or '?'}{closed}"],
                [Span("levy  ", "dim"), listed(levies, "or")],
                *wrapped(", ".join(self._features()), PANEL - 1),
            ]
        tools = [list(alike) for _, alike in groupby(self.tools(), lambda tool: tool.label)]
        tools_at = max(6, min(10, canvas.height - len(tools)))
        for y, line in enumerate(lines[:tools_at]):
            canvas.write(x, y, line)
        for y, alike in enumerate(tools, tools_at):
            canvas.hot(Region(x, y, PANEL - 1, 1), alike[0].run)
            end = x
            for tool in alike:
                start, end = end, canvas.write(end, y, f"{self.user.key(tool.name)} ", "accent", bold=True)
                canvas.hot(Region(start, y, end - start, 1), tool.run)
            canvas.write(end, y, alike[0].label)

    def _features(self) -> list[str]:
        edits, here = self.edits, self.here
        words = ["fort" if self._entry("fort") else "", self._entry("terrain")]
        for word, pairs in (("link", edits.links), ("wall", edits.walls)):
            words += [f"{word} {id_}" for pair in pairs if here in pair for id_ in pair if id_ != here]
        words += [name for name, region in edits.regions.items() if here in (region.get("territories") or [])]
        for number, (name, side) in enumerate(zip(edits.side_names, edits.sides, strict=True)):
            if here in (holds := side.get("holds") or {}):
                words.append(f"{name} {holds[here] or 'empty'}")
            if here in edits.goal_of(number):
                words.append(f"goal: {name}")
        return [word for word in words if word]

    def _title(self, id_: str) -> str:
        return f"{id_} {self.edits.get('territories', id_, 'name') or ''}"


def _draw_cursor(canvas: Canvas, area: Region) -> None:
    """A frame, or brackets if the cell is one row high. Letters, digits and the sides' marks under it stay visible."""
    frame = Canvas(max(2, area.width), area.height)
    if frame.height > 1:
        frame.box(frame.region, edges=HEAVY)
    else:
        frame.write(0, 0, f"[{' ' * (frame.width - 2)}]")
    for y, row in enumerate(frame.chars, area.y):
        for x, glyph in enumerate(row, area.x):
            if glyph != " " and canvas.region.contains(x, y):
                under = canvas.chars[y][x]
                shown = under if under.isalnum() or under in (*SHAPES, GOAL) else glyph
                canvas.write(x, y, [Span(shown, "background", True, "accent")])
