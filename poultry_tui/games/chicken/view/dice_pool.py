"""Chicken!'s dice: the picture of a die at each size, and `DicePool`, which shows a hand and the coop."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from textual.geometry import Region

from poultry_tui.core.words import count
from poultry_tui.games.chicken.rules.game import HATCHED, LOOSE, Chicken, chickens
from poultry_tui.tui import art
from poultry_tui.tui.art import INKS, picture
from poultry_tui.tui.canvas import DOUBLE, HEAVY, ROUND, Canvas
from poultry_tui.tui.canvas_widget import CanvasWidget
from poultry_tui.tui.lines import Line, Span, clipped, width_of
from poultry_tui.tui.palette import Palette

UNROLLED = ""
_DARK = INKS["k"]


@dataclass(frozen=True, eq=False)
class DieSize:
    width: int
    height: int
    sprites: dict[str, tuple[str, ...]]
    zoom: int = 1


_SKETCHES = {
    "chicken": (" ,, ", "(o> "),
    "double": ("(o> ", "(o> "),
    "egg": (" /\\ ", "(__)"),
    "fox": ("/\\/\\", "\\oo/"),
    "blank": ("    ", "    "),
    HATCHED: ("new ", "\\/\\/"),
    UNROLLED: ("    ", " ?  "),
}
_LITTLE = {
    "chicken": picture("...r.. ...ddr d..dd. ddddd. .ddd.. ..r..."),
    "double": picture("..r... d.dr.. ddd.r. ..d.dr ..ddd. ...r.."),
    "egg": picture("..bb.. .bwwb. .bwwb. bwwwwb bwwwcb .bbbb."),
    "fox": picture("f....f ff..ff ffffff fkffkf .wffw. ..kk.."),
    HATCHED: picture("..bb.. .bbkr. .bbb.. wbwbw. wwwww. .www.."),
    UNROLLED: picture(".ddd.. ....d. ...d.. ..d... ...... ..d..."),
}
_MEDIUM = {
    "chicken": picture("....rr.. ....ddd. d...dwdr dd.dddr. ddddddd. .dddddd. ..dddd.. ...r.r.."),
    "double": picture("..r..... d.ddr... dddd.... .dd...r. .r..d.dd ....dddd .....dd. .....r.."),
    "egg": picture("...bb... ..bwwb.. .bwwwwb. .bwwwwb. bwwwwwwb bwwwwwcb .bwwccb. ..bbbb.."),
    "fox": picture("k......k ff....ff ffffffff fkffffkf ffffffff wwffffww .wwffww. ...kk..."),
    HATCHED: picture("........ ..bbb... .bbkbr.. .bbbb... wb.w.bw. wwwwwww. .wwwww.. ..www..."),
    UNROLLED: picture("........ ..dddd.. .dd..dd. ....dd.. ...dd... ........ ...dd... ........"),
}
_LARGE = {
    "chicken": picture("""
        .......r.r.. .......rrr.. .......ddd.. d.....ddwdr. dd....ddddrr ddd..ddddr..
        dddddddddd.. .ddbbbbddd.. .dddbbdddd.. ..ddddddd... ....r.r..... ....rrrr....
    """),
    "double": picture("""
        ...rr....... d..ddr...... dd.dd....... ddddd....... .ddd........ ..r.........
        .........rr. ......d..ddr ......dd.dd. ......ddddd. .......ddd.. ........r...
    """),
    "egg": picture("""
        .....bb..... ....bwwb.... ...bwwwwb... ..bwwwwwwb.. ..bwwwwwwb.. .bwwwwwwwwb.
        .bwwwwwwwwb. .bwwwwwwwcb. .bwwwwwwwcb. ..bwwwwccb.. ...bcccbb... ....bbbb....
    """),
    "fox": picture("""
        k..........k kk........kk fwf......fwf fwffffffffwf ffffffffffff ffkkffffkkff
        fffkffffkfff wffffffffffw wwwffffffwww .wwwffffwww. ...wwffww... .....kk.....
    """),
    HATCHED: picture("""
        ............ ....bbb..... ...bbbbb.... ...bbkbbr... ...bbbbbrr.. ...bbbbb....
        .w.bwbbw.w.. .wwwwwwwww.. .wwwwwwwww.. .wwwwwwwcc.. ..wwwwwcc... ...cccc.....
    """),
    UNROLLED: picture("""
        ............ ............ ....dddd.... ...dd..dd... .......dd... ......dd....
        .....dd..... .....dd..... ............ .....dd..... ............ ............
    """),
}
SMALL = DieSize(6, 4, {})
SIZES = (
    DieSize(26, 13, _LARGE, 2),
    DieSize(18, 9, _MEDIUM, 2),
    DieSize(14, 7, _LARGE),
    DieSize(10, 5, _MEDIUM),
    DieSize(8, 4, _LITTLE),
    SMALL,
)
"""The sizes in which a die can be drawn, the largest first."""
LETTERS = {"chicken": "C", "double": "D", "egg": "e", "fox": "F", "blank": " ", HATCHED: "+", UNROLLED: "?"}


def draw_die(canvas: Canvas, x: int, y: int, size: DieSize, face: str, colour: str, kept: bool = False) -> None:
    if size is SMALL:
        canvas.box(Region(x, y, size.width, size.height), ink=colour, edges=DOUBLE if kept else ROUND)
        canvas.fill(Region(x + 1, y + 1, 4, 2), colour)
        for row, text in enumerate(_SKETCHES[face], y + 1):
            canvas.write(x + 1, row, text, "#a81408" if face == "fox" else _DARK, bold=True)
        return
    canvas.paste(x, y, _die_picture(size, face, colour))


@lru_cache(maxsize=256)
def _die_picture(size: DieSize, face: str, colour: str) -> Canvas:
    sprite = size.sprites.get(face, ())
    inner = ["".join(pixel * size.zoom for pixel in row) for row in sprite for _ in range(size.zoom)]
    pixels = [row.center(size.width, ".") for row in inner]
    rim = ["." * size.width] * ((size.width - len(pixels)) // 2)
    pixels = [*rim, *pixels, *rim]
    for edge in (0, -1):
        pixels[edge] = re.sub(r"^\.|\.$", " ", pixels[edge])  # round the corners
    canvas = Canvas(size.width, size.height)
    canvas.sprite(0, 0, pixels, INKS | {".": colour})
    return canvas


def die_colours(game: Chicken, palette: Palette) -> list[str]:
    kinds = list(dict.fromkeys(die.kind for die in game.dice))
    return [palette.die(die.kind, kinds.index(die.kind)) for die in game.dice]


class DicePool(CanvasWidget):
    def __init__(self, game: Chicken) -> None:
        super().__init__()
        self.game = game
        self.faces: Sequence[str] = ()
        self.tumbling: Collection[int] = ()
        self.frame = 0
        self.holder: Span = Span("")
        self.pounce: float | None = None
        """How far the fox has leapt across the table, from 0 to 1."""

    def draw(self, canvas: Canvas) -> None:
        settled = [face for die, face in enumerate(self.faces) if die not in self.tumbling]
        bust = settled.count("fox") >= self.game.bust_at
        canvas.box(canvas.region, self._title(settled), "error" if bust else "line", HEAVY if bust else ROUND)
        colours, table = die_colours(self.game, self.user.palette), canvas.region.shrink((1, 1, 1, 1))
        self._draw_coop(canvas, colours)
        if fit := self._fit(table):
            self._draw_dice(canvas, table, colours, *fit)
        else:
            self._draw_letters(canvas, table, colours)
        if self.pounce is not None:
            x = round((canvas.width + 18) * self.pounce) - 18
            leap = round(8 * (self.pounce - 0.5) ** 2) - 1
            canvas.sprite(x, (canvas.height - 9) // 2 + leap, art.FOX, art.INKS)

    def _title(self, faces: Sequence[str]) -> Line:
        if not any(faces):
            return [self.holder, f" · {count(len(self.faces), 'die', 'dice')}"]
        foxes, limit = faces.count("fox"), self.game.bust_at
        danger = "error" if foxes >= limit - 1 else "warning" if foxes else "dim"
        if foxes >= limit:
            return [self.holder, " · ", Span(f"BUST! {count(foxes, 'fox', 'foxes')}", danger, True)]
        points = Span(count(chickens(faces), "chicken"), "success", True)
        return [self.holder, " · ", points, " · ", Span(f"{count(foxes, 'fox', 'foxes')} of {limit}", danger, True)]

    def _draw_coop(self, canvas: Canvas, colours: list[str]) -> None:
        waiting = range(len(self.faces), len(colours))
        kinds = [(kind, list(dice)) for kind, dice in groupby(waiting, lambda die: self.game.dice[die].kind)]
        for named in (True, False):
            line = [Span(" Coop: ", "dim")]
            for kind, dice in kinds:
                name = f"{clipped(kind, 10)} " if named else ""
                line += [Span(name, "dim"), Span("▪" * len(dice) + " ", colours[dice[0]])]
            if not kinds:
                line.append(Span("empty ", "dim"))
            if width_of(line) < canvas.width - 4:
                break
        canvas.write(canvas.width - width_of(line) - 2, canvas.height - 1, line)

    def _fit(self, table: Region) -> tuple[DieSize, int, int] | None:
        """The largest dice that fit, how many go in a row, and the height of a row."""
        for size in SIZES if self.user.display.pictures else SIZES[-1:]:
            most = max(1, (table.width + 1) // (size.width + 1) if size is not SMALL else table.width // size.width)
            rows = -(-len(self.faces) // most) or 1
            for height in (size.height + 1, size.height)[: 2 if size is SMALL else 1]:
                if rows * height + 2 * (size.zoom - 1) <= table.height:
                    return size, -(-len(self.faces) // rows) or 1, height
        return None

    def _draw_dice(
        self, canvas: Canvas, table: Region, colours: list[str], size: DieSize, across: int, height: int
    ) -> None:
        pitch = min(size.width + 2, (table.width + 1) // across)
        top = table.y + (table.height - height * -(-len(self.faces) // across) + 1) // 2
        for die, face in enumerate(self.faces):
            row, column = divmod(die, across)
            in_row = min(across, len(self.faces) - row * across)
            x = table.x + (table.width - pitch * (in_row - 1) - size.width) // 2 + column * pitch
            y = top + row * height
            if die in self.tumbling:
                sides = self.game.dice[die].faces
                hop = (die + self.frame) % 2 if height > size.height else 0
                draw_die(canvas, x, y + hop, size, sides[(die * 5 + self.frame * 7) % len(sides)], colours[die])
                continue
            kept = face != UNROLLED and face not in LOOSE
            draw_die(canvas, x, y, size, face, colours[die], kept)
            if height > size.height:
                self._draw_label(canvas, Region(x, y + size.height, size.width, 1), die, kept)

    def _draw_label(self, canvas: Canvas, region: Region, die: int, kept: bool) -> None:
        face, narrow = self.faces[die], region.width < 8
        words = {UNROLLED: self.game.dice[die].kind, HATCHED: "new", "chicken": "+1", "double": "+2"}
        ink = "error" if face == "fox" else "success" if kept else "accent" if face == HATCHED else "dim"
        if kept and not narrow:
            canvas.stamp(region.x, region.y, f"╚{'═' * (region.width - 2)}╝", ink)
        word = clipped(words.get(face, face), region.width - 1) if self.user.is_narrow else words.get(face, face)
        canvas.centre(region.y, f" {word} " if kept else word, ink, kept, region)

    def _draw_letters(self, canvas: Canvas, table: Region, colours: list[str]) -> None:
        """Two dozen dice beside eight lanes leave room for no more than a letter each."""
        pitch, step = (6, 2) if len(self.faces) <= table.width // 6 * ((table.height + 1) // 2) else (3, 1)
        across = max(1, (table.width - 2 * (step == 1)) // pitch)
        for die, face in enumerate(self.faces):
            row, column = divmod(die, across)
            letter = "~" if die in self.tumbling else LETTERS[face]
            tile = Span(f" {letter} " if face in LOOSE or not face else f"[{letter}]", "#000000", True, colours[die])
            canvas.write(table.x + 2 + column * pitch, table.y + row * step, [tile])
