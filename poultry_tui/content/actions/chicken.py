"""Chicken!'s key actions."""

from poultry_tui.content.actions.base import Action

KEYS = {
    "roll": Action("r", "Roll or re-roll"),
    "stop": Action("s", "Stop and score"),
    "chicken_out": Action("c", "Chicken out"),
}
