"""What a player is asked in a battle, and the answers on offer."""

from collections.abc import Callable
from functools import partial

from poultry_tui.core.words import count
from poultry_tui.games.bangar import battle
from poultry_tui.games.bangar.army import without
from poultry_tui.games.bangar.board import Board
from poultry_tui.games.bangar.game import Bangar
from poultry_tui.games.bangar.state import War, WarPhase
from poultry_tui.ui.bangar.narration import units
from poultry_tui.ui.paint.lines import clipped
from poultry_tui.ui.widgets.menu import Item, Menu


def battle_question(board: Board, war: War, field: int) -> str:
    name = clipped(board.land[field].name, 16)
    if war.phase is WarPhase.LEVY:
        return f"{name} is yours. A victor may levy one kind of unit."
    if war.phase is WarPhase.LOSE:
        return f"You took {count(battle.deciding(war)[1], 'hit')}. Choose who goes back to your reserve."
    alarm = "" if war.to_move == war.turn else f"{name} is under attack! "
    if not battle.refuges(board, war):
        return f"{alarm}No neighbour of yours has room for a retreat."
    return f"{alarm}Fight, or retreat?"


def battle_menu(
    game: Bangar, war: War, suggestion: str, play: Callable[[str], None], fight_it_out: Callable[[str], None]
) -> Menu:
    """`fight_it_out` is given the move to begin with."""
    legal = list(game.legal(war))
    items = [_choice(game.board, war, move, partial(play, move)) for move in legal]
    at = legal.index(suggestion)
    if war.phase is not WarPhase.LEVY:
        first, index = ("fight", 1) if war.phase is WarPhase.DECLARE else (suggestion, len(items))
        items.insert(index, Item("Fight it out", partial(fight_it_out, first), "to the last unit", "fight_it_out"))
        if at >= index or legal == ["fight"]:
            at += 1
    return Menu(items, at)


def _choice(board: Board, war: War, move: str, run: Callable[[], None]) -> Item:
    verb, _, what = move.partition(" ")
    if verb == "fight":
        return Item("Fight", run, "one round of dice")
    if verb == "retreat":
        first = battle.refuges(board, war)[0] == board.index[what]
        return Item(f"Retreat to {what}", run, board.land[board.index[what]].name, "retreat" if first else "")
    if verb == "lose":
        kept = without(battle.deciding(war)[0], what)
        return Item(f"Lose {what}", run, f"{units(board.army, what)}, keeping {kept}")
    if what == "none":
        return Item("Levy nothing", run)
    return Item(f"Levy {what}", run, units(board.army, what))
