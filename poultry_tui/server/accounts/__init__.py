"""Who each connection is: keys, guests' codes, names and bans."""
