"""The log beside or under the board, which condenses each turn to one row where it has little room."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, groupby, islice
from typing import NamedTuple

from textual import events

from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.canvas_widget import CanvasWidget
from poultry_tui.tui.lines import Line, Span, spans, width_of, wrapped, wrapped_all

ROOMY = 6
"""A log this tall gets a frame. With more rows than this for its text, it wraps entries and condenses none."""


class LogEntry(NamedTuple):
    line: Line
    minor: bool = False
    """Where the log has only a few rows, this is shown only until the next entry."""
    brief: str = ""
    """A few words for it, for when its turn is condensed to one row."""
    turn: tuple[Span, int] | None = None
    """Whose turn, and the round. Neighbours with the same value are condensed together."""
    gist: str = ""
    """Replaces `brief` if the row is too long. If it is empty, the entry is then left out."""
    tally: str = ""
    """Follows `brief`. Entries of a turn with the same `brief` are shown once, with their tallies joined."""
    apart: bool = False
    """A minor entry that keeps its own row under the turn's, while it is the latest."""
    spoken: bool = False
    """A general's remark. It is under its turn's row while it is the latest entry, and above it afterwards."""


def in_brief(who: Span, entries: Sequence[LogEntry], width: int) -> Line:
    tallies: dict[tuple[str, str], str] = {}
    for entry in entries:
        tallies[entry.brief, entry.gist] = tallies.get((entry.brief, entry.gist), "") + entry.tally
    parts = [[f"{text} {tally}".strip() if text else "" for text in texts] for texts, tally in tallies.items()]

    def line() -> Line:
        return [who, f" {', '.join(brief for brief, _ in parts if brief)}."]

    for part in sorted(parts, key=lambda part: bool(part[1])):
        if width_of(line()) > width and (part[1] or sum(bool(brief) for brief, _ in parts) > 1):
            part[0] = part[1]
    return line()


def _by_turn(entries: Iterator[LogEntry], width: int) -> Iterator[LogEntry]:
    """Condense each turn that would take more than one row. Entries come and go latest first."""
    for turn, group in groupby(entries, lambda entry: entry.turn):
        told = list(group)
        briefed = [entry for entry in reversed(told) if entry.brief]
        if turn and (len(briefed) > 1 or any(width_of(entry.line) > width for entry in briefed)):
            yield from (entry for entry in told[:1] if entry.apart or entry.spoken)
            line = in_brief(turn[0], briefed, width)
            yield LogEntry(line, turn=turn, gist="".join(entry.gist for entry in briefed))
            yield from (entry for entry in told[1:] if entry.spoken)
        else:
            yield from told


def _short_rows(entries: Iterator[LogEntry], rows: int, rivals: int) -> Iterator[LogEntry]:
    """Drop old minor entries and, if the rivals' turns outnumber the rows, turns with no `gist`. Latest first."""
    kept = (entry for index, entry in enumerate(entries) if not (index and entry.minor))
    latest = list(islice(kept, rivals))
    if len(latest) > rows and any(entry.gist for entry in latest[rows:]):
        quiet = [entry for entry in latest[1:rows] if entry.turn and not entry.gist][: len(latest) - rows]
        latest = [entry for entry in latest if entry not in quiet]
    return chain(latest, kept)


class GameLog(CanvasWidget):
    def __init__(self, rivals: int = 1) -> None:
        super().__init__()
        self.rivals = rivals
        self.steps: list[list[LogEntry]] = []
        """The entries of each move shown."""
        self.back = 0
        """How many rows the reader has scrolled back."""
        self.warning = ""
        self.notice: Line = ""
        self.note: Sequence[Line] = ()
        """Shown under the latest entries."""

    def page(self, direction: int) -> None:
        self._scroll(-direction * max(1, self.size.height - 1))

    def _scroll(self, rows: int) -> None:
        self.back = max(0, self.back + rows)
        self.redraw()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.stop()
        self._scroll(1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.stop()
        self._scroll(-1)

    def draw(self, canvas: Canvas) -> None:
        area, roomy = canvas.region.shrink((0, 1, 0, 1)), canvas.height >= ROOMY
        if roomy:
            canvas.box(canvas.region, "Log")
            area = canvas.region.shrink((1, 2, 1, 2))
        note = wrapped_all(self.note, canvas.width - 2)[: canvas.height]
        rows: list[list[Span]] = [[] for _ in note[roomy:]]
        entries: Iterator[LogEntry] = (entry for step in reversed(self.steps) for entry in reversed(step))
        if area.height <= ROOMY:
            rivals = 1 if self.back else self.rivals  # a reader who scrolls back is shown every turn
            entries = _short_rows(_by_turn(entries, area.width), area.height, rivals)
        for entry in entries:
            if area.height > ROOMY:
                rows += reversed(wrapped(spans(entry.line, "dim" if entry.minor else "foreground"), area.width, 2))
            else:
                rows.append(spans(entry.line))
            if len(rows) >= area.height + self.back:
                break
        self.back = max(0, min(self.back, len(rows) - area.height))
        canvas.write_rows(area, reversed(rows[self.back : self.back + area.height]))
        canvas.banner(canvas.height - len(note), note, "selected")
        for y, alarm in ((0, self.warning), (canvas.height - 1, self.notice)):
            if alarm:
                canvas.banner(y, [alarm], "alarm")
        if self.back:
            canvas.write(canvas.width - 9, canvas.height - 1, " ↓ more ", "accent")
            canvas.hot(canvas.region, partial(self._scroll, -self.back))
