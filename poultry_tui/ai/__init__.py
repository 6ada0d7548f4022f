"""What bots and the coach are, in any game. Each game's own are in its `bots` folder."""
