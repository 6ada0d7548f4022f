"""Puzzles: single decisions, bundled or from the player's own mistakes."""
