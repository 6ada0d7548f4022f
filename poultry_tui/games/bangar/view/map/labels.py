"""What a territory shows, and where it goes inside its borders.

Its army is a row of slots, one for each point of its value, drawn at the same size all over a map. Above that is its
head: its badges, and while it is being pointed out its id and name too.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from poultry_tui.games.bangar.view.figures import MEDIUM, SLIM, SMALL, FigureKind
from poultry_tui.games.bangar.view.map.layout import MapLayout
from poultry_tui.tui.lines import Span, width_of
from poultry_tui.tui.seat_styles import SeatStyles

SHORTEST_NAME = 4
MOST_RANKS = 3
"""The most rows of slots in one territory."""
WIDE_TOKEN, TOKEN = Size(2, 2), Size(1, 2)
"""In pixels, like the figures."""
CRAMPED = 0.2
"""The share of a map's territories in which figures may overlap, before all of them are drawn smaller."""
LEAST_HEAD = 5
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

    @classmethod
    def of(cls, styles: SeatStyles, seat: int) -> "Owner":
        return cls(styles.shape(seat), styles.ink(seat), styles.paper(seat))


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


class Site(NamedTuple):
    """Where a territory's label goes, whoever holds it."""

    slots: list[Offset]
    """The top left cell of each. There are none on a map that is drawn too small for them."""
    army: Region
    """Round the slots. With tokens it begins one column earlier, for the owner's shape."""
    head: Region
    spare: Region
    """A row beside the head for a long name. It may have no width."""


class Sites(NamedTuple):
    slot: Size
    each: list[Site]

    @property
    def has_figures(self) -> bool:
        return self.slot not in (WIDE_TOKEN, TOKEN)


def sites_on(layout: MapLayout, values: Sequence[int]) -> Sites:
    """With the largest figure or token for which every territory has room."""
    for slot in (*((MEDIUM, SMALL, SLIM) if layout.strokes is None else ()), WIDE_TOKEN, TOKEN):
        is_figure = slot.width > WIDE_TOKEN.width
        easy = range(slot.width + is_figure, slot.width - 1 - is_figure, -1)
        found = [_site(layout, place, value, slot, easy) for place, value in enumerate(values)]
        may_overlap = is_figure and found.count(None) <= CRAMPED * len(found)
        for pitch in range(slot.width - 2, slot.width // 2, -1) if may_overlap else ():
            found = [site or _site(layout, place, values[place], slot, [pitch]) for place, site in enumerate(found)]
        if all(found):
            break
    if layout.request.zoom == "whole" and not all(found):
        found = [None] * len(found)
    return Sites(slot, [site or _least_site(layout, place) for place, site in enumerate(found)])


def _site(layout: MapLayout, place: int, value: int, slot: Size, pitches: Sequence[int]) -> Site | None:
    rows, lead, value = slot.height // 2, int(slot.width <= WIDE_TOKEN.width), max(1, value)
    for ranks, pitch, above in product(range(1, min(MOST_RANKS, value) + 1), pitches, (1, 0)):
        across = -(-value // ranks)
        width, height = lead + (across - 1) * pitch + slot.width, ranks * rows + above
        for plot in (plot for plot in layout.plots[place] if width <= plot.width and height <= plot.height):
            x, y = plot.x + (plot.width - width) // 2, plot.y + (plot.height - height) // 2 + above
            army = Region(x, y, width, ranks * rows)
            for head_y, way in ((y - 1, -1), (army.bottom, 1)):
                head, spare = (_own_row(layout, place, x + width // 2, row) for row in (head_y, head_y + way))
                if head.width >= min(LEAST_HEAD, width):
                    slots = [Offset(x + lead + n % across * pitch, y + n // across * rows) for n in range(value)]
                    return Site(slots, army, head, spare)
    return None


def _least_site(layout: MapLayout, place: int) -> Site:
    """For an overview, where even a border may have to make way."""
    plot = max(layout.plots[place], key=lambda plot: (plot.width > 1 and plot.height > 1, plot.width))
    army = Region(plot.x + max(0, plot.width - 2) // 2, plot.y + plot.height // 2, 2, 1)
    return Site([], army, army.translate((0, -(plot.height > 1))), Region())


def _own_row(layout: MapLayout, place: int, x: int, y: int) -> Region:
    """The stretch of that row, through that column, which lies wholly inside the territory."""
    if not 0 <= y < layout.size.height:
        return Region()
    own = [*(layout.places[2 * y : 2 * y + 2] == place).all(0).tolist(), False]
    right, left = own.index(False, x), x
    while own[x] and own[left - 1]:
        left -= 1
    return Region(left, y, right - left, 1)


def joined(*parts: Sequence[Span]) -> Row:
    return [span for part in parts if part for span in (_GAP, *part)][1:]


def centred(row: Row, within: Region, site: Site) -> tuple[Offset, Row]:
    """Over the middle of the army, as far as the row's stretch of land allows."""
    x = min(site.army.x + (site.army.width - width_of(row)) // 2, within.right - width_of(row))
    return Offset(max(within.x, x), within.y), row


def title_rows(label: Label, site: Site, sign: Row, badges: Row, pen: Span) -> list[tuple[Offset, Row]]:
    """The head with as much of the name as fits, in the style of `pen`. `sign` has the id."""
    head = joined(sign, badges) if width_of(joined(sign, badges)) <= site.head.width else [*sign, *badges]
    beside = site.head.width - width_of(head) - 1
    is_beside = width_of(label.name) <= beside or beside >= site.spare.width
    name = shortened(label.name, beside if is_beside else site.spare.width, label.names) * (label.name != label.id)
    if not name:
        return [centred(head, site.head, site)]
    if is_beside:
        return [centred(joined(sign, [pen._replace(text=name)], badges), site.head, site)]
    return [centred(head, site.head, site), centred([pen._replace(text=name)], site.spare, site)]
