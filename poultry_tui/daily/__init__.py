"""The daily war: its screen, its summary and a server's leaderboard."""
