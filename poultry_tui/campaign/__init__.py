"""The campaign: its map, its briefings and its results, on the screen and in lines of text."""
