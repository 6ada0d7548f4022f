extends: chicken
name: Marathon
description: Eighty squares and eighteen dice. Hands grow huge, and it takes four foxes to bring one down.
players: {max: 4}   # `min` stays the parent's

# A list replaces the parent's whole, so all three kinds are written out.
dice:
  - {name: white, count: 6, faces: [chicken, chicken, egg, egg, fox, blank]}
  - {name: yellow, count: 6, faces: [chicken, chicken, chicken, egg, fox, blank]}
  - {name: orange, count: 6, faces: [double, double, chicken, fox, fox, blank]}

# A track that is longer than the window scrolls.
rules: {target: 80, bust_at: 4, chicken_out_cost: 2}
