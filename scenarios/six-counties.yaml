game: bangar
name: Six Counties
description: A great ring of land round an inland sea, for five or six armies. It scrolls in a small window.
players: {min: 5, max: 6}

# Ids are case-sensitive, so after Z come a to z. Any letter or digit that is one column wide will do.
map: |
  ....AAABBBCCCDDD....
  ..EEEFFFGGGGHHHIII..
  JJJKKKFF.LL.HHMMMNNN
  JJJKKK...LL...MMMNNN
  OOPPP..QQQRRR..SSSTT
  OOPPPUUQQQRRRVVSSSTT
  WWWXXX...YY...ZZZaaa
  WWWXXXbb.YY.ccZZZaaa
  ..dddbbbeeeecccfff..
  ....ggghhhiiijjj....

territories:
  A: {name: Crowsfoot, value: 2, terrain: hills}
  B: {name: Northfold, value: 3, terrain: grass}
  C: {name: Frostpeck, value: 3, terrain: hills}
  D: {name: Windlea, value: 2, terrain: grass}
  E: {name: Thornby, value: 2, terrain: woods}
  F: {name: Henley, value: 4, terrain: grass}
  G: {name: Highgate, value: 4, terrain: hills}
  H: {name: Cockermouth, value: 4, terrain: grass}
  I: {name: Gorse End, value: 2, terrain: woods}
  J: {name: Westwattle, value: 3, terrain: grass}
  K: {name: Broodham, value: 4, terrain: fields}
  L: {name: Causeway, value: 2, terrain: sand}
  M: {name: Eggleston, value: 4, terrain: fields}
  N: {name: Eastcomb, value: 3, terrain: grass}
  O: {name: Far Perch, value: 1, terrain: hills}
  P: {name: Mashbury, value: 3, terrain: fields}
  Q: {name: Crown Coop, value: 6, terrain: grass}
  R: {name: Gold Grain, value: 5, terrain: fields}
  S: {name: Pulleton, value: 3, terrain: grass}
  T: {name: Last Straw, value: 2, terrain: fields}
  U: {name: Plank, value: 3, terrain: marsh}
  V: {name: Stepstone, value: 3, terrain: hills}
  W: {name: Marshwing, value: 3, terrain: marsh}
  X: {name: Chaffield, value: 4, terrain: fields}
  Y: {name: Long Ford, value: 2, terrain: marsh}
  Z: {name: Roostock, value: 4, terrain: grass}
  a: {name: Sandspur, value: 3, terrain: sand}
  b: {name: Barleymow, value: 4, terrain: fields}
  c: {name: Nestwick, value: 4, terrain: woods}
  d: {name: Reedbed, value: 2, terrain: marsh}
  e: {name: Lowgate, value: 3, terrain: grass}
  f: {name: Clover, value: 2, terrain: grass}
  g: {name: Shingle, value: 2, terrain: sand}
  h: {name: Southfold, value: 3, terrain: fields}
  i: {name: Sunbask, value: 3, terrain: sand}
  j: {name: Dunes, value: 2, terrain: sand}

# For a number of players, what is out of play. What is left must be in one piece.
closed:
  5: [A, D, g, j, O, T]

# At a big table the last seat gains most from having the last word. Few markers, and a rich first pick, even that out.
rules: {markers: 4, max_rounds: 12, quiet_rounds: 6}
