"""Bangar's parts of `simulate` and `odds`."""
