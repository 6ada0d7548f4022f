"""What the board remembers of the latest moves: each player's marches, and the current battle from its start."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from poultry_tui.games.bangar.rules.state import (
    Attacked,
    Captured,
    Defended,
    Fell,
    Force,
    Fought,
    Mustered,
    Placed,
    Reinforced,
    Retreated,
    War,
    without,
)
from poultry_tui.games.bangar.view.marks import Trail
from poultry_tui.match.match import Step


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


class RecentMoves:
    def __init__(self, steps: Sequence[Step] = ()) -> None:
        """`steps` is a game from its start, of which only the last two rounds are read."""
        self.trails: list[Trail] = []
        """The marches of each seat's latest turn."""
        self.clash: Clash | None = None
        self.places: dict[int, list[int]] = {}
        """By seat, the territories of its latest placement, muster or march. The last is where it ended."""
        self.latest: list[int] = []
        """Those of the very last."""
        self.passed: set[int] = set()
        """The seats whose latest turn had no march."""
        latest = takewhile(lambda step: step.before.round >= steps[-1].after.round - 1, reversed(steps))
        for step in reversed(list(latest)):
            self.follow(step)

    def follow(self, step: Step) -> None:
        for event in step.events:
            self._note(event, step.before)
        if step.move == "end":
            has_marched = step.before.attacked or step.before.reinforced
            (self.passed.discard if has_marched else self.passed.add)(step.before.turn)
        before, after, seats = step.before.turn, step.after.turn, len(step.after.reserves)
        # A seat that is out has its turn skipped, and its last marches go then too.
        begun = {(before + ahead) % seats for ahead in range(1, (after - before) % seats + 1)}
        self.trails = [trail for trail in self.trails if trail.seat not in begun]

    def join(self, war: War) -> None:
        """Start a `Clash` for a battle that began before the first step that was followed."""
        if war.battle and not self.clash:
            forces = war.battle.attackers, war.units[war.battle.field]
            self.clash = Clash(None, war.battle.field, (war.turn, war.sides()[1]), forces, forces)

    def _note(self, event: object, war: War) -> None:
        self.join(war)
        clash = self.clash
        match event:
            case Placed(seat, place) | Mustered(seat, place):
                self.places[seat] = self.latest = [place]
            case Reinforced(seat, source, target):
                self.places[seat] = self.latest = [source, target]
                self.trails.append(Trail(seat, source, target, "reinforced"))
            case Attacked(seat, source, target, force, defenders):
                self.places[seat] = self.latest = [source, target]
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
