"""The key actions that belong to no one game."""

from poultry_tui.content.actions.base import Action

_EVERYWHERE = "menus game replay editor"

SHARED_ACTIONS = {
    "up": Action("up k", "Move up", _EVERYWHERE),
    "down": Action("down j", "Move down", _EVERYWHERE),
    "left": Action("left h", "Move left", _EVERYWHERE),
    "right": Action("right l", "Move right", _EVERYWHERE),
    "choose": Action("enter", "Take the highlighted choice", _EVERYWHERE),
    "back": Action("escape", "Step back", _EVERYWHERE),
    "next": Action("tab", "Go to the next choice", _EVERYWHERE),
    "previous": Action("shift+tab", "Go to the previous choice", _EVERYWHERE),
    "page_up": Action("pageup [", "Scroll back", _EVERYWHERE),
    "page_down": Action("pagedown ]", "Scroll on", _EVERYWHERE),
    "rules": Action("?", "Open the rules at the current step", _EVERYWHERE),
    "quit": Action("q", "Leave", _EVERYWHERE),
    "toggle": Action("space", "Flip a switch, or play and pause a replay", "menus replay"),
    "rename": Action("n", "Rename a seat", "menus"),
    "piece": Action("p", "Change a seat's piece", "menus"),
    "replay": Action("v", "Watch a replay", "menus"),
    "delete": Action("d", "Delete a saved game", "menus"),
    "rematch": Action("r", "Play again", "menus"),
    "undo": Action("u", "Take back a move", "game editor"),
    "type_move": Action(":", "Type a move, or a path", "menus game"),
    "log": Action("g", "Open the whole log", "game replay"),
    "hint": Action("t", "Ask the coach for a hint", "game"),
    "end_early": Action("x", "Resign, or have the game played out", "game"),
    "chat": Action("/ ;", "Talk, at a server's table", "menus game"),
    "review": Action("w", "Review the game", "menus replay"),
    "play_on": Action("p", "Play on from here", "replay"),
    "dice": Action("f", "Are the dice fair?", "menus"),
    "overview": Action("m", "See the whole map", "replay editor"),
    "first": Action("home <", "Go to the start", "menus replay"),
    "last": Action("end >", "Go to the end", "menus replay"),
    "open_file": Action("o", "Open a scenario file", "menus"),
    "new_map": Action("x", "Draw another random map", "menus"),
    "redo": Action("y", "Redo", "editor"),
    "save": Action("s ctrl+s", "Save the file", "editor"),
    "test_game": Action("t", "Play a test game", "editor"),
    "problems": Action("p", "List the file's problems", "editor"),
}
