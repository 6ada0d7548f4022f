"""The picture of a battle: two lines of armed chickens, their dice, the fort and the winner's marker."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import cycle
from typing import NamedTuple

from textual.geometry import Region, Size

from poultry_tui.games.bangar.rules.board import Board
from poultry_tui.games.bangar.view.figures import LARGE, MEDIUM, SMALL, TINY, figure, inks, kinds, typed_figure
from poultry_tui.games.bangar.view.recent import Clash, Fighter
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.lines import Span
from poultry_tui.tui.seat_styles import SeatStyles

LETTER = Size(2, 2)
"""The size of a unit shown by its letter, in a battle too crowded for figures."""
GRASS, TUFT, STONE, MORTAR = "#263d24", "#2d472a", "#474c57", "#3b3f49"
IVORY, PIP, GOLD = "#d8d2c4", "#1e1712", "#ffe066"
_PIPS = {0: (0, 0, 0), 1: (0, 2, 0), 2: (1, 0, 4), 3: (1, 2, 4), 4: (5, 0, 5), 5: (5, 2, 5), 6: (5, 5, 5)}
"""For each row of a face, its pips as bits."""


class BattleScale(NamedTuple):
    figure: Size
    slot: Size
    """The cells of one unit with its die."""
    gap: int
    """The columns between the two sides."""

    @property
    def die_above(self) -> bool:
        """Whether the units stand in a row under their dice, and not in a column with their dice behind them."""
        return self.slot.height > self.figure.height // 2


SCALES = (
    BattleScale(LARGE, Size(18, 13), 10),
    BattleScale(LARGE, Size(27, 8), 10),
    BattleScale(MEDIUM, Size(13, 9), 6),
    BattleScale(MEDIUM, Size(19, 5), 4),
    BattleScale(SMALL, Size(12, 3), 3),
    BattleScale(SMALL, Size(8, 5), 3),
    BattleScale(TINY, Size(8, 2), 1),
    BattleScale(LETTER, Size(8, 1), 1),
)


class Motion(NamedTuple):
    """One frame of the animation. The default is the picture at rest."""

    tumble: int | None = None
    flight: float | None = None
    """How far the hits have flown, from 0 to 1."""
    hoisted: float = 1.0
    """How far up its pole the winner's marker is."""


def _face(number: int, pip: int) -> list[str]:
    """A die in pixels, with rounded corners and pips of that size."""
    rows = ["w" + "".join(("k" if pips >> bit & 1 else "w") * pip + "w" for bit in range(3)) for pips in _PIPS[number]]
    blank = "w" * len(rows[0])
    edge, inside = f".{blank[2:]}.", [line for row in rows for line in (*[row] * pip, blank)]
    return [edge, *inside[:-1], edge]


@lru_cache(maxsize=32)
def _ground(width: int, height: int, wall: int) -> Canvas:
    """Grass, and stone from the column `wall` on."""

    def pixel(x: int, y: int) -> str:
        if x < wall:
            return "t" if (x * x + 7 * y * y + 3 * x * y) % 23 == 0 else "g"
        if y < 2:
            return "b" if y or (x - wall) % 4 < 2 else "g"
        return "b" if x == wall else "m" if y // 2 % 2 and (x + y // 4 * 3) % 6 < 3 else "s"

    ground = ["".join(pixel(x, y) for x in range(width)) for y in range(2 * height)]
    canvas = Canvas(width, height)
    canvas.sprite(0, 0, ground, {"g": GRASS, "t": TUFT, "s": STONE, "m": MORTAR, "b": "#8b919e"})
    return canvas


@dataclass
class BattleScene:
    board: Board
    seat_styles: SeatStyles
    clash: Clash
    scale: BattleScale
    rows: int
    motion: Motion
    pictures: bool

    def draw(self, canvas: Canvas, area: Region) -> None:
        gap = Region(area.x + (area.width - self.scale.gap) // 2, area.y, self.scale.gap, area.height)
        if self.pictures:
            wall = gap.right - 1 - area.x if self.board.land[self.clash.field].fort else area.width
            canvas.paste(area.x, area.y, _ground(area.width, area.height, wall))
        clash = self.clash
        if clash.thrown and (self.motion.tumble is not None or self.motion.flight is not None):
            clash = clash._replace(standing=clash.thrown.forces, victor=None)  # nobody falls until the hits land
        placed = [list(zip(clash.line(side), self._slots(gap, side), strict=True)) for side in (0, 1)]
        for side in (0, 1):
            for fighter, slot in placed[side]:
                self._draw_fighter(canvas, slot, side, fighter)
        if self.motion.flight is not None:
            for side in (0, 1):
                self._draw_hits(canvas, side, placed, self.motion.flight)
        if clash.victor is not None:
            self._draw_marker(canvas, gap, clash.victor)

    def _slots(self, gap: Region, side: int) -> list[Region]:
        (width, height), units = self.scale.slot, len(self.clash.opening[side])
        pitch = height + (self.rows * (height + 1) - 1 <= gap.height)
        slots = []
        for index in range(units):
            column, row = divmod(index, self.rows)
            top = gap.y + (gap.height - height - pitch * (min(self.rows, units - column * self.rows) - 1)) // 2
            x = gap.right + column * width if side else gap.x - (column + 1) * width
            slots.append(Region(x, top + row * pitch, width, height))
        return slots

    def _body(self, slot: Region, side: int) -> Region:
        """Where the figure stands: at the front of its slot, facing the enemy."""
        width, rows = self.scale.figure.width, self.scale.figure.height // 2
        return Region(slot.x if side else slot.right - width, slot.bottom - rows, width, rows)

    def _needs(self, side: int, fighter: Fighter) -> int:
        return self.board.army.hits_on(fighter.symbol, in_fort=side == 1 and self.board.land[self.clash.field].fort)

    def _has_hit(self, side: int, fighter: Fighter) -> bool:
        return self.motion.tumble is None and (fighter.die or 0) >= self._needs(side, fighter)

    def _draw_fighter(self, canvas: Canvas, slot: Region, side: int, fighter: Fighter) -> None:
        size, ink, body = self.scale.figure, self.seat_styles.ink(self.clash.seats[side]), self._body(slot, side)
        kind = kinds(self.board.army)[fighter.symbol]
        faces_left = bool(side) != (self.clash.fled == side)
        if size == LETTER:
            canvas.write(*body.offset, [Span(fighter.symbol, ink, True), Span("x" if fighter.fallen else "", "error")])
        elif self.pictures:
            lunge = (-1 if side else 1) if self.motion.flight is not None and self._has_hit(side, fighter) else 0
            canvas.sprite(body.x + lunge, body.y, figure(kind, size, faces_left, fighter.fallen), inks(kind, ink))
        else:
            for y, row in enumerate(typed_figure(kind, size, faces_left, fighter.fallen), body.y):
                canvas.write(body.x, y, row, "dim" if fighter.fallen else ink, not fighter.fallen)
        if fighter.fallen and size != LETTER:
            y = body.y + {LARGE: 2, MEDIUM: 1}.get(size, 0)
            canvas.centre(y, "✗", "error" if fighter.die else "dim", bool(fighter.die), body)
        if fighter.fallen and not fighter.die:
            return
        if self.scale.die_above:
            area = Region(body.x, slot.y, body.width, slot.height - body.height)
        else:
            area = Region(body.right + (size != TINY) if side else slot.x, slot.y, slot.width - body.width, slot.height)
        self._draw_die(canvas, area, side, fighter)

    def _draw_die(self, canvas: Canvas, area: Region, side: int, fighter: Fighter) -> None:
        """The die, the number that the unit needs, and whether it hit."""
        size, number, hit = self.scale.figure, fighter.die or 0, self._has_hit(side, fighter)
        if self.motion.tumble is not None:
            number = 1 + (area.x + area.y * 2 + self.motion.tumble * 5) % 6
        needed = self._needs(side, fighter)
        helped = needed < self.board.army.units[fighter.symbol].hits_on
        needs = Span(f"{fighter.symbol} {needed}+", "success" if helped else "foreground")
        word = Span("hit!" if hit else "", GOLD if self.pictures else "success", True)
        if size in (LARGE, MEDIUM):
            face = _face(number, 2 if size == LARGE else 1)
            top = area.y + (size == LARGE and not self.scale.die_above)
            canvas.sprite(area.x, top, face, {"w": GOLD if hit else IVORY if number else "#7d8572", "k": PIP})
            if self.scale.die_above:
                canvas.write(area.x + len(face) + 1, top + 1, [needs])
                canvas.write(area.x + len(face) + 1, top + 2, [word])
            else:
                under = Region(area.x, top + (len(face) + 1) // 2, len(face), 1)
                canvas.centre(under.y, [needs._replace(text=f"{needed}+ "), word] if hit else [needs], within=under)
            return
        if self.pictures:
            die = Span(f" {number or '?'} ", PIP, True, GOLD if hit else IVORY)
        else:
            die = Span(f"[{number or '?'}]", "success" if hit else "foreground", hit)
        if size == LETTER:
            lines = [[die, Span("!" if hit else "", word.ink, True)]]
        elif self.scale.die_above:
            lines = [[die, word if hit else needs]]
        else:
            lines = [[die], [word if hit else needs]] if size == TINY else [[needs], [die], [word]]
        for y, line in enumerate(lines, area.y):
            canvas.write(area.x, y, line)

    def _draw_hits(self, canvas: Canvas, side: int, placed: list[list[tuple[Fighter, Region]]], flown: float) -> None:
        """Each hit flies at an enemy who threw, the weakest first."""
        targets = [self._body(slot, 1 - side).center for fighter, slot in placed[1 - side] if fighter.die]
        hitters = [self._body(slot, side).center for fighter, slot in placed[side] if self._has_hit(side, fighter)]
        for start, end in zip(hitters, cycle(targets)):
            x, y = (int(begun + (ended - begun) * flown) for begun, ended in zip(start, end, strict=True))
            if self.pictures:
                burst = ("y.y.y", ".www.", "ywwwy", ".www.", "y.y.y") if flown == 1 else (".y.", "ywy", ".y.")
                canvas.sprite(x - len(burst) // 2, y - 1, burst, {"y": GOLD, "w": "#ffffff"})
            else:
                canvas.write(x, y, "*", "warning", True)

    def _draw_marker(self, canvas: Canvas, gap: Region, victor: int) -> None:
        """A swallow-tailed flag between the two sides, with the victor's shape on it."""
        gap = gap.shrink((0, 1, 0, 1)) if gap.width > 4 else gap
        ink, width = self.seat_styles.ink(victor), gap.width - 1
        pole = min(gap.height - 1, max(4, self.scale.figure.height // 2 + 1))
        top = gap.y + (gap.height + (self.scale.slot.height if self.scale.die_above else pole)) // 2 - pole
        for y in range(top, top + pole):
            canvas.stamp(gap.x, y, "│", "#e9d8b4" if self.pictures else "foreground")
        y = top + round((pole - 3) * (1 - self.motion.hoisted))
        if self.pictures and width > 2:
            half = [("#" * (width - notch * (width // 3) // 2)).ljust(width, ".") for notch in (0, 1, 2)]
            canvas.sprite(gap.x + 1, y, [*half, *reversed(half)], {"#": ink})
            canvas.write(gap.x + 1 + width // 3, y + 1, [Span(self.seat_styles.shape(victor), "background", True, ink)])
        elif self.pictures and width:
            canvas.write(gap.x + 1, y, [Span(self.seat_styles.shape(victor), "background", True, ink), Span("►", ink)])
        else:
            canvas.write(gap.x + bool(width), y, f"{self.seat_styles.shape(victor)}>"[: max(1, width)], ink, True)
