"""A game with short cuts, for play that nobody watches and for questions that have one answer."""

from typing import ClassVar

from poultry_tui.core.game import Game, S
from poultry_tui.games.measures import Measure


class Rules(Game[S]):
    """Each short cut gives the position that `apply` gives. A game may override them to skip its checks and events."""

    feats: ClassVar[dict[str, Measure]] = {}
    """What a mission's par or feat may count in this game, beside what it may count in any."""
    outright_wins: ClassVar[dict[str, str]] = {}
    """The `endings` in which points decide nothing, each with what the winner did, in up to 28 characters."""
    end_turn: str | None = None
    """The move that does nothing but end a turn, which a player may want to confirm even when it is obvious."""

    def obvious_move(self, state: S, just_ordered: str) -> str | None:
        """The move that a person is not asked for. `just_ordered` is their move that led straight here, if one did."""
        legal = self.legal(state)
        return legal[0] if len(legal) == 1 else None

    def completions(self, state: S, typed: str) -> list[str]:
        """The legal moves that begin with what was typed, in any letter case."""
        start = (" ".join(typed.lower().split()) + " " * typed.endswith(" ")).lstrip()
        return [move for move in self.legal(state) if move.lower().startswith(start)]

    def advance(self, state: S, move: str) -> S:
        """The position after a move that came from `legal`."""
        return self.apply(state, move)[0]

    def land(self, state: S, faces: list[str]) -> S:
        """The position after the dice that were due have landed on these faces."""
        return self.apply(state, " ".join(["dice", *faces]))[0]
