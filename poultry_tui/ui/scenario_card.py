"""A scenario as it is shown before a game: its description, its sides' goals, and a picture of its board."""

from collections.abc import Sequence
from typing import Any

from textual.geometry import Region

from poultry_tui.content.problems import Problem
from poultry_tui.core.game import Game
from poultry_tui.core.scenario import Scenario
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Line, Span, clipped, wrapped
from poultry_tui.ui.screens.text import TextScreen
from poultry_tui.ui.user_context import UserContext
from poultry_tui.ui.view import Section, game_ui_of

SMALLEST_PICTURE = 4


def side_name(scenario: Scenario, seat: int) -> str:
    return str(scenario.sides[seat].get("name") or f"Side {seat + 1}")


def goals(scenario: Scenario) -> list[Line]:
    return [
        [Span(f"{clipped(side_name(scenario, seat), 14)}: ", bold=True), goal]
        for seat in range(len(scenario.sides))
        if (goal := game_ui_of(scenario.game).goal(scenario, seat))
    ]


def description_sections(scenario: Scenario | None) -> list[Section]:
    """For the top of a scrolling page, where a description of any length can be read whole."""
    return [Section("description", scenario.name, [scenario.description])] if scenario and scenario.description else []


def rules_of(scenario: Scenario) -> TextScreen:
    sections = [*description_sections(scenario), *game_ui_of(scenario.game).manual(scenario)]
    return TextScreen(f"The rules of {scenario.name}", sections)


def goal_rows(scenario: Scenario, width: int) -> list[list[Span]]:
    return [row for line in goals(scenario) for row in wrapped(line, width, 2)]


def story_rows(scenario: Scenario, width: int) -> list[list[Span]]:
    return [*wrapped(scenario.description, width), *goal_rows(scenario, width)]


def draw_rows(canvas: Canvas, room: Region, rows: Sequence[Line], user: UserContext) -> Region:
    """Gives the room that is left. Where the rows do not fit, the last says which key shows the rest."""
    if len(rows) > room.height:
        more: Line = [Span("… ", "dim"), Span(user.key("rules"), "accent", True), Span(" shows the rest", "dim")]
        rows = [*rows[: max(0, room.height - 1)], more]
    for y, row in zip(room.line_range, rows, strict=False):
        canvas.write(room.x, y, row, width=room.width)
    return room.shrink((len(rows), 0, 0, 0))


def draw_picture(canvas: Canvas, room: Region, game: Game[Any], user: UserContext) -> None:
    if room.height >= SMALLEST_PICTURE and room.width > 0:
        game_ui_of(game.scenario.game).preview(picture := Canvas(room.width, room.height), game, user)
        canvas.paste(room.x, room.y, picture)


def draw_preview(
    canvas: Canvas, frame: Region, game: Game[Any], user: UserContext, spare: Region | None = None
) -> None:
    """As many of the words as fit go in `spare`. The rest come first in the frame, and the picture has what is left."""
    scenario = game.scenario
    canvas.box(frame, [Span(scenario.name, "primary", True)])
    room = frame.shrink((1, 2, 1, 2))
    if scenario.author:
        canvas.write(room.x, frame.bottom - 1, f" by {clipped(scenario.author, room.width - 5)} ", "dim")
    if spare and 0 < len(rows := story_rows(scenario, spare.width - 4)) <= spare.height - 2:
        briefing = [row for line in scenario.briefing.splitlines() for row in wrapped(line, spare.width - 4) or [[]]]
        if briefing and len(rows) + len(briefing) < spare.height - 2:
            rows += [[], *briefing]
        canvas.box(about := spare._replace(height=len(rows) + 2), "About")
        draw_rows(canvas, about.shrink((1, 2, 1, 2)), rows, user)
    elif spare and len(rows := wrapped(scenario.description, spare.width - 2)) <= spare.height:
        draw_rows(canvas, spare.shrink((0, 0, 0, 2)), rows, user)
        room = draw_rows(canvas, room, goal_rows(scenario, room.width), user)
    else:
        room = draw_rows(canvas, room, story_rows(scenario, room.width), user)
    draw_picture(canvas, room.grow((0, 1, 0, 1)), game, user)


def draw_broken(canvas: Canvas, frame: Region, error: Problem) -> None:
    canvas.box(frame, [Span("Broken", "error", True)])
    inside = frame.shrink((1, 2, 1, 2))
    for y, row in zip(inside.line_range, wrapped(error.brief, inside.width), strict=False):
        canvas.write(inside.x, y, row)
