"""Bangar, a war of chicken armies for territory. Only its key actions are here, since the menu imports this."""

from poultry_tui.content.keys import Action

KEYS = {
    "auto_place": Action("a", "Place my army for me"),
    "hold": Action("o", "Hold the rest in reserve"),
    "muster": Action("s", "Muster, or change the kind of unit to muster"),
    "end_turn": Action("e", "End the turn"),
    "fight_it_out": Action("f", "Fight to the end"),
    "threats": Action("d", "Show or hide the attacks that you may face", "game replay"),
    "names": Action("n", "Show or hide every territory's name and id", "game replay"),
    "retreat": Action("r", "Retreat, or attack and be asked whether to retreat"),
    "jump": Action("i .", "Go to a territory, by typing its id"),
    "overview": Action("m", "See the whole map"),
    "paint": Action("space", "Paint this cell with the brush", "editor"),
    "pen": Action("d", "Paint as the cursor moves, or stop", "editor"),
    "add_land": Action("a", "Start a new territory here", "editor"),
    "water": Action("w", "Take the water brush, and flood this cell", "editor"),
    "brush": Action("b", "Take this cell's territory as the brush", "editor"),
    "fill": Action("g", "Fill this territory or water with the brush", "editor"),
    "mirror": Action("r", "Mirror a half or a quarter of the map", "editor"),
    "name": Action("n", "Name this territory", "editor"),
    "value_up": Action("+ =", "Raise its value", "editor"),
    "value_down": Action("-", "Lower its value", "editor"),
    "levies": Action("v", "Set its levies", "editor"),
    "link": Action("c", "Start or finish a sea route or wall", "editor"),
    "close": Action("x", "Close it for some numbers of players", "editor"),
    "land": Action("f", "Set its army, goal, fort and terrain", "editor"),
}
