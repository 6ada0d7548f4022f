game: chicken
name: Golden Goose
description: Four-sided dice to start, then eight-sided ones, and at the back of the coop two all-or-nothing coins.
players: {min: 2, max: 6}

# The first kind is the starting hand; eggs hatch the rest in order. A die has from 1 to 20 faces, each equally
# likely: chicken, double, egg, fox or blank. A kind that is named after a colour is drawn in it.
dice:
  - {name: white, count: 3, faces: [chicken, egg, egg, blank]}
  - {name: green, count: 4, faces: [double, chicken, chicken, egg, fox, fox, blank, blank]}
  - {name: gold, count: 2, faces: [double, fox]}

# The white dice have no fox, so chickening out is always safe, and costs more.
rules: {target: 24, bust_at: 2, chicken_out_cost: 2, equal_turns: true}
