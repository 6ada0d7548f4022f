game: bangar
name: Long Odds
author: Poultry
description: Outnumbered, and badly. Fight where numbers cannot be brought.
briefing: |
  Major Pecksniff has waited all year for you to be weak, and has come
  with every bird that can hold a stick. You have seven, all veterans.
  On the open sands he can bring four at a time. Among the rocks it is
  two against two, and he has never cared for that.
  You have a little put by. Bank more than he does in nine rounds.

map: |
  .AAABBBCCC..
  DAAABBBCCCEE
  DDRRSSTTUUEE
  DDRRSSTTUUEE
  .FFFGGGHHHE.
  ..FF.GG.HH..

x-rocks: &rocks {infantry: 1, pike: 1, cavalry: 1}
territories:
  A: {name: Dunes, value: 3, terrain: sand}
  B: {name: Wide Sands, value: 4, terrain: sand}
  C: {name: Marram, value: 3, terrain: grass}
  D: {name: Last Nest, value: 3, terrain: woods}
  E: {name: Tents, value: 4, terrain: grass}
  F: {name: Wrack, value: 3, terrain: marsh}
  G: {name: Flats, value: 4, terrain: sand}
  H: {name: Baggage, value: 3, terrain: sand}
  R: {name: Ledge, value: 2, terrain: hills, levies: *rocks}
  S: {name: Cairn, value: 2, terrain: hills, levies: *rocks}
  T: {name: Eyrie, value: 2, terrain: hills, levies: *rocks}
  U: {name: Tooth, value: 2, terrain: hills, levies: *rocks}

regions:
  The Ridge: {territories: [R, S, T], bonus: 6}

sides:
  - army: {infantry: 0, pike: 2, cavalry: 5}
    holds: {A: p, D: p, R: c, S: cc, T: cc}
  - army: {infantry: 16, pike: 2, cavalry: 0}
    holds: {B: iii, C: iii, E: iipp, G: iii, H: iii, U: ii}

head_start: {2: [39, 0]}
rules: {harvest: true, first_clash: true, muster: true, max_rounds: 9}
