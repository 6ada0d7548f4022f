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
  A: {name: Crowsfoot, value: 2}
  B: {name: Northfold, value: 3}
  C: {name: Frostpeck, value: 3}
  D: {name: Windlea, value: 2}
  E: {name: Thornby, value: 2}
  F: {name: Henley, value: 4}
  G: {name: Highgate, value: 4}
  H: {name: Cockermouth, value: 4}
  I: {name: Gorse End, value: 2}
  J: {name: Westwattle, value: 3}
  K: {name: Broodham, value: 4}
  L: {name: Causeway, value: 2}
  M: {name: Eggleston, value: 4}
  N: {name: Eastcomb, value: 3}
  O: {name: Far Perch, value: 1}
  P: {name: Mashbury, value: 3}
  Q: {name: Crown Coop, value: 6}
  R: {name: Gold Grain, value: 5}
  S: {name: Pulleton, value: 3}
  T: {name: Last Straw, value: 2}
  U: {name: Plank, value: 3}
  V: {name: Stepstone, value: 3}
  W: {name: Marshwing, value: 3}
  X: {name: Chaffield, value: 4}
  Y: {name: Long Ford, value: 2}
  Z: {name: Roostock, value: 4}
  a: {name: Sandspur, value: 3}
  b: {name: Barleymow, value: 4}
  c: {name: Nestwick, value: 4}
  d: {name: Reedbed, value: 2}
  e: {name: Lowgate, value: 3}
  f: {name: Clover, value: 2}
  g: {name: Shingle, value: 2}
  h: {name: Southfold, value: 3}
  i: {name: Sunbask, value: 3}
  j: {name: Dunes, value: 2}

# For a number of players, what is out of play. What is left must be in one piece.
closed:
  5: [A, D, g, j, O, T]

# At a big table the last seat gains most from having the last word. Few markers, and a rich first pick, even that out.
rules: {markers: 4, max_rounds: 12, quiet_rounds: 6}
