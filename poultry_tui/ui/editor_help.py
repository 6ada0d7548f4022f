"""The editor's `?` page."""

from collections.abc import Iterable

from poultry_tui.content.keys import actions_on
from poultry_tui.ui.key_actions import KeyAction
from poultry_tui.ui.paint.lines import Line, Span, padded
from poultry_tui.ui.user_context import UserContext
from poultry_tui.ui.view import Section

HOW_IT_WORKS = (
    "Each change is checked as you make it, and any problem shows at the bottom. The file changes only when you save, "
    "and keeps its comments. Keep it open in a text editor for whatever has no key here: what you save there shows "
    "here at once."
)
OWN_WORDS = {
    "choose": "Paint this cell, or finish a link or wall",
    "next": "Take the next territory as the brush",
    "previous": "Take the previous territory as the brush",
    "link": "Start or finish a link or a wall",
    "about": "Set the title, briefing, sides and more",
    "undo": "Undo a change",
    "redo": "Redo it",
    "overview": "Switch between editing and the preview",
    "rules": "Open this page",
    "back": "Put down the tool, or leave",
    "quit": "Leave, asking about unsaved changes",
}
"""For the actions whose usual words are about playing a game."""


def editor_help(user: UserContext, actions: Iterable[KeyAction]) -> list[Section]:
    known = actions_on("editor")
    keys: list[Line] = [
        [
            Span(padded(" ".join(user.settings.keys[name]) or "no key", 18), "accent", True),
            OWN_WORDS.get(name, known[name].help),
        ]
        for name in dict.fromkeys(action.name for action in actions)
    ]
    return [Section("editing", "How it works", [HOW_IT_WORKS]), Section("keys", "Keys", keys)]
