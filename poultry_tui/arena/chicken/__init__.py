"""Chicken!'s part of `solve`."""
