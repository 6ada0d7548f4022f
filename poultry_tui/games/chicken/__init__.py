"""Chicken!, a push-your-luck race by Scott Almes. Only its key actions are here, since the menu imports this."""

from poultry_tui.content.keys import Action

KEYS = {
    "roll": Action("r", "Roll or re-roll"),
    "stop": Action("s", "Stop and score"),
    "chicken_out": Action("c", "Chicken out"),
}
