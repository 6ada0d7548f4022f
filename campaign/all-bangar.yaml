extends: bangar
name: All Bangar
author: Poultry
description: The whole board, and the best general on it.
briefing: |
  Marshal Chanticleer believes that the sun rises because he crows, and
  nobody who has argued is available for comment.
  He has let you beat the others, to save himself the trouble.
  You bring what you have stored. He brings the Marshal.
  Bank the most in nine rounds. Harvests double, and then treble.

players: 2
head_start: {2: [30, 0]}
rules: {harvest: true, season_rounds: 3, first_clash: true, muster: true, last_places_first: true, max_rounds: 9}
