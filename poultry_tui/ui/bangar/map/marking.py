"""How each of a view's marks looks. Marks differ in their characters as well as their colours."""

from poultry_tui.core.words import percent
from poultry_tui.ui.bangar.landmarks import FAILED, REINFORCED, WON
from poultry_tui.ui.bangar.map.overlay import Overlay
from poultry_tui.ui.bangar.map.strokes import THICK, THIN, TWIN
from poultry_tui.ui.bangar.marks import Marks
from poultry_tui.ui.player_styles import SeatStyles

MOST_THREATS = 24
"""Only the worst have their odds on the map. Every threatened territory is outlined."""


def draw_outlines(overlay: Overlay, marks: Marks) -> None:
    for target in dict.fromkeys(threat.target for threat in marks.threats):
        overlay.outline(target, "error")
    for place, ink in marks.lit.items():
        if ink != "dim" or overlay.lines:
            overlay.outline(place, ink, THIN if marks.source is None else THICK)
        # On a picture, the many places that a move may start from are told by their signs, to leave the coast alone.
        overlay.light_sign(place, "foreground" if ink == "dim" else ink)
    if marks.source is not None:
        overlay.outline(marks.source, "foreground")


def draw_cursor(overlay: Overlay, marks: Marks) -> None:
    if marks.hint and marks.hint[1] != marks.cursor:
        overlay.outline(marks.hint[1], overlay.hint_ink, TWIN)
        overlay.light_sign(marks.hint[1], overlay.hint_ink)
    if (selected := marks.cursor if marks.source is None else marks.source) is not None:
        overlay.routes(selected, overlay.cursor_ink)
    if marks.cursor is not None:
        overlay.outline(marks.cursor, overlay.cursor_ink, TWIN)
        overlay.light_sign(marks.cursor, overlay.cursor_ink)


def draw_arrows(overlay: Overlay, marks: Marks) -> None:
    for source, target, ink in marks.arrows:
        overlay.arrow(source, target, ink)
    if marks.hint and marks.hint[0] is not None:
        overlay.arrow(marks.hint[0], marks.hint[1], overlay.hint_ink)


def draw_notes(overlay: Overlay, marks: Marks, seat_styles: SeatStyles) -> None:
    in_view = [threat for threat in marks.threats if threat.target in overlay.window.patches]
    for target, source, odds in sorted(in_view, key=lambda threat: -threat.odds)[:MOST_THREATS]:
        # Beside an arrow, the sign of ">99%" would read as a second arrow.
        overlay.note(source, target, f"{{}}{percent(odds).lstrip('<>')}", "error")
    for seat, source, target, outcome in marks.trails:
        sign, word, paper = {
            "won": (WON, "won", seat_styles.ink(seat)),
            "failed": (FAILED, "failed", "dim"),
            "reinforced": (REINFORCED, "joined", "foreground"),
        }[outcome]
        text = f" {{}}{sign} {word} " if overlay.layout.roomy else f"{{}}{sign}"
        overlay.note(source, target, text, paper)
