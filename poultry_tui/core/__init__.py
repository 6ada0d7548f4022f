"""What every game is: a scenario, seats, moves, chance, events and a result."""
