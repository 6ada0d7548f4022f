"""How Chicken! looks and is played."""
