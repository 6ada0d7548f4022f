# The standard race, designed by Scott Almes. Its dice and rules are also the defaults for any other.
game: chicken
name: Chicken!
description: Push your luck down a 25-square track, and hand the next player your dice.
players: {min: 2, max: 8}

# The first kind is the starting hand. Eggs hatch the others from the coop, in this order.
dice:
  - {name: white, count: 4, faces: [chicken, chicken, egg, egg, fox, blank]}
  - {name: yellow, count: 4, faces: [chicken, chicken, chicken, egg, fox, blank]}
  - {name: orange, count: 4, faces: [double, chicken, chicken, fox, fox, blank]}

rules:
  target: 25
  bust_at: 3
  chicken_out_cost: 1
  reroll_bust_penalty: false
  equal_turns: false
