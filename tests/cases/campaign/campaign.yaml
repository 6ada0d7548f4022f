name: Market Day
ending: The market is yours.
missions:
  - id: dash
    scenario: walkover.yaml
    idea: Start first, and keep going.
    seats: [human, spur]
    par: {rounds: 2}
    feat: {chickens: 5}
    victory: Home and dry.
    teaches: [start, roll]
    tips: {start: Off you go.}
  - id: chase
    scenario: walkover.yaml
    seats: [normal, human]
    easier: [human, easy]
    par: {rounds: 2}
