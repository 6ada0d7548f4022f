"""What a head start could have changed in a finished war."""

from math import inf

from poultry_tui.arena.analysis import Balancing
from poultry_tui.arena.terms import FinalMargins
from poultry_tui.content.formats.base import LARGE
from poultry_tui.games.bangar.game import Bangar
from poultry_tui.games.bangar.state import War

WON_ON_POINTS = ("all-fell", "quiet", "round-limit")


def standings(game: Bangar, war: War) -> FinalMargins:
    assert war.result is not None
    board, (winners, scores, ending) = game.board, war.result
    if ending in WON_ON_POINTS:
        # The armies' worth breaks a tie, so it counts for less than a point.
        worths = [board.army.worth(war.on_board(seat)) for seat in range(game.players)]
        marks = [score + worth / (1 + max(worths)) for score, worth in zip(scores, worths, strict=True)]
    else:
        # Points could have saved only a loser whom they would have carried to a goal in time.
        goals = [inf if side.goal.points is None else side.goal.points for side in board.sides]
        marks = [-0.5 if seat in winners else min(-1, scores[seat] - goal) for seat, goal in enumerate(goals)]
    return FinalMargins(tuple(marks), tuple(seat for seat in range(game.players) if not war.on_board(seat)))


WAR_BALANCING = Balancing(games=600, standings=standings, largest_head_start=lambda scenario: LARGE)
