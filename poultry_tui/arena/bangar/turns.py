"""Whether a war is a fight or a chase round empty fields."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from poultry_tui.arena.analysis import TurnKinds
from poultry_tui.games.bangar.state import War, WarPhase


def kinds_of_turns(positions: Sequence[War]) -> Iterable[str]:
    """A turn has one attack at most, so it cannot be both a throw of dice and a retake."""
    kinds: dict[tuple[int, int], str] = {}
    for before, after in pairwise(positions):
        turn = before.round, before.turn
        if before.phase is WarPhase.DICE:
            kinds[turn] = "dice"
        elif before.phase is WarPhase.TURN:
            if _is_retake(before, after):
                kinds[turn] = "retakes"
            kinds.setdefault(turn, "other")
    return kinds.values()


def _is_retake(before: War, after: War) -> bool:
    # Outside a battle, a marker changes hands only when somebody walks into an empty territory.
    return before.owners != after.owners and before.ever_held == after.ever_held


TURN_KINDS = TurnKinds({"dice": "with dice thrown", "retakes": "retakes of empty land"}, kinds_of_turns)
