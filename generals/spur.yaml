name: Colonel Spur
line: Has one plan, and has never stayed still long enough to hear another.
level: normal
leanings: {daring: 5, grit: 5}
remarks:
  start:
    - I have studied the ground. It is in front of us.
    - Sound the charge. We can aim later.
  triumph:
    - And they told me it was arithmetic.
    - Splendid. Again.
  setback:
    - A scratch. Fetch more hens.
    - We were not going fast enough.
  lead:
    - In front. The only place with a view.
  robbed:
    - Keep it. I was not going back that way.
    - Good. Now I know where you are.
  gamble:
    - Odds? Those are for people who stop to count.
    - If it were easy, I should not be interested.
    - Forward. It is the only word I learned.
  win:
    - Over already? I had another charge in me.
  loss:
    - I shall call it an advance to the rear.
colours: {r: "#e0392d", o: "#e8872b", b: "#b5581e", y: "#f5c431", k: "#1e1712",
          w: "#fffaf0", c: "#c22b2b", s: "#c4ccd6", m: "#7f8a99"}
backdrop: "#2c3e5c"
portrait: |
  ..rrrrrrrr..........
  rrrrrrrrrrrr........
  .rrrr..yyyyyy.......
  rrr...ssssswss......
  r....msssssswss.....
  .....mssssssssss....
  .....yyyyyyyyyyyyy..
  .....boooookkko.....
  ....bboooowwkkkyy...
  ....bboooowwkoyyyyy.
  ...bbbooooooooyyyyyy
  ...bboooooooookkk...
  ..bbbooooooorrkyyy..
  ..bbooboooorrrr.....
  .bbbobbooborrrr.....
  .b.bbbobbbbkrr......
  .yyyyccwwcckkyyyy...
  yyyyycccwwcccyyyyy..
  ykykyccccwwccykyky..
  .cccccycccwwccccc...
