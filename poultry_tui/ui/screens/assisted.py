"""Asking before help that would mark a game as assisted."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from poultry_tui.match.match import Match
from poultry_tui.match.outcome import is_binding
from poultry_tui.match.store import StoreError
from poultry_tui.ui.screens.base import BaseScreen
from poultry_tui.ui.screens.dialogs import Question
from poultry_tui.ui.widgets.menu import Item

TOLD = "told of assisted games"
TOLD_OF_LOSS = "told that help can cost rating"
"""The memos that the player has once said yes in a casual game: to leaving it unrated, and to later help."""
_KINDS = "Help is a hint, the tutor, the chances bar, undoing dice, moves made for you, or a review before the end."


def cost_of_help(match: Match) -> str:
    if is_binding(match):
        rating = "After help in round 2 or later, a game can lower your rating and cannot raise it."
    else:
        rating = "Help now leaves this game unrated."
    others = (
        "It earns one star at most, and has no place on a leaderboard."
        if match.origin
        else "It will not count as a win."
    )
    return f"{rating} {others}"


def ask_before_help(screen: BaseScreen, match: Match, action: str, run: Callable[[], object]) -> None:
    """Casual games ask until the first yes, and others always. Enter says no, and the action's key again says yes."""

    memo = TOLD_OF_LOSS if is_binding(match) else TOLD

    def agree() -> None:
        if not match.origin:
            with suppress(StoreError):
                screen.user.store.remember(memo, True)
        run()

    if not match.is_at_stake or (not match.origin and _was_told(screen, memo)):
        run()
        return
    cost = cost_of_help(match)
    lines = [cost] if match.origin else [f"{cost} {_KINDS}", "", "Say yes, and casual games will not ask this again."]
    answers = [Item("No, I will manage"), Item("Yes, help me", agree, action=action)]
    screen.open(Question("Mark this game as assisted?", lines, answers))


def _was_told(screen: BaseScreen, memo: str) -> bool:
    with suppress(StoreError):
        return screen.user.store.recall(memo) is True
    return False


def consult_about(screen: BaseScreen, saved_id: int | None, action: str, run: Callable[[], object]) -> None:
    """For a way to the coach from outside a saved game. If the game is unfinished, its mark is saved first."""
    store = screen.user.store

    def mark_and_run(id_: int) -> None:
        match, slot = store.load(id_)  # it may have gone on in another window meanwhile
        if match.is_at_stake:
            match.mark_assisted()
            store.save(match, slot)
        run()

    if saved_id is None:
        run()
    else:
        ask_before_help(screen, store.load(saved_id)[0], action, partial(mark_and_run, saved_id))
