"""A general as they are shown before a game: face, rating, line and way of playing."""

from textual.geometry import Region

from poultry_tui.content.generals import General, ratings_of
from poultry_tui.core.words import listed
from poultry_tui.ui import portrait
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Line, Span, wrapped
from poultry_tui.ui.terminal.display import Display
from poultry_tui.ui.view import game_ui_of


def rating_text(player: str, game: str) -> str:
    rating = ratings_of(player).get(game)
    return "unrated" if rating is None else f"rated {rating}"


def habits(general: General, game: str) -> str:
    """The general's leanings, in the game's own words."""
    words, leanings = game_ui_of(game).leanings, general.style.leanings._asdict()
    told = [words[key] for name, by in leanings.items() if by and (key := name if by > 0 else f"-{name}") in words]
    player = f"{'An' if general.style.level[0] in 'aeiou' else 'A'} {general.style.level} player"
    return f"{player} who {listed(told)}." if told else f"{player}, with no bad habits."


def about(general: General, game: str) -> list[Line]:
    return [general.line, [Span(habits(general, game), "accent")]]


def draw_card(canvas: Canvas, frame: Region, general: General, game: str, display: Display) -> None:
    canvas.box(frame, [Span(general.name, "primary", True)])
    rating = f" {rating_text(general.id, game)} "
    canvas.write(frame.right - len(rating) - 2, frame.bottom - 1, rating, "accent", bold=True)
    room = frame.shrink((1, 2, 1, 2))
    rows = [row for line in about(general, game) for row in wrapped(line, room.width)]
    zoom = max(1, min(3, room.width // portrait.WIDTH, (room.height - len(rows) - 1) // portrait.HEIGHT))
    spare = room.height - portrait.HEIGHT * zoom - len(rows)
    top = room.y + max(0, spare - 1) // 2
    portrait.draw_portrait(canvas, room.x + (room.width - portrait.WIDTH * zoom) // 2, top, general, display, zoom)
    if spare < 0:
        rows = wrapped(general.line, room.width)
    for y, row in zip(range(top + portrait.HEIGHT * zoom + (spare > 0), room.bottom), rows, strict=False):
        canvas.centre(y, row, within=room)
