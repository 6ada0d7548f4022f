"""The terminal, the canvas and the widgets. Nothing here knows a game or a screen."""
