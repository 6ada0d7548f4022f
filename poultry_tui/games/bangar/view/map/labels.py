"""What a territory shows, and the fullest way to show it that fits inside its borders."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from poultry_tui.games.bangar.view.figures import SIZES, FigureKind
from poultry_tui.games.bangar.view.marks import VALUE
from poultry_tui.tui.lines import Span, width_of

SHORTEST_NAME = 4
MOST_RANKS = 3
"""The most rows of figures in one territory."""
Row = list[Span]
_GAP = Span(" ")


@lru_cache(maxsize=4096)
def shortened(name: str, width: int, names: frozenset[str]) -> str:
    """The name in at most `width` columns, or nothing if all that fits could stand for another of `names`."""
    if width_of(name) <= width:
        return name
    for head, tail in _cuts(name, width) if width >= SHORTEST_NAME else ():
        if not any(other != name and other.startswith(head) and other.endswith(tail) for other in names):
            return f"{head}…{tail}"
    return ""


def _cuts(name: str, width: int) -> Iterator[tuple[str, str]]:
    """What may stand before and after the ellipsis: first the start alone, then the last word, then any ending."""
    last_word = len(name.rpartition(" ")[2])
    for length in (0, last_word, *range(1, width - 1)):
        tail = name[len(name) - length :]
        head = name[:width]
        while head and width_of(head + tail) >= width:
            head = head[:-1]
        if head.strip():
            yield head.rstrip(), tail


class Owner(NamedTuple):
    shape: str
    ink: str
    paper: str


class Label(NamedTuple):
    """All that decides how a territory looks on a layout."""

    id: str
    name: str
    names: frozenset[str]
    """Every name on the map, from which a shortened name must differ."""
    value: int
    closed: bool = False
    fort: bool = False
    badges: tuple[Span, ...] = ()
    owner: Owner | None = None
    units: tuple[tuple[str, FigureKind], ...] = ()
    flash: bool = False


class Pens(NamedTuple):
    """An empty span in the style of each part of a label."""

    name: Span
    id: Span
    value: Span
    banner: Span
    slot: Span
    coloured_tokens: bool


class PlacedLabel(NamedTuple):
    rows: list[tuple[Offset, Row]]
    figures: Sequence[tuple[Offset, FigureKind, Size]] = ()


def _joined(*parts: Sequence[Span]) -> Row:
    return [span for part in parts if part for span in (_GAP, *part)][1:]


def _room_for(plots: Sequence[Region], width: int, height: int) -> Region | None:
    """The middle of the first plot with room for that much."""
    for plot in plots:
        if width <= plot.width and height <= plot.height:
            return Region(plot.x + (plot.width - width) // 2, plot.y + (plot.height - height) // 2, width, height)
    return None


def _centred(rows: Sequence[Row], area: Region) -> list[tuple[Offset, Row]]:
    return [(Offset(area.x + (area.width - width_of(row)) // 2, y), row) for y, row in enumerate(rows, area.y)]


class LabelFitter:
    """Tries ever tighter arrangements of a label. Its sign is the id and value, and its banner the owner and count."""

    def __init__(self, label: Label, pens: Pens, plots: Sequence[Region]) -> None:
        self.label, self.pens, self.plots = label, pens, plots
        self.sign = [pens.id._replace(text=label.id)]
        if label.value:
            self.sign.append(pens.value._replace(text=f"{VALUE}{label.value}"))
        self.badges = list(label.badges)
        count = str(len(label.units) or "")
        self.banner = [pens.banner._replace(text=label.owner.shape + count)] if label.owner else []

    def fit(self, largest: Size | None) -> PlacedLabel:
        """`largest` is the size of figure that suits the map, or None for tokens."""
        if largest and self.label.units:
            for size in reversed(SIZES[: SIZES.index(largest) + 1]):
                if found := next(self._with_figures(size), None):
                    return found
        for option in self._texts(wide=largest is not None):
            rows = [row for row in option if row]
            if area := _room_for(self.plots, max(map(width_of, rows)), len(rows)):
                return PlacedLabel(_centred(rows, area))
        return PlacedLabel([(self.plots[0].offset, self.sign[:1])])

    def _name(self, text: str) -> Row:
        return [self.pens.name._replace(text=text)] if text and text != self.label.id else []

    def _with_figures(self, size: Size) -> Iterator[PlacedLabel]:
        units, name = self.label.units, self._name(self.label.name)
        heads = (
            ([_joined(self.sign, name, self.badges, self.banner)], 0),
            ([name, _joined(self.sign, self.badges, self.banner)], 0),
            ([_joined(self.sign, name, self.badges)], width_of(self.banner)),
            ([_joined(self.sign, name) + self.badges + self.banner], 0),
            ([_joined(name, self.badges)], max(width_of(self.banner), width_of(self.sign))),
        )
        for pitch in (size.width + 1, size.width, size.width - 1):
            for ranks in range(1, min(MOST_RANKS, len(units)) + 1):
                across = -(-len(units) // ranks)
                for head, beside in heads:
                    width = beside + (across - 1) * pitch + size.width
                    height = len(head) + ranks * size.height // 2
                    if not (area := _room_for(self.plots, max(width, *map(width_of, head)), height)):
                        continue
                    left, top, rows = area.x + (area.width - width) // 2, area.y + len(head), _centred(head, area)
                    if beside:
                        rows.append((Offset(left, top + 1), self.banner))
                    if self.sign[0] not in head[-1]:
                        rows.append((Offset(left, top), self.sign))
                    figures = []
                    for number, (_, kind) in enumerate(units):
                        rank, file = divmod(number, across)
                        indent = max(0, (rank + 1) * across - len(units)) * pitch // 2
                        at = Offset(left + beside + indent + file * pitch, top + rank * size.height // 2)
                        figures.append((at, kind, size))
                    yield PlacedLabel(rows, figures)

    def _armies(self) -> list[Row]:
        """The army as tokens, with a slot for each unit that there is room for, and then more tightly."""
        label, pens = self.label, self.pens
        if label.closed:
            return [[pens.name._replace(text=text)] for text in ("closed", "×")]
        if not label.owner:
            return [[]]
        tokens = [
            Span(symbol, "#000000", True, kind.colour if pens.coloured_tokens else "foreground")
            for symbol, kind in label.units
        ]
        slots = [*tokens, pens.slot._replace(text="·" * (label.value - len(tokens)))]
        return [_joined(self.banner, slots), self.banner + slots, self.banner + tokens]

    def _texts(self, wide: bool) -> Iterator[list[Row]]:
        label, sign, badges, armies = self.label, self.sign, self.badges, self._armies()
        name, words = self._name(label.name), label.name.split()
        halves = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words))]
        for army in armies:
            if wide:
                yield [_joined(sign, name, badges), army]
            yield [_joined(name, badges), _joined(sign, army)]
            yield [name, _joined(sign, badges, army)]
            yield [name, _joined(sign, badges), army]
            for half in sorted(halves, key=lambda two: max(map(len, two))):
                yield [*map(self._name, half), _joined(sign, badges), army]
        widths = {plot.width - taken for plot in self.plots for taken in (0, width_of(badges))}
        for width in sorted(widths, reverse=True):
            if name := self._name(shortened(label.name, width, label.names)):
                for army in armies:
                    yield [name + badges, _joined(sign, army)]
                    yield [name, sign + badges, army]
        for army in (*armies, self.banner):
            yield [sign + badges, army]
        # Only an overview is as tight as this.
        digit = [span._replace(text=str(label.value)) for span in sign[1:]]
        for tight in (sign, sign[:1] + digit):
            yield from ([tight, self.banner], [tight + self.banner])
        yield from ([sign], [sign[:1] + digit], [sign[:1], digit], [sign[:1]])
