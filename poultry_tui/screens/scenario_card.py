"""Presenting a scenario: its preview, its rules, its briefing before the first move, and keeping a random map."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from textual.geometry import Region

from poultry_tui.content.export import flatten
from poultry_tui.content.problems import Problem
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.game import Game
from poultry_tui.core.scenario import Scenario
from poultry_tui.core.words import listed
from poultry_tui.match.match import Match
from poultry_tui.match.seats import Seat
from poultry_tui.screens.base import BaseScreen
from poultry_tui.screens.dialogs import Dialog, Question
from poultry_tui.screens.game_ui import BRIEFING, SIDES, Section, game_ui_of
from poultry_tui.screens.text import RulesScreen, TextScreen
from poultry_tui.tui.canvas import DOUBLE, Canvas
from poultry_tui.tui.key_actions import KeyAction
from poultry_tui.tui.layout import SHORT, card_width
from poultry_tui.tui.lines import Line, Span, clipped, stressed, wrapped, wrapped_all, wrapped_prose
from poultry_tui.tui.menu import Item
from poultry_tui.tui.seat_styles import SeatStyles
from poultry_tui.tui.user import UserContext

SMALLEST_PICTURE = 4
TEXT_WIDTH = 72


def side_name(scenario: Scenario, seat: int) -> str:
    return str(scenario.sides[seat].get("name") or f"Side {seat + 1}")


def _goal_rows(scenario: Scenario, width: int) -> list[list[Span]]:
    goals: list[Line] = [
        [Span(f"{clipped(side_name(scenario, seat), 14)}: ", bold=True), goal]
        for seat in range(len(scenario.sides))
        if (goal := game_ui_of(scenario.game).goal(scenario, seat))
    ]
    return wrapped_all(goals, width, 2)


def description_sections(scenario: Scenario | None) -> list[Section]:
    """For the top of a scrolling page, where a description of any length can be read whole."""
    return [Section("description", scenario.name, [scenario.description])] if scenario and scenario.description else []


def rules_of(scenario: Scenario, keys: Section | None = None, topic: str = "") -> TextScreen:
    """During a game, pass the keys to list at the end, and the topic of the present step to open at."""
    heading = f"The rules of {scenario.name}"
    sections = [*description_sections(scenario), *game_ui_of(scenario.game).manual(scenario)]
    if keys:
        return RulesScreen(heading, [*sections, keys], topic, "Briefing" if scenario.briefing else "")
    return TextScreen(heading, sections)


def story_rows(scenario: Scenario, width: int) -> list[list[Span]]:
    return [*wrapped(scenario.description, width), *_goal_rows(scenario, width)]


def draw_rows(canvas: Canvas, room: Region, rows: Sequence[Line], user: UserContext) -> Region:
    """Write the rows and return the room left. If they do not fit, the last says which key shows the rest."""
    if len(rows) > room.height:
        more: Line = [Span("… ", "dim"), Span(user.key("rules"), "accent", True), Span(" shows the rest", "dim")]
        rows = [*rows[: max(0, room.height - 1)], more]
    canvas.write_rows(room, rows)
    return room.shrink((len(rows), 0, 0, 0))


def draw_picture(canvas: Canvas, room: Region, game: Game[Any], user: UserContext, seats: Sequence[Seat] = ()) -> None:
    """Given `seats`, it shows a set piece's sides in their colours."""
    if room.height >= SMALLEST_PICTURE and room.width > 0:
        game_ui, picture = game_ui_of(game.scenario.game), Canvas(room.width, room.height)
        if seats and game_ui.preview_with_sides:
            game_ui.preview_with_sides(picture, game, user, seats)
        else:
            game_ui.preview(picture, game, user)
        canvas.paste(room.x, room.y, picture)


def draw_preview(
    canvas: Canvas, frame: Region, game: Game[Any], user: UserContext, spare: Region | None = None
) -> None:
    """The description and goals go in `spare` if they fit, or else in the frame, above the picture of the board."""
    scenario = game.scenario
    canvas.box(frame, [stressed(scenario.name)])
    room = frame.shrink((1, 2, 1, 2))
    if scenario.author:
        canvas.write(room.x, frame.bottom - 1, f" by {clipped(scenario.author, room.width - 5)} ", "dim")
    if spare and 0 < len(rows := story_rows(scenario, spare.width - 4)) <= spare.height - 2:
        briefing = wrapped_all(scenario.briefing.splitlines(), spare.width - 4)
        if briefing and len(rows) + len(briefing) < spare.height - 2:
            rows += [[], *briefing]
        canvas.box(about := spare._replace(height=len(rows) + 2), "About")
        draw_rows(canvas, about.shrink((1, 2, 1, 2)), rows, user)
    elif spare and len(rows := wrapped(scenario.description, spare.width - 2)) <= spare.height:
        draw_rows(canvas, spare.shrink((0, 0, 0, 2)), rows, user)
        room = draw_rows(canvas, room, _goal_rows(scenario, room.width), user)
    else:
        room = draw_rows(canvas, room, story_rows(scenario, room.width), user)
    draw_picture(canvas, room.grow((0, 1, 0, 1)), game, user)


def draw_broken(canvas: Canvas, frame: Region, error: Problem) -> None:
    canvas.box(frame, [Span("Broken", "error", True)])
    inside = frame.shrink((1, 2, 1, 2))
    canvas.write_rows(inside, wrapped(error.brief, inside.width))


def keep_map_actions(screen: BaseScreen, scenario: Scenario) -> list[KeyAction]:
    """The key that keeps a game's map with the rules that it was played by, if the map was generated."""
    if not game_ui_of(scenario.game).is_generated(scenario):
        return []
    return [KeyAction("keep_map", partial(keep_map, screen, scenario), "Keep the map")]


def keep_map(screen: BaseScreen, scenario: Scenario, text: str = "") -> None:
    """`text` is the file to write, where there is a better one than the scenario written out in full."""
    try:
        heading, outcome = "The map is kept", screen.user.keep_scenario(scenario.name, text or flatten(scenario))
    except PoultryError as error:
        heading, outcome = "The map is not kept", str(error)
    screen.open(Question(heading, [outcome], [Item("OK")]))


class Briefing(Dialog):
    def __init__(self, heading: str, lines: Sequence[Line]) -> None:
        super().__init__()
        self.heading, self.lines = heading, lines
        self.on_resize()

    def on_resize(self) -> None:
        self.rows = wrapped_prose(self.lines, width := card_width(self.user.window, TEXT_WIDTH))
        self.card.styles.width, self.card.styles.height = width + 6, len(self.rows) + 4

    def actions(self) -> list[KeyAction]:
        return [KeyAction("choose", self.leave, "Begin"), *self.exits("")]

    def draw(self, canvas: Canvas) -> None:
        canvas.box(canvas.region, [stressed(self.heading)], "primary", DOUBLE)
        canvas.hot(canvas.region, self.leave)
        canvas.write_rows(canvas.region.shrink((2, 0, 0, 3)), self.rows)


def briefing_lines(match: Match, me: int | None = None) -> list[Line]:
    """The author's briefing, the sides' goals and who plays which. Empty once the reader has moved."""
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
        parts.append([[stressed(f"{listed(roles)}.")]])
    return [line for part in parts for line in ("", *part)][1:]


def briefing_dialog(match: Match, me: int | None = None) -> BaseScreen | None:
    lines = briefing_lines(match, me)
    return briefing_page(match.game.scenario.name, lines) if lines else None


def briefing_page(heading: str, lines: Sequence[Line]) -> BaseScreen:
    """A card over the board, or a page to scroll if that would be too small."""
    card = Briefing(heading, lines)
    if len(card.rows) + 6 <= min(SHORT, card.user.window.height):
        return card
    return TextScreen(heading, [Section("", "", ["", *lines])], go_on="Begin")
