"""Between the app and a terminal, near or far: what it can show, what it is sent, and what it sends."""
