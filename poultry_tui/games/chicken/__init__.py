"""Chicken!'s key actions."""

from poultry_tui.content.keys import Action

KEYS = {
    "roll": Action("r", "Roll or re-roll"),
    "stop": Action("s", "Stop and score"),
    "chicken_out": Action("c", "Chicken out"),
}


# JOINED: Chicken!, a push-your-luck race designed by Scott Almes.
