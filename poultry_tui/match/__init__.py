"""A game in progress: its seats, its dice and its record."""
