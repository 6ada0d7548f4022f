"""The rules of Bangar, with a scenario's own numbers."""

from poultry_tui.core.scenario import Scenario
from poultry_tui.core.words import count, listed
from poultry_tui.games.bangar.board import Board
from poultry_tui.ui.paint.lines import Line, Span, padded
from poultry_tui.ui.view import Section


def manual(scenario: Scenario) -> list[Section]:
    board = Board(scenario.data, scenario.players[0])
    aim: list[Line] = [
        "Hold the most valuable land when the war is scored, or be the last army standing. A territory's value is "
        "its points, and also the most units that you may have there: the map shows a slot for each.",
        "",
        [Span(f"  {'unit':<16} in an army   hits on   worth in a tie", "dim")],
        *(
            f"{unit.symbol} {padded(unit.name, 16)} {unit.number:<12} {f'{unit.hits_on}+':<9} {unit.worth}"
            for unit in board.army.units.values()
        ),
        "",
        f"You have {count(board.army.markers, 'marker')}, so that is the most territories that you can hold. "
        "Units that are off the board are in your reserve.",
    ]
    for players, ids in scenario.data.get("closed", {}).items():
        aim.append(f"• Closed with {players} players: {listed(board.land[board.index[id_]].name for id_ in ids)}.")
    if scenario.data.get("links"):
        aim.append("• Territories marked ↔ are linked to those named, and count as their neighbours.")
    placing: list[Line] = [
        "Take turns to place one or more units of any mix in one territory.",
        "• While a territory is unclaimed and you have a free marker, you must claim one.",
        "• After that you add to your own. What will not fit stays in reserve.",
    ]
    if board.hold_reserve:
        placing.append("• Once you have placed, you may hold: you place no more, and keep the rest for levies.")
    turn: list[Line] = [
        "You may attack once and reinforce once, in either order, and need do neither. Then end your turn.",
        "• Reinforce: move units to a neighbouring territory of yours, as far as it has room.",
        "• Attack: move units, at most the target's value, into a neighbour that is not yours. One with no units "
        "in it is taken without dice.",
        "• A territory that you leave empty is still yours, and scores, until someone walks in.",
    ]
    battle: list[Line] = [
        "• Before each round of dice the attacker, then the defender, chooses to fight or to retreat. A retreat "
        "takes the whole force to one neighbour of its own with room for all. If the defender goes, the attacker "
        "takes the territory.",
        "• Both sides roll a die for each unit, at the same time. Each hit sends an enemy unit, of its owner's "
        "choice, back to the reserve.",
        "• The side left standing holds the territory. If both fall, the defender keeps it, empty.",
    ]
    spoils: list[Line] = [
        "• The victor, attacker or defender, may levy one kind of unit from the reserve: as many as the territory "
        "lists and has room for.",
        "• So may anyone who takes a territory without dice, or by the defender's retreat."
        if board.levy_on_any_capture
        else "• Only a battle fought to the last unit earns a levy.",
        "• If you take a territory and have no marker left, you first abandon another. Its units go to your reserve.",
    ]
    end: list[Line] = [
        "• With no units on the board you take no more turns. The last player with units wins at once.",
        f"• Otherwise the war is scored after {count(board.max_rounds, 'round')}, or after "
        f"{count(board.quiet_rounds, 'quiet round')} in a row. A round is quiet if no unit falls and nobody takes a "
        "territory that they have never held.",
        "• The most points win. A tie goes to the units on the board that are worth the most, and is otherwise shared.",
    ]
    return [
        Section("aim", "The war", aim),
        Section("place", "Placing the armies", placing),
        Section("turn", "A turn", turn),
        Section("battle", "A battle", battle),
        Section("spoils", "Levies and markers", spoils),
        Section("end", "The end", end),
    ]
