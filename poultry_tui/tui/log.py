"""The log beside or under the board, which condenses each turn to one row where it has little room."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby, islice, tee
from typing import NamedTuple

from textual import events
from textual.geometry import Size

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
    """The fewest words for it, for a row that is too long even without details. Between them they tell every move."""
    detail: bool = False
    """Whether its brief is the first to be left out of a long row."""
    tally: str = ""
    """Follows `brief`. Entries of a turn with the same `brief` are shown once, with their tallies joined."""
    apart: bool = False
    """A minor entry that keeps its own row under the turn's, while it is the latest."""
    spoken: bool = False
    """A general's remark. It is under its turn's row while it is the latest entry, and above it afterwards."""


def in_brief(who: Span, entries: Sequence[LogEntry], width: int) -> Line:
    """It may be wider than asked, since no move or loss is left out. A width of 0 asks for the moves alone."""

    def line_of(said: Iterable[tuple[str, str]]) -> Line:
        tallies: dict[str, str] = {}
        for words, tally in said:
            tallies[words] = tallies.get(words, "") + tally
        return [who, f" {', '.join(f'{words} {tally}'.strip() for words, tally in tallies.items())}."]

    for kept in (entries, [entry for entry in entries if not entry.detail]):
        if kept and width_of(line := line_of((entry.brief, entry.tally) for entry in kept)) <= width:
            return line
    gists = [(entry.gist, entry.tally) for entry in entries if entry.gist and (width or not entry.tally)]
    return line_of(gists or [(entries[-1].brief, "")])


def _by_turn(entries: Iterator[LogEntry], width: int, terse: bool = False) -> Iterator[LogEntry]:
    """Condense each turn that would take more than one row. Entries come and go latest first.

    A `terse` turn has only the player's shape and the gists.
    """
    for turn, group in groupby(entries, lambda entry: entry.turn):
        told = list(group)
        briefed = [entry for entry in reversed(told) if entry.brief]
        if turn and briefed and terse:
            yield LogEntry(in_brief(turn[0]._replace(text=turn[0].text[0]), briefed, 0), turn=turn)
        elif turn and (len(briefed) > 1 or any(width_of(entry.line) > width for entry in briefed)):
            yield from (entry for entry in told[:1] if entry.apart or entry.spoken)
            yield LogEntry(in_brief(turn[0], briefed, width), turn=turn)
            yield from (entry for entry in told[1:] if entry.spoken)
        else:
            yield from told


def _short_rows(entries: Iterator[LogEntry], area: Size, rivals: int) -> Iterator[list[Span]]:
    """The rows of a log with little room, latest first. If the rivals' turns would not all show, they share rows."""

    def shown(entries: Iterator[LogEntry], terse: bool) -> Iterator[LogEntry]:
        return (entry for n, entry in enumerate(_by_turn(entries, area.width, terse)) if not (n and entry.minor))

    entries, ahead = tee(entries)
    rows, seen = 0, set[object]()
    for entry in islice(shown(ahead, terse=False), 2 * rivals + 1):
        if len(seen) < rivals:
            rows += len(wrapped(entry.line, area.width, 2)) if entry.turn else 1
            seen |= {entry.turn} - {None}
    is_crowded = rivals > area.height or (len(seen) > 1 and rows > area.height)
    for entry in (turns := shown(entries, is_crowded)):
        if is_crowded and entry.turn:
            latest = reversed([entry, *islice(turns, rivals - 1)])
            line, is_crowded = [span for each in latest for span in (*spans(each.line), Span("  "))], False
            yield from reversed(wrapped(line[:-1], area.width))
        else:
            yield from reversed(wrapped(entry.line, area.width, 2)) if entry.turn else [spans(entry.line)]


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
            more = _short_rows(entries, area.size, 1 if self.back else self.rivals)
        else:
            lines = (spans(entry.line, "dim" if entry.minor else "foreground") for entry in entries)
            more = (row for line in lines for row in reversed(wrapped(line, area.width, 2)))
        rows += islice(more, area.height + self.back)
        self.back = max(0, min(self.back, len(rows) - area.height))
        canvas.write_rows(area, reversed(rows[self.back : self.back + area.height]))
        canvas.banner(canvas.height - len(note), note, "selected")
        for y, alarm in ((0, self.warning), (canvas.height - 1, self.notice)):
            if alarm:
                canvas.banner(y, [alarm], "alarm")
        if self.back:
            canvas.write(canvas.width - 9, canvas.height - 1, " ↓ more ", "accent")
            canvas.hot(canvas.region, partial(self._scroll, -self.back))
