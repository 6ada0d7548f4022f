# A set piece: each side has its own army, its own ground and its own way to win.
game: bangar
name: Cockcrow Keep
author: Poultry
description: A siege. Storm the Keep or starve it, before fourteen rounds bring relief.
briefing: |
  General Sussex has offered the garrison safe conduct, and has been seen ordering gravy.
  The garrison has declined. Relief is a fortnight off, and walking.
  Besiegers: hold both gates and the Keep, or enough land to starve it.
  Garrison: deny them a gate, sally out, and be standing when it comes.

map: |
  .AAABBB.CCC.
  DDAAEEFFCCKK
  DDGGEEFFYYKK
  DDGGHHIIYYKK
  .JJJHHIILLL.
  ..JJMMM.LL..

# A fort's defenders hit on one less. Terrain is only a look.
territories:
  A: {name: Crow Hill, value: 3, terrain: hills}
  B: {name: Orchard, value: 2, terrain: woods}
  C: {name: Dovecote, value: 2, terrain: woods}
  D: {name: Camp, value: 4, terrain: sand}
  E: {name: Common, value: 4, terrain: grass}
  F: {name: Gatehouse, value: 3, fort: true, terrain: hills}
  G: {name: Stubble, value: 4, terrain: fields}
  H: {name: Ford, value: 4, terrain: marsh}
  I: {name: Sluice, value: 3, terrain: marsh}
  J: {name: Reeds, value: 3, terrain: marsh}
  K: {name: Keep, value: 3, fort: true, terrain: hills}
  L: {name: Well, value: 3, terrain: grass}
  M: {name: Mill, value: 2, terrain: fields}
  Y: {name: Bailey, value: 4, terrain: grass}

# These touch, but nobody can cross.
walls: [[B, F], [C, K], [I, Y]]

# In seat order. What a side does not put on the board is its reserve.
sides:
  - name: Besiegers
    army: {infantry: 6, pike: 5, cavalry: 4}
    holds: {D: ii, A: ip, G: ppcc, J: ipc}
    goal: {take: [F, I, K], points: 36}
  - name: Garrison
    army: {infantry: 5, pike: 3, cavalry: 1}
    holds: {K: i, F: ip, I: ip, Y: c, C: "", L: "", E: i, H: i}
    goal: {outlast: true}

rules: {first_clash: true, muster: true, max_rounds: 14}
