game: bangar
name: The Levy
author: Poultry
description: Start with a handful. Every battle that you win brings recruits.
briefing: |
  Colonel Spur is coming up the corn road to collect a tax that he has
  just thought of. The villages would rise against him, but they like
  to see who is winning first.
  Beat his collectors, and levy an army from each village that you free.
  Have the most points of land after eight rounds.

map: |
  .BBBEEE.HHH.
  ABBBEEEGHHHK
  AACCFFGGIIKK
  AACCFFGGIIKK
  .DDDDJJJLLL.
  ..DD.JJ..LL.

x-village: &village {infantry: 3, pike: 3, cavalry: 2}
territories:
  A: {name: Crossways, value: 3, terrain: grass}
  B: {name: Layham, value: 4, terrain: fields, levies: *village}
  C: {name: Peckham, value: 4, terrain: grass, levies: *village}
  D: {name: Eggleton, value: 4, terrain: fields, levies: *village}
  E: {name: Cluckby, value: 4, terrain: grass, levies: *village}
  F: {name: Henley, value: 4, terrain: fields, levies: *village}
  G: {name: Corn Road, value: 3, terrain: sand}
  H: {name: Spinney, value: 2, terrain: woods}
  I: {name: Tollgate, value: 3, terrain: hills}
  J: {name: Mire, value: 2, terrain: marsh}
  K: {name: Barracks, value: 4, terrain: hills}
  L: {name: Gallops, value: 2, terrain: grass}

sides:
  - army: {infantry: 4, pike: 6, cavalry: 5}
    holds: {A: pcc}
  - army: {infantry: 6, pike: 5, cavalry: 3}
    holds: {B: i, C: i, D: i, E: p, F: p, G: "", H: "", I: ip, K: pcc}

rules: {max_rounds: 8}
