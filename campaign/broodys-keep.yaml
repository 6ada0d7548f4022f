game: bangar
name: Broody's Keep
author: Poultry
description: A siege. Cut off her recruits before you try the walls.
briefing: |
  Mother Broody has sat down on the winter's grain and will not get up.
  Her walls are thick, and each day a new recruit waddles in from the
  Hatchery or the Nursery. Nobody can be mustered inside the walls.
  Take those two, and her losses will stay lost. Then knock.
  Take the Keep within twelve rounds.

map: |
  ..AAAHHHH...
  BBAAAHHHH.KK
  BBCCGGYYYKKK
  BBCCGGYYYKKK
  BBDDDNNNN.KK
  ..DDDNNNN...

x-none: &none {infantry: 0, pike: 0, cavalry: 0}
territories:
  A: {name: Gorse, value: 4, terrain: woods, levies: *none}
  B: {name: Camp, value: 4, terrain: sand}
  C: {name: Trenches, value: 4, terrain: fields, levies: *none}
  D: {name: Turnips, value: 4, terrain: fields, levies: *none}
  G: {name: Barbican, value: 3, terrain: hills, fort: true, levies: *none}
  H: {name: Hatchery, value: 3, terrain: grass}
  N: {name: Nursery, value: 3, terrain: grass}
  Y: {name: Bailey, value: 4, terrain: sand, levies: *none}
  K: {name: Keep, value: 4, terrain: hills, fort: true, levies: *none}

walls: [[G, H], [G, N]]

sides:
  - army: {infantry: 4, pike: 4, cavalry: 4}
    holds: {A: ipc, B: ipc, C: ipc, D: ipc}
    goal: {take: [K]}
  - army: {infantry: 6, pike: 7, cavalry: 1}
    holds: {G: iip, H: ip, N: p, Y: ip, K: ippc}
    goal: {outlast: true}

rules: {first_clash: true, muster: true, max_rounds: 12}
