"""Small screens that open over another: a question with a few answers, and a line to type."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.geometry import Region, Size

from poultry_tui.core.words import printable
from poultry_tui.screens.base import BaseScreen, typed_character
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.canvas_widget import CanvasWidget
from poultry_tui.tui.key_actions import KeyAction, KeyBar, either_way, labelled
from poultry_tui.tui.layout import card_width
from poultry_tui.tui.lines import Line, Span, stressed, wrapped_all
from poultry_tui.tui.menu import Item, Menu

_SAME_AS = {"ctrl+a": "home", "ctrl+e": "end", "ctrl+b": "left", "ctrl+f": "right", "ctrl+d": "delete"}
_SAME_AS |= {"ctrl+left": "alt+b", "alt+left": "alt+b", "ctrl+right": "alt+f", "alt+right": "alt+f"}
_SAME_AS |= {"ctrl+backspace": "alt+backspace", "ctrl+delete": "alt+d", "alt+delete": "alt+d"}
TEXT_WIDTH = 56
SHORT_LINE = 20
"""Characters. Esc asks before it throws away a longer line."""


def _word_length(text: str) -> int:
    """How far it is to the end of the first word. As in a shell, a word of a path ends at its slash."""
    found = re.search(r"[^\s/\\,.:;_-]+", text)
    return found.end() if found else len(text)


class TypingLine:
    """A line being typed. Textual's Input can swap a letter and a Backspace that arrive together."""

    def __init__(self, text: str, most: int) -> None:
        self.most = most
        self.set(text, selected=True)

    def set(self, text: str, selected: bool = False) -> None:
        """What is selected is replaced by the next thing typed."""
        self.text, self.at, self.selected = text, len(text), selected

    def insert(self, typed: str) -> None:
        if self.selected:
            self.set("")
        typed = printable(typed[: max(0, self.most - len(self.text))])
        self.text, self.at = self.text[: self.at] + typed + self.text[self.at :], self.at + len(typed)

    def edit(self, key: str) -> None:
        text, at, end = self.text, self.at, len(self.text)
        key = _SAME_AS.get(key, key)
        word_start, word_end = at - _word_length(text[:at][::-1]), at + _word_length(text[at:])
        cuts = {
            "backspace": (max(0, at - 1), at),
            "delete": (at, at + 1),
            "alt+backspace": (word_start, at),
            "alt+d": (at, word_end),
            "ctrl+u": (0, at),
            "ctrl+w": (text[:at].rstrip().rfind(" ") + 1, at),
            "ctrl+k": (at, end),
        }
        moves = {"left": max(0, at - 1), "right": min(end, at + 1), "home": 0, "end": end}
        moves |= {"alt+b": word_start, "alt+f": word_end}
        if key in cuts:
            start, stop = (0, end) if self.selected else cuts[key]
            self.text, self.at, self.selected = text[:start] + text[stop:], start, False
        elif key in moves:
            self.at, self.selected = moves[key], False

    def draw(self, canvas: Canvas, x: int, y: int) -> None:
        before = self.text[: self.at][-canvas.width :]
        under, after = self.text[self.at : self.at + 1], self.text[self.at + 1 :]
        while before and cell_len(before) > canvas.width - x - 3:
            before = before[1:]
        cursor = Span(under or "▏", "background" if under else "accent", True, "accent" if under else None)
        canvas.write(x, y, [Span(before, paper="selected" if self.selected else None), cursor, after])


class Card(CanvasWidget):
    paper = "surface"


class Dialog(BaseScreen):
    """A card, which `draw` fills, over the screen below."""

    def __init__(self) -> None:
        super().__init__()
        self.card = Card(self.draw, id="card")

    def compose(self) -> ComposeResult:
        yield self.card
        yield KeyBar(self.actions)


class Question(Dialog):
    def __init__(self, heading: str, lines: Sequence[Line], answers: Sequence[Item]) -> None:
        super().__init__()
        self.heading = heading
        self.lines, self.rows = lines, list[Line]()
        self.menu = Menu([Item(a.label, partial(self.close_and, a.run or str), a.detail, a.action) for a in answers])

    def compose(self) -> ComposeResult:
        self.fit()
        return super().compose()

    def on_resize(self) -> None:
        self.fit()

    def fit(self) -> None:
        """Where there is little room the margins go first, and then the end of the text. The answers scroll."""
        styles, window, is_narrow = self.card.styles, self.user.window, self.user.is_narrow
        width = min(window.width, max(TEXT_WIDTH + 6, self.menu.width(self.user) + 4))
        room, answers = window.height - 2 - is_narrow, len(self.menu.items)
        self.rows = [*wrapped_all(self.lines, card_width(window, TEXT_WIDTH))[: max(0, room - 3 - min(answers, 4))]]
        height = len(self.rows) + answers * (1 + is_narrow) + 5
        self._margin = int(height - answers * is_narrow <= room)
        styles.width, styles.height = width, min(room, height)

    def actions(self) -> list[KeyAction]:
        return self.menu.actions() + self.exits()

    def draw(self, canvas: Canvas) -> None:
        canvas.box(canvas.region, [stressed(self.heading)], "primary")
        inside = canvas.region.shrink((1 + self._margin, 2, 1 + self._margin, 2))
        canvas.write_rows(inside.shrink((0, 0, 0, 1)), self.rows)
        self.menu.draw(canvas, inside.shrink((len(self.rows) + self._margin, 0, 0, 0)), self.user)


def action_list(screen: BaseScreen) -> Question:
    """All that the screen's key bar would show if it had room."""
    answers = [
        Item(group[0].label + f": {action.name.replace('_', ' ')}" * (len(group) > 1), action.run, action=action.name)
        for group in labelled(screen.actions())
        for action in group
    ]
    # These keys must go on working the list itself.
    own = {action.name for action in (*Menu(answers[:0]).actions(), *screen.exits())} | {"choose"}
    return Question("More", [], [replace(item, action="") if item.action in own else item for item in answers])


def ask_before_leaving(screen: BaseScreen, heading: str, loss: str, stay: str = "Stay", leave: str = "Leave") -> None:
    """Enter and a second Esc both stay."""
    screen.open(Question(heading, [loss], [Item(stay), Item(leave, screen.leave, action="quit")]))


class AskText(Dialog):
    """`accept` may raise PoultryError, which keeps the line open with the reason above it."""

    is_typing = True
    smallest = Size(20, 3)
    """So that a phone's keyboard, which takes much of the window, leaves the line in sight."""

    def __init__(
        self,
        question: str,
        accept: Callable[[str], object],
        value: str = "",
        complete: Callable[[str], Sequence[str]] = lambda typed: (),
        most: int = 200,
    ) -> None:
        super().__init__()
        self.question, self.accept, self.complete = question, accept, complete
        self.entry, self.picked = TypingLine(value, most), -1
        self._given = self.typed = value
        """The text as last typed, which the completions go on matching while one of them is picked."""

    @property
    def matches(self) -> Sequence[str]:
        return self.complete(self.typed)

    def actions(self) -> list[KeyAction]:
        actions = [KeyAction("choose", self._submit, "OK")]
        if self.matches:
            actions += [
                KeyAction("previous", partial(self._pick, -1)),
                KeyAction("next", partial(self._pick, 1), "Complete"),
                *either_way("up", "down", self._pick),
            ]
        return [*actions, KeyAction("back", self.step_back, "Cancel")]

    def step_back(self) -> None:
        if self.typed != self._given and len(self.typed) > SHORT_LINE:
            ask_before_leaving(self, "Throw it away?", "What you typed would be lost.", "Keep typing", "Throw it away")
        else:
            self.leave()

    def press(self, event: events.Key) -> None:
        """Letters, Enter and Esc are the line's own, whatever they are mapped to."""
        if character := typed_character(event):
            self.attempt(partial(self._change, self.entry.insert, character))
        elif event.key in ("enter", "escape"):
            self.attempt(self._submit if event.key == "enter" else self.step_back)
        else:
            super().press(event)

    def unclaimed_key(self, event: events.Key) -> None:
        self._change(self.entry.edit, self.user_app.key_layout.meanings(event.key)[-1])

    def paste(self, text: str) -> None:
        self.attempt(partial(self._change, self.entry.insert, text.strip()))

    def _change(self, how: Callable[[str], None], what: str) -> None:
        how(what)
        self.typed, self.picked = self.entry.text, -1

    def _pick(self, step: int) -> None:
        self._take((max(self.picked, -1 if step > 0 else 0) + step) % len(self.matches))

    def _take(self, index: int) -> None:
        self.picked = index
        self.entry.set(self.matches[index])

    def _submit(self) -> None:
        self.entry.set(self.entry.text, selected=True)
        self.accept(self.entry.text.strip())
        self.leave()

    def draw(self, canvas: Canvas) -> None:
        above = Canvas(canvas.width, canvas.height - 1, Card.paper)
        self.draw_above(above)
        canvas.paste(0, 0, above)
        canvas.hotspots += above.hotspots
        self.entry.draw(canvas, canvas.write(1, above.height, "› ", "accent", bold=True), above.height)

    def draw_above(self, canvas: Canvas) -> None:
        canvas.stamp(0, 0, "─" * canvas.width, "primary")
        canvas.write(2, 0, f" {self.question} ", "primary", bold=True)
        x, y = 1, 1
        for index, match in list(enumerate(self.matches))[max(0, self.picked - 3) :]:
            if x + len(match) > canvas.width - 2:
                x, y = 1, y + 1
            if y >= canvas.height:
                canvas.write(canvas.width - 1, y - 1, "…", "dim")
                break
            canvas.hot(Region(x, y, len(match), 1), partial(self._take, index))
            x = canvas.write(x, y, match, "accent" if index == self.picked else "dim", index == self.picked) + 3
        self.draw_notice(canvas)
