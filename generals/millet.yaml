name: Quartermaster Millet
line: Has never seen a battle that was not really about lunch. Counts twice.
level: hard
leanings: {thrift: 3}
remarks:
  start:
    - I have costed this. You cannot afford it.
    - Kindly do not trample the stock.
  triumph:
    - Slightly under budget.
    - I shall put that down as income.
  setback:
    - Within the usual allowance for spillage.
    - That will have to come out of wages.
  lead:
    - The books are beginning to balance.
  robbed:
    - I shall need a receipt for that.
    - You will be hearing from Accounts.
  retreat:
    - It was not paying its way.
  win:
    - Paid in full. Sign here.
  loss:
    - I should like a recount.
colours: {g: "#3fae7c", t: "#237052", r: "#e0392d", c: "#e6c98c", d: "#b8935a",
          k: "#1e1712", y: "#f5b921", w: "#fffaf0", b: "#8a5226", o: "#e8872b"}
backdrop: "#4d4466"
portrait: |
  .......r.rr.r....y..
  .......rrrrrr...yyy.
  ......cccccccc...y..
  .....ccdccccdcc.yyy.
  ....tttttttttttt.y..
  ...gggggggggggggyyy.
  ..gggggggggggggggd..
  ....cckkkcckkkcc.d..
  ...cccwkwccwkwccd...
  ...cdccccccccccdd...
  ..cccccckookccccdd..
  ..ccdcccooooddddcd..
  ..cccccckookcccccd..
  ...ccdccrkkrccdcd...
  ...bbcccrrrrcccbb...
  .wwbbbwwwrrwwkkkkkk.
  wwwbbbbwwggwkwwwwwwk
  wwwbbybbggggkwkkwkwk
  wtwbbbbbbwwbkwwwwwwk
  wwwbbybbbbbbkwkwkkwk
