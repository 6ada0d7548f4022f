"""A scenario as it is shown before a game: its description, its sides' goals, and a picture of its board."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.geometry import Region

from poultry_tui.content.export import flatten
from poultry_tui.content.problems import Problem
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.game import Game
from poultry_tui.core.scenario import Scenario
from poultry_tui.core.words import listed
from poultry_tui.match.match import Match
from poultry_tui.screens.base import SMALLEST, BaseScreen
from poultry_tui.screens.dialogs import Card, Dialog, Question
from poultry_tui.screens.game_ui import BRIEFING, SIDES, Section, game_ui_of
from poultry_tui.screens.text import TextScreen
from poultry_tui.tui.canvas import DOUBLE, Canvas
from poultry_tui.tui.key_actions import KeyAction, KeyBar
from poultry_tui.tui.lines import Line, Span, clipped, wrapped
from poultry_tui.tui.menu import Item
from poultry_tui.tui.seat_styles import SeatStyles
from poultry_tui.tui.user import UserContext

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


# JOINED: Keeping a random map among the player's own scenarios.
def keep_map_actions(screen: BaseScreen, scenario: Scenario) -> list[KeyAction]:
    """The key that keeps a game's map with the rules that it was played by, if the map was generated."""
    if not game_ui_of(scenario.game).is_generated(scenario):
        return []
    return [KeyAction("keep_map", partial(keep, screen, scenario), "Keep the map")]


def keep(screen: BaseScreen, scenario: Scenario, text: str = "") -> None:
    """`text` is the file to write, where there is a better one than the scenario written out in full."""
    try:
        heading, outcome = "The map is kept", screen.user.keep_scenario(scenario.name, text or flatten(scenario))
    except PoultryError as error:
        heading, outcome = "The map is not kept", str(error)
    screen.open(Question(heading, [outcome], [Item("OK")]))


# JOINED: Before the first move: the author's briefing, who plays which side, and what each must do.
TEXT_WIDTH = 72
MAX_ROWS = SMALLEST.height - 6


class Briefing(Dialog):
    def __init__(self, heading: str, rows: list[list[Span]]) -> None:
        super().__init__()
        self.heading, self.rows = heading, rows

    def compose(self) -> ComposeResult:
        card = Card(self._draw, id="card")
        card.styles.width, card.styles.height = TEXT_WIDTH + 6, len(self.rows) + 4
        yield card
        yield KeyBar(self.actions)

    def actions(self) -> list[KeyAction]:
        return [KeyAction("choose", self.leave, "Begin"), *self.exits("")]

    def _draw(self, canvas: Canvas) -> None:
        canvas.box(canvas.region, [Span(self.heading, "primary", True)], "primary", DOUBLE)
        canvas.hot(canvas.region, self.leave)
        for y, row in enumerate(self.rows, 2):
            canvas.write(3, y, row)


def briefing_lines(match: Match, me: int | None = None) -> list[Line]:
    """Nothing if there is no briefing and no sides, or if the reader has already moved."""
    scenario, seat_styles = match.game.scenario, SeatStyles(match.seats, me)
    readers = {seat for seat, sitter in enumerate(match.seats) if sitter.is_human and me in (None, seat)}
    if not (scenario.briefing or scenario.sides) or match.result or any(step.seat in readers for step in match.steps):
        return []
    parts = [part.lines for part in game_ui_of(scenario.game).manual(scenario) if part.topic in (BRIEFING, SIDES)]
    if roles := [
        f"{seat_styles.name(seat)} {'play' if seat_styles.name(seat) == 'You' else 'plays'} {side['name']}"
        for seat, side in enumerate(scenario.sides)
        if side.get("name", "") not in ("", match.seats[seat].name)
    ]:
        parts.append([[Span(f"{listed(roles)}.", "primary", True)]])
    return [line for part in parts for line in ("", *part)][1:]


def briefing_dialog(match: Match, me: int | None = None) -> BaseScreen | None:
    """A card over the board, or a page to scroll if that would be too small."""
    if not (lines := briefing_lines(match, me)):
        return None
    heading = match.game.scenario.name
    rows = [row for line in lines for row in wrapped(line, TEXT_WIDTH, 2 if line[:2] == "• " else 0)]
    return Briefing(heading, rows) if len(rows) <= MAX_ROWS else TextScreen(heading, [Section("", "", ["", *lines])])
