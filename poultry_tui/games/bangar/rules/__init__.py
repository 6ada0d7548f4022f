"""Bangar's rules, its scenario format and its exact odds. Nothing here throws dice or draws."""
