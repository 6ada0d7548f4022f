"""The editor's screens: `EditorScreen` edits one draft, and `MyMapsScreen` lists the player's files to edit."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from textual.app import ComposeResult
from textual.containers import Container
from textual.geometry import Region, Size

from poultry_tui.content.files import decode, is_file, read_bytes, stamp, yaml_files
from poultry_tui.content.keys import actions_on
from poultry_tui.content.loader import Checked, Library
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.levels import HUMAN
from poultry_tui.core.luck import short_seed
from poultry_tui.core.scenario import Scenario
from poultry_tui.core.words import count, listed, printable, span
from poultry_tui.editor.balance import BalanceScreen
from poultry_tui.editor.draft import Draft, ScenarioEdits
from poultry_tui.editor.forms import ScenarioForms
from poultry_tui.games import GAMES, seats_of, set_out
from poultry_tui.match.match import Match
from poultry_tui.match.seats import by_side, seat, solo
from poultry_tui.screens.base import BaseScreen
from poultry_tui.screens.dialogs import AskText, Question
from poultry_tui.screens.file_picker import FilePicker
from poultry_tui.screens.game import GameScreen
from poultry_tui.screens.game_ui import Section, game_ui_of
from poultry_tui.screens.scenario_card import (
    description_sections,
    draw_broken,
    draw_picture,
    draw_preview,
    draw_rows,
    rules_of,
    story_rows,
)
from poultry_tui.screens.text import TextScreen, problem_list
from poultry_tui.tui import art
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.canvas_widget import CanvasWidget
from poultry_tui.tui.key_actions import KeyAction, KeyBar, TitleBar
from poultry_tui.tui.layout import SHORT, USUAL
from poultry_tui.tui.lines import Line, Span, clipped, padded, wrapped
from poultry_tui.tui.menu import Item, Menu
from poultry_tui.tui.scrolling import ItemList

POLL_SECONDS = 0.25
FARMYARD_ROWS = 14
HOW_IT_WORKS = (
    "Each change is checked as you make it, and any problem shows at the bottom. The file changes only when you save, "
    "and keeps its comments. Keep it open in a text editor for whatever has no key here: what you save there shows "
    "here at once."
)
EDITOR_HELP = {
    "choose": "Paint this cell, or finish a link or wall",
    "next": "Take the next territory as the brush",
    "previous": "Take the previous territory as the brush",
    "link": "Start or finish a link or a wall",
    "undo": "Undo a change",
    "redo": "Redo it",
    "overview": "Switch between editing and the preview",
    "rules": "Open this page",
    "back": "Put down the tool, or leave",
    "quit": "Leave, asking about unsaved changes",
}
"""Replaces `Action.help` for the actions that do something else in the editor."""


class EditorPane(CanvasWidget):
    """The part of the editor that shows a draft, with any tools for changing it."""

    def __init__(self, draft: Draft, open_page: Callable[[Any], None]) -> None:
        super().__init__()
        self.draft, self.open_page = draft, open_page

    def actions(self) -> list[KeyAction]:
        return []


class Preview(EditorPane):
    """The scenario as players will meet it. While the file has errors, its last playable version."""

    def actions(self) -> list[KeyAction]:
        if self.draft.checked.scenario is None:
            return []
        return [KeyAction("about", ScenarioForms(ScenarioEdits(self.draft), self.open_page).about, "Title, sides…")]

    def draw(self, canvas: Canvas) -> None:
        scenario = self.draft.last_playable
        if scenario is None:
            canvas.centre(
                canvas.height // 2, "Mend the problems below in your text editor; this follows the file.", "dim"
            )
            return
        stale = "" if self.draft.checked.scenario else " · as it last played"
        canvas.box(
            canvas.region, [Span(scenario.name, "primary", True), f" · {span(seats_of(scenario))} players{stale}"]
        )
        inside = canvas.region.shrink((1, 2, 1, 2))
        game_ui = game_ui_of(scenario.game)
        facts = [f"by {scenario.author}"] * bool(scenario.author) + game_ui.terms(scenario)
        facts += [rule.title.lower() for rule in game_ui.house_rules if scenario.rules[rule.key]]
        facts += [
            f"with {players} players, head starts of {listed(map(str, starts))}"
            for players, starts in scenario.data.get("head_start", {}).items()
        ]
        room = draw_rows(canvas, inside, story_rows(scenario, inside.width), self.user)
        terms = wrapped([Span(" · ".join(facts), "dim")], inside.width) if facts else []
        room = draw_rows(canvas, room, terms[: min(2, room.height)], self.user)
        players = seats_of(scenario)[0]
        draw_picture(canvas, room, set_out(scenario, players), self.user, seat([HUMAN] * players))


class EditorScreen(BaseScreen):
    smallest = Size(USUAL, SHORT)

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self.draft = draft
        self.preview = Preview(draft, self.open)
        self.panes: dict[str, EditorPane] = {
            game: entry.load("editor")(draft, self.open) for game, entry in GAMES.items() if entry.editor
        }
        self.previewing = self._discarded = False
        self._seen = stamp(draft.path)

    def compose(self) -> ComposeResult:
        yield TitleBar(lambda: printable(self.draft.path.name), self._status)
        yield from (self.preview, *self.panes.values())
        yield CanvasWidget(self._draw_problems, id="problems")
        yield KeyBar(self.actions)

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self._follow_disk)
        if self.draft.news:
            self.call_after_refresh(self.open, Question("The map is imported", [self.draft.news], [Item("OK")]))
        elif self.draft.saved is None:
            self.call_after_refresh(self._ask_where_to_start)

    def on_unmount(self) -> None:
        """Ctrl-C quits without asking, so unsaved changes go into a rescue file."""
        if self._at_risk and not self._discarded:
            with suppress(PoultryError):
                self.user_app.farewell = printable(f"Your unsaved changes are in {self.draft.rescue()}")

    @property
    def _at_risk(self) -> bool:
        return self.draft.unsaved and self.draft.touched

    @property
    def _game_pane(self) -> EditorPane | None:
        return self.panes.get(self.draft.checked.draft.get("game", ""))

    @property
    def pane(self) -> EditorPane:
        return self.preview if self.previewing else self._game_pane or self.preview

    def repaint(self) -> None:
        for pane in (self.preview, *self.panes.values()):
            pane.display = pane is self.pane
        super().repaint()

    def _ask_where_to_start(self) -> None:
        if self.app.screen is not self:
            return
        answers = [Item("A blank map", None, "all water, to paint on")]
        for game_ui in map(game_ui_of, GAMES):
            for label, generate, detail in (
                ("A generated map", game_ui.generate, "bays, lakes and islands"),
                ("A symmetric map", game_ui.generate_symmetric, "generated, and the same from either side"),
            ):
                if generate:
                    answers.append(Item(label, partial(self.draft.change, generate(2, short_seed())), detail))
        for name, path in (bundled := Library()).files().items():
            text, scenario = decode(name, read_bytes(path)), bundled.load(name)
            answers.append(Item(scenario.name, partial(self.draft.change, text), scenario.description))
        self.open(Question("A new scenario", [printable(f"What shall {self.draft.path.name} start from?")], answers))

    def _follow_disk(self) -> None:
        if self.app.screen is self and (seen := stamp(self.draft.path)) != self._seen:
            self._seen = seen
            self.attempt(self._reconcile)

    def _reconcile(self) -> bool:
        """Whether the draft and the file are in step. If both have changed, asks."""
        if (theirs := self.draft.follow_disk()) is None:
            return True
        answers = [
            Item("Keep mine", partial(self.draft.overrule, theirs), "saving will replace the file"),
            Item("Load the file", partial(self.draft.take, theirs), "undo brings mine back"),
        ]
        text = "The file has changed on disk, and you have unsaved changes here."
        self.open(Question("Changed in two places", [text], answers))
        return False

    def _save(self) -> None:
        if self._reconcile():
            self.draft.save()

    def _quit(self) -> None:
        def save_and_leave() -> None:
            self._save()
            self.leave()

        def discard() -> None:
            self._discarded = True
            self.leave()

        if not self._at_risk:
            self.leave()
            return
        answers = [Item("Save and leave", save_and_leave), Item("Keep editing"), Item("Leave without saving", discard)]
        text = printable(f"{self.draft.path.name} has changes that are not saved.")
        self.open(Question("Unsaved changes", [text], answers))

    def _playable(self) -> Scenario:
        if (scenario := self.draft.checked.scenario) is None:
            raise PoultryError("It cannot be played until its errors are mended.")
        return scenario

    def _test_game(self) -> None:
        scenario = self._playable()
        self.open(GameScreen(Match(scenario, by_side(seat(solo(scenario)), scenario)), trial=True))

    def _list_problems(self) -> None:
        if self.draft.checked.problems:
            self.open(problem_list("Problems", self.draft.checked.problems))

    def _open_help(self) -> None:
        described = description_sections(self.draft.last_playable) if self.pane is self.preview else []
        known, keys = actions_on("editor"), list[Line]()
        for name in dict.fromkeys(action.name for action in self.actions()):
            bound = " ".join(self.user.settings.keys[name]) or "no key"
            keys.append([Span(padded(bound, 18), "accent", True), EDITOR_HELP.get(name, known[name].help)])
        sections = [Section("editing", "How it works", [HOW_IT_WORKS]), Section("keys", "Keys", keys)]
        self.open(TextScreen("The editor", [*described, *sections]))

    def _toggle_preview(self) -> None:
        self.previewing = not self.previewing

    def actions(self) -> list[KeyAction]:
        tools = self._game_pane is not None
        preview = KeyAction("overview", self._toggle_preview, "Edit" if self.previewing else "Preview")
        return [
            *([] if self.previewing else self.pane.actions()),
            KeyAction("save", self._save, "Save" if self.draft.unsaved else ""),
            KeyAction("test_game", self._test_game, "Test game"),
            KeyAction("balance", lambda: self.open(BalanceScreen(self.draft, self._playable())), "Is it fair?"),
            KeyAction("undo", self.draft.undo, "Undo" if tools else ""),
            KeyAction("redo", self.draft.redo),
            *([preview] if tools else []),
            KeyAction("problems", self._list_problems, "Problems" if self.draft.checked.problems else ""),
            KeyAction("rules", self._open_help, "Keys"),
            KeyAction("quit", self._quit, "Quit"),
            KeyAction("back", self._toggle_preview if self.previewing else self._quit),
        ]

    def _status(self) -> Line:
        return [Span("not saved", "warning", True) if self.draft.unsaved else Span("saved", "dim")]

    def _draw_problems(self, canvas: Canvas) -> None:
        checked = self.draft.checked
        problems, errors = [*checked.errors, *checked.warnings], len(checked.errors)
        canvas.stamp(0, 0, "─" * canvas.width, "line")
        tally = [Span(f" {count(errors, 'error')} ", "error", True) if errors else Span(" No errors ", "success", True)]
        if checked.warnings:
            tally.append(Span(f"· {count(len(checked.warnings), 'warning')} ", "warning"))
        canvas.write(2, 0, tally)
        if not problems:
            key = self.user.key("balance")
            canvas.write(1, 1, f"It plays, but it may not be fair. Press {key} to measure that.", "dim")
        rows = [
            row
            for p in problems[:2]
            for row in wrapped([Span(f"line {p.place.line}: ", p.severity), p.message], canvas.width - 2)
        ]
        for y, row in enumerate(rows[:2], 1):
            canvas.write(1, y, row)
        if len(rows) > 2:
            more = f"… {self.user.key('problems')} shows all "
            canvas.write(canvas.width - len(more), 2, more, "accent")
        canvas.hot(Region(0, 0, canvas.width, canvas.height), self._list_problems)
        self.draw_notice(canvas)


class MyMapsScreen(BaseScreen):
    heading = "Make a map"
    scrolls = True

    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu()
        self.list = ItemList(self.menu)
        self.files: list[Checked] = []
        """One for each item of the list after the fixed ones."""

    def body(self) -> ComposeResult:
        yield Container(self.list, classes="centred")
        yield CanvasWidget(self._draw)

    def on_screen_resume(self) -> None:
        files = {path: self.user.library.check(str(path)) for path in yaml_files(self.user.folders.scenarios)}
        self.menu.set(
            [
                Item(
                    "New…",
                    lambda: self.open(AskText("A name for its file", self._new, most=60)),
                    "from a blank, a bundled or a generated map",
                ),
                Item(
                    "Open a file…",
                    lambda: self.open(FilePicker(self._edit)),
                    "or a Risk map, from any folder",
                ),
                Item(""),
                *map(self._item, files, files.values()),
            ]
        )
        self.files = list(files.values())

    @property
    def chosen(self) -> Checked | None:
        place = self.menu.at - (len(self.menu.items) - len(self.files))
        return self.files[place] if self.files and place >= 0 else None

    def _item(self, path: Path, checked: Checked) -> Item:
        detail = checked.scenario.name if checked.scenario else [Span(checked.errors[0].brief, "error")]
        return Item(clipped(printable(path.stem), 24), partial(self._edit, path), detail)

    def _new(self, name: str) -> None:
        if not (stem := "-".join(re.findall(r"\w+", name.lower().removesuffix(".yaml")))):
            raise PoultryError("Give it a name with a letter or a digit in it.")
        if is_file(path := self.user.folders.scenarios / f"{stem}.yaml"):
            raise PoultryError(f"You already have a {path.name}.")
        self.call_later(self.attempt, partial(self._edit, path))

    def _edit(self, path: Path) -> None:
        self.open(EditorScreen(Draft.of_any(path, self.user.library)))

    def actions(self) -> list[KeyAction]:
        actions = [*self.list.actions(), *self.exits()]
        if self.chosen and (scenario := self.chosen.scenario):
            actions.append(KeyAction("rules", lambda: self.open(rules_of(scenario)), "Rules"))
        return actions

    def _draw(self, canvas: Canvas) -> None:
        frame, chosen = canvas.region.shrink((1, 1, 0, 1)), self.chosen
        if chosen is None:
            where = printable(f"Every scenario in {self.user.folders.scenarios} is offered under New game.")
            for y, row in enumerate(wrapped([Span(where, "dim")], canvas.width - 6), 1):
                canvas.write(3, y, row)
            if canvas.height >= FARMYARD_ROWS:
                art.draw_farmyard(canvas, canvas.height - 3, zoom=2 if canvas.height >= 3 * FARMYARD_ROWS else 1)
        elif chosen.scenario:
            draw_preview(canvas, frame, set_out(chosen.scenario, seats_of(chosen.scenario)[0]), self.user)
        else:
            draw_broken(canvas, frame, chosen.errors[0])
        self.draw_notice(canvas)
