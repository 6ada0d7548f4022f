"""Many games without a screen, and what they show."""
