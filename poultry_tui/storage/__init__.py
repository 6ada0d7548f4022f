"""Both databases and all SQL: the saved games on this computer, and a server's data."""
