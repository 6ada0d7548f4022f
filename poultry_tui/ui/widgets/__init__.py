"""Widgets that no one game owns."""
