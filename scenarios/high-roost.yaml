extends: bangar
name: King of the Roost
description: Only five markers each, so every gain means a loss, and fresh troops wait behind every capture.

# With `extends`, naming a territory changes only what you write. G keeps its name; Q keeps its levies too.
territories:
  G: {value: 6, levies: {infantry: 4, pike: 3, cavalry: 2}}
  Q: 6   # short for {value: 6}

closed: {3: null, 4: null}   # null removes what the parent had, so the whole board is always open

rules:
  markers: 5
  hold_reserve: true
  levy_on_any_capture: true
  max_rounds: 20
