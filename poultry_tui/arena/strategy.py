"""The first release's import path, kept for programs that use it. New code imports `arena.registry`."""

from poultry_tui.arena.chicken.strategy import SAMPLED_GAMES
from poultry_tui.arena.registry import solver_for as Strategy  # noqa: N812

__all__ = ["SAMPLED_GAMES", "Strategy"]
