"""The chances in the published game: a softmax over weighted features, the weights shifting as time runs out."""

import json
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from math import exp, log, sqrt, tanh
from operator import add, mul

from poultry_tui.games.bangar.bots.sandbox import Raids, Sandbox, Shares
from poultry_tui.games.bangar.rules.board import Board
from poultry_tui.games.bangar.rules.state import Force, War

# What the linear model sees of each seat, in measures that mean the same on any map and with any army.
FEATURES = (
    "points",
    "lead",
    "narrow lead",
    "lead with few units",
    "guarded points",
    "free markers",
    "strength",
    "log strength",
    "units",
    "reserve",
    "massing",
    "best stack",
    "support",
    "no units",
    "to move",
    "moves last",
    "grab now",
    "grab later",
    "second grab",
    "raid now",
    "raid later",
    "all raids",
    "peril",
    "steps to land",
    "steps to battle",
    "steps to battle when stronger",
    "steps to land when behind",
)
FAR = 8
"""The number of steps beyond which all distances count alike."""


@dataclass(slots=True)
class StackSums:
    """The sums over one seat's stacks, before they are scaled into features."""

    markers: int
    guarded: int = 0
    heads: int = 0
    massing: float = 0.0
    best_stack: float = 0.0
    support: float = 0.0
    grab: float = 0.0
    """What the best capture without dice would gain, in points."""
    second_grab: float = 0.0
    best_raid: float = 0.0
    raids: float = 0.0
    to_land: float = 0.0
    to_battle: float = 0.0


def _best_rival(ascending: list[float], ours: float) -> float:
    """The highest of all the seats' figures but our own."""
    return ascending[-2] if ours == ascending[-1] else ascending[-1]


class FeatureReader:
    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox
        board = sandbox.board
        self.open = sorted(
            (place for place, territory in enumerate(board.land) if not territory.closed),
            key=lambda place: -sandbox.values[place],
        )
        self.everywhere = sum(1 << place for place in self.open)
        self.usual_value = sum(sandbox.values[place] for place in self.open) / len(self.open)
        self.circles = [self._circles(place) for place in range(len(board.land))]
        self.raid = Raids(sandbox).gain

    def _circles(self, centre: int) -> list[int]:
        """The territories within one step, two steps and so on, as bits."""
        circles, reached = [], {centre}
        for _ in range(FAR):
            reached |= {other for place in reached for other in self.sandbox.neighbours[place]}
            circles.append(sum(1 << place for place in reached))
        return circles

    def _steps(self, place: int, goals: int) -> int:
        for steps, circle in enumerate(self.circles[place]):
            if circle & goals:
                return steps
        return FAR

    def _drafted(self, war: War) -> list[int]:
        """The points that each seat would add by placing its remaining units one at a time on the richest land."""
        board, players = self.sandbox.board, len(war.reserves)
        claims = [min(len(reserve), board.free_markers(war, seat)) for seat, reserve in enumerate(war.reserves)]
        order = [seat % players for seat in range(war.turn, war.turn + players)]
        pickers = (seat for lap in range(max(claims)) for seat in order if lap < claims[seat])
        points = [0] * players
        for seat, place in zip(pickers, (p for p in self.open if war.owners[p] is None), strict=False):
            points[seat] += self.sandbox.values[place]
        return points

    def survey(self, war: War) -> list[tuple[float, ...]]:
        """A row of FEATURES for each seat, at the start of a turn. The search spends most of its time here."""
        owners, units, reserves, turn = war.owners, war.units, war.reserves, war.turn
        sandbox, raid, steps = self.sandbox, self.raid, self._steps
        values, neighbours, strength = sandbox.values, sandbox.neighbours, sandbox.strength
        players = len(reserves)
        seats = range(players)

        points = list(sandbox.board.scores(war))
        if not war.round:
            points = list(map(add, points, self._drafted(war)))
        might = [0.0] * players if war.round else [strength(reserve) for reserve in reserves]
        # A seat's land, and its camps (the land with units in it), are sets with one bit for each territory.
        land, camps, cheapest = [0] * players, [0] * players, [99] * players
        stacks: list[list[int]] = [[] for _ in seats]
        for place, owner in enumerate(owners):
            if owner is not None:
                land[owner] |= 1 << place
                if force := units[place]:
                    stacks[owner].append(place)
                    camps[owner] |= 1 << place
                    might[owner] += strength(force)
                elif values[place] < cheapest[owner]:
                    cheapest[owner] = values[place]

        all_camps, peril, due, all_sums = sum(camps), [0.0] * players, [float(score) for score in points], []
        for seat in seats:
            foreign, hostile = self.everywhere ^ land[seat], all_camps ^ camps[seat]
            all_sums.append(sums := StackSums(sandbox.board.free_markers(war, seat)))
            # With no marker left, a capture costs the territory that must be abandoned for it.
            toll = 0 if sums.markers else min(cheapest[seat], self.usual_value)
            prize = -1
            for place in stacks[seat]:
                power = strength(force := units[place])
                sums.guarded += values[place]
                sums.heads += len(force)
                sums.massing += power * (len(force) - 1)
                if power > sums.best_stack:
                    sums.best_stack = power
                beside = self.circles[place][0]
                if (beside & camps[seat]).bit_count() > 1:
                    sums.support += power
                if not beside & hostile:
                    sums.to_battle += power * steps(place, hostile)
                    if not beside & foreign:
                        sums.to_land += power * steps(place, foreign)
                        continue
                for target in neighbours[place]:
                    if (owner := owners[target]) == seat:
                        continue
                    if owner is not None and units[target]:
                        if (gain := raid(force, units[target], target)) > 0:
                            sums.raids += gain
                            if gain > sums.best_raid:
                                sums.best_raid = gain
                            if gain > peril[owner]:
                                peril[owner] = gain
                    elif target != prize:
                        gain = values[target] * (1 if owner is None else 2) - toll
                        if gain > sums.grab:
                            sums.grab, sums.second_grab, prize = gain, sums.grab, target
                        elif gain > sums.second_grab:
                            sums.second_grab = gain
            # Those still to move in this round get one more capture before any scoring.
            if war.round and seat >= turn and prize >= 0:
                due[seat] += values[prize] - toll
                if (victim := owners[prize]) is not None:
                    due[victim] -= values[prize]

        point, unit = 1 / self.usual_value, 1 / sqrt(1 + 2 * sum(might) / players)
        last = max(seat for seat in seats if might[seat])
        most_due, most_might = sorted(due), sorted(might)
        rows: list[tuple[float, ...]] = []
        for seat, sums in enumerate(all_sums):
            ours, now = might[seat], seat == turn
            theirs = _best_rival(most_might, ours)
            edge = (ours - theirs) / (ours + theirs)
            # The edge in strength is less than a point, so it stands in for the tie-break on units.
            lead = (due[seat] - _best_rival(most_due, due[seat]) + edge) * point
            soft_lead, pace = tanh(lead / 3), 1 / (1 + ours)
            rows.append(
                (
                    points[seat] * point / 3,
                    soft_lead,
                    tanh(2 * lead),
                    soft_lead * unit * 4,
                    sums.guarded * point / 3,
                    min(sums.markers, 3) / 3,
                    ours * unit,
                    log(1 + ours),
                    sums.heads * unit,
                    min(strength(reserves[seat]), 6) * unit,
                    sums.massing * unit / 3,
                    sums.best_stack * unit,
                    sums.support * unit / 2,
                    not ours,
                    now,
                    seat == last,
                    sums.grab * point if now else 0.0,
                    sums.grab * point if not now else 0.0,
                    sums.second_grab * point,
                    sums.best_raid * unit if now else 0.0,
                    sums.best_raid * unit if not now else 0.0,
                    sqrt(sums.raids) * unit,
                    peril[seat] * unit,
                    sums.to_land * pace,
                    sums.to_battle * pace,
                    sums.to_battle * pace * edge,
                    sums.to_land * pace * -soft_lead,
                )
            )
        return rows


# With three or more players it also sees how open each seat is to all its rivals, since each has an attack to make.
EXPOSURE = ("trapped", "pressed", "all threats", "looming", "border", "reach", "stacks", "lands", "lateness")


class ExposureReader:
    def __init__(self, reader: FeatureReader) -> None:
        self.reader, self.sandbox = reader, reader.sandbox
        self.beside = [circles[0] for circles in reader.circles]
        self.joined = lru_cache(maxsize=1 << 14)(self._joined)
        self.worth = lru_cache(maxsize=1 << 12)(self._worth)

    def _joined(self, garrison: Force, friends: Force, value: int) -> Force:
        """A garrison, with as many of its friends as there is room for."""
        return self.sandbox.sorted(garrison + self.sandbox.strongest(friends, value - len(garrison)))

    def _worth(self, territories: int) -> int:
        """The total value of a set of territories, given as one bit for each."""
        return sum(value for place, value in enumerate(self.sandbox.values) if territories >> place & 1)

    def survey(self, war: War) -> list[tuple[float, ...]]:
        """A row of EXPOSURE for each seat."""
        owners, units, reserves = war.owners, war.units, war.reserves
        sandbox, raid, players = self.sandbox, self.reader.raid, len(reserves)
        values, neighbours = sandbox.values, sandbox.neighbours

        might = 0.0 if war.round else sum(map(sandbox.strength, reserves))
        around, reach = [0] * players, [0] * players
        stacks: list[list[int]] = [[] for _ in reserves]
        # For each territory, the forces that it could hold after one reinforcement.
        hosts: dict[int, list[Force]] = {}
        for place, owner in enumerate(owners):
            if owner is not None:
                around[owner] |= self.beside[place]
                if force := units[place]:
                    might += sandbox.strength(force)
                    reach[owner] |= self.beside[place]
                    stacks[owner].append(place)
                    for camp in neighbours[place]:
                        if owners[camp] == owner and len(units[camp]) < values[camp]:
                            hosts.setdefault(camp, []).append(self.joined(units[camp], force, values[camp]))

        point, unit = 1 / self.reader.usual_value, 1 / sqrt(1 + 2 * might / players)
        rows: list[tuple[float, ...]] = []
        for seat in range(players):
            trapped = pressed = threats = looming = 0.0
            for place in stacks[seat]:
                force, now, soon, refuge = units[place], 0.0, 0.0, False
                for other in neighbours[place]:
                    if owners[other] == seat:
                        refuge = refuge or len(units[other]) + len(force) <= values[other]
                        continue
                    if units[other] and (gain := raid(units[other], force, place)) > 0:
                        threats += gain
                        if gain > now:
                            now = gain
                    for host in hosts.get(other, ()):
                        if (gain := raid(host, force, place)) > soon:
                            soon = gain
                if refuge:
                    pressed += now
                else:
                    trapped += now
                if soon > now:
                    looming += soon - now
            lands = owners.count(seat)
            rows.append(
                (
                    trapped * unit / 2,
                    pressed * unit / 2,
                    threats * unit / 3,
                    looming * unit / 2,
                    (around[seat].bit_count() - lands) / 4,
                    self.worth(reach[seat]) * point / 6,
                    len(stacks[seat]) / 3,
                    lands / 4,
                    seat / (players - 1),
                )
            )
        return rows


Weights = dict[str, dict[str, list[float]]]
"""By stage and then by feature: a weight for each of the three parts of the clock."""


@cache
def fitted_weights() -> Weights:
    weights: Weights = json.loads(files(__package__).joinpath("weights.json").read_text(encoding="utf-8"))
    return weights


def features_of(stage: str) -> tuple[str, ...]:
    return FEATURES if stage.startswith("duel") else FEATURES + EXPOSURE


def clock(rounds_left: float) -> tuple[float, float, float]:
    """What always counts, what counts more as the end nears, and what counts in the last round or two."""
    return 1.0, 0.8**rounds_left, 0.35**rounds_left


class LinearModel:
    def __init__(self, board: Board, weights: Weights | None = None) -> None:
        self.board = board
        self.reader = FeatureReader(Sandbox(board))
        self.exposure = ExposureReader(self.reader) if board.players > 2 else None
        self.weights = weights or fitted_weights()
        self._blended = cache(self._blend)

    def stage(self, war: War) -> str:
        return f"{'duel' if self.board.players == 2 else 'crowd'} {'war' if war.round else 'placing'}"

    def rounds_left(self, war: War) -> float:
        """Roughly how many rounds follow this one. The round limit weighs double, as no battle can put it off."""
        quiet = self.board.quiet_rounds - war.round + war.last_lively_round
        return min(quiet, 0.5 * (self.board.max_rounds - war.round), 12)

    def survey(self, war: War) -> list[tuple[float, ...]]:
        """A row of the stage's features for each seat."""
        rows = self.reader.survey(war)
        return list(map(add, rows, self.exposure.survey(war))) if self.exposure else rows

    def _blend(self, stage: str, rounds_left: float) -> list[float]:
        return [sum(map(mul, self.weights[stage][name], clock(rounds_left))) for name in features_of(stage)]

    def estimates(self, wars: list[War]) -> list[Shares]:
        return [self._estimate(war) for war in wars]

    def _estimate(self, war: War) -> Shares:
        weights = self._blended(self.stage(war), self.rounds_left(war))
        merits = [sum(map(mul, weights, row)) for row in self.survey(war)]
        best = max(merits)
        odds = [exp(merit - best) for merit in merits]
        total = sum(odds)
        return tuple([share / total for share in odds])
