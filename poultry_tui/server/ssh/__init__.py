"""Logins, sessions and terminals: everything between the network and a player's app."""
