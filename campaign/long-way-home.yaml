game: bangar
name: The Long Way Home
author: Poultry
description: Give ground, keep your birds, and fight where it suits you.
briefing: |
  Colonel Spur has taken the matter of the tax personally, and has
  caught your army strung out across the plain.
  Every victory brings him more cavalry. A retreat brings him none.
  Fall back to the pass, where only three can come at you at once.
  Keep the Roost for eight rounds. The dispatches will call it a plan.

map: |
  .AAABBB..HH.
  CCAABBFFFHH.
  CCDDEEFFGGRR
  CCDDEEIIGGRR
  .JJJKKIII.RR
  ..JJKKK.....

x-plain: &plain {infantry: 3, pike: 2, cavalry: 2}
territories:
  A: {name: Stubble, value: 4, terrain: fields, levies: *plain}
  B: {name: Heath, value: 4, terrain: grass, levies: *plain}
  C: {name: Barracks, value: 4, terrain: sand}
  D: {name: Gallops, value: 4, terrain: grass, levies: *plain}
  E: {name: Long Mile, value: 4, terrain: fields, levies: *plain}
  F: {name: Foothills, value: 4, terrain: hills, levies: *plain}
  G: {name: The Pass, value: 3, terrain: hills}
  H: {name: Goat Path, value: 2, terrain: hills}
  I: {name: Pines, value: 4, terrain: woods, levies: *plain}
  J: {name: Fallow, value: 4, terrain: fields, levies: *plain}
  K: {name: Common, value: 4, terrain: grass, levies: *plain}
  R: {name: Roost, value: 3, terrain: hills, fort: true}

sides:
  - army: {infantry: 5, pike: 4, cavalry: 6}
    holds: {C: ippc, A: iip, J: iip}
    goal: {take: [R]}
  - army: {infantry: 1, pike: 4, cavalry: 2}
    holds: {B: p, D: c, K: p, E: c, F: p, I: p, G: "", H: "", R: i}
    goal: {outlast: true}

rules: {max_rounds: 8}
