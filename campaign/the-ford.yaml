game: bangar
name: The Ford
author: Poultry
description: The bridge is near, narrow and fortified. The ford is none of those.
briefing: |
  Baroness Wattle owns the river, and charges by the sip.
  She has fortified the bridge, which takes one bird at a time,
  and she would be so pleased if you tried it.
  There is a ford downstream, wide enough for four.
  Take the Tollhouse and the Waterworks within twelve rounds.

map: |
  .AAA...FFWWW
  BBAAXXXFFWWW
  BBCC...GGHH.
  DDCC...GGHHJ
  DDEEYYYIIJJJ
  .EEE...IIJJ.

territories:
  A: {name: Toll Road, value: 3, terrain: sand}
  B: {name: Camp, value: 4, terrain: grass}
  C: {name: Willows, value: 4, terrain: woods}
  D: {name: Pasture, value: 3, terrain: grass}
  E: {name: Shingle, value: 4, terrain: sand}
  X: {name: Bridge, value: 1, terrain: hills, fort: true}
  Y: {name: Ford, value: 4, terrain: marsh}
  F: {name: Tollhouse, value: 3, terrain: hills}
  G: {name: Lawns, value: 4, terrain: grass}
  H: {name: Maze, value: 4, terrain: woods}
  I: {name: Osiers, value: 4, terrain: marsh}
  J: {name: Dairy, value: 3, terrain: fields}
  W: {name: Waterworks, value: 4, terrain: fields}

sides:
  - army: {infantry: 4, pike: 5, cavalry: 4}
    holds: {A: ipc, B: ip, C: pcc, D: i, E: ip}
    goal: {take: [F, W]}
  - army: {infantry: 6, pike: 3, cavalry: 1}
    holds: {X: c, F: p, Y: ii, I: ii, G: p, H: "", J: p, W: ii}
    goal: {outlast: true}

rules: {first_clash: true, max_rounds: 12}
