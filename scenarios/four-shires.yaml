extends: harvest-war
name: Four Shires
author: Poultry
description: A Harvest War in which a whole shire pays extra, and one raider can spoil it.
briefing: |
  The old Rooster has died peacefully, at dinner, and left the realm to each of his generals.
  A shire pays its bonus while you have a unit in every part of it.
  The Moot pays no bonus, but it has thick walls and a view of everyone.

# A new map discards the parent's territories and keeps its rules.
map: |
  .AAABBB..CC.
  DDAAEEFFFCC.
  DDHHEEFFGGGG
  .HHHJJJ.IIGG
  KKLLJJJMMII.
  KKPPP.NNNOO.

territories:
  A: {name: Scree, value: 3, terrain: hills}
  B: {name: Windy Top, value: 2, terrain: hills}
  C: {name: Owlwood, value: 2, terrain: woods}
  D: {name: Crag, value: 3, terrain: hills}
  E: {name: Market, value: 4, terrain: grass}
  F: {name: Beeches, value: 3, terrain: woods}
  G: {name: Foxholt, value: 3, terrain: woods}
  H: {name: Common, value: 4, terrain: grass}
  I: {name: Tollgate, value: 4, terrain: grass}
  J: {name: The Moot, value: 4, fort: true, terrain: grass}
  K: {name: Rye, value: 2, terrain: fields}
  L: {name: Barley, value: 3, terrain: fields}
  M: {name: Sedge, value: 3, terrain: marsh}
  N: {name: Eel Pie, value: 3, terrain: marsh}
  O: {name: Mudlark, value: 2, terrain: marsh}
  P: {name: Oats, value: 3, terrain: fields}

regions:
  Highshire: {territories: [A, B, D], bonus: 3}
  Woodshire: {territories: [C, F, G], bonus: 3}
  Cornshire: {territories: [K, L, P], bonus: 3}
  Fenshire: {territories: [M, N, O], bonus: 3}

# In a duel the first attack is worth about one late harvest, so the second seat starts with those points.
head_start: {2: [0, 45], 3: null, 4: null}
