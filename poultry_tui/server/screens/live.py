"""A screen that follows what other players do, and the talk at a table or in the lobby."""

import asyncio
from collections.abc import Callable
from datetime import date, datetime
from functools import partial
from typing import cast

from textual.geometry import Region

from poultry_tui.match.concurrency import Changes
from poultry_tui.screens.base import BaseScreen
from poultry_tui.screens.dialogs import AskText, Dialog
from poultry_tui.server.tables.lobby import Visitor
from poultry_tui.server.tables.lounge import THE_HOST, Lounge
from poultry_tui.server.tables.table import Table
from poultry_tui.server.user import HostedUserContext
from poultry_tui.storage.tables import ChatLine
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.key_actions import KeyAction, either_way
from poultry_tui.tui.lines import Line, Span, wrapped


class LiveScreen(BaseScreen):
    @property
    def user(self) -> HostedUserContext:
        return cast(HostedUserContext, super().user)

    @property
    def is_in_sight(self) -> bool:
        """Textual's `is_current` also holds just below an opaque screen, which it then sends whole for any change."""
        return self.is_current and (self.app.screen is self or isinstance(self.app.screen, Dialog))

    def follow(
        self, changes: Changes, rest: Callable[[], float] = lambda: 0.1, on_change: Callable[[], object] | None = None
    ) -> None:
        """Repaint after each change, but not more often than every `rest` seconds, nor while out of sight."""

        async def keep_up() -> None:
            while True:
                seen = changes.count
                if not self.is_in_sight:
                    await self.uncovered()
                    continue
                (on_change or self.repaint_soon)()
                await asyncio.sleep(rest())
                await changes.after(seen)

        self.run_worker(keep_up(), group="following")


def spoken(table: Table | None, remark: ChatLine) -> Line:
    return [*_time_of(remark), *_words(table, remark)]


def _time_of(remark: ChatLine) -> list[Span]:
    """By the server's clock, with the day unless that is today."""
    said = datetime.fromtimestamp(remark.time)
    day = "" if said.date() == date.today() else f"{said.day} {said:%b} "
    return [Span(f"{day}{said:%H:%M} ", "dim")] if remark.time else []


def _words(table: Table | None, remark: ChatLine) -> list[Span]:
    if not remark.who:
        return [Span(remark.text, "dim")]
    if remark.who == THE_HOST:
        return [Span(f"{remark.who}: {remark.text}", "accent", True)]
    ink = next(
        (f"player{chair.piece}" for chair in (table.chairs if table else ()) if chair.name == remark.who), "secondary"
    )
    return [Span(f"{remark.who}: ", ink, True), Span(remark.text)]


def draw_talk(canvas: Canvas, area: Region, room: Table | Lounge, reader: Visitor, back: int = 0) -> int:
    """The latest remarks at the foot of the area, or those `back` rows earlier. Gives how far back it could go."""
    remarks, table = reader.heard(room.talk)[-area.height - back :], room if isinstance(room, Table) else None
    rows = [row for remark in remarks for row in wrapped(spoken(table, remark), area.width, 2)]
    back = max(0, min(back, len(rows) - area.height))
    rows = rows[: len(rows) - back][-area.height :] if area.height > 0 else []
    canvas.write_rows(area.shrink((area.height - len(rows), 0, 0, 0)), rows)
    return back


class Talk(AskText, LiveScreen):  # styles go by the first base
    DEFAULT_CLASSES = "-talk"

    def __init__(self, user: HostedUserContext, table: Table | None = None) -> None:
        heading = "Table talk" if table else "To everyone in the lobby"
        super().__init__(heading, partial(user.lobby.say, user.visitor), most=user.lobby.limits.chat_length)
        self.room, self._back = table or user.lobby.lounge, 0

    def on_mount(self) -> None:
        self.follow(self.room.changes)

    def actions(self) -> list[KeyAction]:
        send, *others = super().actions()
        pages = either_way("page_up", "page_down", lambda way: self._scroll(way * max(1, self.card.size.height - 3)))
        return [send._replace(label="Send"), *others, *either_way("up", "down", self._scroll, "Scroll"), *pages]

    def _scroll(self, rows: int) -> None:
        self._back = max(0, self._back - rows)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        canvas.scrollers.append((canvas.region, self._scroll))

    def draw_above(self, canvas: Canvas) -> None:
        self._back = draw_talk(canvas, canvas.region.shrink((1, 1, 0, 1)), self.room, self.user.visitor, self._back)
        super().draw_above(canvas)
