"""After a mission: its part of the last card, and the screen that ends a campaign."""

from functools import partial

from textual.app import ComposeResult
from textual.geometry import Region

from poultry_tui.campaign import wording
from poultry_tui.campaign.flow import Debrief
from poultry_tui.campaign.format import Campaign, Mission
from poultry_tui.campaign.missions import begin, can_be_eased
from poultry_tui.campaign.progress import Progress
from poultry_tui.campaign.screen import CampaignScreen
from poultry_tui.content.formats import START
from poultry_tui.core.luck import Luck
from poultry_tui.screens.base import BaseScreen
from poultry_tui.screens.game import GameScreen
from poultry_tui.screens.game_over import WIDTH
from poultry_tui.screens.mode_ui import Ending
from poultry_tui.screens.setup_choices import own_piece
from poultry_tui.tui import art
from poultry_tui.tui.art import horizon, picture, sky
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.canvas_widget import CanvasWidget
from poultry_tui.tui.key_actions import KeyAction, KeyBar
from poultry_tui.tui.landscape import GOLD
from poultry_tui.tui.layout import SHORT, card_width
from poultry_tui.tui.lines import Line, Span, clipped, wrapped, wrapped_all
from poultry_tui.tui.menu import Item

STARS = (
    picture("...#... ..##+.. ######+ .####+. .##+#+. .#...+."),
    picture("....#.... ...##+... ########+ .######+. ..####+.. ..##+#+.. .##...#+. .#.....+."),
)
TEXT_WIDTH = 74
CARD_ROWS = 12
"""What the last card can spare in the usual window, for its scores and for a mission's lines and choices."""


class EndingScreen(BaseScreen):
    def __init__(self, campaign: Campaign, progress: Progress) -> None:
        super().__init__()
        self.campaign, self.progress = campaign, progress

    def compose(self) -> ComposeResult:
        yield CanvasWidget(self.draw)
        yield KeyBar(self.actions)

    def actions(self) -> list[KeyAction]:
        return [KeyAction("choose", self.leave, "To the map"), *self.exits("")]

    def _rows(self, room: int, width: int) -> list[Line]:
        text = wording.ending(self.campaign)
        story = wrapped_all(text.splitlines(), width)
        if len(story) > room - 4:
            story = wrapped(" ".join(text.split()), width)
        earned, offered = self.progress.tally(self.campaign)
        left = "Every star is yours." if earned == offered else "The rest are still out there."
        score = Span(f"{wording.STAR} {wording.tally(self.campaign, self.progress)}. ", "accent", True)
        return [[Span(self.campaign.name, "primary", True)], "", *story, "", *wrapped([score, Span(left)], width)]

    def draw(self, canvas: Canvas) -> None:
        user, zoom = self.user, 1 + (canvas.height >= 48)
        ground, figure = canvas.height - 2 * zoom, len(art.CHAMPION) // 2 * zoom
        rows = self._rows(ground - figure, width := min(TEXT_WIDTH, canvas.width - 2))
        top = max(1, (ground - figure - len(rows)) // 2)
        if user.display.pictures:
            canvas.fill(canvas.region, paper := sky(user.palette))
            depth = max(1, min(20, ground - top - len(rows) - 1))
            canvas.paste(0, ground - depth, horizon(canvas.width, depth, user.palette, paper))
        words = Region((canvas.width - width) // 2 - 1, top, width + 2, len(rows))
        self._draw_confetti(canvas, words, ground)
        art.draw_farmyard(canvas, ground, zoom)
        if top + len(rows) <= (y := ground - figure + zoom):
            canvas.sprite(canvas.width // 2 - 14 * zoom, y, art.CHAMPION, art.INKS, zoom)
        for y, row in enumerate(rows, top):
            canvas.centre(y, row)
        canvas.hot(canvas.region, self.leave)

    def _draw_confetti(self, canvas: Canvas, words: Region, ground: int) -> None:
        luck = Luck("confetti")
        for piece in range(canvas.width):
            x, y = luck.below(canvas.width), luck.below(max(1, ground))
            if canvas.chars[y][x] == " " and not words.contains(x, y):
                canvas.stamp(x, y, "▪•*·"[piece % 4], f"player{piece % 8}")


def ending_of(screen: GameScreen) -> Ending:
    debrief = Debrief(screen.user, screen.match)
    attempt, stars, campaign, next_ = debrief.attempt, debrief.stars, debrief.campaign, debrief.next
    mission, window = attempt.mission, screen.user.window
    width, rows = card_width(window, WIDTH), CARD_ROWS - max(0, SHORT + screen.user.is_narrow - window.height)

    def again(eased: bool = False) -> None:
        screen.app.switch_screen(GameScreen(begin(attempt.key, mission, eased, own_piece(screen.user.store))))

    how = "against the usual rival" if attempt.eased else "with new dice"
    if not stars:
        choices = [Item("Try again", again, how, "rematch")]
        if can_be_eased(mission):
            choices.append(Item("An easier rival", partial(again, True), "for one star at most"))
        if campaign:
            choices.append(Item("To the map", partial(_to_map, screen, campaign, campaign.mission(mission.id))))
        idea = wrapped([Span(mission.tips.get(START, ""), "secondary")], width) if START in mission.tips else []
        room = len(idea) if screen.user.is_narrow else rows - len(screen.match.seats) - len(choices) - 1
        return Ending(idea[: max(0, room)], choices)
    choices = [Item("Play it again", again, how, "rematch")]
    if campaign and debrief.ends_campaign:
        choices.insert(0, Item("The ending", partial(_to_map, screen, campaign, next_, True)))
    elif campaign:
        label, detail = ("March on", f"to {next_.name}") if next_ else ("To the map", "")
        choices.insert(0, Item(label, partial(_to_map, screen, campaign, next_), detail))
    lines: list[Line] = [
        [wording.star(name in stars), Span(f" {clipped(aim, width - 2)}", "foreground" if name in stars else "dim")]
        for name, aim in debrief.aims.items()
    ]
    room = rows - len(screen.match.seats) - len(choices)
    if debrief.cap:
        lines.append([Span(debrief.cap, "warning")])
    story = wrapped([Span(" ".join(mission.victory.split()), "secondary")], width) if mission.victory else []
    if (spare := room - len(story) - len(lines)) > 0:  # one row is left for the rest of the verdict
        lines = [*story, *([""] if spare > 1 else []), *lines]
    earned = [name in stars for name in debrief.aims]
    return Ending(
        lines[: max(room, len(debrief.aims))],
        choices,
        partial(_draw_stars, earned) if screen.user.display.pictures else None,
    )


def _draw_stars(earned: list[bool], canvas: Canvas, area: Region) -> None:
    """In an arch, so that three fit side by side with no gap."""
    sprite = STARS[area.width > 3 * len(STARS[1][0]) and area.height > 5]
    step = len(sprite[0])
    left, top = area.x + (area.width - step * len(earned)) // 2, area.bottom - len(sprite) // 2
    for number, is_earned in enumerate(earned):
        inks = {"#": GOLD, "+": "#d99a22"} if is_earned else dict.fromkeys("#+", "line")
        canvas.sprite(left + number * step, max(area.y, top - number % 2), sprite, inks)


def _to_map(screen: GameScreen, campaign: Campaign, mission: Mission | None, with_ending: bool = False) -> None:
    """The map is below the game, unless the game was resumed from elsewhere."""
    map_ = screen.app.screen_stack[-2]
    if isinstance(map_, CampaignScreen):
        screen.leave()
    else:
        screen.app.switch_screen(map_ := CampaignScreen(campaign))
    map_.read_progress()
    if mission and mission in map_.campaign.missions:
        map_.point_at(mission)
    if with_ending:
        map_.open(EndingScreen(campaign, map_.progress))
