"""The moves that a person is not asked for, because the question has one answer."""

from collections.abc import Iterable

from poultry_tui.match.match import Match, Step

ASK_NEXT = "?"
"""After a move, it says that the next must not be taken for granted: an attack so marked may be followed by retreat."""


class ObviousMoves:
    """The game says which moves are obvious. This adds what the people at it have done and asked for."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._confirming_end: set[int] = set()
        self._ordered: Step | None = None
        self._taken_back_to: object = None

    def confirm_end(self, seats: Iterable[int], wanted: bool) -> None:
        """Whether these seats are asked to end their turns even when nothing else is left."""
        if wanted:
            self._confirming_end.update(seats)
        else:
            self._confirming_end.difference_update(seats)

    def submit(self, seat: int, move: str) -> None:
        """Make a person's own move, which may end with ASK_NEXT."""
        self._match.submit(seat, move.removesuffix(ASK_NEXT))
        self._ordered = None if move.endswith(ASK_NEXT) else self._match.steps[-1]

    def taken_back(self) -> None:
        """The position that an undo leads to is always asked about, or the undo could be undone at once."""
        self._ordered, self._taken_back_to = None, self._match.state

    @property
    def move(self) -> str | None:
        """The obvious move for the seat that is to move, if there is one."""
        match, ordered = self._match, self._ordered
        if match.to_move is None or match.state is self._taken_back_to:
            return None
        led_here = ordered is not None and ordered.after is match.state and ordered.seat == match.to_move
        move = match.game.obvious_move(match.state, ordered.move if ordered and led_here else "")
        return None if move == match.game.end_turn and match.to_move in self._confirming_end else move
