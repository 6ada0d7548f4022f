"""Playing in lines of text with typed moves, for screen readers and dumb terminals."""
