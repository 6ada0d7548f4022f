"""Phrases that the log, the panel, the battle and the rules share: forces, levies, the round, and goals."""

from collections import Counter
from typing import NamedTuple

from poultry_tui.core.words import count, listed
from poultry_tui.games.bangar.rules.board import Board
from poultry_tui.games.bangar.rules.ending import quiet_rounds_left
from poultry_tui.games.bangar.rules.state import Abandoned, Army, Captured, Defended, Force, Retreated, War, WarPhase
from poultry_tui.match.match import Step
from poultry_tui.tui.lines import Line, Span
from poultry_tui.tui.seat_styles import SeatStyles


def units(army: Army, force: Force) -> str:
    """A force in words, such as `2 infantry and 1 pike`. Kinds get no plural, since authors name them."""
    return listed(f"{number} {army.units[symbol].name}" for symbol, number in Counter(force).items())


def has_levies(board: Board) -> bool:
    """On a map with no levies, such as the first mission's, a player need not hear of them."""
    return any(any(territory.levies.values()) for territory in board.land)


def no_levy(board: Board, step: Step) -> tuple[int, str] | None:
    """The victor and the reason, if this move ends an attack and the victor may not levy."""
    war = step.after
    if war.phase in (WarPhase.LEVY, WarPhase.ABANDON, WarPhase.OVER) or not has_levies(board):
        return None
    for event in step.events:
        match event:
            case Captured(seat, field) if step.move.startswith(("attack", "retreat")):
                if board.levy_on_any_capture:
                    return seat, _nothing_to_levy(board, war, field)
                return seat, "a retreat earns none" if step.before.battle else "it takes a fight"
            case Captured(seat, field) | Defended(seat, field):
                return seat, _nothing_to_levy(board, war, field)
            case Retreated(seat) if seat == step.before.turn:
                return step.before.sides()[1], "a retreat earns none"
            case Abandoned(seat) if (prize := step.before.prize).earns_levy:
                return seat, _nothing_to_levy(board, war, prize.field)
            case Abandoned(seat):
                return seat, "it takes a fight to the end"
    return None


def no_levy_notice(board: Board, seat_styles: SeatStyles, step: Step) -> str:
    """Only a person is told why there is no levy."""
    missed = no_levy(board, step)
    return f"No levy: {missed[1]}." if missed and seat_styles.seats[missed[0]].is_human else ""


def _nothing_to_levy(board: Board, war: War, field: int) -> str:
    if not war.units[field]:
        return "nobody is left"
    if not any(board.land[field].levies.values()):
        return "this land gives none"
    return "none of its kinds in reserve" if board.room(war, field) else "the land is full"


def outcome(board: Board, seat_styles: SeatStyles, step: Step) -> list[Line]:
    """How a battle ended with this move, in few enough words for the narrowest battle."""
    lines: list[Line] = []
    for event in step.events:
        match event:
            case Captured(seat) if not lines:
                lines = [[seat_styles.who(seat), " took it."]]
            case Defended(seat):
                lines = [[seat_styles.who(seat), " held it."]]
            case Retreated(seat):
                lines = [[seat_styles.who(seat), " retreated."]]
    if notice := no_levy_notice(board, seat_styles, step):
        lines.append([Span(notice, "warning")])
    return lines


def headline(board: Board, war: War) -> str:
    if war.phase is WarPhase.PLACE:
        return "placing the armies"
    if war.result:
        return f"round {war.round}"
    left, clock = quiet_rounds_left(board, war), f"round {war.round}/{board.max_rounds}"
    if board.season_rounds:
        clock += f" · season {board.season(war.round)}/{board.season(board.max_rounds)}"
    is_set_piece = any(side.name or side.holds for side in board.sides)
    if left > 3 and (board.harvest or is_set_piece):  # few of these wars end quietly
        return f"{clock} · harvest ×{board.season(war.round)}" if board.season_rounds else clock
    if left > board.max_rounds - war.round + 1:
        return f"{clock} · {board.quiet_rounds - left} of {count(board.quiet_rounds, 'quiet round')}"
    return f"{clock} · ends after {count(left, 'quiet round')}"


class GoalProgress(NamedTuple):
    """One part of a goal."""

    task: str
    done: int
    needed: int


def side_alias(board: Board, seat_styles: SeatStyles, seat: int) -> str:
    """The name of a set piece's side, or nothing if its player already goes by that name."""
    name = board.sides[seat].name
    return "" if name == seat_styles.seats[seat].name else name


def goal_progress(board: Board, war: War, seat: int) -> list[GoalProgress]:
    goal, parts = board.sides[seat].goal, []
    if goal.take:
        names = [board.land[place].name if len(goal.take) == 1 else board.land[place].id for place in goal.take]
        held = sum(war.owners[place] == seat for place in goal.take)
        parts.append(GoalProgress(f"take {' '.join(names)}".strip(), held, len(goal.take)))
    if goal.points is not None:
        parts.append(GoalProgress("score", board.scores(war)[seat], goal.points))
    if goal.outlast:
        ran_out = war.result is not None and war.result.ending == "outlasted"
        played = war.round if ran_out else max(0, war.round - 1)
        parts.append(GoalProgress("outlast", played, played if ran_out else board.max_rounds))
    return parts


def goal_in_words(board: Board, seat: int) -> str:
    """What follows `wins by`, or nothing for a side with no goal."""
    goal, ways = board.sides[seat].goal, []
    if goal.take:
        ways.append(f"ending a turn in control of {listed(board.land[place].name for place in goal.take)}")
    if goal.points is not None:
        ways.append(f"ending a turn with {count(goal.points, 'point')} or more")
    if goal.outlast:
        when = f"after {count(board.max_rounds, 'round')}"
        if board.quiet_rounds < board.max_rounds:
            when += f" or {board.quiet_rounds} quiet ones in a row"
        ways.append(f"still having a unit on the board {when}")
    return ", or by ".join(ways)
