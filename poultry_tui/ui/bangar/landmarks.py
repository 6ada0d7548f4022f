"""What our own rules add to the map: forts, goals, regions, land that gives no harvest, and walls."""

from poultry_tui.core.scenario import Data
from poultry_tui.games.bangar.board import Board
from poultry_tui.games.bangar.state import War
from poultry_tui.ui.paint.lines import Span
from poultry_tui.ui.player_styles import SeatStyles

FORT, GOAL, WALL, VALUE, LINK = "♜", "⚑", "▓", "✦", "↔"
WON, FAILED, REINFORCED = "✓", "✗", "+"
BARREN = Span("+0", "foreground", True, "alarm")


def region_mark(number: int) -> str:
    return f"§{number + 1}"


def is_barren(board: Board, war: War, place: int) -> bool:
    """Whether a territory has an owner and gives them nothing."""
    return war.owners[place] is not None and board.counts_for(war, place) is None


def walled_off(scenario: Data, id_: str) -> list[str]:
    return [other for pair in scenario.get("walls", ()) if id_ in pair for other in pair if other != id_]


def fixed_badges(board: Board, seat_styles: SeatStyles, place: int, war: War | None = None) -> list[Span]:
    """A goal has the colour of the side that wants it, and a region that of its holder in `war`."""
    marks = [Span(FORT, bold=True)] if board.land[place].fort else []
    marks += [
        Span(GOAL, seat_styles.ink(seat), True, "background")
        for seat, side in enumerate(board.sides)
        if place in side.goal.take
    ]
    for number, region in enumerate(board.regions):
        if place in region.territories:
            holder = board.region_holder(war, region) if war else None
            held = Span(region_mark(number), "background", True, seat_styles.ink(holder or 0))
            marks.append(Span(region_mark(number)) if holder is None else held)
    return marks


def badges(board: Board, seat_styles: SeatStyles, war: War, place: int) -> list[Span]:
    marks = fixed_badges(board, seat_styles, place, war)
    return [*marks, BARREN] if is_barren(board, war, place) else marks
