name: Cadet Pip
line: Six weeks out of the egg, and has read half a book on tactics.
level: easy
leanings: {daring: 1}
remarks:
  start:
    - I have been up since four. Is that enough?
    - Mother says I am to be home by dusk.
  triumph:
    - That was in chapter two!
    - Did anybody see that? Anybody?
  setback:
    - That must be in the other half of the book.
    - I meant to do that. Roughly.
  lead:
    - Am I winning? What does one do now?
  robbed:
    - But I had that first.
    - Nobody said you were allowed to do that.
  gamble:
    - It worked in the diagram.
  win:
    - I won! Who do I write to?
  loss:
    - May I go again? I have nearly got it.
colours: {w: "#fffaf0", s: "#cdbf9f", y: "#ffd94a", d: "#e0a92a", k: "#1e1712",
          o: "#f07f1e", p: "#f7a07a", g: "#5c9440", t: "#3f6e30"}
backdrop: "#3f7fb5"
portrait: |
  ....................
  .........wwww.......
  .......wwwwwwws.....
  .....wwwwwwwwwws....
  ....wwwwwwwwkwwss...
  ....wwwwwwwwwkwss...
  ...wwwwwwwwwkwwsss..
  ...wwkwwwkwwwwkwss..
  ...wkykwkykwwkykss..
  ...kyyykyyykkyyyks..
  ...yyywkyyyywkyyd...
  ..yyyykkyyyykkyydd..
  ..yyyykkyyyykkyydd..
  ..yyppyyooooyyppdd..
  ...yyyyykookyyyyd...
  ...dyyyyykkyyyydd...
  .....dyyyyyyyddd....
  ....ggwwddddwwgt....
  ...gggggwwwwggggt...
  ..gggggggykggggggt..
