"""Generating and editing Bangar's land."""
