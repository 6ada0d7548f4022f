"""What a player at a table is told of their time away, and the orders that they leave for the next."""

from collections.abc import Callable, Sequence
from functools import partial

from poultry_tui.core.words import count, listed
from poultry_tui.match.match import Match
from poultry_tui.ssh.lobby.table import Table
from poultry_tui.ssh.lobby.table_game import is_own_work, stand_in_moves
from poultry_tui.ui.paint.lines import Line, Span, wrapped
from poultry_tui.ui.screens.dialogs import TEXT_WIDTH, Question
from poultry_tui.ui.widgets.log import LogEntry
from poultry_tui.ui.widgets.menu import Item

ROWS, TALK_ROWS = 13, 5
RETREAT_ODDS = (0, 10, 25, 50, 75)


def stand_in_report(table: Table, match: Match, seat: int, since: int) -> str:
    if not (moves := stand_in_moves(match.steps[since:], seat)):
        return ""
    is_rated = table.terms.rated and sum(chair.player is not None and not chair.guest for chair in table.chairs) > 1
    rating = " As things stand, this game cannot raise your rating." * (is_rated and not is_own_work(match, seat))
    return f"A bot made {count(moves, 'move')} for you.{rating}"


def news(
    told: Sequence[Sequence[LogEntry]], talk: Sequence[Line], warning: str, watch: Callable[[], object]
) -> Question:
    """`told` has the log's entries for each move. The minor ones are the first to be left out."""
    head = list(wrapped([Span(warning, "warning", True)], TEXT_WIDTH)) if warning else []
    said = _latest([row for line in talk for row in wrapped(line, TEXT_WIDTH, 2)], TALK_ROWS if told else ROWS, "")
    foot = ["", *said] if told and said else said
    entries = [(entry, wrapped(entry.line, TEXT_WIDTH, 2)) for step in told for entry in step]
    all_fit = sum(len(rows) for _, rows in entries) <= (room := ROWS - len(head) - len(foot))
    moves = [row for entry, rows in entries if all_fit or not entry.minor for row in rows]
    lines = [*head, *_latest(moves, room, "the log has the earlier ones"), *foot]
    counts = [count(len(each), what) for what, each in (("move", told), ("remark", talk)) if each]
    answers = [Item("Go on"), *[Item("Watch", watch, "see the moves on the board", "replay")] * bool(told)]
    return Question(f"Since you last looked: {listed(counts)}", lines, answers)


def _latest(rows: Sequence[Line], room: int, rest: str) -> list[Line]:
    return list(rows) if len(rows) <= room else [[Span(f"… {rest}", "dim")], *rows[1 - room :]]


def orders_in_words(retreat_below: int) -> str:
    return f"Retreat below {retreat_below}%" if retreat_below else "Fight on"


def ask_for_orders(table: Table, seat: int) -> Question:
    chair = table.chairs[seat]

    def choose(odds: int) -> None:
        with table.changing():
            table.chairs[seat].retreat_below = odds

    answers = [
        Item(orders_in_words(odds), partial(choose, odds), "your orders now" * (odds == chair.retreat_below))
        for odds in RETREAT_ODDS
    ]
    why = (
        "If you are attacked while away, your troops fight on, or retreat when their odds of stopping the attack "
        "fall below your figure. A bot picks the losses and any levy."
    )
    question = Question("Standing orders", [why], answers)
    question.menu.at = RETREAT_ODDS.index(chair.retreat_below) if chair.retreat_below in RETREAT_ODDS else 0
    return question
