# Every die shows a chicken, so whoever starts wins in round 2.
extends: chicken
name: Walkover
briefing: Nothing can go wrong.
dice: [{name: white, count: 4, faces: [chicken, chicken]}]
rules: {target: 8}
