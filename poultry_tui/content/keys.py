"""Which keys do which actions: the defaults, and the player's own choices from the settings."""

import re
import unicodedata
from typing import Any, NamedTuple

from poultry_tui.content.problems import Report, Trail
from poultry_tui.content.shapes import Shape, bare
from poultry_tui.content.yaml_tree import Node
from poultry_tui.core.words import suggestion
from poultry_tui.games import GAMES

GAME = "game"
"""In `Action.screens`, the game screen: every game's for a shared action, and otherwise that of the action's game."""
_EVERYWHERE = "menus game replay editor"

Keys = dict[str, tuple[str, ...]]
"""The keys of each action. An action has none if the player gave them all to other actions."""

_ESSENTIAL = ("up", "down", "left", "right", "choose", "back", "quit")
"""The menus cannot be worked without these. The list must never grow, or settings that load would be refused."""

_NAMED = (
    *("up", "down", "left", "right", "enter", "escape", "tab", "space", "backspace"),
    *("delete", "insert", "home", "end", "pageup", "pagedown"),
    *(f"f{number}" for number in range(1, 25)),
)
_ALIASES = {"esc": "escape", "return": "enter", "del": "delete", "pgup": "pageup", "pgdn": "pagedown"}
_ALIASES |= {"slash": "/", "backslash": "\\", "minus": "-", "plus": "+", "underscore": "_", "at": "@"}

_SAME_BYTES = ({"space", " "}, {"ctrl+space", "ctrl+@"}, {"ctrl+_", "ctrl+/"})
_SENT_AS = {"i": "tab", "m": "enter", "[": "escape"}
"""What a terminal sends for Ctrl with each of these."""
_TYPING_KEYS = ("enter", "escape", "tab", "space", "backspace")


class Action(NamedTuple):
    keys: str
    """The default keys, separated by spaces."""
    help: str
    screens: str = GAME
    """Where it works: any of `menus game replay editor`. Actions that share no screen may share a key."""


SHARED_ACTIONS = {
    "up": Action("up k", "Move up", _EVERYWHERE),
    "down": Action("down j", "Move down", _EVERYWHERE),
    "left": Action("left h", "Move left", _EVERYWHERE),
    "right": Action("right l", "Move right", _EVERYWHERE),
    "choose": Action("enter", "Take the highlighted choice", _EVERYWHERE),
    "back": Action("escape z", "Step back", _EVERYWHERE),
    "next": Action("tab", "Go to the next choice", _EVERYWHERE),
    "previous": Action("shift+tab", "Go to the previous choice", _EVERYWHERE),
    "page_up": Action("pageup [", "Scroll back", _EVERYWHERE),
    "page_down": Action("pagedown ]", "Scroll on", _EVERYWHERE),
    "rules": Action("?", "Open the rules at the current step", _EVERYWHERE),
    "quit": Action("q", "Leave", _EVERYWHERE),
    "more": Action(",", "List all that can be done here", _EVERYWHERE),
    "toggle": Action("space", "Flip a switch, or play and pause a replay", "menus replay"),
    "rename": Action("n", "Rename a seat", "menus"),
    "piece": Action("p", "Change a seat's piece", "menus"),
    "generals": Action("g", "Choose a general to play against", "menus"),
    "your_match": Action("m", "Seat a rival as strong as your rating", "menus"),
    "replay": Action("v", "Watch a replay, or see a road's land", "menus"),
    "delete": Action("d", "Delete a saved game, give up a seat or decline an invitation", "menus"),
    "rematch": Action("r", "Play again", "menus"),
    "undo": Action("u", "Take back a move", "game editor"),
    "type_move": Action(":", "Type a move, or a path", "menus game"),
    "log": Action("g", "Open the whole log", "game replay"),
    "position": Action("y", "Read the whole position as text", "game replay"),
    "hint": Action("t", "Ask the coach for a hint", "game"),
    "stars": Action("v *", "See a mission's stars, or a march's goal", "game"),
    "end_early": Action("x", "Resign, or have the game played out", "game"),
    "chat": Action("/ ;", "Talk, in a server's lobby or at a table", "menus game"),
    "orders": Action("b", "Set your standing orders for battles, at a slow table", "game"),
    "review": Action("w", "Review the game", "menus replay"),
    "retry": Action("t", "Try your mistakes again, from a review", "menus"),
    "play_on": Action("p", "Play on from here", "replay"),
    "dice": Action("f", "Are the dice fair?", "menus"),
    "overview": Action("m", "See the whole map", "replay editor"),
    "first": Action("home <", "Go to the start", "menus replay"),
    "last": Action("end >", "Go to the end", "menus replay"),
    "open_file": Action("o", "Open a scenario file", "menus"),
    "new_map": Action("x", "Draw another random map", "menus"),
    "keep_map": Action("s", "Keep a random map among your scenarios", "menus"),
    "about": Action("i", "Set the title, briefing, sides and more", "editor"),
    "redo": Action("y", "Redo", "editor"),
    "save": Action("s ctrl+s", "Save the file", "editor"),
    "test_game": Action("t", "Play a test game", "editor"),
    "balance": Action("e", "Measure whether it is fair, and even it", "editor"),
    "problems": Action("p", "List the file's problems", "editor"),
}


class KeyName(Shape):
    """One character, or a key's name after any of `ctrl+`, `alt+` and `shift+`."""

    def read(self, node: Node, trail: Trail, report: Report, inherited: Any = None) -> str | None:
        text = bare(node)
        if len(text) == 1 and text.isprintable():
            return text
        *held, name = re.split(r"\s*[+-]\s*(?=.)", text.lower())
        name = _ALIASES.get(name) or (name if name in _NAMED else _character(name))
        key = "+".join([*sorted(held), name]) if held != ["shift"] or len(name) > 1 else name.upper()
        if key in ("ctrl+c", "ctrl+q"):
            report.error(trail, f"{node} always quits; pick another key", node.place)
        elif set(held) <= {"ctrl", "alt", "shift"} and (name in _NAMED or (len(name) == 1 and name.isprintable())):
            if reason := _why_it_may_not_work(held, name):
                report.warn(trail, f"{node} may never work: {reason}", node.place)
            return key
        else:
            advice = suggestion(text, ("x", "ctrl+x", *_NAMED))
            report.error(trail, f"{node} is not a key (write several as `[x, y]`); {advice}", node.place)
        return None


def _why_it_may_not_work(held: list[str], name: str) -> str:
    """Empty for a key that the usual terminals send, and that can be told from every other."""
    ctrl, shift = "ctrl" in held, "shift" in held
    is_character, key = len(name) == 1, "+".join([*sorted(held), name])
    if len(set(held)) < len(held):
        return "it names a modifier twice"
    if shift and is_character and (name.upper() == name or len(name.upper()) > 1):
        return "a terminal sends only the character that Shift types, so write that character"
    if ctrl and name in _SENT_AS:
        return f"most terminals send Ctrl with it as `{_SENT_AS[name]}`"
    if ctrl and (is_character or name in _TYPING_KEYS) and not re.fullmatch(r"[a-z@\\\]^_/]|space", name):
        return "most terminals have no code for Ctrl with that key"
    if shift and ((ctrl and is_character) or (name in _TYPING_KEYS and name != "tab")):
        return "most terminals send it without the Shift"
    if shift and re.fullmatch(r"f(1[3-9]|2\d)", name):
        return "most terminals send F13 to F24 as Shift with F1 to F12"
    if key in ("alt+[", "alt+]", "alt+_", "alt+shift+o", "alt+shift+p"):
        return "it is sent as the start of an escape sequence"
    if other := {"alt+tab": "shift+tab", "alt+escape": "escape"}.get(key):
        return f"it cannot be told from `{other}`"
    return "it always quits" if key in ("alt+ctrl+c", "alt+ctrl+q") else ""


def spellings(key: str) -> set[str]:
    """All the names that the settings may have for one keystroke."""
    alt, plain = ("alt+", key[4:]) if key.startswith("alt+") else ("", key)
    return next(({alt + name for name in names} for names in _SAME_BYTES if plain in names), {key})


def is_chosen(key: str, keys: Keys) -> bool:
    """Whether the player gave it to an action that does not have it by default."""
    return any(key in bound and key not in all_actions()[name].keys.split() for name, bound in keys.items())


def _character(name: str) -> str:
    """Textual's names for punctuation, such as `question_mark`, are Unicode's."""
    try:
        return unicodedata.lookup(name.replace("_", " "))
    except KeyError:
        return name


def all_actions() -> dict[str, Action]:
    """The shared actions and every game's, by their names in the settings. Each game is a screen of its own name.

    A name is one setting, so a game that uses a name again only adds its screen to the earlier action.
    """
    actions: dict[str, Action] = {}
    by_game = [(name, game.load("keys") or {}) for name, game in GAMES.items()]
    for boards, group in [(" ".join(GAMES), SHARED_ACTIONS), *by_game]:
        for name, action in group.items():
            screens = " ".join(boards if screen == GAME else screen for screen in action.screens.split())
            if earlier := actions.get(name):
                actions[name] = earlier._replace(screens=f"{earlier.screens} {screens}")
            else:
                actions[name] = action._replace(screens=screens)
    return actions


def actions_on(screen: str) -> dict[str, Action]:
    """The actions of `menus`, `replay`, `editor`, or the game of that name."""
    return {name: action for name, action in all_actions().items() if screen in action.screens.split()}


def keys_in_force(chosen: dict[str, list[str]], report: Report) -> Keys:
    """The default keys, with the player's choices in their place.

    A chosen key is taken from any action that has it by default on the same screen, even if that leaves it with none,
    so a default that is added later cannot spoil a settings file. A choice is refused only if it clashes with another
    choice, or takes the last key of an essential action.
    """
    actions = all_actions()
    screens = {name: set(action.screens.split()) for name, action in actions.items()}
    keys = {name: tuple(chosen.get(name) or action.keys.split()) for name, action in actions.items()}
    for name, wanted in chosen.items():
        for other in actions:
            taken = [key for key in keys[other] if key in wanted]
            if other == name or not taken or screens[name].isdisjoint(screens[other]):
                continue
            keys[other] = tuple(key for key in keys[other] if key not in taken)
            if other in chosen or (other in _ESSENTIAL and not keys[other]):
                report.error(("keys", name), f"`{taken[0]}` is already the key for `{other}`; give one of them another")
                return keys_in_force({kept: value for kept, value in chosen.items() if kept != name}, report)
    return keys
