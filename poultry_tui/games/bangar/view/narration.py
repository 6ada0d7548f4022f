"""Bangar's events in words, for the log."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from poultry_tui.core.game import Event
from poultry_tui.core.words import count, listed
from poultry_tui.games.bangar.rules.board import Board
from poultry_tui.games.bangar.rules.ending import quiet_rounds_left
from poultry_tui.games.bangar.rules.state import (
    Abandoned,
    Army,
    Attacked,
    Captured,
    Defended,
    Fell,
    Force,
    Fought,
    Harvested,
    Held,
    Levied,
    Mustered,
    Passed,
    Placed,
    Reinforced,
    Retreated,
    War,
    WarPhase,
    WipedOut,
)
from poultry_tui.match.match import Step
from poultry_tui.tui.lines import Line, Span, clipped, width_of
from poultry_tui.tui.log import LogEntry
from poultry_tui.tui.seat_styles import SeatStyles


def units(army: Army, force: Force) -> str:
    """A force in words, such as `2 infantry and 1 pike`. Kinds get no plural, since authors name them."""
    return listed(f"{number} {army.units[symbol].name}" for symbol, number in Counter(force).items())


def _name(board: Board, place: int) -> str:
    """A name too long for a line of the log is cut short, and its id then tells it from others."""
    territory = board.land[place]
    return territory.name if width_of(territory.name) <= 22 else f"{clipped(territory.name, 18)} ({territory.id})"


def narrate(board: Board, seat_styles: SeatStyles, step: Step) -> list[LogEntry]:
    war, turn = step.before, (seat_styles.who(step.before.turn), step.before.round)
    entries = [
        _briefed(entry, board, seat_styles, event, war)._replace(turn=turn) if war.round else entry
        for event in step.events
        if (entry := _tell(board, seat_styles, event, war.battle is not None))
    ]
    if (missed := no_levy(board, step)) and seat_styles.seats[missed[0]].is_human:
        entries.append(LogEntry([Span(f"  No levy: {missed[1]}.", "dim")], True, turn=turn, apart=True))
    return entries + _new_round(board, step.after) if step.after.round > war.round else entries


def _new_round(board: Board, war: War) -> list[LogEntry]:
    """The news, if the round opens a season or has the last harvest."""
    news = []
    if (season := board.season(war.round)) > board.season(war.round - 1):
        news.append(f"Season {season} begins: every harvest now counts ×{season}.")
    if board.harvest and war.round == board.max_rounds:
        news.append("This is the last round.")
    return [LogEntry([Span(" ".join(news), "warning", True)])] if news else []


def has_levies(board: Board) -> bool:
    """On a map with none, such as the first mission's, a player need not hear of them."""
    return any(any(territory.levies.values()) for territory in board.land)


def no_levy(board: Board, step: Step) -> tuple[int, str] | None:
    """The victor and the reason, if this move settles an attack and no levy is on offer."""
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
                return seat, "it takes a fight"
    return None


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
    if (missed := no_levy(board, step)) and seat_styles.seats[missed[0]].is_human:
        lines.append([Span(f"No levy: {missed[1]}.", "warning")])
    return lines


def _briefed(entry: LogEntry, board: Board, seat_styles: SeatStyles, event: Event, war: War) -> LogEntry:
    """Add a few words for an event, from the side of the player whose turn it is. An attack's are never left out."""

    def kept(brief: str, tally: str = "") -> LogEntry:
        return entry._replace(brief=brief, gist=brief, tally=tally)

    def naming(verb: str, place: int) -> LogEntry:
        whose = "" if (owner := war.owners[place]) is None else f"{seat_styles.shape(owner)} "
        return entry._replace(
            brief=f"{verb} {whose}{_name(board, place)}", gist=f"{verb} {whose}{board.land[place].id}"
        )

    match event:
        case Attacked(target=target, defenders=defenders) if defenders:
            return naming("attacked", target)
        case Fell(seat, force):
            return kept("lost" if seat == war.turn else "felled", force)
        case Retreated(seat):
            return kept("retreated" if seat == war.turn else f"drove {seat_styles.whom(seat)} out")
        case Captured(territory=place):
            return kept("took it") if war.battle else naming("took", place)
        case Defended():
            return kept("failed")
    return entry._replace(brief=_aside(board, seat_styles, event, war))


def _aside(board: Board, seat_styles: SeatStyles, event: Event, war: War) -> str:
    match event:
        case Reinforced(target=target, force=force):
            return f"moved {force} to {_name(board, target)}"
        case Mustered(force=force):
            return f"mustered {force}"
        case Harvested(points=points):
            return f"banked {points}"
        case Abandoned(territory=place):
            return f"abandoned {_name(board, place)}"
        case Levied(seat, force=force):
            return f"levied {force}" if seat == war.turn else f"{seat_styles.whom(seat)} levied {force}"
        case WipedOut(seat):
            return "went out" if seat == war.turn else f"wiped {seat_styles.whom(seat)} out"
    return ""


def _tell(board: Board, seat_styles: SeatStyles, event: Event, in_battle: bool) -> LogEntry | None:
    army = board.army

    def name(place: int) -> str:
        return _name(board, place)

    def did(seat: int, deed: str, ink: str = "foreground", minor: bool = False) -> LogEntry:
        return LogEntry([seat_styles.who(seat), Span(f" {deed}.", "dim" if minor else ink)], minor)

    match event:
        case Placed(seat, place, force):
            return did(seat, f"placed {units(army, force)} in {name(place)}")
        case Held(seat, reserve):
            return did(seat, f"held {units(army, reserve)} in reserve")
        case Mustered(seat, place, force):
            return did(seat, f"mustered {units(army, force)} in {name(place)}")
        case Harvested(seat, points, season):
            times = f" ({points // season} ×{season})" if season > 1 else ""
            return did(seat, f"banked a harvest of {points}{times}", "success")
        case Reinforced(seat, source, target, force):
            return did(seat, f"moved {units(army, force)} from {name(source)} to {name(target)}")
        case Attacked(seat, source, target, force, defenders):
            verb = "marched on" if not defenders else "charged" if board.first_clash else "attacked"
            fort = "the fort of " if defenders and board.land[target].fort else ""
            return did(
                seat, f"{verb} {fort}{name(target)} from {name(source)} with {units(army, force)}", minor=not defenders
            )
        case Fought(seats, _, dice, hits):
            sides = (
                f"{seat_styles.shape(s)} {' '.join(map(str, d))} ({count(h, 'hit')})"
                for s, d, h in zip(seats, dice, hits, strict=True)
            )
            return LogEntry([Span(f"  Dice: {' against '.join(sides)}.", "dim")], minor=True)
        case Fell(seat, force):
            return did(seat, f"lost {units(army, force)}", minor=True)
        case Retreated(seat, field, refuge):
            return did(seat, f"retreated from {name(field)} to {name(refuge)}")
        case Captured(seat, place, loser):
            whose = "" if loser is None else f" from {seat_styles.whom(loser)}"
            return did(seat, f"took {name(place)}{whose}{'' if in_battle else ' without a fight'}", "primary")
        case Defended(seat, place, survivors):
            return did(
                seat, f"held {name(place)}" if survivors else f"kept {name(place)}, though both forces fell", "primary"
            )
        case Abandoned(seat, place):
            return did(seat, f"abandoned {name(place)}, for want of a marker")
        case Levied(seat, place, force):
            return did(seat, f"levied {units(army, force)} in {name(place)}")
        case WipedOut(seat):
            return did(seat, "lost the last of an army, and will take no more turns", "error")
        case Passed(seat):
            return did(seat, "stood still")
    return None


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


def verdict(board: Board, war: War, name_of: Callable[[int], str]) -> str:
    """A side that has no name goes by its player's."""
    assert war.result is not None
    winners, scores, ending = war.result
    if ending == "conquest":
        return f"The last army standing, in round {war.round}."
    goal = board.sides[winners[0]].goal
    side = listed(board.sides[seat].name or name_of(seat) for seat in winners)
    if ending == "goal-taken":
        prizes = listed(_name(board, place) for place in goal.take) if len(goal.take) < 4 else "every goal"
        return f"{side} took {prizes} in round {war.round}."
    if ending == "goal-points":
        return f"{side} reached {count(scores[winners[0]], 'point')} in round {war.round}, with {goal.points} to win."
    if ending == "outlasted":
        how = "for all" if war.round >= board.max_rounds else "until the war went quiet, after"
        return f"{side} held out {how} {count(war.round, 'round')}."
    when = {
        "all-fell": "when every army had fallen",
        "quiet": f"after {count(board.quiet_rounds, 'quiet round')}",
        "round-limit": f"after all {count(board.max_rounds, 'round')}",
    }[ending]
    if len(winners) > 1:
        return f"Level on points and on the worth of their units {when}."
    if scores.count(max(scores)) > 1:
        return f"Level on points {when}, but with units worth the most: {board.army.worth(war.on_board(winners[0]))}."
    if any(side.head_start for side in board.sides):
        most = "The most points, with head starts,"
    else:
        most = "The richest harvests" if board.harvest else "The most territory"
    return f"{most} {when}: {count(max(scores), 'point')} to {sorted(scores)[-2]}."


# JOINED: A set piece's goals in words, and how near each side is to its own.
class GoalProgress(NamedTuple):
    """One part of a goal."""

    verb: str
    what: str
    done: int
    needed: int


def rounds_left(board: Board, war: War) -> int:
    """The most rounds that are still to play, this one included."""
    return 0 if war.result else board.max_rounds - max(0, war.round - 1)


def progress(board: Board, war: War, seat: int) -> list[GoalProgress]:
    goal, parts = board.sides[seat].goal, []
    if goal.take:
        names = [board.land[place].name if len(goal.take) == 1 else board.land[place].id for place in goal.take]
        held = sum(war.owners[place] == seat for place in goal.take)
        parts.append(GoalProgress("take", " ".join(names), held, len(goal.take)))
    if goal.points is not None:
        parts.append(GoalProgress("score", "", board.scores(war)[seat], goal.points))
    if goal.outlast:
        ran_out = war.result is not None and war.result.ending == "outlasted"
        played = war.round if ran_out else max(0, war.round - 1)
        parts.append(GoalProgress("outlast", "", played, played if ran_out else board.max_rounds))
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
