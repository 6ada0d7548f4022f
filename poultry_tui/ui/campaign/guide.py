"""What a mission adds to the game screen: its briefing, its tips, and how its par and feat stand."""

import re
from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.geometry import Region

from poultry_tui.match.match import Match
from poultry_tui.match.missions import Attempt
from poultry_tui.match.progress import WIN
from poultry_tui.match.tips import MissionTips
from poultry_tui.ui import portrait
from poultry_tui.ui.campaign import wording
from poultry_tui.ui.campaign.card import draw_rivals
from poultry_tui.ui.key_actions import KeyAction
from poultry_tui.ui.origins import Guide
from poultry_tui.ui.paint.canvas import DOUBLE, Canvas
from poultry_tui.ui.paint.lines import Line, Span, wrapped
from poultry_tui.ui.screens.advice import Tip
from poultry_tui.ui.screens.base import SMALLEST, BaseScreen
from poultry_tui.ui.screens.briefing import TEXT_WIDTH
from poultry_tui.ui.screens.dialogs import Card, Dialog
from poultry_tui.ui.screens.text import TextScreen
from poultry_tui.ui.user_context import UserContext
from poultry_tui.ui.view import Section
from poultry_tui.ui.widgets.bars import KeyBar

BESIDE = TEXT_WIDTH - portrait.WIDTH - 2
"""The columns that are left beside the portrait."""


class MissionBriefing(Dialog):
    def __init__(self, attempt: Attempt, story: list[Line], terms: list[Line]) -> None:
        super().__init__()
        self.attempt_, self.story = attempt, [row for line in story for row in wrapped(line, TEXT_WIDTH)]
        self.terms = [row for line in terms for row in wrapped(line, BESIDE)]
        self.top = 2 + len(self.story) + bool(story)
        self.rows = self.top + max(portrait.HEIGHT, len(self.terms)) + 2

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
        draw_rivals(canvas, Region(3, self.top, portrait.WIDTH, portrait.HEIGHT), generals, self.user.display)
        for y, row in enumerate(self.terms, self.top):
            canvas.write(portrait.WIDTH + 5, y, row)


class MissionGuide(Guide):
    def __init__(self, user: UserContext, match: Match) -> None:
        self.user, self.attempt = user, Attempt(match)
        self.tips = MissionTips(self.attempt)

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
        if card.rows < SMALLEST.height:
            return card
        return TextScreen(mission.name, [Section("", "", ["", *story, "", *terms])])

    def tip(self, open_: Callable[[BaseScreen], object]) -> None:
        def show(index: int) -> None:
            if index < len(due):
                title, text, how, _ = due[index]
                open_(Tip([f"{text} ", *self._with_keys(how)], self.tips.silence, title, partial(show, index + 1)))

        due = self.tips.due()
        show(0)

    def _with_keys(self, how: str) -> list[Span]:
        parts = enumerate(re.split("[{}]", how))
        return [Span(self.user.key(part), "accent", True) if index % 2 else Span(part) for index, part in parts]

    def gauges(self, shown: int, brief: bool) -> list[Span]:
        attempt, spans = self.attempt, []
        played = attempt.played(shown)
        for challenge in () if attempt.is_capped else wording.challenges(attempt.mission).values():
            figure, kind = challenge.measure.figure(played), challenge.kind.replace("_", " ")
            words = f"{figure}/{challenge.bound}" if brief else f" {kind} {figure}/{challenge.bound} "
            spans += [wording.star(challenge.met(played)), Span(f"{words} ")]
        return spans
