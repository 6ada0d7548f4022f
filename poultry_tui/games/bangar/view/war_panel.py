"""Beside the map: the armies, the territory under the cursor, the odds of an attack, and threats."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from textual.geometry import Region, Size

from poultry_tui.core.words import count, listed, percent
from poultry_tui.games.bangar.rules.board import Board
from poultry_tui.games.bangar.rules.game import Bangar
from poultry_tui.games.bangar.rules.state import Force, War, WarPhase
from poultry_tui.games.bangar.rules.turn import muster_options, next_harvest, routes
from poultry_tui.games.bangar.view import marks, narration
from poultry_tui.games.bangar.view.figures import MEDIUM, figure, inks, kinds
from poultry_tui.games.bangar.view.marks import BARREN, FORT, GOAL, TRAIL_SIGNS, WALL, Marks, is_barren
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.canvas_widget import CanvasWidget
from poultry_tui.tui.lines import Line, Span, padded, width_of
from poultry_tui.tui.seat_styles import SeatStyles


class Detail(IntEnum):
    """How fully the standings are shown."""

    TIGHT = 0
    """A side goes by its own name, its goal takes one line, and only the mover's reserve is shown."""
    USUAL = 1
    ROOMY = 2


def _tallied(force: Force, width: int) -> str:
    kinds = " ".join(f"{number}{symbol}" for symbol, number in Counter(force).items()) or "none"
    return kinds if len(kinds) <= width else f"{len(force)} in all"


def _spread(left: Span, right: list[Span], width: int) -> list[Span]:
    """A line with one part at each end. The left is cut short if they do not both fit."""
    return [left._replace(text=padded(left.text, width - width_of(right) - 1) + " "), *right]


@dataclass
class StandingsPanel:
    """The top of the panel: each army's points, harvest, goal and reserve."""

    board: Board
    seat_styles: SeatStyles
    war: War
    width: int
    detail: Detail

    def lines(self) -> list[Line]:
        lines = self._heading()
        for seat, score in enumerate(self.board.scores(self.war)):
            lines += [self._score(seat, score), *self._side(seat), *self._supplies(seat), *self._barren(seat)]
        return lines

    def within(self, rows: int) -> list[Line]:
        """The heading goes first, then the reserve, then the goals. With too many armies, the mover's is at the top."""
        scores = list(enumerate(self.board.scores(self.war)))
        bare = [self._score(*each) for each in scores]
        with_goals = [line for seat, _ in scores for line in (bare[seat], *self._side(seat))]
        choices = (self.lines(), self.lines()[len(self._heading()) :], with_goals, bare)
        return next((lines for lines in choices if len(lines) <= rows), bare[self.war.turn :] + bare[: self.war.turn])

    @property
    def _has_columns(self) -> bool:
        """Whether the heading is free to name a column of reserves and one of markers."""
        return not (self.board.harvest or any(side.name for side in self.board.sides))

    def _heading(self) -> list[Line]:
        board, war = self.board, self.war
        if board.harvest:
            left = 0 if war.result else board.max_rounds - max(0, war.round - 1)  # with the current round
            clock = Span("the last round", "warning", True) if left == 1 else Span(f"{count(left, 'round')} left")
            columns = [Span("banked next".rjust(self.width), "dim")]
            return [[clock], columns] if left and self.detail else [columns]
        if self.detail is Detail.USUAL and self._has_columns:
            return [[Span(padded(" reserve", self.width - 7) + "markers", "dim")]]
        return []

    def _score(self, seat: int, score: int) -> Line:
        board, war, who = self.board, self.war, self.seat_styles.who(seat)
        out = war.phase is not WarPhase.PLACE and not war.on_board(seat)
        if (name := board.sides[seat].name) and self.detail is Detail.TIGHT:
            who = who._replace(text=f"{self.seat_styles.shape(seat)} {name}")
        points = [Span(f"out {score}" if out else str(score) if board.harvest else f"{score} pts", bold=True)]
        if board.harvest and not out:
            coming = next_harvest(board, war, seat)
            points.append(Span(f" {f'+{coming}' if coming else '':>3}", "success"))
        if width_of([who, *points]) == self.width - 1:  # the name is one column too long
            who = who._replace(text=who.text.replace(" ", "", 1))
        arrow = Span("▸" if seat == war.turn else " ", "primary", True)
        return [arrow, *_spread(who._replace(ink="dim") if out else who, points, self.width - 1)]

    def _side(self, seat: int) -> list[Line]:
        side, ink = self.board.sides[seat], self.seat_styles.ink(seat)
        parts = narration.goal_progress(self.board, self.war, seat)
        flag = Span(f" {GOAL} ", ink, True)
        if self.detail is Detail.TIGHT and len(parts) > 1:
            return [[flag, " ".join(f"{part.done}/{part.needed}" for part in parts)]]
        alias = narration.side_alias(self.board, self.seat_styles, seat)
        lines: list[Line] = [[Span(f" {alias}", ink)]] if self.detail and alias else []
        for task, done, needed in parts:
            figures = [Span(f"{done}/{needed}", "success" if done >= needed else "foreground", True)]
            lines.append([flag, *_spread(Span(task), figures, self.width - 3)])
        if side.head_start and self.detail and (self.detail is Detail.ROOMY or self.war.round <= 1):
            lines.append([Span(" head start ", "dim"), str(side.head_start)])
        return lines

    def _supplies(self, seat: int) -> list[Line]:
        markers, reserve = f"{self.war.owners.count(seat)}/{self.board.army.markers}", self.war.reserves[seat]
        reserve_line: Line = [Span(" reserve ", "dim"), _tallied(reserve, self.width - 9)]
        if self.detail is Detail.ROOMY:
            return [reserve_line, [Span(" markers ", "dim"), markers]]
        if self.detail is Detail.TIGHT and seat != self.war.turn:
            return []
        if not self._has_columns:
            has_marker = self.board.free_markers(self.war, seat) > 0
            return [reserve_line] if has_marker else [reserve_line, [Span(" no marker left", "warning")]]
        return [_spread(Span(f" {_tallied(reserve, self.width - len(markers) - 2)}"), [Span(markers)], self.width)]

    def _barren(self, seat: int) -> list[Line]:
        """Listed for one seat only. The map marks everyone's."""
        own = marks.viewpoint(self.seat_styles, self.war)
        if seat != (own if self.seat_styles.seats[own].is_human else self.war.turn):
            return []
        ids = [self.board.land[p].id for p in self.war.territories(seat) if is_barren(self.board, self.war, p)]
        return [[" ", BARREN, Span(f" from {(' ' if len(ids) < 6 else '').join(ids)}", "warning")]] if ids else []


class FigureRow(NamedTuple):
    """A row of units, drawn from this line of the panel downwards."""

    force: Force
    seat: int
    size: Size
    caption: tuple[Line, ...] = ()
    """The lines to the right of them."""

    def rows(self) -> list["Row"]:
        return [self, *[""] * (self.size.height // 2 - 1)]


Row = Line | FigureRow


def _sign(sign: str, meaning: str) -> list[Span]:
    return [Span(sign, bold=True), Span(f" {meaning} ", "dim")]


class WarPanel(CanvasWidget):
    SCOPED_CSS = False  # the classes for the window's width are on the screen, outside this widget
    DEFAULT_CSS = """
    WarPanel { width: 19; }
    .-narrow WarPanel { width: 1fr; height: 4; }
    .-medium WarPanel { width: 23; }
    .-wide WarPanel { width: 26; }
    .-log-in-corner WarPanel { width: 38; height: 31; }
    """

    def __init__(self, game: Bangar, seat_styles: SeatStyles) -> None:
        super().__init__()
        self.board, self.seat_styles, self.scenario = game.board, seat_styles, game.scenario
        self.war, self.marks = game.start(), Marks()
        self._legend = lru_cache(maxsize=8)(self._list_units)
        self.place = 0
        """The territory that it describes."""
        self.shows_threats = False
        self.covered = Region()
        """The part that a battle hides."""
        self._birds: Size | None = None

    def match_birds(self, size: Size | None) -> None:
        """The legend shows units as the map does."""
        if size != self._birds:
            self._birds = size
            self.redraw()

    def depends_on(self) -> object:
        shown = self.marks.attackers, self.marks.emptied, self.marks.threats, self.marks.trails
        return self.war, self.place, self.shows_threats, self.covered, self._birds, shown

    def draw(self, canvas: Canvas) -> None:
        if self.user.is_narrow:
            self._draw_under_map(canvas)
            return
        free = canvas.region
        if self.covered.overlaps(free):
            above, below = free.split_horizontal(self.covered.y)[0], free.split_horizontal(self.covered.bottom)[1]
            free = max(above, below, key=lambda region: region.height)
        rows = self._rows(canvas.width - 1, free.height)
        if free != canvas.region and len(rows) > free.height:
            return
        for y, row in enumerate(rows, free.y):
            if isinstance(row, FigureRow):
                self._draw_figures(canvas, y, row)
            elif row:
                canvas.write(1, y, row)

    def _draw_under_map(self, canvas: Canvas) -> None:
        """Two columns: the standings, and the odds or else the territory. The position as text has the rest."""
        left, right = canvas.region.shrink((0, 0, 0, 1)).split_vertical(canvas.width // 2)
        standings = StandingsPanel(self.board, self.seat_styles, self.war, left.width - 2, Detail.TIGHT)
        canvas.write_rows(left, standings.within(left.height))
        urgent = self._odds(right.width - 1) or self._threats(right.width - 1, right.height)
        canvas.write_rows(right, urgent or [*self._territory(), *self._notes(right.width - 1)])

    def _rows(self, width: int, height: int) -> list[Row]:
        """What fits, with figures only if nothing has to be left out for them."""
        standings, odds = self._standings(width, height), self._odds(width)
        if self.board.harvest and self.marks.emptied is not None:
            odds.append([BARREN, Span(f" empties {self.board.land[self.marks.emptied].id}", "warning")])
        gap: list[Row] = [""] if len(standings) + 9 <= height else []
        urgent = odds or self._threats(width, max(3, min(9, height - len(standings) - 6)))
        territory, notes, now = self._territory(), self._notes(width), urgent or self._turn()
        other_regions = [line for line in self._regions(width) if line not in notes]
        for size in dict.fromkeys((self._birds, None)):
            blocks: list[Sequence[Row]] = [territory, notes, now, self._trails()]
            blocks += [other_regions, self._legend(size, width, self.war.turn)]
            # Room is kept for `urgent`: the odds of the march being ordered, or else the threats.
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
        signs = [*gap, _sign("·", "room for a unit")]
        return rows + signs if is_whole and len(rows) + len(signs) <= height else rows

    def _trails(self) -> list[Line]:
        """What the signs of the rivals' marches mean, for those that are on the map."""
        shown = {trail.outcome for trail in self.marks.trails}
        attacks = [span for word in ("won", "failed") if word in shown for span in _sign(TRAIL_SIGNS[word], word)]
        lines: list[Line] = [attacks] if attacks else []
        return [*lines, _sign(TRAIL_SIGNS["reinforced"], "reinforced")] if "reinforced" in shown else lines

    def _draw_figures(self, canvas: Canvas, y: int, figures: FigureRow) -> None:
        force, seat, size, caption = figures
        for index, symbol in enumerate(force):
            kind = kinds(self.board.army)[symbol]
            canvas.sprite(1 + index * (size.width + 1), y, figure(kind, size), inks(kind, self.seat_styles.ink(seat)))
        for row, line in enumerate(caption, y + (size.height // 2 - len(caption) + 1) // 2):
            canvas.write(2 + len(force) * (size.width + 1), row, line)

    def _threats(self, width: int, rows: int) -> list[Line]:
        if not self.shows_threats:
            return []
        if not self.marks.threats:
            return [[Span("No threats", "success", True)], [Span("before your turn", "dim")]]
        land = self.board.land
        lines: list[Line] = [[Span("Threats", bold=True)]]
        for target, source, odds in sorted(self.marks.threats, key=lambda threat: threat.target != self.place):
            rival = self.war.owners[source] or 0
            origin = Span(f"{self.seat_styles.shape(rival)} {land[source].id}", self.seat_styles.ink(rival), True)
            chance = Span(percent(odds), "foreground", odds >= 0.5)
            into = Span(f" → {land[target].id} {land[target].name}")
            lines.append([origin, *_spread(into, [chance], width - len(origin.text))])
        return lines if len(lines) <= rows else [*lines[: rows - 1], [Span(f"and {len(lines) - rows + 1} more", "dim")]]

    def _standings(self, width: int, height: int) -> list[Line]:
        """The fullest standings that leave room for the odds of an attack."""
        for detail, spare in ((Detail.ROOMY, 11), (Detail.USUAL, 5), (Detail.TIGHT, 0)):
            lines = StandingsPanel(self.board, self.seat_styles, self.war, width, detail).lines()
            if len(lines) + spare <= height:
                break
        return lines

    def _territory(self) -> list[Line]:
        territory = self.board.land[self.place]
        levies = [
            symbol * min(number, territory.value)
            for symbol in self.board.army.units
            if (number := territory.levies.get(symbol))
        ]
        name = territory.name if territory.name != territory.id else ""
        lines: list[Line] = [
            [Span(f"{territory.id} ", bold=True), Span(name, "primary", True)],
            [f"value {territory.value}, ", *self._yield(self.place)],
        ]
        lines.append([Span("units ", "dim"), _tallied(self.war.units[self.place], 12)])
        if narration.has_levies(self.board):
            lines.append([Span("levy ", "dim"), listed(levies, "or") if len(levies) < 4 else "/".join(levies)])
        return lines

    def _yield(self, place: int) -> Line:
        board = self.board
        if is_barren(board, self.war, place):
            return ["empty: ", BARREN]
        if board.harvest:
            return [f"yields {board.values[place] * board.season(self.war.round)}"]
        return [f"room {board.room(self.war, place)}"]

    def _notes(self, width: int) -> list[Line]:
        """What the marks on the territory under the cursor mean."""
        territory = self.board.land[self.place]
        lines: list[Line] = [[marks.FORT_BADGE, " fort: defence +1"]] if territory.fort else []
        if walls := marks.walled_off(self.scenario.data, territory.id):
            lines.append([Span(WALL, "dim"), f" wall to {' '.join(walls)}"])
        regions = zip(self.board.regions, self._regions(width), strict=True)
        return lines + [line for region, line in regions if self.place in region.territories]

    def _regions(self, width: int) -> list[Line]:
        lines: list[Line] = []
        for number, region in enumerate(self.board.regions):
            holder = self.board.region_holder(self.war, region)
            shape = "" if holder is None else self.seat_styles.shape(holder)
            ink = "coast" if holder is None else self.seat_styles.ink(holder)
            name = Span(f"{marks.region_mark(number)} {region.name}", ink)
            lines.append(_spread(name, [Span(f"{shape}+{region.bonus}", ink, True)], width))
        return lines

    def _odds(self, width: int) -> list[Line]:
        if not (attackers := self.marks.attackers):
            return []
        if not (defenders := self.war.units[self.place]):
            return [[Span("Undefended:", "success", True)], "no dice needed"]
        odds, bar = marks.odds_against(self.board, self.war, attackers, self.place), width - 10
        if self.board.land[self.place].fort:
            defenders += f" {FORT}"
        against = Span(" against " if len(attackers + defenders) < 10 else " v ", "dim")
        lines: list[Line] = [[Span(attackers, bold=True), against, Span(defenders, bold=True)]]
        for word, ink, chance in zip(("win ", "lose", "both"), ("success", "error", "dim"), odds, strict=True):
            whole, part = divmod(round(chance * bar * 8), 8)
            blocks = padded("█" * whole + " ▏▎▍▌▋▊▉"[part].strip(), bar)
            lines.append([f"{word} ", Span(blocks, ink), f"{percent(chance):>5}"])
        return lines if self.board.players < 6 else lines[1:]

    def _turn(self) -> list[Line]:
        if self.war.phase in (WarPhase.PLACE, WarPhase.OVER):
            return []
        done = {"attack": self.war.attacked, "reinforce": self.war.reinforced}
        possible = {verb for verb, *_ in routes(self.board, self.war)}
        if self.board.muster:
            done = {"muster": self.war.mustered, **done}
        if muster_options(self.board, self.war):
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
            paper = kinds(army)[symbol].colour if self.user.display.pictures else "foreground"
            names.append([Span(symbol, "#000000", True, paper), " ", padded(unit.name, min(width - 9, 10))])
        needs = [unit.hits_on for unit in army.units.values()]
        if not size or size.width + len(" hits on 6+ ") > width:
            return [[*name, Span(f" hit {need}+", "dim")] for name, need in zip(names, needs, strict=True)]
        if size == MEDIUM and len(names) * (size.width + 1) <= width:
            hits = "".join(f"  hit {need}+".ljust(size.width + 1) for need in needs)
            return [*FigureRow("".join(army.units), seat, size).rows(), list(chain(*names)), [Span(hits, "dim")]]
        for symbol, name, need in zip(army.units, names, needs, strict=True):
            rows += FigureRow(
                symbol, seat, size, ([*name[:2], army.units[symbol].name], [Span(f"hits on {need}+", "dim")])
            ).rows()
        return rows
