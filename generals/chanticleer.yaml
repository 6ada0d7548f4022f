name: Marshal Chanticleer
line: The sun rises when he crows. It has never dared to try the other thing.
level: expert
remarks:
  start:
    - Take your time. I have already finished.
    - You may begin. I have arranged the dawn.
  triumph:
    - As foreseen.
    - You will want to study that one later.
  setback:
    - The dice are entitled to their opinion.
    - Interesting. I had that at one in five.
  lead:
    - And there is the sun.
  robbed:
    - I was wondering when you would see that.
    - A loan.
  win:
    - You played well. It made no difference.
  loss:
    - So it rises without me. Well played.
colours: {r: "#e0392d", n: "#35509e", u: "#26397a", y: "#f5c431", o: "#e8a02b",
          w: "#fffaf0", s: "#d9d2c0", k: "#1e1712"}
backdrop: "#7fb2d9"
portrait: |
  ......rr.rr.rr......
  ....r.rrrrrrrr......
  ....rrrryyyyrrr.....
  .....yyynnnnyyy.....
  ...yynnnnwrnnnnyy...
  .yynnnnnnrwnnnnnnyy.
  yuuuuuuuuuuuuuuuuuuy
  yy...swwwwkkkw....yy
  .....swwwwokwwyy....
  ....sswwwwwwwyyyyy..
  ....sswwwwwwrkkkyyy.
  ...osswwwwwrrryy..y.
  ...ooswwwwwrrrr.....
  ..ooyoswwwwrrrr.....
  ..oyoyoyowwkrr......
  .oyoyoyoyoyokk......
  yyyynoyoyoyonnyyyy..
  yyyyyrrnonnnnyyyyyy.
  ykykynrrrnnwnnykyky.
  .unnnnnrrrwywnnnnu..
