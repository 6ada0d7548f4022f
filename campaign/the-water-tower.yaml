game: bangar
name: The Water Tower
author: Poultry
description: Besieged. Three gates, and birds enough for two of them.
briefing: |
  You now own most of the water in Bangar, and are not popular.
  Colonel Spur has the Tower surrounded. His plan, which he has told to
  everybody, is to go in wherever he has the most birds.
  Your best birds are still in bed. Get them to the right gate.
  Hold the Tower for thirteen rounds, until his army gets thirsty.

map: |
  .AAABBBBCCC.
  DDA.NNNN.CEE
  DDWWYYYYXXEE
  DDWWYYYYXXEE
  FFF.ZZTT.GGG
  .FF.ZZTT.GG.

territories:
  A: {name: Birches, value: 3, terrain: woods}
  B: {name: Spur's Tent, value: 4, terrain: sand}
  C: {name: Quarry, value: 3, terrain: hills}
  D: {name: West Camp, value: 4, terrain: grass}
  E: {name: East Camp, value: 4, terrain: grass}
  F: {name: Reeds, value: 2, terrain: marsh}
  G: {name: Sedge, value: 2, terrain: marsh}
  N: {name: North Gate, value: 3, terrain: hills, fort: true}
  W: {name: West Gate, value: 3, terrain: hills, fort: true}
  X: {name: East Gate, value: 3, terrain: hills, fort: true}
  Y: {name: Court, value: 4, terrain: grass}
  Z: {name: Dormitory, value: 4, terrain: fields}
  T: {name: Tower, value: 3, terrain: hills, fort: true}

walls: [[A, W], [F, W], [C, X], [G, X]]

sides:
  - army: {infantry: 5, pike: 5, cavalry: 5}
    holds: {B: ii, D: ip, E: ip, A: pcc, C: pcc, F: ip, G: c}
    goal: {take: [T]}
  - army: {infantry: 4, pike: 3, cavalry: 2}
    holds: {N: i, W: ip, X: i, Y: i, Z: ppcc, T: ""}
    goal: {outlast: true}

rules: {first_clash: true, muster: true, max_rounds: 13}
