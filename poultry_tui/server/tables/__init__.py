"""The tables at which people play one another, and the lobby around them."""
