"""The server: many players' apps in one process, and the tables that they share."""
