# A set piece with a harvest: one side plays for points, and the other against the clock.
game: bangar
name: The Grain Robbery
author: Poultry
description: A raid. Carry off the harvest in ten rounds, or send the raiders home hungry.
briefing: |
  Captain Leghorn has come ashore to inspect the harvest, and has brought sacks.
  The Reeve has called out the militia, some of whom have come.
  Raiders: stand in the fields until you have banked your haul.
  Militia: see that they fall short, or take their Boats.

map: |
  ..AAAA.BBB..
  CCAADDEEBBFF
  CCGGDDEEHHFF
  ..GGII..HHJJ
  KKLLIIMMMMJJ
  KKLLL..NNN..

territories:
  A: {name: Beacon, value: 2, terrain: hills}
  B: {name: Copse, value: 2, terrain: woods}
  C: {name: Cove, value: 2, terrain: sand}
  D: {name: Barley, value: 3, terrain: fields}
  E: {name: Granary, value: 4, terrain: fields}
  F: {name: Manor, value: 3, fort: true, terrain: hills}
  G: {name: Saltings, value: 3, terrain: marsh}
  H: {name: Tithe Barn, value: 4, terrain: grass}
  I: {name: Millet, value: 3, terrain: fields}
  J: {name: Green, value: 3, terrain: grass}
  K: {name: Boats, value: 2, terrain: sand}
  L: {name: Dunes, value: 3, terrain: sand}
  M: {name: Long Acre, value: 4, terrain: fields}
  N: {name: Osiers, value: 2, terrain: marsh}

links: [[C, K]]

# In a harvest, a region pays only while you have a unit in every part of it.
regions:
  The Crops: {territories: [D, I], bonus: 2}
  The Stores: {territories: [E, H], bonus: 3}

sides:
  - name: Raiders
    army: {infantry: 3, pike: 3, cavalry: 4}
    holds: {K: i, C: pc, L: pcc}
    goal: {points: 150}
  - name: Militia
    army: {infantry: 7, pike: 4, cavalry: 1}
    holds: {F: pc, H: ip, E: ii, D: i, I: i, M: i, J: "", B: ""}
    goal: {outlast: true, take: [K]}

rules: {harvest: true, first_clash: true, muster: true, max_rounds: 10}
