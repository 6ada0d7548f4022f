game: bangar
name: The Last Sheaf
author: Poultry
description: A harvest against the clock. Only fields with a bird in them pay.
briefing: |
  Rain is nine days off, and Quartermaster Millet has worked out that
  if you reap nothing you will surrender by the thaw. He has a chart.
  Each turn you bank every field that has one of your birds in it, and
  the days count double, then treble. One heap reaps only one field.
  Bank 284 within nine rounds.

map: |
  .AABBBCCC...
  DAABBBCCCEEE
  DDFFGGHHIIEE
  DDFFGGHHIIJJ
  .KKKLLLMMMJJ
  ..KK.LL.MM..

territories:
  A: {name: Headland, value: 2, terrain: grass}
  B: {name: Barley, value: 3, terrain: fields}
  C: {name: Rye, value: 3, terrain: fields}
  D: {name: Wagons, value: 3, terrain: sand}
  E: {name: Windmill, value: 2, terrain: hills}
  F: {name: Beans, value: 3, terrain: grass}
  G: {name: Wheat, value: 4, terrain: fields}
  H: {name: Maize, value: 4, terrain: fields}
  I: {name: Ricks, value: 3, terrain: grass}
  J: {name: Depot, value: 3, terrain: hills}
  K: {name: Hedges, value: 2, terrain: woods}
  L: {name: Oats, value: 3, terrain: fields}
  M: {name: Linseed, value: 3, terrain: fields}

sides:
  - army: {infantry: 5, pike: 4, cavalry: 2}
    holds: {D: ipc, A: ip, F: ipc, K: ip}
    goal: {points: 284}
  - army: {infantry: 4, pike: 3, cavalry: 2}
    holds: {J: pc, I: ipc, H: i, C: i, M: i, E: ""}
    goal: {outlast: true}

rules: {harvest: true, season_rounds: 3, first_clash: true, muster: true, max_rounds: 9}
