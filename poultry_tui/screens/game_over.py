"""The end of a game: who won, why, and what next."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region, Size

from poultry_tui.content.settings import PACES
from poultry_tui.core.luck import Luck
from poultry_tui.match.match import FORFEIT, Match
from poultry_tui.match.seats import PIECES
from poultry_tui.screens.dialogs import Card, Dialog
from poultry_tui.screens.game_ui import Pace, generals_in, last_word
from poultry_tui.screens.mode_ui import Ending
from poultry_tui.tui import art
from poultry_tui.tui.canvas import DOUBLE, Canvas
from poultry_tui.tui.key_actions import KeyAction, KeyBar
from poultry_tui.tui.layout import SHORT, card_width
from poultry_tui.tui.lines import Line, Span, padded, wrapped, wrapped_all
from poultry_tui.tui.menu import Item, Menu
from poultry_tui.tui.seat_styles import PORTRAIT_HEIGHT, PORTRAIT_WIDTH, SeatStyles, draw_portrait

WIDTH, BAR = 47, 20
FIGURE = Size(18, 10)
GRACE = 0.8
"""The pause needed before a rematch, so that someone who is tapping through the last moves sees who won."""
CHEERS = 30
"""Frames of confetti."""
Run = Callable[[], object]


class GameOver(Dialog):
    def __init__(
        self,
        match: Match,
        seat_styles: SeatStyles,
        verdict: str,
        ending: Ending,
        replay: Run,
        review: Run,
        leave: Run,
        more: list[KeyAction],
    ) -> None:
        super().__init__()
        assert match.result is not None
        self.result, self.seat_styles, self._more = match.result, seat_styles, more
        self._how = {FORFEIT: "won by default", **match.game.outright_wins}.get(self.result.ending, "")
        """Empty if points decided the game. Otherwise it takes their place, since they may favour the loser."""
        self._verdict, self._ending_lines, self.rows = verdict, ending.lines, list[Line]()
        if match.practice or match.assisted:
            self._verdict += " It was practice, so it does not count." if match.practice else " It counts as assisted."
        self._remark = last_word(match) if self.user.settings.remarks else None
        self._badge = ending.badge
        self.menu = Menu(
            [
                *(replace(item, run=item.run and partial(self.close_and, item.run)) for item in ending.choices),
                Item("Review", partial(self.close_and, review), "accuracy and a lesson", "review"),
                Item("Watch the replay", partial(self.close_and, replay), "", "replay"),
                Item("See the board", self.leave, "", "back"),
                Item("Leave", partial(self.close_and, leave), "", "quit"),
            ]
        )
        people = {
            seat for seat, sitter in enumerate(seat_styles.seats) if sitter.is_human and seat_styles.me in (None, seat)
        }
        self._lost, self._frame = bool(people) and not people & set(self.result.winners), CHEERS
        generals = generals_in(match)
        victors = [generals[seat] for seat in self.result.winners if seat in generals and generals[seat].portrait]
        self._victor = victors[0] if victors and self._lost else None
        """A general who has beaten the player, and whose face takes the fox's place."""
        self._last_key, self._watched = time.monotonic(), not PACES[self.user.settings.pace]
        self._card, self._zoom = Card(self._draw, id="card"), 1

    def compose(self) -> ComposeResult:
        self._fit()
        yield self._card
        yield KeyBar(self.actions)

    def on_resize(self) -> None:
        self._fit()

    def _fit(self) -> None:
        """The figure grows with the window, but leaves some of the board in sight. A narrow one has no figure."""
        (width, height), text = self.user.window, card_width(self.user.window, WIDTH)
        self._zoom = max(1, min(3, (width - WIDTH - 24) // FIGURE.width, (height - 12) // FIGURE.height))
        most = min(SHORT, height) - 1 - self.user.is_narrow
        ending, verdict = wrapped_all(self._ending_lines, text), wrapped(self._verdict, text)
        room = most - 6 - len(self.seat_styles.seats) - len(self.menu.items) - len(ending)
        said = wrapped(self._remark.line(self.seat_styles), text, 2) if self._remark else []
        self.rows = [*verdict[: max(1, min(4, room))], *(said if len(said) <= room - len(verdict) else ()), *ending]
        self._card.styles.width = self._left + text + 3
        figure = FIGURE.height * self._zoom + (9 if self._badge else 4)
        self._card.styles.height = min(height - 1 - self.user.is_narrow, max(self._text_rows, figure))

    @property
    def _left(self) -> int:
        return 3 if self.user.is_narrow else (PORTRAIT_WIDTH if self._victor else FIGURE.width) * self._zoom + 6

    @property
    def _text_rows(self) -> int:
        return len(self.rows) + len(self.seat_styles.seats) + len(self.menu.items) + 6

    def on_mount(self) -> None:
        if not self._lost:
            self.run_worker(self._celebrate())

    async def _celebrate(self) -> None:
        async for frame in Pace(self.user, self.repaint).frames(CHEERS, 0.09):
            self._frame = frame
        self._frame = CHEERS
        self.repaint()

    def actions(self) -> list[KeyAction]:
        return self.menu.actions() + self._more

    def press(self, event: events.Key) -> None:
        before, self._last_key = self._last_key, time.monotonic()
        action = self.action_for(event)
        self._watched |= self._last_key - before >= GRACE or not (action and action.name in ("choose", "rematch"))
        if self._watched:
            super().press(event)

    def _draw(self, canvas: Canvas) -> None:
        seat_styles, (winners, scores, _) = self.seat_styles, self.result
        canvas.box(canvas.region, [Span("Game over", "primary", True)], seat_styles.ink(winners[0]), DOUBLE)
        if not self.user.is_narrow:
            self._draw_figure(canvas)
        left, spare = self._left, canvas.height - self._text_rows
        width, spacing = canvas.width - left - 3, 2 if spare >= len(scores) else 1
        top, gap = max(-1, (spare - (spacing - 1) * len(scores)) // 2), int(spare >= -1)
        canvas.write(left, top + 2, seat_styles.victory(winners), seat_styles.ink(winners[0]), bold=True, width=width)
        for y, row in enumerate(self.rows, top + 3):
            canvas.write(left, y, row)
        y = top + len(self.rows) + 3 + gap
        for seat in sorted(range(len(scores)), key=lambda seat: (seat not in winners, -scores[seat])):
            who = seat_styles.who(seat)
            x = canvas.write(left, y, [who._replace(text=padded(who.text, 18))])
            if self._how:
                canvas.write(
                    x + 1, y, [Span(self._how, seat_styles.ink(seat)) if seat in winners else Span("lost", "dim")]
                )
            else:
                x = canvas.write(x, y, f"{scores[seat]:>4}  ")
                canvas.stamp(
                    x, y, "━" * round((BAR - WIDTH + width) * scores[seat] / max(1, *scores)), seat_styles.ink(seat)
                )
            y += spacing
        self.menu.draw(canvas, Region(left - 2, y + gap, width + 2, canvas.height - 1 - y - gap), self.user)

    def _draw_figure(self, canvas: Canvas) -> None:
        if not self._lost:
            self._draw_confetti(canvas)
        picture, hop = art.FOX if self._lost else art.CHAMPION, self._frame % 6 in (1, 2)
        rows = PORTRAIT_HEIGHT if self._victor else len(picture) // 2
        top = (canvas.height - rows * self._zoom) // 2
        if self._badge:
            top = max(top + 1, 6)
            self._badge(canvas, Region(1, 1, self._left - 1, top - 2))
        if self._victor:
            draw_portrait(canvas, 3, top, self._victor, self.user.display, self._zoom)
        else:
            canvas.sprite(3, top - hop, picture, art.INKS, self._zoom)

    def _draw_confetti(self, canvas: Canvas) -> None:
        luck = Luck("confetti")
        for piece in range(36 * self._zoom):
            x, start, speed = 1 + luck.below(self._left - 4), luck.below(canvas.height), 1 + luck.below(2)
            y = 1 + (start + self._frame * speed // 2) % (canvas.height - 2)
            canvas.stamp(x, y, "▪•*·"[(piece + self._frame // 3) % 4], f"player{piece % PIECES}")
