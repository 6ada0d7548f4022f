game: bangar
name: The Goose Guard
description: A swarm of chicks, a few ducks and one terrible goose. Only the pond can bring a fallen goose back.
players: 2

map: |
  .AAABBBBCCC.
  DDEEE..FFFGG
  DDEEHHHHFFGG
  .IIIHHHHJJJ.
  ..KKKLLMMM..

# Up to five kinds. A unit hits with a die of `hits_on` or more; `worth` breaks a tie on points.
units:
  chick: {symbol: k, count: 9, hits_on: 6, worth: 1}
  duck: {symbol: d, count: 3, hits_on: 4, worth: 3}
  goose: {symbol: g, count: 1, hits_on: 2, worth: 6}

# The usual levies know only infantry, pike and cavalry, so new kinds need their own.
# `&name` labels a value, and `*name` uses it again.
territories:
  A: {name: Orchard, value: 3, terrain: woods, levies: &nest {chick: 2}}
  B: {name: Farmhouse, value: 4, terrain: grass, levies: &yard {chick: 3, duck: 1}}
  C: {name: Dairy, value: 3, terrain: grass, levies: *nest}
  D: {name: Sties, value: 2, terrain: marsh, levies: *nest}
  E: {name: Rickyard, value: 5, terrain: fields, levies: *yard}
  F: {name: Paddock, value: 5, terrain: fields, levies: *yard}
  G: {name: Hives, value: 2, terrain: grass, levies: *nest}
  H: {name: Goose Pond, value: 6, terrain: marsh, levies: {duck: 2, goose: 1}}
  I: {name: Rushes, value: 3, terrain: marsh, levies: *nest}
  J: {name: Willows, value: 3, terrain: woods, levies: *nest}
  K: {name: Ditch, value: 2, terrain: marsh, levies: *nest}
  L: {name: Sluice, value: 4, terrain: marsh, levies: *yard}
  M: {name: Mill Race, value: 2, terrain: grass, levies: *nest}

rules: {max_rounds: 20, quiet_rounds: 6}
