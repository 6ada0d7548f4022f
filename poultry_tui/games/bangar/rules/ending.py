"""The end of a turn, of a round and of the war."""

from poultry_tui.core.game import Result
from poultry_tui.games.bangar.rules.board import Board
from poultry_tui.games.bangar.rules.state import War, WarPhase

ENDINGS = {
    "conquest": "last army standing",
    "all-fell": "scored when every army fell",
    "quiet": "scored after the quiet rounds",
    "round-limit": "scored at the round limit",
    "goal-taken": "a side took its goal",
    "goal-points": "a side reached its points",
    "outlasted": "a side held out to the end",
}
OUTRIGHT_WINS = {"conquest": "the last army standing", "goal-taken": "reached the goal", "outlasted": "held out"}


def quiet_rounds_left(board: Board, war: War) -> int:
    """How many more rounds must be quiet for the game to be scored, this one included if it is so far."""
    return board.quiet_rounds - max(0, war.round - 1 - war.last_lively_round)


def next_turn(board: Board, war: War) -> War:
    """The start of the turn of the next seat with units, or the scored war if that was its last round."""
    standing, round_, seat = war.standing(), war.round, war.turn + 1
    while seat < board.players and seat not in standing:
        seat += 1
    if seat == board.players:
        if round_ - war.last_lively_round >= board.quiet_rounds:
            return _scored(board, war, "quiet")
        if round_ >= board.max_rounds:
            return _scored(board, war, "round-limit")
        seat, round_ = 0, round_ + 1
        while seat not in standing:
            seat += 1
    return war._replace(
        phase=WarPhase.TURN,
        to_move=seat,
        turn=seat,
        round=round_,
        attacked=False,
        reinforced=False,
        mustered=False,
        prize=None,
    )


def won_by_goal(board: Board, war: War) -> War | None:
    """The finished war, if the seat that is ending its turn has reached its goal."""
    seat, goal = war.turn, board.sides[war.turn].goal
    if goal.take and all(war.owners[place] == seat for place in goal.take):
        return _over(war, Result((seat,), board.scores(war), "goal-taken"))
    if goal.points is not None and (scores := board.scores(war))[seat] >= goal.points:
        return _over(war, Result((seat,), scores, "goal-points"))
    return None


def decided(board: Board, war: War) -> War:
    """The finished war, when a battle has left fewer than two armies."""
    if standing := [seat for seat in war.standing() if seat is not None]:
        return _over(war, Result(tuple(standing), board.scores(war), "conquest"))
    return _scored(board, war, "all-fell")


def _scored(board: Board, war: War, ending: str) -> War:
    scores, standing = board.scores(war), war.standing()
    if outlasting := tuple(seat for seat, side in enumerate(board.sides) if side.goal.outlast and seat in standing):
        return _over(war, Result(outlasting, scores, "outlasted"))
    ranks = [(score, board.army.worth(war.on_board(seat))) for seat, score in enumerate(scores)]
    winners = tuple(seat for seat, rank in enumerate(ranks) if rank == max(ranks))
    return _over(war, Result(winners, scores, ending))


def _over(war: War, result: Result) -> War:
    return war._replace(phase=WarPhase.OVER, to_move=None, prize=None, result=result)
