"""A battle, over the map: each unit with its die, the odds, and the choices."""

from textual.geometry import Region

from poultry_tui.ai.bangar.odds import battle_odds
from poultry_tui.core.words import percent
from poultry_tui.games.bangar.army import Force
from poultry_tui.games.bangar.board import Board
from poultry_tui.games.bangar.events import Fought
from poultry_tui.games.bangar.state import Phase, War
from poultry_tui.ui.bangar.landmarks import FORT
from poultry_tui.ui.paint.canvas import DOUBLE, HEAVY, ROUND, Canvas
from poultry_tui.ui.paint.lines import Line, Span
from poultry_tui.ui.player_styles import PlayerStyles
from poultry_tui.ui.widgets.canvas_widget import CanvasWidget
from poultry_tui.ui.widgets.menu import Menu

CHOICES = 3
HEIGHT = 9 + CHOICES
_PIPS = {1: (0, 2, 0), 2: (1, 0, 4), 3: (1, 2, 4), 4: (5, 0, 5), 5: (5, 2, 5), 6: (5, 5, 5)}
"""For each row of a face, its pips as bits."""


class BattleView(CanvasWidget):
    DEFAULT_CSS = "BattleView { layer: battle; }"
    paper = "surface"

    def __init__(self, board: Board, cast: PlayerStyles, war: War) -> None:
        super().__init__()
        self.board, self.cast, self.war = board, cast, war
        self.field = 0
        self.seats = (0, 0)
        self.forces: tuple[Force, Force] = ("", "")
        """The attackers and the defenders, as they stood when the dice on show were thrown."""
        self.thrown: Fought | None = None
        self.frame: int | None = None
        """The frame of the animation while the dice tumble, and otherwise None."""
        self.first_clash = False
        """Whether the dice are being thrown before anyone could retreat."""
        self.outcome: Line = ""
        self.menu = Menu()

    def draw(self, canvas: Canvas) -> None:
        fought = any(self.forces)
        canvas.box(canvas.region, self._title(), "primary", DOUBLE)
        half, choices = (canvas.width - 3) // 2, canvas.height - 1 - CHOICES
        for side, role in enumerate(("attack", f"{FORT} fort" if self._in_fort else "defence") if fought else ()):
            area = Region(1 + side * (half + 1), 1, half, choices - 2)
            canvas.centre(1, [self.cast.who(self.seats[side]), Span(f" · {role}", "dim")], within=area)
            self._draw_force(canvas, area, side)
        canvas.centre(choices - 1, self.outcome or self._odds(), within=canvas.region.shrink((0, 2, 0, 2)))
        self.menu.draw(canvas, Region(2, choices, canvas.width - 4, CHOICES), self.home)

    @property
    def _in_fort(self) -> bool:
        return self.board.land[self.field].fort

    def _title(self) -> Line:
        name = self.board.land[self.field].name
        title = [Span(f"Battle for {name}" if any(self.forces) else name, "primary", True)]
        return [*title, Span(" · first clash", "warning", True)] if self.first_clash else title

    def _odds(self) -> Line:
        if not self.war.battle or self.war.phase is Phase.LOSE:
            return ""
        odds = battle_odds(self.board.army, self.war.battle.attackers, self.war.units[self.field], self._in_fort)
        attack, defence = (
            Span(f"{self.cast.shape(s)} {percent(p)}", self.cast.ink(s), True)
            for s, p in zip(self.seats, odds, strict=False)
        )
        return [
            Span("To the end:  ", "dim"),
            attack,
            "  ",
            defence,
            Span(f"  both fall {percent(odds.neither)}", "dim"),
        ]

    def _draw_force(self, canvas: Canvas, area: Region, side: int) -> None:
        force, seat = self.forces[side], self.seats[side]
        large = area.height >= 8 and area.width >= 9 * len(force)
        pitch = min(10 if large else 6, area.width // max(1, len(force)))
        size = (9, 5) if large else (min(5, pitch), 3)
        standing = self._standing(side)
        for index in reversed(range(len(force))):
            unit = self.board.army.units[force[index]]
            hits_on = self.board.army.hits_on(unit.symbol, in_fort=side == 1 and self._in_fort)
            die = Region(area.x + (area.width - pitch * len(force) + 1) // 2 + pitch * index, area.y + 2, *size)
            fallen, standing = unit.symbol not in standing, standing.replace(unit.symbol, "", 1)
            needs = [
                Span(unit.symbol, "dim" if fallen else self.cast.ink(seat), True),
                Span(f" {hits_on}+", "dim" if hits_on == unit.hits_on else "success"),
            ]
            canvas.centre(die.y - 1, needs, within=die)
            number = self.thrown.dice[side][index] if self.thrown else 0
            hit = number >= hits_on
            if self.frame is not None:
                number, hit = 1 + (index * 2 + side * 3 + self.frame * 5) % 6, False
            _draw_die(canvas, die, number, self.cast.ink(seat) if hit else "")
            word = Span("fell", "error", True) if fallen else Span("hit!" if hit else "", "success", True)
            canvas.centre(die.bottom, [word], within=die)

    def _standing(self, side: int) -> Force:
        if self.war.battle:
            return self.war.units[self.field] if side else self.war.battle.attackers
        if not self.thrown:
            return self.forces[side]
        return self.war.units[self.field] if self.war.owners[self.field] == self.seats[side] else ""


def _draw_die(canvas: Canvas, die: Region, number: int, hit_ink: str) -> None:
    canvas.box(die, ink=hit_ink or "dim", edges=HEAVY if hit_ink else ROUND)
    face = die.shrink((1, 1, 1, 1))
    if hit_ink:
        canvas.fill(face, hit_ink)
    ink = "background" if hit_ink else "foreground"
    if face.height < 3 or not number:
        canvas.centre(face.y + face.height // 2, str(number or "?"), ink if number else "dim", True, face)
        return
    for y, pips in enumerate(_PIPS[number], face.y):
        canvas.centre(y, " ".join("●" if pips >> bit & 1 else " " for bit in range(3)), ink, within=face)
