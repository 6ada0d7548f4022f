game: bangar
name: First Blood
author: Poultry
description: March up, bring the right birds, and win a battle or three.
briefing: |
  The old king has gone to the table, and Bangar has more generals than
  feed. You have a coop, eight birds and nothing for breakfast.
  Cadet Pip has the Pump and the Feed Bin. He has read a book about
  war, and has posted his sentries as in the picture.
  Take them both within nine rounds.

map: |
  .BBBCCC..HHH
  ABBBCCCFFFHH
  AADD..EEFF..
  AADD..EEJJII
  .AGGGGEEJJII
  ...GGG..JJI.

# Nobody is levied here: that is a later lesson.
x-none: &none {infantry: 0, pike: 0, cavalry: 0}
territories:
  A: {name: Home Coop, value: 4, terrain: grass, levies: *none}
  B: {name: Orchard, value: 3, terrain: woods, levies: *none}
  C: {name: Hayrick, value: 3, terrain: fields, levies: *none}
  D: {name: Pondside, value: 3, terrain: marsh, levies: *none}
  E: {name: Midden, value: 4, terrain: hills, levies: *none}
  F: {name: Yard, value: 4, terrain: sand, levies: *none}
  G: {name: Cabbages, value: 4, terrain: fields, levies: *none}
  H: {name: Pump, value: 3, terrain: grass, levies: *none}
  I: {name: Feed Bin, value: 4, terrain: fields, levies: *none}
  J: {name: Nettles, value: 4, terrain: woods, levies: *none}

sides:
  - army: {infantry: 2, pike: 3, cavalry: 3}
    holds: {A: ipc, B: ipc, D: pc}
    goal: {take: [H, I]}
  - army: {infantry: 8, pike: 2, cavalry: 0}
    holds: {C: i, G: i, E: i, F: i, H: i, I: iip, J: i}
    goal: {outlast: true}

rules: {max_rounds: 9}
