game: chicken
name: The Fen Post
author: Poultry
description: Duckboards and bog holes. The right count beats the biggest.
briefing: |
  Two letters are crossing Wormfen. Yours says that the wells are yours.
  Major Pecksniff's says that you are dead, and have left them to him.
  The clerk will believe whichever comes first.
  Land on the duckboards, keep out of the bog, and look twice at any
  dice that the Major hands you: chickening out is free here.
  Be first to square 36.

dice:
  - {name: white, count: 4, faces: [chicken, chicken, egg, egg, fox, blank]}
  - {name: green, count: 4, faces: [double, chicken, chicken, fox, fox, fox]}

jumps: {6: 11, 9: 4, 13: 18, 16: 10, 20: 25, 23: 17, 27: 32, 30: 24, 34: 28}

players: 2
head_start: {2: [4, 0]}
rules: {target: 36, chicken_out_cost: 0}
