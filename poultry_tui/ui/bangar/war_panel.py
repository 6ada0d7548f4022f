"""Beside the map: the armies, the territory under the cursor, and the odds of an attack."""

from collections import Counter

from poultry_tui.ai.bangar.odds import battle_odds
from poultry_tui.core.words import listed, percent
from poultry_tui.games.bangar.army import Force
from poultry_tui.games.bangar.game import Bangar
from poultry_tui.games.bangar.state import Phase
from poultry_tui.games.bangar.turn import routes
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Line, Span, padded
from poultry_tui.ui.player_styles import PlayerStyles
from poultry_tui.ui.widgets.canvas_widget import CanvasWidget


def tallied(force: Force, width: int) -> str:
    kinds = " ".join(f"{number}{symbol}" for symbol, number in Counter(force).items()) or "none"
    return kinds if len(kinds) <= width else f"{len(force)} in all"


class WarPanel(CanvasWidget):
    SCOPED_CSS = False  # the classes for the window's width are on the screen, outside this widget
    DEFAULT_CSS = """
    WarPanel { width: 19; }
    .-medium WarPanel, .-wide WarPanel { width: 23; }
    """

    def __init__(self, game: Bangar, cast: PlayerStyles) -> None:
        super().__init__()
        self.board, self.cast = game.board, cast
        self.war = game.start()
        self.place: int | None = None
        self.attackers: Force = ""
        """The force that is about to attack the territory under the cursor."""

    def draw(self, canvas: Canvas) -> None:
        width = canvas.width - 1
        rest = [self._territory(), self._odds(width) or self._turn(), self._legend(width)]
        roomy = 3 * self.board.players + 11 <= canvas.height
        blocks = [block for block in (self._armies(width, roomy), *rest) if block]
        gap, y = len(blocks[0]) + 9 <= canvas.height, 0
        for block in blocks:
            if y + len(block) <= canvas.height:
                for row, line in enumerate(block, y):
                    canvas.write(1, row, line)
                y += len(block) + gap

    def _armies(self, width: int, roomy: bool) -> list[Line]:
        board, war = self.board, self.war
        lines: list[Line] = [] if roomy else [[Span(padded(" reserve", width - 7) + "markers", "dim")]]
        for seat, score in enumerate(board.scores(war)):
            who = self.cast.who(seat)
            out = war.phase is not Phase.PLACE and not war.on_board(seat)
            points = f"{score} pts" if not out else f"out {score}"
            who = who._replace(text=padded(who.text, width - len(points) - 2) + " ", ink="dim" if out else who.ink)
            lines.append([Span("▸" if seat == war.turn else " ", "primary", True), who, Span(points, bold=True)])
            markers = f"{war.owners.count(seat)}/{board.army.markers}"
            reserve = tallied(war.reserves[seat], width - 9 if roomy else width - len(markers) - 2)
            if roomy:
                lines += [[Span(" reserve ", "dim"), reserve], [Span(" markers ", "dim"), markers]]
            else:
                lines.append(padded(f" {reserve}", width - len(markers) - 1) + f" {markers}")
        return lines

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
            f"holds {territory.value}, scores {territory.value}",
            [Span("levy ", "dim"), listed(levies, "or") if len(levies) < 4 else "/".join(levies)],
        ]

    def _odds(self, width: int) -> list[Line]:
        if self.place is None or not self.attackers:
            return []
        if not (defenders := self.war.units[self.place]):
            return [[Span("Undefended:", "success", True)], "no dice needed"]
        odds, bar = battle_odds(self.board.army, self.attackers, defenders), width - 10
        lines: list[Line] = [
            [
                Span(self.attackers, bold=True),
                Span(" against " if len(self.attackers + defenders) < 10 else " v ", "dim"),
                Span(defenders, bold=True),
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
