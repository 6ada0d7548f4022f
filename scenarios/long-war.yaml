# `extends` takes the name of a scenario, or a path from this file.
extends: bangar
name: The Long War
description: The standard board with twice the army. Every field is held, so every gain is a battle.
players: 2

# With so many units the second player has the edge, so the first pick is made a little better.
territories: {G: 5}

rules:
  double_armies: true   # twice the units and markers, for two players only
