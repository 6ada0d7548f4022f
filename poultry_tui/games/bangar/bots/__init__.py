"""Bangar's bots and its coach. docs/dev/bangar-bots.md explains how they work."""
