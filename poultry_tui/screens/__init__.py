"""The screens, which are the same for every game."""
