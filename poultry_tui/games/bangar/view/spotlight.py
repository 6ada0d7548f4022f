"""What the map and the panel point out: the order in hand, a battle, a hint and threats."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from poultry_tui.games.bangar.rules import battle
from poultry_tui.games.bangar.rules.board import Board
from poultry_tui.games.bangar.rules.odds import battle_odds
from poultry_tui.games.bangar.rules.state import (
    Attacked,
    Captured,
    Defended,
    Fell,
    Force,
    Fought,
    Reinforced,
    Retreated,
    War,
    WarPhase,
    without,
)
from poultry_tui.games.bangar.rules.turn import muster_options
from poultry_tui.games.bangar.view.marks import Marks, Threat, Trail
from poultry_tui.games.bangar.view.move_picker import MovePicker
from poultry_tui.games.bangar.view.muster_picker import MusterPicker
from poultry_tui.match.match import Step
from poultry_tui.tui.seat_styles import SeatStyles


# JOINED: What the board remembers of the latest moves: each player's marches, and the battle in hand.
class Fighter(NamedTuple):
    symbol: str
    die: int | None
    """None if it had no part in the latest throw."""
    fallen: bool


class Clash(NamedTuple):
    """A battle from its start. Each pair is the attacker's, then the defender's."""

    source: int | None
    field: int
    seats: tuple[int, int]
    opening: tuple[Force, Force]
    standing: tuple[Force, Force]
    thrown: Fought | None = None
    victor: int | None = None
    fled: int | None = None
    """The side that retreated."""

    def line(self, side: int) -> list[Fighter]:
        """Every unit that began the battle. Each keeps its place, and the last of a kind falls first."""
        force, dice = (self.thrown.forces[side], self.thrown.dice[side]) if self.thrown else ("", ())
        fighters = []
        for index, symbol in enumerate(opening := self.opening[side]):
            nth = opening[:index].count(symbol)
            die = dice[force.index(symbol) + nth] if nth < force.count(symbol) else None
            fighters.append(Fighter(symbol, die, nth >= self.standing[side].count(symbol)))
        return fighters


class Recent:
    def __init__(self, steps: Sequence[Step] = ()) -> None:
        """`steps` is a game from its start, of which only the last two rounds are read."""
        self.trails: list[Trail] = []
        """The marches of each seat's latest turn."""
        self.clash: Clash | None = None
        latest = takewhile(lambda step: step.before.round >= steps[-1].after.round - 1, reversed(steps))
        for step in reversed(list(latest)):
            self.follow(step)

    def follow(self, step: Step) -> None:
        for event in step.events:
            self._note(event, step.before)
        before, after, seats = step.before.turn, step.after.turn, len(step.after.reserves)
        # A seat that is out has its turn skipped, and its last marches go then too.
        begun = {(before + ahead) % seats for ahead in range(1, (after - before) % seats + 1)}
        self.trails = [trail for trail in self.trails if trail.seat not in begun]

    def join(self, war: War) -> None:
        """Take up a battle whose start was not seen."""
        if war.battle and not self.clash:
            forces = war.battle.attackers, war.units[war.battle.field]
            self.clash = Clash(None, war.battle.field, (war.turn, war.sides()[1]), forces, forces)

    def _note(self, event: object, war: War) -> None:
        self.join(war)
        clash = self.clash
        match event:
            case Reinforced(seat, source, target):
                self.trails.append(Trail(seat, source, target, "reinforced"))
            case Attacked(seat, source, target, force, defenders):
                owner, forces = war.owners[target], (force, defenders)
                self.clash = Clash(source, target, (seat, seat if owner is None else owner), forces, forces)
            case Fought() if clash:
                self.clash = clash._replace(thrown=event)
            case Fell(seat, force) if clash:
                attackers, defenders = clash.standing
                if seat == clash.seats[0]:
                    self.clash = clash._replace(standing=(without(attackers, force), defenders))
                else:
                    self.clash = clash._replace(standing=(attackers, without(defenders, force)))
            case Retreated(seat) if clash and seat == clash.seats[0]:
                self._settle(clash._replace(fled=0), clash.seats[1])
            case Retreated() if clash:
                self.clash = clash._replace(fled=1)
            case Captured(seat) | Defended(seat) if clash:
                self._settle(clash, seat)

    def _settle(self, clash: Clash, victor: int) -> None:
        self.clash, attacker = clash._replace(victor=victor), clash.seats[0]
        if clash.source is not None:
            self.trails.append(Trail(attacker, clash.source, clash.field, "won" if victor == attacker else "failed"))


class Spotlight:
    """It is made afresh for each frame. What is pointed out later has the last word."""

    def __init__(self, board: Board, seat_styles: SeatStyles, war: War, marks: Marks, attention: int) -> None:
        self.board, self.seat_styles, self.war, self.marks = board, seat_styles, war, marks
        self.attention = attention
        """The territory that the map keeps in view and the panel describes."""
        self.attackers: Force = ""
        self.emptied: int | None = None

    def on_muster(self, picker: MusterPicker) -> None:
        self.attention = self.marks.cursor = picker.cursor
        self.marks.lit = dict.fromkeys(picker.kinds, "success")

    def on_order(self, picker: MovePicker) -> None:
        marks = self.marks
        self.attention, marks.source, marks.lit = picker.cursor, picker.source, picker.lit()
        marks.cursor = None if picker.resting else picker.cursor
        if picker.source is not None:
            marks.arrows = [(picker.source, picker.cursor, self.seat_styles.ink(self.war.turn))]
        self.emptied, self.attackers = picker.emptied, picker.force if picker.verb == "attack" else ""

    def on_battle(self, clash: Clash, asking: bool) -> None:
        self.attention = self.marks.cursor = clash.field
        if clash.source is not None and clash.victor is None:
            self.marks.arrows = [(clash.source, clash.field, self.seat_styles.ink(clash.seats[0]))]
        if asking and self.war.phase is WarPhase.DECLARE:
            self.marks.lit = dict.fromkeys(battle.refuges(self.board, self.war), "success")

    def on_hint(self, move: str, clash: Clash | None) -> None:
        index, marks = self.board.index, self.marks
        match move.split():
            case ["attack" | "reinforce" as verb, source, target, force]:
                marks.hint = index[source], index[target]
                self.attackers = force if verb == "attack" else ""
            case ["place" | "muster" | "abandon", place, *_]:
                marks.hint = None, index[place]
            case ["retreat", refuge] if clash:
                marks.hint = clash.field, index[refuge]
            case ["fight" | "lose" | "levy", *_] if clash:
                marks.hint = None, clash.field
        if marks.hint and not clash:
            self.attention = marks.hint[1]

    def on_threats(self, found: list[Threat]) -> None:
        """The worst threat to each territory, and every threat to the one under the cursor."""
        worst = {threat.target: threat for threat in reversed(found)}
        self.marks.threats = [t for t in found if worst[t.target] is t or t.target == self.marks.cursor]


# JOINED: The attacks that a player may face before their next turn.
def threats(board: Board, war: War, seat: int) -> list[Threat]:
    """Each way into the seat's land, at the attacker's best odds, the worst first.

    Each rival is taken to start from this position, so what one rival's move would open up for another is left out.
    """
    found = []
    for turn in _turns_before(board, war, seat):
        musters = muster_options(board, turn)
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
