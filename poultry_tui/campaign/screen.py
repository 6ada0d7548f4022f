"""The campaign's map, from which a mission is picked."""

from functools import partial

from textual.geometry import Offset, Size

from poultry_tui.campaign import wording
from poultry_tui.campaign.cards import draw_card
from poultry_tui.campaign.flow import CampaignFlow
from poultry_tui.campaign.format import Campaign, Mission
from poultry_tui.campaign.map import country_of, draw_markers
from poultry_tui.campaign.missions import players_of
from poultry_tui.campaign.progress import Progress
from poultry_tui.games import set_out
from poultry_tui.screens.base import BaseScreen
from poultry_tui.screens.dialogs import Question
from poultry_tui.screens.game import GameScreen
from poultry_tui.screens.game_ui import Section, game_ui_of
from poultry_tui.screens.text import TextScreen
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.geography import geography
from poultry_tui.tui.key_actions import KeyAction, arrows, either_way
from poultry_tui.tui.landscape import landscape
from poultry_tui.tui.layout import MEDIUM, WIDE, side_or_foot
from poultry_tui.tui.lines import Line, Span
from poultry_tui.tui.menu import Item

PREVIEW_ROWS, CARD_ROWS = 8, 9
HOW_IT_WORKS = [
    "A win opens the road to the next mission. A mission has up to three stars: for winning, for beating its par, and "
    "for a feat. They need not come from the same game.",
    "",
    "Hints, undo and other help, or an easier rival, limit a game to the star for winning. Tips do not.",
    "",
    "Quit a mission whenever you like: it is saved, and picking it again continues it.",
]


class CampaignScreen(BaseScreen):
    def __init__(self, campaign: Campaign | None = None) -> None:
        super().__init__()
        self.flow = CampaignFlow(self.user.store, campaign)
        self.campaign = self.flow.campaign
        self.country, self.at = country_of(self.campaign), 0
        self._spots = [Offset(*place) for place in self.country.places]
        self.read_progress()
        self.point_at(self.progress.current(self.campaign))

    def headline(self) -> Line:
        return self.campaign.name

    def status(self) -> Line:
        return wording.tally(self.campaign, self.progress)

    def on_screen_resume(self) -> None:
        self.read_progress()

    def read_progress(self) -> None:
        """After a new win, the choice moves on."""
        won = len(self.progress.earned)
        self.notice = self.flow.read_progress() or self.notice
        if len(self.progress.earned) > won:
            self.point_at(self.progress.next(self.campaign) or self.campaign.missions[-1])

    @property
    def progress(self) -> Progress:
        return self.flow.progress

    def point_at(self, mission: Mission) -> None:
        self.at = self.campaign.missions.index(mission)

    @property
    def mission(self) -> Mission:
        return self.campaign.missions[self.at]

    def actions(self) -> list[KeyAction]:
        is_open, under_way = self.progress.is_open(self.mission), self.mission.id in self.progress.under_way
        return [
            KeyAction("choose", self._choose, "Continue" if under_way else "Play" if is_open else ""),
            *([KeyAction("rematch", self._offer_rivals, "Start again")] if under_way else []),
            *arrows(self._move, "Move"),
            KeyAction("previous", partial(self._step, -1)),
            KeyAction("next", partial(self._step, 1), "Next"),
            *either_way("page_up", "page_down", self._step),
            KeyAction("rules", self._about, "About"),
            *self.exits(),
        ]

    def _step(self, way: int) -> None:
        self.at = (self.at + way) % len(self.campaign.missions)

    def _move(self, dx: int, dy: int) -> None:
        """To the nearest mission in that quarter of the compass, or failing that in that half."""
        ahead = []
        for number, spot in enumerate(self._spots):
            x, y = spot - self._spots[self.at]
            along, aside = x * dx + 2 * y * dy, abs(x * dy + 2 * y * dx)
            if along > 0:
                ahead.append((aside > along, along**2 + aside**2, number))
        self.at = min(ahead)[-1] if ahead else self.at

    def _click(self, number: int) -> None:
        if number == self.at:
            self._choose()
        self.at = number

    def _choose(self) -> None:
        if why := self.flow.why_locked(self.mission):
            self.notice = why
        elif self.mission.id in self.progress.under_way:
            self.open(GameScreen(*self.flow.game(self.mission)))
        else:
            self._offer_rivals()

    def _offer_rivals(self) -> None:
        mission = self.mission
        if not self.flow.offers_easier_rival(mission):
            self._begin()
            return
        answers = [
            Item("Try again", self._begin, wording.rivals(mission)),
            Item("An easier rival", partial(self._begin, True), wording.rivals(mission, eased=True)),
        ]
        self.open(Question(mission.name, ["An easier rival opens the road too, but earns one star at most."], answers))

    def _begin(self, eased: bool = False) -> None:
        self.open(GameScreen(*self.flow.game(self.mission, afresh=True, eased=eased)))

    def _about(self) -> None:
        campaign = self.campaign
        story = [line for line in (campaign.description, campaign.author and f"By {campaign.author}.") if line]
        sections = [Section("story", campaign.name, list(story)), Section("how", "Stars", list(HOW_IT_WORKS))]
        self.open(TextScreen("The campaign", [section for section in sections if section.lines]))

    def _status(self) -> Line:
        if why := self.flow.why_locked(self.mission):
            return [Span(f"Locked. {why}", "warning")]
        return [Span("Under way, and saved.", "success")] if self.mission.id in self.progress.under_way else ""

    def draw(self, canvas: Canvas) -> None:
        user, missions = self.user, self.campaign.missions
        width = 44 if canvas.width >= WIDE and canvas.height >= 38 else 36 if canvas.width >= MEDIUM else 30
        (*_, across, down), card = side_or_foot(canvas.region, user.window, width, CARD_ROWS)
        size = Size(across, down)
        reached = frozenset(number for number, mission in enumerate(missions) if self.progress.is_open(mission))
        land = Canvas(*size)
        land.paste(0, 0, landscape(self.country, size, reached, user.palette, user.display.pictures))
        self._spots = geography(self.country, size).spots
        draw_markers(land, missions, self._spots, self.progress, self.at, user.display, self._click)
        canvas.paste(0, 0, land)
        canvas.hotspots += land.hotspots
        canvas.scrollers.append((canvas.region, self._step))
        foot = draw_card(canvas, card, self.at + 1, self.mission, self.progress, self._status(), user.display)
        if foot.height >= PREVIEW_ROWS and self.at in reached:
            scenario, field = self.mission.scenario, Canvas(foot.width, min(foot.height, foot.width // 2), "surface")
            game_ui_of(scenario.game).preview(field, set_out(scenario, len(players_of(self.mission))), user)
            canvas.paste(foot.x, foot.bottom - field.height, field)
        canvas.hot(card, self._choose)
        self.draw_notice(canvas)
