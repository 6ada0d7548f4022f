"""The card beside the map: the chosen mission's rival, idea and stars."""

from collections.abc import Sequence

from textual.geometry import Region

from poultry_tui.content.generals import General
from poultry_tui.content.mission import Mission
from poultry_tui.games import GAMES
from poultry_tui.match.progress import Progress
from poultry_tui.ui import art, portrait
from poultry_tui.ui.campaign import wording
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Line, Span, wrapped
from poultry_tui.ui.terminal.display import Display


def draw_rivals(canvas: Canvas, area: Region, generals: Sequence[General], display: Display) -> None:
    """As large as they fit. Two share the width, each cropped at the sides. A bot with no face of its own is a fox."""
    zoom = max(1, min(area.height // portrait.HEIGHT, area.width // portrait.WIDTH))
    width, faces = portrait.WIDTH * zoom, [general for general in generals if general.portrait][:2]
    shown = min(width, area.width // max(1, len(faces)))
    left = area.x + (area.width - shown * max(1, len(faces))) // 2
    for number, general in enumerate(faces):
        face = Canvas(shown, min(area.height, portrait.HEIGHT * zoom), "surface")
        portrait.draw_portrait(face, (shown - width) // 2, 0, general, display, zoom)
        canvas.paste(left + number * shown, area.y, face)
    if not faces:
        canvas.sprite(left + zoom, area.y, art.FOX[: 2 * area.height // zoom], art.INKS, zoom)


def draw_card(
    canvas: Canvas, area: Region, number: int, mission: Mission, progress: Progress, status: Line, display: Display
) -> Region:
    """Gives the room that is left at its foot."""
    canvas.fill(area, "surface")
    canvas.box(area, [Span(f"{number}. {mission.name}", "primary", True)], "primary")
    canvas.write(area.x + 2, area.bottom - 1, [Span(f" {GAMES[mission.scenario.game].title} ", "dim")])
    inside, generals, aims = area.shrink((1, 2, 1, 2)), wording.generals_of(mission), wording.aims(mission)
    names = wrapped([Span("against ", "dim"), Span(wording.rivals(mission), bold=True)], inside.width)[:3]
    idea = wrapped(mission.idea, inside.width) if mission.idea else []
    stars = [
        row
        for name, earned in progress.stars(mission).items()
        for row in wrapped([wording.star(earned), f" {aims[name]}"], inside.width, 2)
    ]
    parts = [names, idea, stars, wrapped(status, inside.width)[:2] if status else []]
    spare = inside.height - sum(map(len, parts))
    zoom = min((spare - 4) // portrait.HEIGHT, inside.width // portrait.WIDTH)
    # In a small window the words come first, and the portrait is cropped at the chest.
    face_rows = portrait.HEIGHT * zoom if zoom > 0 else min(portrait.HEIGHT, spare - 1) if spare >= 7 else 0
    spare -= face_rows
    if len(generals) == 1 and len(about := wrapped([Span(generals[0].line, "dim")], inside.width)) <= spare - 4:
        parts[0], spare = names + about, spare - len(about)
    y = inside.y + (spare > 3)
    if face_rows:
        draw_rivals(canvas, Region(inside.x, y, inside.width, face_rows), generals, display)
    y += face_rows + (spare > 4)
    for index, rows in enumerate(part for part in parts if part):
        y += spare >= (0, 2, 1, 3)[index] and index > 0
        for row in rows[: max(0, inside.bottom - y)]:
            canvas.write(inside.x, y, row, width=inside.width)
            y += 1
    return Region(inside.x, y + 1, inside.width, inside.bottom - y - 1)
