"""Chicken!'s bots, its coach and its solver."""
