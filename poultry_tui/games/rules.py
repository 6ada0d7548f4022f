"""A game with short cuts, for play that nobody watches."""

from poultry_tui.core.game import Game, S


class Rules(Game[S]):
    """Each short cut gives the position that `apply` gives. A game may override them to skip its checks and events."""

    def advance(self, state: S, move: str) -> S:
        """The position after a move that came from `legal`."""
        return self.apply(state, move)[0]

    def land(self, state: S, faces: list[str]) -> S:
        """The position after the dice that were due have landed on these faces."""
        return self.apply(state, " ".join(["dice", *faces]))[0]
