# `game`, `map` and `territories` are all that a map needs. The rest makes this one short.
game: bangar
name: Duel at Dawn
description: Ten minutes, nine fields, seven birds each. There is nowhere to hide.
players: 2   # one number means exactly that many

# One character is one cell, and "." is water. Keep the bar after `map:`.
map: |
  .AABBBCC.
  DDDEEEFFF
  DDDEEEFFF
  .GGHHHII.

territories:
  A: {name: Nettles, value: 1, terrain: woods}
  B: {name: Top Field, value: 3, terrain: fields}
  C: {name: Stile, value: 2, terrain: grass}
  D: {name: West Barn, value: 3, terrain: grass}
  E: {name: The Midden, value: 3, terrain: hills}
  F: {name: East Barn, value: 3, terrain: grass}
  G: {name: Pump, value: 2, terrain: grass}
  H: {name: Low Field, value: 3, terrain: fields}
  I: {name: Thistles, value: 1, terrain: woods}

# Listing `units` replaces the standard army. These are the same three kinds, but fewer.
units:
  infantry: {symbol: i, count: 3, hits_on: 6, worth: 1}
  pike: {symbol: p, count: 2, hits_on: 5, worth: 2}
  cavalry: {symbol: c, count: 2, hits_on: 4, worth: 3}

rules: {max_rounds: 10, quiet_rounds: 4}
