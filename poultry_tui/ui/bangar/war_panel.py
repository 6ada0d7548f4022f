"""Beside the map: the armies, the territory under the cursor, and the odds of an attack."""

from poultry_tui.ai.bangar.odds import battle_odds
from poultry_tui.core.words import listed, percent
from poultry_tui.games.bangar import mustering
from poultry_tui.games.bangar.army import Force
from poultry_tui.games.bangar.game import Bangar
from poultry_tui.games.bangar.state import Phase
from poultry_tui.games.bangar.turn import routes
from poultry_tui.ui.bangar.landmarks import BARREN, FORT, WALL, is_barren, region_mark, walled_off
from poultry_tui.ui.bangar.standings import Detail, Standings, spread
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Line, Span, padded
from poultry_tui.ui.player_styles import PlayerStyles
from poultry_tui.ui.widgets.canvas_widget import CanvasWidget


class WarPanel(CanvasWidget):
    SCOPED_CSS = False  # the classes for the window's width are on the screen, outside this widget
    DEFAULT_CSS = """
    WarPanel { width: 19; }
    .-medium WarPanel, .-wide WarPanel { width: 23; }
    """

    def __init__(self, game: Bangar, cast: PlayerStyles) -> None:
        super().__init__()
        self.board, self.cast, self.scenario = game.board, cast, game.scenario
        self.war = game.start()
        self.place: int | None = None
        self.attackers: Force = ""
        """The force that is about to attack the territory under the cursor."""
        self.emptied: int | None = None
        """The territory that the march in hand would leave with no units."""

    def draw(self, canvas: Canvas) -> None:
        width = canvas.width - 1
        standings, territory, odds = self._standings(width, canvas.height), self._territory(), self._odds(width)
        if self.board.harvest and self.emptied is not None:
            odds.append([BARREN, Span(f" empties {self.board.land[self.emptied].id}", "warning")])
        notes = self._notes(width)
        other_regions = [line for line in self._regions(width) if line not in notes]
        blocks = [territory, notes, odds or self._turn(), other_regions, self._legend(width)]
        gap = int(len(standings) + 9 <= canvas.height)
        # What the march in hand would risk has the first claim on the room that is left.
        lines, kept_for_odds = standings, len(odds) + gap if odds else 0
        for block in blocks:
            kept_for_odds = 0 if block is odds else kept_for_odds
            spaced: list[Line] = ["", *block] if gap and block is not notes else block
            if block and len(lines) + len(spaced) + kept_for_odds <= canvas.height:
                lines += spaced
        for y, line in enumerate(lines):
            canvas.write(1, y, line)

    def _standings(self, width: int, height: int) -> list[Line]:
        """The fullest that leave room at least for the odds of an attack."""
        for detail, spare in ((Detail.ROOMY, 11), (Detail.USUAL, 5)):
            if len(lines := Standings(self.board, self.cast, self.war, width, detail).lines()) + spare <= height:
                return lines
        return Standings(self.board, self.cast, self.war, width, Detail.TIGHT).lines()

    def _territory(self) -> list[Line]:
        if self.place is None:
            return []
        territory = self.board.land[self.place]
        levies = [
            symbol * min(number, territory.value)
            for symbol in self.board.army.units
            if (number := territory.levies.get(symbol))
        ]
        id_ = f"{territory.id} " if territory.name != territory.id else ""
        return [
            [Span(id_, "dim"), Span(territory.name, "primary", True)],
            [f"holds {territory.value}, ", *self._yield(self.place)],
            [Span("levy ", "dim"), listed(levies, "or") if len(levies) < 4 else "/".join(levies)],
        ]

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
            shape, ink = ("", "coast") if holder is None else (self.cast.shape(holder), self.cast.ink(holder))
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
        if self.war.phase in (Phase.PLACE, Phase.OVER):
            return []
        done = {"attack": self.war.attacked, "reinforce": self.war.reinforced}
        possible = {verb for verb, *_ in routes(self.board, self.war)}
        if self.board.muster:
            done = {"muster": self.war.mustered, **done}
        if mustering.options(self.board, self.war):
            possible.add("muster")
        return [
            [f"{verb:<11}", Span("ready", "success") if verb in possible else Span("used" if used else "none", "dim")]
            for verb, used in done.items()
        ]

    def _legend(self, width: int) -> list[Line]:
        return [
            [
                Span(f"{unit.symbol} ", bold=True),
                Span(padded(unit.name, min(width - 9, 12)) + f" hit {unit.hits_on}+", "dim"),
            ]
            for unit in self.board.army.units.values()
        ]
