"""Files in, checked scenarios, themes and settings out; every problem with its line and column."""
