"""What the evaluation sees of each seat, in measures that mean the same on any map and with any army."""

from functools import lru_cache
from math import log, sqrt, tanh

from poultry_tui.ai.bangar.odds import endings
from poultry_tui.ai.bangar.position import Position, Sandbox
from poultry_tui.games.bangar.army import Force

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
POINT = 0.25
"""In strength, for ranking raids before the fitted weights are asked."""
LEVY = 0.4
"""The part of a levy that counts before it is known what the reserve will hold."""
FAR = 8


class Surveyor:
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
        self.endings = lru_cache(maxsize=1 << 14)(lambda ours, theirs: endings(board.army, ours, theirs))
        self.raid = lru_cache(maxsize=1 << 17)(self._raid)

    def _circles(self, centre: int) -> list[int]:
        """The territories within one step, two steps and so on, as bits."""
        circles, reached = [], {centre}
        for _ in range(FAR):
            reached |= {other for place in reached for other in self.sandbox.neighbours[place]}
            circles.append(sum(1 << place for place in reached))
        return circles

    def _raid(self, garrison: Force, defenders: Force, field: int) -> float:
        """What the garrison's best attack would gain on balance, in strength."""
        sandbox = self.sandbox
        strength, value = sandbox.strength, sandbox.values[field]
        attackers = sandbox.strongest(garrison, value)
        gain = strength(defenders) - strength(attackers)
        for chance, ours, theirs in self.endings(attackers, defenders):
            if victors := ours or theirs:
                prize = strength(victors) + LEVY * strength(sandbox.levy(field, len(victors), sandbox.board.army.full))
                gain += chance * (prize + 2 * POINT * value if ours else -prize)
        return gain

    def _steps(self, place: int, goals: int) -> int:
        for steps, circle in enumerate(self.circles[place]):
            if circle & goals:
                return steps
        return FAR

    def _drafted(self, position: Position) -> list[int]:
        """The points that each seat would add by placing its remaining units one at a time on the richest land."""
        markers, players = self.sandbox.board.army.markers, len(position.reserves)
        claims = [
            min(len(reserve), markers - position.owners.count(seat)) for seat, reserve in enumerate(position.reserves)
        ]
        order = [seat % players for seat in range(position.turn, position.turn + players)]
        pickers = (seat for lap in range(max(claims)) for seat in order if lap < claims[seat])
        points = [0] * players
        for seat, place in zip(pickers, (p for p in self.open if position.owners[p] is None), strict=False):
            points[seat] += self.sandbox.values[place]
        return points

    def survey(self, position: Position) -> list[tuple[float, ...]]:
        """A row of FEATURES for each seat, at the start of a turn. The search spends most of its time here."""
        owners, units, reserves, turn, round_, _, _ = position
        sandbox, raid, steps = self.sandbox, self.raid, self._steps
        values, neighbours, strength = sandbox.values, sandbox.neighbours, sandbox.strength
        players = len(reserves)
        seats = range(players)

        points = [0] * players if round_ else self._drafted(position)
        might = [0.0] * players if round_ else [strength(reserve) for reserve in reserves]
        land, camps, cheapest = [0] * players, [0] * players, [99] * players
        stacks: list[list[int]] = [[] for _ in seats]
        for place, owner in enumerate(owners):
            if owner is not None:
                points[owner] += (value := values[place])
                land[owner] |= 1 << place
                if force := units[place]:
                    stacks[owner].append(place)
                    camps[owner] |= 1 << place
                    might[owner] += strength(force)
                elif value < cheapest[owner]:
                    cheapest[owner] = value

        all_camps, peril, due, tallies = sum(camps), [0.0] * players, [float(score) for score in points], []
        for seat in seats:
            foreign, hostile = self.everywhere ^ land[seat], all_camps ^ camps[seat]
            markers = sandbox.board.army.markers - land[seat].bit_count()
            toll = 0 if markers else min(cheapest[seat], self.usual_value)
            guarded = heads = 0
            massing = best_stack = support = best_raid = raids = to_land = to_battle = grab = second = 0.0
            prize = -1
            for place in stacks[seat]:
                power = strength(force := units[place])
                guarded += values[place]
                heads += len(force)
                massing += power * (len(force) - 1)
                if power > best_stack:
                    best_stack = power
                beside = self.circles[place][0]
                if (beside & camps[seat]).bit_count() > 1:
                    support += power
                if not beside & hostile:
                    to_battle += power * steps(place, hostile)
                    if not beside & foreign:
                        to_land += power * steps(place, foreign)
                        continue
                for target in neighbours[place]:
                    if (owner := owners[target]) == seat:
                        continue
                    if owner is not None and units[target]:
                        if (gain := raid(force, units[target], target)) > 0:
                            raids += gain
                            if gain > best_raid:
                                best_raid = gain
                            if gain > peril[owner]:
                                peril[owner] = gain
                    elif target != prize:
                        gain = values[target] * (1 if owner is None else 2) - toll
                        if gain > grab:
                            grab, second, prize = gain, grab, target
                        elif gain > second:
                            second = gain
            # Those still to move in this round get one more capture before any scoring.
            if round_ and seat >= turn and prize >= 0:
                due[seat] += values[prize] - toll
                if (victim := owners[prize]) is not None:
                    due[victim] -= values[prize]
            tallies.append(
                (
                    markers,
                    guarded,
                    heads,
                    massing,
                    best_stack,
                    support,
                    grab,
                    second,
                    best_raid,
                    raids,
                    to_land,
                    to_battle,
                )
            )

        point, unit = 1 / self.usual_value, 1 / sqrt(1 + 2 * sum(might) / players)
        last = max(seat for seat in seats if might[seat])
        most_due, most_might = sorted(due), sorted(might)
        rows: list[tuple[float, ...]] = []
        for seat, tally in enumerate(tallies):
            (
                markers,
                guarded,
                heads,
                massing,
                best_stack,
                support,
                grab,
                second,
                best_raid,
                raids,
                to_land,
                to_battle,
            ) = tally
            ours, now = might[seat], seat == turn
            theirs = most_might[-1 - (ours == most_might[-1])]
            edge = (ours - theirs) / (ours + theirs)
            # The edge stands in for the tie-break.
            lead = (due[seat] - most_due[-1 - (due[seat] == most_due[-1])] + edge) * point
            soft_lead, pace = tanh(lead / 3), 1 / (1 + ours)
            rows.append(
                (
                    points[seat] * point / 3,
                    soft_lead,
                    tanh(2 * lead),
                    soft_lead * unit * 4,
                    guarded * point / 3,
                    min(markers, 3) / 3,
                    ours * unit,
                    log(1 + ours),
                    heads * unit,
                    min(strength(reserves[seat]), 6) * unit,
                    massing * unit / 3,
                    best_stack * unit,
                    support * unit / 2,
                    not ours,
                    now,
                    seat == last,
                    grab * point * now,
                    grab * point * (not now),
                    second * point,
                    best_raid * unit * now,
                    best_raid * unit * (not now),
                    sqrt(raids) * unit,
                    peril[seat] * unit,
                    to_land * pace,
                    to_battle * pace,
                    to_battle * pace * edge,
                    to_land * pace * -soft_lead,
                )
            )
        return rows
