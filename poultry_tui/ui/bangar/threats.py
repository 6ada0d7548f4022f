"""The attacks that a player may face before their next turn."""

from collections.abc import Iterator

from poultry_tui.ai.bangar.odds import battle_odds
from poultry_tui.games.bangar import mustering
from poultry_tui.games.bangar.army import Force
from poultry_tui.games.bangar.board import Board
from poultry_tui.games.bangar.state import War, WarPhase
from poultry_tui.ui.bangar.marks import Threat


def threats(board: Board, war: War, seat: int) -> list[Threat]:
    """Each way into the seat's land, at the attacker's best odds, the worst first.

    Each rival is taken to start from this position, so what one rival's move would open up for another is left out.
    """
    found = []
    for turn in _turns_before(board, war, seat):
        musters = mustering.muster_options(board, turn)
        for source in war.territories(turn.turn):
            targets = [place for place in board.land[source].neighbours if war.owners[place] == seat]
            garrisons = set(_garrisons(board, turn, source, musters)) - {""} if targets else set()
            for target in targets if garrisons else ():
                forces = {board.army.strongest(garrison, board.values[target]) for garrison in garrisons}
                odds = (battle_odds(board.army, force, war.units[target], board.land[target].fort) for force in forces)
                found.append(Threat(target, source, max(chances.attacker for chances in odds)))
    return sorted(found, key=lambda threat: (-threat.odds, threat.target, threat.source))


def _turns_before(board: Board, war: War, seat: int) -> Iterator[War]:
    """This position, as the turn of each rival who can still attack before the seat moves again."""
    if war.result:
        return
    placing = war.phase is WarPhase.PLACE
    if not placing and war.turn != seat and not war.attacked:
        yield war
    for ahead in range(1, board.players):
        rival = ((seat if placing else war.turn) + ahead) % board.players
        if rival == seat or (rival < war.turn and war.round == board.max_rounds):
            return
        yield war._replace(turn=rival, attacked=False, reinforced=False, mustered=False)


def _garrisons(board: Board, war: War, source: int, musters: list[tuple[int, Force]]) -> Iterator[Force]:
    """What could stand in the territory after a muster and the strongest reinforcement from each neighbour."""
    friends = [place for place in board.land[source].neighbours if war.owners[place] == war.turn]
    nearby = [(place, unit) for place, unit in musters if place == source or place in friends]
    for place, unit in [(source, ""), *nearby]:
        units = board.added(war.units, place, unit)
        yield units[source]
        for friend in () if war.reinforced else friends:
            yield units[source] + board.army.strongest(units[friend], board.values[source] - len(units[source]))
