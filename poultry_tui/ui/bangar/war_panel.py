"""Beside the map: the armies, the territory under the cursor, the odds of an attack, and threats."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from textual.geometry import Region, Size

from poultry_tui.ai.bangar.odds import battle_odds
from poultry_tui.core.words import listed, percent
from poultry_tui.games.bangar import mustering
from poultry_tui.games.bangar.army import Force
from poultry_tui.games.bangar.game import Bangar
from poultry_tui.games.bangar.state import WarPhase
from poultry_tui.games.bangar.turn import routes
from poultry_tui.ui.bangar.figures import MEDIUM, SMALL, TINY, draw_figure, kinds
from poultry_tui.ui.bangar.landmarks import (
    BARREN,
    FAILED,
    FORT,
    REINFORCED,
    VALUE,
    WALL,
    WON,
    is_barren,
    region_mark,
    walled_off,
)
from poultry_tui.ui.bangar.marks import Threat, Trail
from poultry_tui.ui.bangar.narration import has_levies
from poultry_tui.ui.bangar.standings import Detail, StandingsPanel, spread
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Line, Span, padded
from poultry_tui.ui.player_styles import SeatStyles
from poultry_tui.ui.widgets.canvas_widget import CanvasWidget


class Figures(NamedTuple):
    """A row of units, drawn from this line of the panel downwards."""

    force: Force
    seat: int
    size: Size
    caption: tuple[Line, ...] = ()
    """The lines to the right of them."""

    def rows(self) -> list["Row"]:
        return [self, *[""] * (self.size.height // 2 - 1)]


Row = Line | Figures


def _sign(sign: str, meaning: str) -> list[Span]:
    return [Span(sign, bold=True), Span(f" {meaning} ", "dim")]


class WarPanel(CanvasWidget):
    SCOPED_CSS = False  # the classes for the window's width are on the screen, outside this widget
    DEFAULT_CSS = """
    WarPanel { width: 19; }
    .-medium WarPanel { width: 23; }
    .-wide WarPanel { width: 26; }
    .-log-in-corner WarPanel { width: 38; height: 31; }
    """

    def __init__(self, game: Bangar, seat_styles: SeatStyles) -> None:
        super().__init__()
        self.board, self.seat_styles, self.scenario = game.board, seat_styles, game.scenario
        self.war = game.start()
        self._legend = lru_cache(maxsize=8)(self._list_units)
        self.place: int | None = None
        self.attackers: Force = ""
        """The force that is about to attack the territory under the cursor."""
        self.emptied: int | None = None
        """The territory that the march in hand would leave with no units."""
        self.threats: list[Threat] | None = None
        """None while threats are not on show."""
        self.trails: list[Trail] = []
        self.covered = Region()
        """The part that a battle hides."""

    def depends_on(self) -> object:
        return self.war, self.place, self.attackers, self.emptied, self.threats, [*self.trails], self.covered

    def draw(self, canvas: Canvas) -> None:
        free = canvas.region
        if self.covered.overlaps(free):
            above, below = free.split_horizontal(self.covered.y)[0], free.split_horizontal(self.covered.bottom)[1]
            free = max(above, below, key=lambda region: region.height)
        rows = self._rows(canvas.width - 1, free.height)
        if free != canvas.region and len(rows) > free.height:
            return
        for y, row in enumerate(rows, free.y):
            if isinstance(row, Figures):
                self._draw_figures(canvas, y, row)
            elif row:
                canvas.write(1, y, row)

    def _rows(self, width: int, height: int) -> list[Row]:
        """What fits, with the largest figures for which nothing has to be left out."""
        standings, odds = self._standings(width, height), self._odds(width)
        if self.board.harvest and self.emptied is not None:
            odds.append([BARREN, Span(f" empties {self.board.land[self.emptied].id}", "warning")])
        gap: list[Row] = [""] if len(standings) + 9 <= height else []
        urgent = odds or self._threats(width, max(3, min(9, height - len(standings) - 6)))
        territory, notes, now = self._territory(), self._notes(width), urgent or self._turn()
        other_regions = [line for line in self._regions(width) if line not in notes]
        for size in (MEDIUM, SMALL, TINY, None) if self.user.display.pictures else (None,):
            blocks: list[Sequence[Row]] = [[*territory, *self._garrison(size, width)], notes, now, self._trails()]
            blocks += [other_regions, self._legend(size, width, self.war.turn)]
            # What the march in hand would risk, or else the threats, have the first claim on the room that is left.
            rows: list[Row] = [*standings]
            kept, is_whole = len(urgent) + len(gap) if urgent else 0, True
            for block in filter(None, blocks):
                kept = 0 if block is urgent else kept
                spaced = [*gap, *block] if block is not notes else block
                if len(rows) + len(spaced) + kept <= height:
                    rows += spaced
                else:
                    is_whole = False
            if is_whole:
                break
        signs = [*gap, _sign(VALUE, "value") + _sign(self.seat_styles.shape(self.war.turn), "units")]
        return rows + signs if is_whole and len(rows) + len(signs) <= height else rows

    def _trails(self) -> list[Line]:
        """What the signs of the rivals' marches mean, for those that are on the map."""
        shown = {trail.outcome for trail in self.trails}
        attacks = [_sign(sign, word) for sign, word in ((WON, "won"), (FAILED, "failed")) if word in shown]
        lines: list[Line] = [list(chain(*attacks))] if attacks else []
        return [*lines, _sign(REINFORCED, "reinforced")] if "reinforced" in shown else lines

    def _draw_figures(self, canvas: Canvas, y: int, figures: Figures) -> None:
        force, seat, size, caption = figures
        for index, symbol in enumerate(force):
            x = 1 + index * (size.width + 1)
            draw_figure(canvas, x, y, kinds(self.board.army)[symbol], size, self.seat_styles.ink(seat))
        for row, line in enumerate(caption, y + (size.height // 2 - len(caption) + 1) // 2):
            canvas.write(2 + len(force) * (size.width + 1), row, line)

    def _garrison(self, size: Size | None, width: int) -> list[Row]:
        """The units under the cursor. They take the same rows wherever it is, so that the panel keeps still."""
        if not size or self.place is None:
            return []
        size = SMALL if size == MEDIUM else TINY
        force, abreast = self.war.units[self.place], (width + 1) // (size.width + 1)
        lines = [force[start : start + abreast] for start in range(0, max(self.board.values), abreast)]
        return [row for line in lines for row in Figures(line, self.war.owners[self.place] or 0, size).rows()]

    def _threats(self, width: int, rows: int) -> list[Line]:
        if self.threats is None:
            return []
        if not self.threats:
            return [[Span("No threats", "success", True)], [Span("before your turn", "dim")]]
        land = self.board.land
        lines: list[Line] = [[Span("Threats", "error", True)]]
        for target, source, odds in sorted(self.threats, key=lambda threat: threat.target != self.place):
            rival = self.war.owners[source] or 0
            origin = Span(f"{self.seat_styles.shape(rival)} {land[source].id}", self.seat_styles.ink(rival), True)
            chance = Span(percent(odds), "error" if odds >= 0.5 else "warning", True)
            into = Span(f" → {land[target].id} {land[target].name}")
            lines.append([origin, *spread(into, [chance], width - len(origin.text))])
        return lines if len(lines) <= rows else [*lines[: rows - 1], [Span(f"and {len(lines) - rows + 1} more", "dim")]]

    def _standings(self, width: int, height: int) -> list[Line]:
        """The fullest that leave room at least for the odds of an attack."""
        for detail, spare in ((Detail.ROOMY, 11), (Detail.USUAL, 5)):
            if (
                len(lines := StandingsPanel(self.board, self.seat_styles, self.war, width, detail).lines()) + spare
                <= height
            ):
                return lines
        return StandingsPanel(self.board, self.seat_styles, self.war, width, Detail.TIGHT).lines()

    def _territory(self) -> list[Line]:
        if self.place is None:
            return []
        territory = self.board.land[self.place]
        levies = [
            symbol * min(number, territory.value)
            for symbol in self.board.army.units
            if (number := territory.levies.get(symbol))
        ]
        name = territory.name if territory.name != territory.id else ""
        lines: list[Line] = [
            [Span(f"{territory.id}{VALUE}{territory.value} "), Span(name, "primary", True)],
            [f"holds {territory.value}, ", *self._yield(self.place)],
        ]
        if has_levies(self.board):
            lines.append([Span("levy ", "dim"), listed(levies, "or") if len(levies) < 4 else "/".join(levies)])
        return lines

    def _yield(self, place: int) -> Line:
        board = self.board
        if is_barren(board, self.war, place):
            return ["empty: ", BARREN]
        if board.harvest:
            return [f"yields {board.values[place] * board.season(self.war.round)}"]
        return [f"scores {board.values[place]}"]

    def _notes(self, width: int) -> list[Line]:
        """What the marks on the territory under the cursor mean."""
        if self.place is None:
            return []
        territory = self.board.land[self.place]
        lines: list[Line] = [[Span(FORT, bold=True), " fort: defence +1"]] if territory.fort else []
        if walls := walled_off(self.scenario.data, territory.id):
            lines.append([Span(WALL, "dim"), f" wall to {' '.join(walls)}"])
        regions = zip(self.board.regions, self._regions(width), strict=True)
        return lines + [line for region, line in regions if self.place in region.territories]

    def _regions(self, width: int) -> list[Line]:
        lines: list[Line] = []
        for number, region in enumerate(self.board.regions):
            holder = self.board.region_holder(self.war, region)
            shape, ink = (
                ("", "coast") if holder is None else (self.seat_styles.shape(holder), self.seat_styles.ink(holder))
            )
            name = Span(f"{region_mark(number)} {region.name}", ink)
            lines.append(spread(name, [Span(f"{shape}+{region.bonus}", ink, True)], width))
        return lines

    def _odds(self, width: int) -> list[Line]:
        if self.place is None or not self.attackers:
            return []
        if not (defenders := self.war.units[self.place]):
            return [[Span("Undefended:", "success", True)], "no dice needed"]
        in_fort = self.board.land[self.place].fort
        odds, bar = battle_odds(self.board.army, self.attackers, defenders, in_fort), width - 10
        lines: list[Line] = [
            [
                Span(self.attackers, bold=True),
                Span(" against " if len(self.attackers + defenders) + 2 * in_fort < 10 else " v ", "dim"),
                Span(defenders + (f" {FORT}" if in_fort else ""), bold=True),
            ]
        ]
        for word, ink, chance in zip(("win ", "lose", "both"), ("success", "error", "dim"), odds, strict=True):
            whole, part = divmod(round(chance * bar * 8), 8)
            lines.append(
                [f"{word} ", Span(padded("█" * whole + " ▏▎▍▌▋▊▉"[part].strip(), bar), ink), f"{percent(chance):>5}"]
            )
        return lines if self.board.players < 6 else lines[1:]

    def _turn(self) -> list[Line]:
        if self.war.phase in (WarPhase.PLACE, WarPhase.OVER):
            return []
        done = {"attack": self.war.attacked, "reinforce": self.war.reinforced}
        possible = {verb for verb, *_ in routes(self.board, self.war)}
        if self.board.muster:
            done = {"muster": self.war.mustered, **done}
        if mustering.muster_options(self.board, self.war):
            possible.add("muster")
        return [
            [f"{verb:<11}", Span("ready", "success") if verb in possible else Span("used" if used else "none", "dim")]
            for verb, used in done.items()
        ]

    def _list_units(self, size: Size | None, width: int, seat: int) -> list[Row]:
        """Each kind of unit: side by side, one under another, or with no room for figures in words."""
        army, rows = self.board.army, list[Row]()
        names: list[Line] = []
        for symbol, unit in army.units.items():
            ink = kinds(army)[symbol].colour if self.user.display.pictures else "foreground"
            names.append([Span(f"{symbol} ", ink, True), padded(unit.name, min(width - 9, 10))])
        needs = [unit.hits_on for unit in army.units.values()]
        if not size:
            return [[*name, Span(f" hit {need}+", "dim")] for name, need in zip(names, needs, strict=True)]
        if size == MEDIUM and len(names) * (size.width + 1) <= width:
            hits = "".join(f"  hit {need}+".ljust(size.width + 1) for need in needs)
            return [*Figures("".join(army.units), seat, size).rows(), list(chain(*names)), [Span(hits, "dim")]]
        for symbol, name, need in zip(army.units, names, needs, strict=True):
            rows += ["", *Figures(symbol, seat, size, (name, [Span(f"hits on {need}+", "dim")])).rows()]
        return rows[1:]
