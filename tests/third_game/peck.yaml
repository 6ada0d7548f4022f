game: peck
name: Peck
description: Take the last grain.
rules:
  grains: 7
