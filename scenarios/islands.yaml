game: bangar
name: The Feather Isles
description: Four islands, a rock, and only three markers each. Hold the ferries and you choose the fight.
players: {min: 2, max: 3}

map: |
  AABB.....CCDD
  .EEE..M..FFF.
  .....MMM.....
  .GGG..M..HHH.
  IIJJ.....KKLL

territories:
  A: {name: Gull Head, value: 2, terrain: hills}
  B: {name: Northpier, value: 3, terrain: grass}
  C: {name: Saltpan, value: 3, terrain: sand}
  D: {name: Tern Ness, value: 2, terrain: hills}
  E: {name: Puffin Bay, value: 5, terrain: grass}
  F: {name: Eider Sound, value: 4, terrain: marsh}
  G: {name: Kelp Strand, value: 4, terrain: sand}
  H: {name: Skua Wick, value: 4, terrain: grass}
  I: {name: Crab Hole, value: 2, terrain: sand}
  J: {name: Driftwood, value: 3, terrain: woods}
  K: {name: Southpier, value: 3, terrain: grass}
  L: {name: Seal Point, value: 2, terrain: sand}
  M: {name: The Roost, value: 6, terrain: hills}

# A link makes two territories neighbours, both ways. Without these, `poultry check` would say that the islands
# cannot be reached.
links:
  - [B, C]   # the ferries round the outside
  - [J, K]
  - [E, G]
  - [F, H]
  - [E, M]   # and those to the rock
  - [F, M]
  - [G, M]
  - [H, M]

rules: {markers: 3, max_rounds: 15, quiet_rounds: 6}
