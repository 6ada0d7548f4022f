extends: harvest-war
name: Four Farms
author: Poultry
description: A Harvest War made for four. Every corner is the same, and everybody wants the pond.
players: 4

# A quarter turn takes each farm to the next, so no corner is safer or richer than another.
map: |
  .AABB...IIG.
  AAABBBLLIIGG
  CCDDBBLLJJGG
  CCDDEELLJJHH
  .FFFEE.KKHHH
  .FFF...KKHH.
  .TTWW...RRR.
  TTTWW.QQRRR.
  TTVVXXQQPPOO
  SSVVXXNNPPOO
  SSUUXXNNNMMM
  .SUU...NNMM.

territories:
  A: {name: Highcoop, value: 4, terrain: grass}
  B: {name: Owl Copse, value: 2, terrain: woods}
  C: {name: Rye, value: 2, terrain: fields}
  D: {name: Rickyard, value: 3, terrain: sand}
  E: {name: Reeds, value: 3, terrain: marsh}
  F: {name: Molehill, value: 2, terrain: hills}
  G: {name: Dawncoop, value: 4, terrain: grass}
  H: {name: Fox Holt, value: 2, terrain: woods}
  I: {name: Oats, value: 2, terrain: fields}
  J: {name: Dairy, value: 3, terrain: sand}
  K: {name: Sedge, value: 3, terrain: marsh}
  L: {name: Knoll, value: 2, terrain: hills}
  M: {name: Lowcoop, value: 4, terrain: grass}
  N: {name: Spinney, value: 2, terrain: woods}
  O: {name: Barley, value: 2, terrain: fields}
  P: {name: Stables, value: 3, terrain: sand}
  Q: {name: Lilies, value: 3, terrain: marsh}
  R: {name: Warren, value: 2, terrain: hills}
  S: {name: Duskcoop, value: 4, terrain: grass}
  T: {name: Orchard, value: 2, terrain: woods}
  U: {name: Maize, value: 2, terrain: fields}
  V: {name: Piggery, value: 3, terrain: sand}
  W: {name: Cress, value: 3, terrain: marsh}
  X: {name: Tump, value: 2, terrain: hills}

# The yard walls keep each farm from being one safe block, so that strong players fight too.
walls: [[A, D], [D, F], [G, J], [J, L], [M, P], [P, R], [S, V], [V, X]]

head_start: null
