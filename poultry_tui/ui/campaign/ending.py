"""The end of a campaign: the farm, the author's last words and the stars."""

from textual.app import ComposeResult
from textual.geometry import Region

from poultry_tui.content.campaign import Campaign
from poultry_tui.core.luck import Luck
from poultry_tui.match.progress import Progress
from poultry_tui.ui import art
from poultry_tui.ui.campaign import wording
from poultry_tui.ui.key_actions import KeyAction
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Line, Span, wrapped
from poultry_tui.ui.scenery import horizon, sky
from poultry_tui.ui.screens.base import BaseScreen
from poultry_tui.ui.widgets.bars import KeyBar
from poultry_tui.ui.widgets.canvas_widget import CanvasWidget

TEXT_WIDTH = 74


class EndingScreen(BaseScreen):
    def __init__(self, campaign: Campaign, progress: Progress) -> None:
        super().__init__()
        self.campaign, self.progress = campaign, progress

    def compose(self) -> ComposeResult:
        yield CanvasWidget(self.draw)
        yield KeyBar(self.actions)

    def actions(self) -> list[KeyAction]:
        return [KeyAction("choose", self.leave, "To the map"), *self.exits("")]

    def _rows(self, room: int) -> list[Line]:
        text = wording.ending(self.campaign)
        story = [row for line in text.splitlines() for row in wrapped(line, TEXT_WIDTH)]
        if len(story) > room - 4:
            story = wrapped(" ".join(text.split()), TEXT_WIDTH)
        earned, offered = self.progress.tally(self.campaign)
        left = "Every star is yours." if earned == offered else "The rest are still out there."
        score = Span(f"{wording.STAR} {wording.tally(self.campaign, self.progress)}. ", "accent", True)
        return [[Span(self.campaign.name, "primary", True)], "", *story, "", [score, Span(left)]]

    def draw(self, canvas: Canvas) -> None:
        user, zoom = self.user, 1 + (canvas.height >= 48)
        ground, figure = canvas.height - 2 * zoom, len(art.CHAMPION) // 2 * zoom
        rows = self._rows(ground - figure)
        top = max(1, (ground - figure - len(rows)) // 2)
        if user.display.pictures:
            canvas.fill(canvas.region, paper := sky(user.palette))
            depth = max(1, min(20, ground - top - len(rows) - 1))
            canvas.paste(0, ground - depth, horizon(canvas.width, depth, user.palette, paper))
        words = Region((canvas.width - TEXT_WIDTH) // 2 - 1, top, TEXT_WIDTH + 2, len(rows))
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
