"""Seasons, whose games are slow tables."""
