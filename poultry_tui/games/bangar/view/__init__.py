"""How Bangar looks and is played."""
