game: bangar
name: Stake a Claim
author: Poultry
description: Place your own army. Land is points, and empty land is anyone's.
briefing: |
  The flood has gone down and left an island, thick with worms.
  By ancient law it belongs to whoever is standing on it.
  Mother Broody is already wading across, with her knitting.
  Place your army, and have the most points of land after eight rounds.

map: |
  ..AAABBB....
  CCAAABBBDDD.
  CCEEFFGGDDD.
  CCEEFFGGHHII
  .JJJKKKKHHII
  ..JJ.KKK..I.

territories:
  A: {name: Driftwood, value: 2, terrain: woods}
  B: {name: Wormcast, value: 4, terrain: fields}
  C: {name: Landing, value: 3, terrain: sand}
  D: {name: Clover, value: 3, terrain: grass}
  E: {name: Puddles, value: 1, terrain: marsh}
  F: {name: The Hump, value: 3, terrain: hills}
  G: {name: Silt, value: 2, terrain: sand}
  H: {name: Rushes, value: 1, terrain: marsh}
  I: {name: Far Bank, value: 3, terrain: grass}
  J: {name: Cress, value: 2, terrain: marsh}
  K: {name: Slug End, value: 4, terrain: grass}

sides:
  - army: {infantry: 3, pike: 3, cavalry: 2}
  - army: {infantry: 4, pike: 2, cavalry: 1}

rules: {max_rounds: 8, quiet_rounds: 3}
