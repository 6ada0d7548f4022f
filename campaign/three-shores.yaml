game: bangar
name: Three Shores
author: Poultry
description: A three-way war. Keep your own shore whole, and break theirs.
briefing: |
  Baroness Wattle and Major Pecksniff have agreed to share the lake
  with you, and each has written privately about the other.
  She strikes back at whoever last hurt her. He goes for the weakest.
  A whole shore pays extra, so one bird on theirs can spoil a harvest.
  Bank the most in nine rounds. Harvests double, and then treble.

map: |
  .AAABBCCDDD.
  EEAABBCCDDFF
  EE........FF
  GG..MMMM..HH
  GGII....LLHH
  .IIJJJKKKLL.

territories:
  A: {name: Terrace, value: 3, terrain: grass}
  B: {name: Boathouse, value: 3, terrain: woods}
  C: {name: Jetty, value: 3, terrain: sand}
  D: {name: Snipe Bog, value: 3, terrain: marsh}
  E: {name: Vinery, value: 3, terrain: fields}
  F: {name: Gibbet, value: 3, terrain: hills}
  G: {name: Ha-ha, value: 3, terrain: grass}
  H: {name: Weir, value: 3, terrain: marsh}
  I: {name: Paddock, value: 3, terrain: grass}
  J: {name: Slipway, value: 3, terrain: sand}
  K: {name: Peas, value: 3, terrain: fields}
  L: {name: Coppice, value: 3, terrain: woods}
  M: {name: Swan Isle, value: 4, terrain: woods}

links: [[M, G], [M, H], [M, J]]

regions:
  Wattle's Shore: {territories: [G, E, A, B], bonus: 3}
  Pecksniff's Shore: {territories: [C, D, F, H], bonus: 3}
  Home Shore: {territories: [I, J, K, L], bonus: 3}

sides:
  - army: {infantry: 4, pike: 3, cavalry: 2}
    holds: {I: ip, J: i, K: i, L: pc}
  - army: {infantry: 4, pike: 3, cavalry: 2}
    holds: {G: ip, E: i, A: i, B: pc}
  - army: {infantry: 4, pike: 3, cavalry: 2}
    holds: {C: pc, D: i, F: i, H: ip}

head_start: {3: [20, 0, 0]}
rules: {harvest: true, season_rounds: 3, first_clash: true, muster: true, max_rounds: 9}
