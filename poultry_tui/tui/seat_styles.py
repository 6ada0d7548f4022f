"""How the players are shown: each seat's name, shape and colour, and a general's portrait."""

from collections.abc import Sequence

from textual.color import Color
from textual.geometry import Region

from poultry_tui.content.generals import MAX_PORTRAIT, General
from poultry_tui.core.words import listed
from poultry_tui.match.seats import MOST_NAME, Seat
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.lines import Span, clipped
from poultry_tui.tui.terminal.display import Display

SHAPES = "●▲■◆★▼✚◐"
PORTRAIT_WIDTH, PORTRAIT_HEIGHT = MAX_PORTRAIT, MAX_PORTRAIT // 2
"""In cells."""
DARK = 0.2
"""Without colours, a pixel darker than this is left blank, so that eyes and outlines show."""
SHADES, ASCII_SHADES = "░▒▓█", ":+%#"


class SeatStyles:
    def __init__(self, seats: Sequence[Seat], me: int | None = None) -> None:
        """`me` is the reader's seat, at a table where each player has a screen."""
        self.seats, self.me = seats, me

    def is_you(self, seat: int) -> bool:
        return seat == self.me or self.name(seat) == "You"

    def name(self, seat: int) -> str:
        return clipped(self.seats[seat].name, MOST_NAME)

    def shape(self, seat: int) -> str:
        return SHAPES[self.seats[seat].piece]

    def ink(self, seat: int) -> str:
        return f"player{self.seats[seat].piece}"

    @property
    def inks(self) -> tuple[str, ...]:
        return tuple(map(self.ink, range(len(self.seats))))

    def paper(self, seat: int) -> str:
        return f"realm{self.seats[seat].piece}"

    def who(self, seat: int) -> Span:
        """The seat's shape and name, for lists and the log. A general's rank is left out to save room."""
        sitter, name = self.seats[seat], self.name(seat)
        if sitter.style and sitter.player in (surname := name.partition(" ")[2]).lower():
            name = surname
        return Span(f"{self.shape(seat)} {name}", self.ink(seat), True)

    def whom(self, seat: int) -> str:
        return "you" if self.is_you(seat) else self.name(seat)

    def whose(self, seat: int) -> str:
        name = self.name(seat)
        return "Your" if self.is_you(seat) else f"{name}'" if name.endswith("s") else f"{name}'s"

    def victory(self, winners: Sequence[int]) -> str:
        names = listed(map(self.name, winners))
        if len(winners) > 1:
            return f"{names} share the win!"
        if self.is_you(winners[0]):
            return "You win!"
        return f"Victory for {names}!" if names.endswith("s") else f"{names} wins!"  # a side's name may be a plural


def draw_portrait(canvas: Canvas, x: int, y: int, general: General, display: Display, zoom: int = 1) -> None:
    """A portrait that is smaller than its frame stands at the bottom, in the middle."""
    rows = [row.center(PORTRAIT_WIDTH, ".") for row in general.portrait]
    rows[:0] = ["." * PORTRAIT_WIDTH] * (MAX_PORTRAIT - len(rows))
    if display.colours > 16:
        canvas.sprite(x, y, rows, general.colours, zoom)
        return
    canvas.fill(Region(x, y, PORTRAIT_WIDTH * zoom, PORTRAIT_HEIGHT * zoom), "background")
    light = {pixel: Color.parse(colour).brightness for pixel, colour in general.colours.items()} | {".": 0.0}
    pixels = [[light[pixel] for pixel in row for _ in range(zoom)] for row in rows for _ in range(zoom)]
    shades = ASCII_SHADES if display.glyphs == "ascii" else SHADES
    for row, (upper, lower) in enumerate(zip(pixels[::2], pixels[1::2], strict=True), y):
        cells = (_shaded(top, bottom, shades) for top, bottom in zip(upper, lower, strict=True))
        canvas.stamp(x, row, "".join(cells), "foreground")


def _shaded(top: float, bottom: float, shades: str) -> str:
    if min(top, bottom) < DARK:
        return "▀" if top >= DARK else "▄" if bottom >= DARK else " "
    return shades[min(len(shades) - 1, int(((top + bottom) / 2 - DARK) / (1 - DARK) * len(shades)))]
