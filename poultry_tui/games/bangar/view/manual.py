"""The rules of Bangar as the app shows them, with a scenario's own numbers. docs/bangar.md uses the same words."""

from poultry_tui.core.scenario import Scenario
from poultry_tui.core.words import count, listed
from poultry_tui.games.bangar.rules.board import Board
from poultry_tui.games.bangar.view.marks import FORT, GOAL, WALL, region_mark
from poultry_tui.games.bangar.view.narration import goal_in_words, units
from poultry_tui.screens.game_ui import SIDES, Section, briefing_sections, head_start_rules
from poultry_tui.tui.lines import Line, Span, padded

SOURCE = "Based on the published rules. A * after a sentence shows where we filled a gap in them."


def manual(scenario: Scenario) -> list[Section]:
    board = Board(scenario.data, scenario.players[0])
    sections = [
        *briefing_sections(scenario),
        Section(SIDES, "The sides (our addition)", _sides(board) if scenario.sides else []),
        Section("aim", "The war", _aim(board, scenario)),
        Section("land", "The land (our additions)", _land(board, scenario)),
        Section("place", "Placing the armies", _placing(board)),
        Section("turn", "A turn", _turn(board)),
        Section("battle", "A battle", _battle(board)),
        Section("spoils", "Levies and markers", _spoils(board)),
        Section("end", "The end", _end(board)),
    ]
    return [section for section in sections if section.lines]


def _side_name(board: Board, seat: int) -> str:
    return board.sides[seat].name or f"Side {seat + 1}"


def _sides(board: Board) -> list[Line]:
    return [
        f"• {_side_name(board, seat)}, with {units(board.army, side.army)}: win by "
        f"{goal_in_words(board, seat) or 'having the most points at the end'}."
        for seat, side in enumerate(board.sides)
    ]


def _aim(board: Board, scenario: Scenario) -> list[Line]:
    aim = (
        "Bank the most points from harvests" if board.harvest else "Hold the most valuable land when the war is scored"
    )
    if any(goal_in_words(board, seat) for seat in range(board.players)):
        aim = "Reach your side's goal"
    lines: list[Line] = [
        f"{aim}, or be the last army standing. A territory's value is its points, and also the most units that you "
        "may have there: the map shows each unit, and a dot for each that would still fit. Land that meets only at a "
        "corner is parted by a pond, and is not next door.",
        "",
        [Span(f"  {'unit':<16} in an army   hits on   worth in a tie", "dim")],
    ]
    for unit in board.army.units.values():
        numbers = [str(side.army.count(unit.symbol)) for side in board.sides]
        number = "/".join(numbers) if len(set(numbers)) > 1 else numbers[0]
        lines.append(f"{unit.symbol} {padded(unit.name, 16)} {number:<12} {f'{unit.hits_on}+':<9} {unit.worth}")
    lines += [
        "",
        f"You have {count(board.army.markers, 'marker')}, so that is the most territories that you can hold. "
        "Units that are off the board are in your reserve.",
    ]
    for players, ids in scenario.data.get("closed", {}).items():
        lines.append(f"• Closed with {players} players: {_names(board, ids)}.")
    if scenario.data.get("links"):
        lines.append("• A territory marked ↔ has sea routes to those named, which makes them neighbours.")
    return [*lines, *head_start_rules(scenario, "begin with scores of"), "", [Span(SOURCE, "dim")]]


def _names(board: Board, ids: list[str]) -> str:
    return listed(board.land[board.index[id_]].name for id_ in ids)


def _land(board: Board, scenario: Scenario) -> list[Line]:
    lines: list[Line] = []
    if forts := [territory.name for territory in board.land if territory.fort]:
        needs = listed(f"{unit.name} {board.army.hits_on(symbol, True)}+" for symbol, unit in board.army.units.items())
        lines.append(f"• {FORT} In a fort, defenders hit on one less: {needs}. Forts: {listed(forts)}.")
    if walls := [_names(board, pair) for pair in scenario.data.get("walls", ())]:
        lines.append(f"• {WALL} Nobody marches or retreats across a wall. Walls separate {'; '.join(walls)}.")
    if any(side.goal.take for side in board.sides):
        lines.append(f"• {GOAL} The side of that colour must take this territory. Its marker there is enough.")
    if regions := scenario.data.get("regions"):
        need = "a unit" if board.harvest else "your marker"
        lines.append(f"• A region's bonus scores like a territory while you have {need} in all its open territories.")
        # A region's mark depends on which land is closed, and so on the number of players, which is not known here.
        marks = {} if scenario.data.get("closed") else {name: f"{region_mark(n)} " for n, name in enumerate(regions)}
        for name, region in regions.items():
            lines.append(f"• {marks.get(name, '')}{name}, +{region['bonus']}: {_names(board, region['territories'])}.")
    return lines


def _placing(board: Board) -> list[Line]:
    if any(side.holds for side in board.sides):
        return [
            "Our addition: nobody places. Each side starts in position, with the rest of its army in reserve.",
            *(
                f"• {_side_name(board, seat)}: "
                + listed(f"{board.land[place].name} ({force or 'empty'})" for place, force in side.holds.items())
                + "."
                for seat, side in enumerate(board.sides)
            ),
        ]
    lines: list[Line] = [
        "Take turns to place one or more units of any mix in one territory.",
        "• While a territory is unclaimed, you must claim one. That needs a free marker.*",
        "• After that you add to your own. What will not fit stays in reserve.",
    ]
    if board.last_places_first:
        lines.append(
            "• Our addition: placing starts with the last seat and goes backwards. The first seat moves first."
        )
    if board.hold_reserve:
        lines.append("• You may hold: place no more, and keep the rest for levies. You must have placed once first.*")
    return lines


def _turn(board: Board) -> list[Line]:
    lines: list[Line] = [
        "You may attack once and reinforce once, in either order, and need do neither. Then end your turn; "
        "with nothing left to do it ends by itself, unless Confirm end is on in the settings."
    ]
    if board.muster:
        lines.append(
            "• Our addition, the muster: before both, you may bring one unit from your reserve into a territory of "
            "yours, even an empty one, that has room and lists that kind in its levy."
        )
    lines += [
        "• Reinforce: move units to a neighbouring territory of yours, as far as it has room.",
        "• Attack: move units, at most the target's value, into a neighbour that is not yours. "
        "If it has no units, you take it without dice.*",
    ]
    if not board.harvest:
        return [*lines, "• A territory that you leave empty is still yours, and scores, until someone walks in."]
    lines.append(
        "• Our addition, the harvest: as you end your turn you bank the value of each territory in which you have a "
        "unit. One that you leave empty is still yours, but gives nothing, and is marked +0. Your score is what you "
        "have banked: land counts for nothing more at the end."
    )
    if length := board.season_rounds:
        lines.append(
            f"• Our addition, the seasons: each lasts {count(length, 'round')}. Harvests count once in the first, "
            f"twice in the second, and so on, up to ×{board.season(board.max_rounds)} in round {board.max_rounds}. "
            "So do regions' bonuses, and head starts do not."
        )
    return lines


def _battle(board: Board) -> list[Line]:
    lines: list[Line] = []
    if board.first_clash:
        lines.append("• Our addition, the first clash: a battle opens with the dice, before anyone may retreat.")
    return [
        *lines,
        "• Each side chooses to fight or to retreat. The attacker chooses first, and both choose before every "
        f"{'later ' if board.first_clash else ''}roll.*",
        "• A retreat takes the whole force to one of its owner's territories beside the battle. All of it must fit "
        "there.* A defender who retreats gives up the territory.",
        "• Both sides roll a die for each unit, at the same time. Each hit sends an enemy unit back to the reserve. "
        "You choose your own losses, the attacker first.*",
        "• The side left standing holds the territory. If both fall, the defender keeps it, empty.",
        "• A choice with one answer is made for you, and ordering an attack means that you fight the first roll. "
        "To be asked first, order it with Feint where that is offered, or type it with a question mark.",
    ]


def _spoils(board: Board) -> list[Line]:
    return [
        "• The victor may levy one kind of unit from the reserve: as many as the territory lists and has room for. "
        "A defender who wins may levy too.* The usual levies of territories worth less than 4 are ours.*",
        "• So may anyone who takes a territory without dice, or by the defender's retreat."
        if board.levy_on_any_capture
        else "• Only a battle fought to the last unit earns a levy.*",
        "• If you take a territory with no marker left, you first abandon another, whose units go to your reserve.*",
    ]


def _end(board: Board) -> list[Line]:
    lines: list[Line] = [
        "• The last player with units wins at once. The others' land does not matter.*",
        "• With no units on the board you take no more turns, but your markers stay until they are taken.*",
        "• The war is scored if every army falls.",
        f"• It is also scored after {count(board.max_rounds, 'round')}, or after "
        f"{count(board.quiet_rounds, 'quiet round')} in a row.* A round is quiet if no unit falls and nobody takes a "
        "territory that they have never held. The published rules wait until no move can be made, which never "
        "happens while a unit can march.",
        "• The most points win, and a tie goes to the units that are worth the most. Only units on the board "
        "count.* If they are level too, the win is shared.*",
    ]
    if any(side.goal.outlast for side in board.sides):
        lines.append(
            "• Our addition: a side whose goal is to outlast wins a scored war whatever the points, if it has a unit "
            "on the board. Several such sides share the win."
        )
    return lines
