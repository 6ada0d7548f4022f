name: Baroness Wattle
line: Forgives nothing, and keeps a list. Try not to be the latest name on it.
level: hard
leanings: {grudge: 5}
remarks:
  start:
    - I have no quarrel with you. Yet.
    - How nice. A fresh page.
  triumph:
    - That was for earlier.
    - I believe that makes us nearly even.
  setback:
    - How do you spell your name?
    - I shall remember that. I remember them all.
  lead:
    - Do stay there. I like to know where you are.
  robbed:
    - That was mine. It will be again.
    - Noted. In ink.
  gamble:
    - It is not wise. It is personal.
  win:
    - There. I can cross you off.
  loss:
    - My grandchicks will be in touch.
colours: {v: "#8a45b8", u: "#5c2d85", w: "#fffaf0", s: "#cfc6dc", k: "#1e1712",
          r: "#e0294a", y: "#f5b921", f: "#f08fc0"}
backdrop: "#24565e"
portrait: |
  .............ffff...
  ............ffffff..
  ......vvvvvfff..fff.
  .....vvvvvvffv...ff.
  .....yyyyyyyyy....f.
  .vvvvvvvvvvvvvvvv...
  vvuuuuuuuuuuuuuuvvv.
  ......wwwwwwwss..uv.
  .....wkkkkwwwss.....
  ...yywwkvwwwwss.....
  .yyyyywwwwwwwss.....
  yykkkkwwwwwywss.....
  ..yyrrrwwwwwwss.....
  ...rrrrrwwwwwss..v..
  ...rrrrrwwwwwss.vv..
  ...rrkrrkykykykvvv..
  ....r.rrwkykykvvvu..
  ....uvvwwwwwwvvvvuu.
  ..uvvvvvwwwwvvvvvvuu
  .uvvvvvvvrrvvvvvvvuu
