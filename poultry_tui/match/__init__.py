"""A game in progress: its seats, its dice, its record and the store that keeps it."""
