"""The camp: the road so far, what can be done next, and what each choice would mean."""

from functools import lru_cache, partial
from itertools import groupby, pairwise
from operator import attrgetter
from typing import Any

from textual.geometry import Region

from poultry_tui.content.generals import general_of
from poultry_tui.core.game import Game
from poultry_tui.core.luck import Luck
from poultry_tui.games import set_out
from poultry_tui.march import wording
from poultry_tui.march.camp import Camp, Choice, Start
from poultry_tui.march.state import March, Road
from poultry_tui.screens.base import BaseScreen
from poultry_tui.screens.dialogs import Question
from poultry_tui.screens.game import GameScreen
from poultry_tui.screens.game_ui import Section
from poultry_tui.screens.scenario_card import draw_picture, draw_rows
from poultry_tui.screens.text import COPIED, TextScreen
from poultry_tui.tui import art
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.geography import Country, geography, island
from poultry_tui.tui.key_actions import KeyAction
from poultry_tui.tui.landscape import BLUE, FLAGS, GOLD, GREY, INKS, PALE, PLATE, WALKERS, landscape, plot_sprite
from poultry_tui.tui.layout import TALL
from poultry_tui.tui.lines import Line, Span, stressed, wrapped_all
from poultry_tui.tui.menu import Item, Menu
from poultry_tui.tui.seat_styles import PORTRAIT_HEIGHT, PORTRAIT_WIDTH, draw_portrait

MENU_WIDTH, NARROW_MENU = 32, 9


@lru_cache(maxsize=8)
def country_of(seed: int, wars: int, columns: int, rows: int) -> Country:
    luck = Luck(f"{seed}/country")
    places = [(3 + (columns - 8) * war // max(1, wars - 1), rows // 2 + luck.below(2)) for war in range(wars)]
    return Country(island(places, (rows, columns), luck), tuple(places), tuple(pairwise(range(wars))))


class MarchScreen(BaseScreen):
    def __init__(self, start: Start | None = None) -> None:
        """Raises PoultryError."""
        super().__init__()
        self.camp, self.menu = Camp(self.user.store, start), Menu()
        self.notice, self._copied = self.camp.notice, ""
        self.menu.previews, self._shows_land = True, False
        self._choices: list[Choice | None] = []
        """One for each item of the menu. A heading has none."""
        self._lands: dict[Road, Game[Any]] = {}
        self._listed: March | None = None

    @property
    def march(self) -> March:
        return self.camp.march

    def headline(self) -> Line:
        mark = " · practice" if self.march.practice else " · assisted" if self.march.assisted else ""
        if self.user.is_narrow and not self.march.is_over:
            return f"rank {self.march.rank}"
        return [self.march.terms["name"], Span(f" · rank {self.march.rank}{mark}")]

    def status(self) -> Line:
        return "" if self.march.is_over else [Span(wording.standing(self.march), "accent", True)]

    def on_screen_resume(self) -> None:
        notice = self.notice
        self.attempt(self.camp.refresh)
        self.notice = self.notice or notice

    def on_unmount(self) -> None:
        if self.march.is_over:
            self.leave_lines(wording.story(self.march))

    def repaint(self) -> None:
        if self._listed != self.march:
            self._list()
        super().repaint()

    def _list(self) -> None:
        """The highlight stays on a purchase, so that it can be made again."""
        march, before = self.march, self._choice
        choices = self.camp.choices()
        if march.is_over:
            choices.insert(0, Choice("Your story", "Copy the lines", "", (), self._copy))
        items, self._choices, self._listed, self._copied = [], [], march, ""
        for group, alike in groupby(choices, attrgetter("group")):
            items.append(Item([Span(f"{group} ".ljust(MENU_WIDTH - 3, "─"), "dim")]))
            self._choices.append(None)
            for choice in alike:
                items.append(Item(choice.label, partial(self._choose, choice), choice.note))
                self._choices.append(choice)
        stays = before and not before.road and [item for item in items if item.label == before.label]
        self.menu.at = items.index(stays[0]) if stays else 0
        self.menu.set(items)
        self.attempt_in_background(
            partial(self._survey, march, [each.road for each in choices if each.run and each.road])
        )

    async def _survey(self, march: March, roads: list[Road]) -> None:
        for road in roads:
            scenario = await self.user.run_job(partial(march.scenario, road), quick=True)
            self._lands = {each: self._lands[each] for each in roads if each in self._lands}
            self._lands[road] = set_out(scenario, len(road.players))
            self.repaint_soon()

    @property
    def _choice(self) -> Choice | None:
        return self._choices[self.menu.at] if self._choices else None

    def _choose(self, choice: Choice) -> None:
        if choice.answers:
            answers = [Item(each.label, partial(self._choose, each)) for each in choice.answers]
            lines: list[Line] = [" ".join(choice.lines)]
            lines += [[stressed(f"{each.label}. "), " ".join(each.lines)] for each in choice.answers if each.lines]
            self.open(Question(choice.question, lines, [Item("Not now"), *answers]))
        elif not choice.run:
            self._about()
        elif game := choice.run():
            self.open(GameScreen(*game))

    def _copy(self) -> None:
        self.app.copy_to_clipboard("\n".join(wording.story(self.march)))
        self._copied = COPIED

    def _about(self) -> None:
        choice = self._choice
        sections = [Section("choice", choice.label, list(self._lines(choice)))] if choice else []
        lines: list[Line] = [line for paragraph in wording.HOW_IT_WORKS for line in (paragraph, "")]
        self.open(TextScreen(self.march.terms["name"], [*sections, Section("how", "How a march goes", lines)]))

    def step_back(self) -> None:
        if self._shows_land:
            self._shows_land = False
        else:
            self.leave()

    def _toggle_land(self) -> None:
        self._shows_land = not self._shows_land

    def actions(self) -> list[KeyAction]:
        has_land = self.user.is_narrow and self._choice and self._choice.road in self._lands
        land = [KeyAction("replay", self._toggle_land, "Choices" if self._shows_land else "Land")] * bool(has_land)
        return [*self.menu.actions(), *land, KeyAction("rules", self._about, "How it goes"), *self.exits()]

    def _lines(self, choice: Choice) -> list[Line]:
        if self.march.is_over:
            return [*wording.story(self.march), "", *([Span(line, "dim")] for line in choice.lines)]
        return [[Span(line, bold=bool(choice.road) and not number)] for number, line in enumerate(choice.lines)]

    def draw(self, canvas: Canvas) -> None:
        self._shows_land &= self.user.is_narrow and self._choice is not None and self._choice.road in self._lands
        if self._shows_land and self._choice:
            self._draw_card(canvas, canvas.region, self._choice)
            return
        has_road = not self.user.is_narrow or self.user.window.height >= TALL
        road, page = canvas.region.split_horizontal(max(4, canvas.height // 4 - 1) * has_road)
        menu, card = page.split_horizontal(NARROW_MENU) if self.user.is_narrow else page.split_vertical(MENU_WIDTH)
        if has_road:
            self._draw_road(canvas, road)
        self._draw_menu(canvas, menu)
        if choice := self._choice:
            self._draw_card(canvas, card, choice)
        self.draw_notice(canvas)

    def _draw_menu(self, canvas: Canvas, area: Region) -> None:
        """Under it are the army, and the banners if they fit."""
        march, spare = self.march, area.height - len(self.menu.items)
        rows = wrapped_all([[stressed("Army "), wording.army(march)]], area.width - 3, 1)
        banners = wrapped_all([[stressed("Banners "), ", ".join(march.banners)]], area.width - 3, 1)
        rows += banners if march.banners and len(rows) + len(banners) <= spare else []
        rows = [] if march.is_over else rows
        self.menu.draw(canvas, area.shrink((0, 1, len(rows), 0)), self.user)
        canvas.write_rows(area.shrink((min(len(self.menu.items) + 1, area.height - len(rows)), 1, 0, 2)), rows)

    def _draw_road(self, canvas: Canvas, area: Region) -> None:
        march, pictures = self.march, self.user.display.pictures
        rows = 7 if area.height < 8 else 9
        country = country_of(march.seed, march.length, rows * area.width // (2 * area.height), rows)
        reached = frozenset(range(min(march.wins + 1, march.length)))
        canvas.paste(0, 0, landscape(country, area.size, reached, self.user.palette, pictures))
        for war, (x, y) in enumerate(geography(country, area.size).spots):
            if pictures and war <= march.wins:
                sprite, inks = (FLAGS[0], INKS | {"#": BLUE}) if war < march.wins else (WALKERS[0], art.INKS)
                plot_sprite(canvas, x - 1, y, sprite, inks)
            edges = "▸◂" if war == march.wins else "  " if pictures else "⚑ " if war < march.wins else "()"
            ink, paper = (PLATE, GOLD) if war == march.wins else (PALE if war < march.wins else GREY, PLATE)
            plate = f"{edges[0]}{war + 1}{edges[1]}"
            canvas.write(x - 1, y, [Span(plate, ink, True, paper) if pictures else Span(plate, paper="background")])
        name = f" {march.last_war} "
        canvas.write(area.right - len(name) - 1, area.bottom - 1, [Span(name, "foreground", True, "panel")])

    def _draw_card(self, canvas: Canvas, frame: Region, choice: Choice) -> None:
        land = self._lands.get(choice.road) if choice.road else None
        title = "Your story" if self.march.is_over else land.scenario.name if land else choice.label
        canvas.box(frame, [stressed(title)], "primary")
        canvas.write(frame.x + 2, frame.bottom - 1, self._copied, "accent", width=frame.width - 4)
        room = frame.shrink((1, 2, 1, 2))
        general = general_of(choice.road.rivals[0]) if choice.road else None
        if general and room.width >= 3 * PORTRAIT_WIDTH + 10:
            room, face = room.split_vertical(-PORTRAIT_WIDTH - 2)
            draw_portrait(canvas, face.x + 2, face.y, general, self.user.display)
            canvas.write_rows(
                face.shrink((PORTRAIT_HEIGHT + 1, 0, 0, 2)), wrapped_all([[Span(general.line, "dim")]], PORTRAIT_WIDTH)
            )
            general = None
        room = draw_rows(canvas, room, wrapped_all(self._lines(choice), room.width, 2), self.user)
        if land and choice.road:
            draw_picture(canvas, room.grow((0, 1, 0, 1)), land, self.user, self.camp.seats(choice.road))
        elif general and not choice.run and room.height >= PORTRAIT_HEIGHT:
            draw_portrait(
                canvas,
                room.x + (room.width - PORTRAIT_WIDTH) // 2,
                room.bottom - PORTRAIT_HEIGHT,
                general,
                self.user.display,
            )
