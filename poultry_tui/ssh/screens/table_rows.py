"""The lobby's list of tables: their order, and what each says to one player."""

from collections.abc import Iterable

from poultry_tui.core.words import count, listed
from poultry_tui.ssh.lobby.table import Table
from poultry_tui.ssh.status import standing, time_left
from poultry_tui.ui.paint.lines import Line, Span, padded


def _is_invited(table: Table, me: int) -> bool:
    return me in table.terms.invited and me not in table.people and not table.started


def needs_a_look(table: Table, me: int) -> bool:
    is_stood_in = (chair := table.chair_of(me)) is not None and chair.stood_in and not table.over
    is_asked = _is_invited(table, me) and table.chair_for(me) is not None
    return table.awaits(me) or me in table.terms.unaware or is_stood_in or is_asked


def in_order(tables: Iterable[Table], me: int) -> list[Table]:
    def order(table: Table) -> tuple[float, ...]:
        pressing = table.terms.deadline if table.awaits(me) else None
        own = not table.awaits(me), not needs_a_look(table, me), me not in table.people
        return *own, pressing or 0, not table.chair_for(me), table.started

    return sorted((table for table in tables if table.is_listed_for(me)), key=order)


def _state(table: Table, me: int) -> Span:
    terms, own = table.terms, table.chair_of(me)
    if table.awaits(me):
        return Span("your move", "warning", True)
    if own and me in terms.unaware:
        won = table.seat_of(me) in terms.winners
        return Span("timed out" if own.resigned else "you won" if won else "you lost", "accent", True)
    if own and own.stood_in:
        return Span("bot plays", "error", True)
    if me in table.people:
        return (
            Span("their move" if table.started else "waiting", "foreground")
            if terms.slow
            else Span("your seat", "accent", True)
        )
    if chair := table.chair_for(me):
        free = f"{sum(chair.is_open for chair in table.chairs)} open"
        return Span("invited" if _is_invited(table, me) else "rematch" if chair.kept_for else free, "success", True)
    return Span("playing" if table.started else "full", "dim")


def row(table: Table, me: int, title_width: int) -> Line:
    terms, state = table.terms, _state(table, me)
    clock = time_left(terms.deadline) if terms.deadline and me in table.people else "slow" * (not table.over)
    news = table.unseen_moves(me) + table.unheard_remarks(me)
    others = [
        chair.name for chair in table.chairs if chair.player is not None and (chair.player != me or not terms.slow)
    ]
    return [
        Span(f"{table.code}  ", "dim"),
        state._replace(text=padded(state.text, 11)),
        padded(terms.label_within(title_width + len(terms.mark)), title_width + len(terms.mark)) + " ",
        Span(padded(clock, 8) if terms.slow and clock else "", state.ink if table.awaits(me) else "dim"),
        Span(f"{news} new  " if news else "", "accent"),
        Span(", ".join(others), "dim"),
    ]


def about(table: Table, me: int) -> str:
    terms, seats = table.terms, table.seats
    if not (table.chair_of(me) and (terms.slow or table.over)):
        who = listed(seat.name or "open" for seat in seats)
        parts = [terms.label_within(30), terms.stakes, terms.pace, who]
        return " · ".join(filter(None, parts))
    ending = f"Won by {listed(seats[seat].name for seat in terms.winners)}" if terms.winners else "Everyone gave up"
    now = ending if table.over else standing(table, me)
    news = {"move": table.unseen_moves(me), "remark": table.unheard_remarks(me)}
    since = listed(count(number, what) for what, number in news.items() if number) if any(news.values()) else ""
    return f"{now} · {since} since you looked" if since else f"{now} · {terms.pace}".removesuffix(" · ")
