game: bangar
name: Short of Flags
author: Poultry
description: Four markers each. To take good land you must give up bad.
briefing: |
  Land is not yours without a flag on it, and Quartermaster Millet
  issues the flags. You have been sent four, and a form.
  Yours are planted on a moor. His are down the valley, in the clover.
  Pull up your worst as you go, and leave no bird standing beside it.
  Have the most points of land after ten rounds.

map: |
  AABBB.......
  AACCDDFFF.KK
  EECCDDGGIIKK
  EE.HHHGGIILL
  ....HHJJJMLL
  ......JJMMM.

territories:
  A: {name: Bleak Top, value: 2, terrain: hills}
  B: {name: Scree, value: 1, terrain: hills}
  C: {name: Heather, value: 3, terrain: hills}
  D: {name: Bracken, value: 3, terrain: woods}
  E: {name: Peat Hag, value: 2, terrain: marsh}
  F: {name: Sheepwash, value: 2, terrain: grass}
  G: {name: Lea, value: 3, terrain: grass}
  H: {name: Alders, value: 3, terrain: woods}
  I: {name: Clover, value: 4, terrain: grass}
  J: {name: Oats, value: 4, terrain: fields}
  K: {name: Stores, value: 4, terrain: fields}
  L: {name: Fat Acre, value: 4, terrain: fields}
  M: {name: Meads, value: 3, terrain: marsh}

sides:
  - army: {infantry: 5, pike: 4, cavalry: 2}
    holds: {I: ipc, K: i, L: ic, J: ii}
  - army: {infantry: 3, pike: 4, cavalry: 4}
    holds: {A: ip, B: i, C: pcc, E: cc}

rules: {markers: 4, first_clash: true, muster: true, max_rounds: 10}
