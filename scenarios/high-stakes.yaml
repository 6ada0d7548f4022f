# The shortest kind of scenario: start from another, and change only what differs.
extends: chicken
name: High Stakes
description: Both house rules. A greedy re-roll costs you ground, and everyone gets a last turn.

# Mappings merge with the parent's, so the target and the other rules stay as they were.
rules:
  reroll_bust_penalty: true
  equal_turns: true
