# In the standard race it is hardly ever right to chicken out. This one was tuned with `poultry solve` until perfect
# players do so about two times in five, and neither seat has much of an edge. Run it again after any change.
extends: chicken
name: Hot Potato
description: The hatched dice are rich and full of foxes, and backing out is free. Will you take that hand?

dice:
  - {name: white, count: 4, faces: [chicken, chicken, chicken, egg, egg, fox]}
  - {name: yellow, count: 2, faces: [double, chicken, egg, fox, fox, fox]}
  - {name: red, count: 3, faces: [double, double, chicken, fox, fox, fox]}

rules: {target: 38, chicken_out_cost: 0, equal_turns: true}
