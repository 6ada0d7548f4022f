name: Major Pecksniff
line: Believes in the pecking order, and starts at the bottom of it.
level: normal
leanings: {cruelty: 5}
remarks:
  start:
    - Now, which of you is limping?
    - I do hope that nobody gets hurt. Nobody large.
  triumph:
    - It pains me more than you. Not much more.
    - One does what one can for the weak.
  setback:
    - That was not the one I picked on.
    - How very unsporting.
  lead:
    - The natural order reasserts itself.
  robbed:
    - Picking on people. Disgraceful.
    - I shall be writing to somebody.
  spite:
    - Oh dear. And nobody to help you.
    - With my compliments.
    - You look tired. Allow me.
  win:
    - Do not get up. No, I insist.
  loss:
    - I have always been on your side. Ask anyone.
colours: {g: "#5f7360", t: "#3d4d40", r: "#c9352b", y: "#f0c040", k: "#1e1712",
          s: "#b9bec4", m: "#858c96", w: "#fffaf0", p: "#d99a8f", e: "#a9dcec"}
backdrop: "#5a2f38"
portrait: |
  ...gggggggggg.......
  ..ggggggggyggg......
  ...gggggggyggg......
  ....rrrrrrrrr.......
  ....tttttttttttt....
  ....mssskkksss......
  ....mssyyykkss......
  ....msyeekysyyyy....
  ....msyeekysyyyyyy..
  ....mssyyyskkkkyyyy.
  .....msyssksyyykkyy.
  ......mysssrr.....y.
  ......pyppprr.......
  ......pypp.r........
  ......pypp..........
  .....wwywwww........
  ...ggrwwywwwrgg.....
  .ggggrrwwwwrrgggg...
  gtggggrrwwrrggygtg..
  gtgggggrkkrgggrgtg..
