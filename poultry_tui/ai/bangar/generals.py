"""Where the first release kept the searching levels, so that programs which import them from here still work."""

from poultry_tui.ai.bangar.searchers import ExpertGeneral, HardGeneral, SearchingGeneral

__all__ = ["ExpertGeneral", "HardGeneral", "SearchingGeneral"]
