game: chicken
name: Egg and Spoon
author: Poultry
description: A race with dice. Know when to throw again, and when to stop.
briefing: |
  Wars are dear, so small quarrels in Bangar are settled by racing.
  This one is over a water trough. Cadet Pip has offered you a start,
  as his book says that a gentleman should.
  The foxes have not been invited, and have come.
  Be first to square 30.

players: 2
head_start: {2: [7, 0]}
rules: {target: 30}
