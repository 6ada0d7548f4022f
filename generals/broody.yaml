name: Mother Broody
line: Knows every hen by name, and means to bring them all home.
level: normal
leanings: {daring: -4, grit: -5}
remarks:
  start:
    - Stay close, girls, and touch nothing.
    - Has everybody had breakfast?
  triumph:
    - I did ask you nicely, dear.
    - There. Now wipe your feet.
  setback:
    - This is what comes of going out.
    - I hatched some of those myself.
  lead:
    - It is wonderful what sitting still will do.
  robbed:
    - Have it, then. It was draughty.
    - I had just got that warm.
  retreat:
    - Coats on, girls. We are leaving.
    - Not today, thank you.
    - We can always come back when it is quieter.
  win:
    - Home, girls. You too, dear, if you are hungry.
  loss:
    - Never mind. We have had the fresh air.
colours: {l: "#a98fd6", v: "#7a5fb0", w: "#fffaf0", b: "#d19a5e", d: "#a06a38",
          k: "#1e1712", y: "#f5b921", r: "#e0392d", p: "#e88a78", c: "#ffe56b"}
backdrop: "#3f6b4f"
portrait: |
  ........r.r.r.......
  .......rrrrrrr......
  ......llllllll......
  ....llwllllwllll....
  ...lllllwllllllwl...
  ..lwllvvvvvvvvllll..
  ..lllvbbbbbbbbvlwl..
  ..llvbwwwbbwwwbvll..
  ..wlvwbkbwwbkbwvll..
  ..llvwbkbwwbkbwvlw..
  ..llvbwwwbbwwwbvll..
  ..llvppbyyyybppvll..
  ...lvbbbkyykbbbvl...
  ...dlvbbrkkrbbvld...
  ..ddblvvrrrrvvlbdd..
  .ddbbbllvrrvllbbbdd.
  ddbbbbbbllllbbbcccdd
  dbdbbbbllbbllbckckcd
  dbbdbbbbbbbbbbccrccd
  .dbbdbbbbbbbbdddddd.
