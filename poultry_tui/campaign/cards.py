"""How a mission is presented: its card beside the map, and its briefing and stars during a game."""

from collections.abc import Iterator, Sequence

from textual.app import ComposeResult
from textual.geometry import Region

from poultry_tui.campaign import wording
from poultry_tui.campaign.flow import Debrief
from poultry_tui.campaign.format import Mission
from poultry_tui.campaign.missions import Attempt
from poultry_tui.campaign.progress import WIN, Progress
from poultry_tui.content.generals import General
from poultry_tui.games import GAMES
from poultry_tui.match.match import Match
from poultry_tui.match.tips import OwnTips
from poultry_tui.screens.base import BaseScreen
from poultry_tui.screens.dialogs import Card, Dialog
from poultry_tui.screens.game_ui import Section
from poultry_tui.screens.mode_ui import Guide
from poultry_tui.screens.scenario_card import TEXT_WIDTH
from poultry_tui.screens.text import TextScreen
from poultry_tui.tui import art
from poultry_tui.tui.canvas import DOUBLE, Canvas
from poultry_tui.tui.key_actions import KeyAction, KeyBar
from poultry_tui.tui.layout import SHORT
from poultry_tui.tui.lines import Line, Span, wrapped
from poultry_tui.tui.seat_styles import PORTRAIT_HEIGHT, PORTRAIT_WIDTH, draw_portrait
from poultry_tui.tui.terminal.display import Display
from poultry_tui.tui.user import UserContext

BESIDE = TEXT_WIDTH - PORTRAIT_WIDTH - 2
"""The columns that are left beside the portrait."""


def draw_rivals(canvas: Canvas, area: Region, generals: Sequence[General], display: Display) -> None:
    """As large as they fit. Two share the width, each cropped at the sides. A bot with no face of its own is a fox."""
    zoom = max(1, min(area.height // PORTRAIT_HEIGHT, area.width // PORTRAIT_WIDTH))
    width, faces = PORTRAIT_WIDTH * zoom, [general for general in generals if general.portrait][:2]
    shown = min(width, area.width // max(1, len(faces)))
    left = area.x + (area.width - shown * max(1, len(faces))) // 2
    for number, general in enumerate(faces):
        face = Canvas(shown, min(area.height, PORTRAIT_HEIGHT * zoom), "surface")
        draw_portrait(face, (shown - width) // 2, 0, general, display, zoom)
        canvas.paste(left + number * shown, area.y, face)
    if not faces:
        canvas.sprite(left + zoom, area.y, art.FOX[: 2 * area.height // zoom], art.INKS, zoom)


def draw_card(
    canvas: Canvas, area: Region, number: int, mission: Mission, progress: Progress, status: Line, display: Display
) -> Region:
    """Returns the room that is left at its foot."""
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
    zoom = min((spare - 4) // PORTRAIT_HEIGHT, inside.width // PORTRAIT_WIDTH)
    # In a small window the words come first, and the portrait is cropped at the chest.
    face_rows = PORTRAIT_HEIGHT * zoom if zoom > 0 else min(PORTRAIT_HEIGHT, spare - 1) if spare >= 7 else 0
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


class MissionBriefing(Dialog):
    def __init__(self, attempt: Attempt, story: list[Line], terms: list[Line]) -> None:
        super().__init__()
        self.attempt_, self.story = attempt, [row for line in story for row in wrapped(line, TEXT_WIDTH)]
        self.terms = [row for line in terms for row in wrapped(line, BESIDE)]
        self.top = 2 + len(self.story) + bool(story)
        self.rows = self.top + max(PORTRAIT_HEIGHT, len(self.terms)) + 2

    def compose(self) -> ComposeResult:
        card = Card(self._draw, id="card")
        card.styles.width, card.styles.height = TEXT_WIDTH + 6, self.rows
        yield card
        yield KeyBar(self.actions)

    def actions(self) -> list[KeyAction]:
        label = "Go on" if self.attempt_.has_begun else "Begin"
        return [KeyAction("choose", self.leave, label), KeyAction("stars", self.leave), *self.exits("")]

    def _draw(self, canvas: Canvas) -> None:
        mission = self.attempt_.mission
        canvas.box(canvas.region, [Span(mission.name, "primary", True)], "primary", DOUBLE)
        canvas.hot(canvas.region, self.leave)
        for y, row in enumerate(self.story, 2):
            canvas.write(3, y, row)
        generals = wording.generals_of(mission, self.attempt_.eased)[:1]
        draw_rivals(canvas, Region(3, self.top, PORTRAIT_WIDTH, PORTRAIT_HEIGHT), generals, self.user.display)
        for y, row in enumerate(self.terms, self.top):
            canvas.write(PORTRAIT_WIDTH + 5, y, row)


class MissionGuide(Guide):
    def __init__(self, user: UserContext, match: Match) -> None:
        self.user, self.attempt = user, Attempt(match)
        mission = self.attempt.mission
        self.tips = OwnTips(f"{self.attempt.key} {mission.id}", mission.tips, mission.teaches)
        self.advises = mission.advice

    def briefing(self) -> BaseScreen:
        attempt, mission = self.attempt, self.attempt.mission
        story: list[Line] = [*mission.scenario.briefing.strip("\n").splitlines()]
        terms: list[Line] = [[Span("Against ", "dim"), Span(wording.rivals(mission, attempt.eased), "primary", True)]]
        terms += [[Span(general.line, "dim")] for general in wording.generals_of(mission, attempt.eased)[:1]]
        terms.append("")
        for name, aim in wording.standing(attempt).items():
            on_offer = name == WIN or not attempt.is_capped
            terms.append([wording.star(on_offer), Span(f" {aim}", "foreground" if on_offer else "dim")])
        if cap := wording.cap(attempt):
            terms += ["", [Span(cap, "warning" if attempt.is_capped else "dim")]]
        if key := self.user.key("stars"):
            terms.append([Span(key, "accent", True), Span(" shows this again during play.", "dim")])
        card = MissionBriefing(attempt, story, terms)
        if card.rows < min(SHORT, self.user.window.height) and not self.user.is_narrow:
            return card
        return TextScreen(
            mission.name, [Section("", "", ["", *story, "", *terms])], go_on="Go on" if attempt.has_begun else "Begin"
        )

    def gauges(self, shown: int) -> list[Span]:
        attempt, spans = self.attempt, []
        played = attempt.played(shown)
        for challenge in () if attempt.is_capped else wording.challenges(attempt.mission).values():
            words = challenge.measure.progress(challenge.measure.figure(played), challenge.bound)
            spans += [wording.star(challenge.met(played)), Span(f" {words}  ")]
        return spans

    def lines(self, moment: str) -> Iterator[str]:
        attempt = self.attempt
        if moment == "end":
            yield from _result_lines(Debrief(self.user, attempt.match))
        else:
            if moment == "briefing" and not attempt.has_begun:
                yield from attempt.mission.scenario.briefing.strip("\n").splitlines()
            yield from (f"For a star: {aim}." for aim in wording.standing(attempt).values())
            if cap := wording.cap(attempt):
                yield cap
            if moment == "briefing":
                yield "Type stars to hear that again."


def _result_lines(debrief: Debrief) -> Iterator[str]:
    if not debrief.stars:
        yield "No stars this time."
        return
    yield from debrief.attempt.mission.victory.splitlines()
    for name, aim in debrief.aims.items():
        yield f"{'Star earned' if name in debrief.stars else 'No star'}: {aim}."
    if debrief.cap:
        yield debrief.cap
    if debrief.campaign and debrief.ends_campaign:
        yield from wording.ending(debrief.campaign).splitlines()
