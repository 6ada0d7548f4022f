extends: chicken
name: Mud Run
description: Shortcuts and mud slides, so that one chicken more is not always better.

# Score and land exactly on the square before the colon, and you go to the one after it.
# Jumps do not chain, and moving back never sets one off.
jumps:
  4: 9      # through the hedge
  11: 6     # mud
  13: 19    # on the hay cart
  17: 10    # more mud
  22: 27    # over the gate
  25: 16    # the duck pond
  28: 21    # in sight of the finish

rules: {target: 30, equal_turns: true}
