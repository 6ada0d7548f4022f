"""Everything that a key can do, and the keys that do it unless the settings say otherwise."""

import re
import unicodedata
from typing import Any, NamedTuple

from poultry_tui.content.problems import Report, Trail
from poultry_tui.content.shapes import Shape, bare
from poultry_tui.content.tree import Node
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import suggestion

Keys = dict[str, tuple[str, ...]]


class Action(NamedTuple):
    keys: str
    help: str
    screens: str = "menus chicken bangar replay editor"
    """Where it is offered. Two actions may share a key only if they share no screen."""


ACTIONS = {
    "up": Action("up k", "Move up"),
    "down": Action("down j", "Move down"),
    "left": Action("left h", "Move left"),
    "right": Action("right l", "Move right"),
    "choose": Action("enter", "Take the highlighted choice"),
    "back": Action("escape", "Step back"),
    "next": Action("tab", "Go to the next choice"),
    "previous": Action("shift+tab", "Go to the previous choice"),
    "page_up": Action("pageup [", "Scroll back"),
    "page_down": Action("pagedown ]", "Scroll on"),
    "rules": Action("?", "Open the rules at the current step"),
    "quit": Action("q", "Leave"),
    "toggle": Action("space", "Flip a switch, or play and pause a replay", "menus replay"),
    "rename": Action("n", "Rename a seat", "menus"),
    "piece": Action("p", "Change a seat's piece", "menus"),
    "replay": Action("v", "Watch a replay", "menus"),
    "delete": Action("d", "Delete a saved game", "menus"),
    "rematch": Action("r", "Play again", "menus"),
    "undo": Action("u", "Take back a move", "chicken bangar editor"),
    "type_move": Action(":", "Type a move, or a path", "menus chicken bangar"),
    "log": Action("g", "Open the whole log", "chicken bangar replay"),
    "hint": Action("t", "Ask the coach for a hint", "chicken bangar"),
    "chat": Action("/ ;", "Talk, at a server's table", "menus chicken bangar"),
    "review": Action("w", "Review the game", "menus replay"),
    "play_on": Action("p", "Play on from here", "replay"),
    "dice": Action("f", "Are the dice fair?", "menus"),
    "roll": Action("r", "Roll or re-roll", "chicken"),
    "stop": Action("s", "Stop and score", "chicken"),
    "chicken_out": Action("c", "Chicken out", "chicken"),
    "auto_place": Action("a", "Place my army for me", "bangar"),
    "hold": Action("o", "Hold the rest in reserve", "bangar"),
    "end_turn": Action("e", "End the turn", "bangar"),
    "fight_it_out": Action("f", "Fight to the end", "bangar"),
    "retreat": Action("r", "Retreat", "bangar"),
    "overview": Action("m", "See the whole map", "bangar replay editor"),
    "first": Action("home <", "Go to the start", "menus replay"),
    "last": Action("end >", "Go to the end", "menus replay"),
    "open_file": Action("o", "Open a scenario file", "menus"),
    "new_map": Action("x", "Draw another random map", "menus"),
    "paint": Action("space", "Paint this cell with the brush", "editor"),
    "pen": Action("d", "Paint as the cursor moves, or stop", "editor"),
    "add_land": Action("a", "Start a new territory here", "editor"),
    "water": Action("w", "Take the water brush, and flood this cell", "editor"),
    "brush": Action("b", "Take this cell's territory as the brush", "editor"),
    "name": Action("n", "Name this territory", "editor"),
    "value_up": Action("+ =", "Raise its value", "editor"),
    "value_down": Action("-", "Lower its value", "editor"),
    "levies": Action("v", "Set its levies", "editor"),
    "link": Action("c", "Start or finish a crossing", "editor"),
    "close": Action("x", "Close it for some numbers of players", "editor"),
    "about": Action("i", "Set the title, description and players", "editor"),
    "redo": Action("y", "Redo", "editor"),
    "save": Action("s ctrl+s", "Save the file", "editor"),
    "test_game": Action("t", "Play a test game", "editor"),
    "problems": Action("p", "List the file's problems", "editor"),
}

_NAMED = (
    *("up", "down", "left", "right", "enter", "escape", "tab", "space", "backspace"),
    *("delete", "insert", "home", "end", "pageup", "pagedown"),
    *(f"f{number}" for number in range(1, 25)),
)
_ALIASES = {"esc": "escape", "return": "enter", "del": "delete", "pgup": "pageup", "pgdn": "pagedown"}
_ALIASES |= {"slash": "/", "backslash": "\\", "minus": "-", "plus": "+", "underscore": "_", "at": "@"}


class Key(Shape):
    """One character, or a key's name after any of `ctrl+`, `alt+` and `shift+`."""

    def read(self, node: Node, trail: Trail, report: Report, inherited: Any = None) -> str | None:
        text = bare(node)
        if len(text) == 1 and text.isprintable():
            return text
        *held, name = re.split(r"\s*[+-]\s*", text.lower())
        name = _ALIASES.get(name) or (name if name in _NAMED else _character(name))
        key = "+".join([*sorted(held), name]) if held != ["shift"] or len(name) > 1 else name.upper()
        if key in ("ctrl+c", "ctrl+q"):
            report.error(trail, f"{node} always quits; pick another key", node.place)
        elif set(held) <= {"ctrl", "alt", "shift"} and (name in _NAMED or (len(name) == 1 and name.isprintable())):
            return key
        else:
            advice = suggestion(text, ("x", "ctrl+x", *_NAMED))
            report.error(trail, f"{node} is not a key (write several as `[x, y]`); {advice}", node.place)
        return None

    def schema(self) -> Data:
        return {"type": "string"}


def _character(name: str) -> str:
    """Textual's names for punctuation, such as `question_mark`, are Unicode's."""
    try:
        return unicodedata.lookup(name.replace("_", " "))
    except KeyError:
        return name


def in_force(chosen: dict[str, list[str]], report: Report) -> Keys:
    """The usual keys with the chosen ones in their place. A choice that would leave an action keyless is refused."""

    def rivals(action: str) -> list[str]:
        screens = set(ACTIONS[action].screens.split())
        return [other for other in ACTIONS if other != action and screens & set(ACTIONS[other].screens.split())]

    keys = {action: tuple(chosen.get(action) or ACTIONS[action].keys.split()) for action in ACTIONS}
    for action, wanted in chosen.items():
        for other in rivals(action):
            left = tuple(key for key in keys[other] if key not in wanted)
            if left != keys[other] and (other in chosen or not left):
                taken = next(key for key in keys[other] if key in wanted)
                report.error(("keys", action), f"`{taken}` is already the key for `{other}`; give one of them another")
                return in_force({name: value for name, value in chosen.items() if name != action}, report)
            keys[other] = left
    return keys
