"""The first release's import path, kept for programs that use it. New code imports `match.outsider`."""

from poultry_tui.match.outsider import PROTOCOL, ForfeitError, Outsider, Program

__all__ = ["PROTOCOL", "ForfeitError", "Outsider", "Program"]
