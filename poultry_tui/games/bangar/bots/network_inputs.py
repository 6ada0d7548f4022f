"""The network's inputs for each territory and each seat, in measures that mean the same in any scenario."""

from typing import NamedTuple

import numpy as np

from poultry_tui.games.bangar.bots.position_arrays import (
    NOBODY,
    Array,
    Features,
    PositionArrays,
    Threats,
    floats,
    power,
    threats_in,
)

FAR = 16
"""The turns beyond which all distances count alike."""
OWN_STEP = 0.5
"""A step through a seat's own land is a reinforcement, which can share its turn with an attack."""
USUAL_AIM = 0.25
"""The expected hits per throw of a unit that may yet be added to a garrison."""
LAND_GOAL = (
    *("has a goal", "goal near", "goal in reach", "goal now", "strength near the goal", "rivals near the goal"),
    *("clear road", "fought road", "army's road", "too late", "time to walk", "time to fight"),
    *("strength in time", "spearhead", "garrison", "full garrison", "best assault", "all assaults", "quick assault"),
)
LASTING = 0.35
"""Land changes hands so often that only this part of a seat's lead in income is likely to last."""
NEAR_ROUNDS = 4
"""Where the fallen can muster again, a good or a bad position lasts for about this long."""
TARGET = ("has a target", "points near", "points now", "pace", "pace against the clock", "on pace against the clock")
"""The names of the features of a seat whose goal is points. LAND_GOAL has those for a goal of land."""
FROM_THE_OWNER = ("to move", "wait", "narrow lead", "reserve", "may muster", "done", "outlasts", "goal near", "markers")
FROM_THE_WAR = ("late", "last rounds", "placing", "rivals", "harvest", "first clash")


class GoalDistances(NamedTuple):
    """Each is by seat, territory and position: the turns that a force there needs to complete the goal."""

    clear: Array
    """If nobody stood in the way."""
    fought: Array
    """With more for each garrison on the way, by its strength."""


def goal_distances(arrays: PositionArrays) -> GoalDistances:
    land, held = arrays.land, arrays.held
    found = np.full((2, *held.shape), FAR, np.float32)
    if seats := [seat for seat, side in enumerate(land.board.sides) if side.goal.take]:
        foreign = 1 - held[seats]
        step = OWN_STEP + (1 - OWN_STEP) * foreign
        tolls = np.stack((step, step + foreign * (arrays.heads / 4 + arrays.defence)))
        lacking = land.goals[seats] * foreign
        # Every territory that is lacking must be entered, so only the way to the nearest is left to find.
        captures, tolls = (tolls * lacking).sum(axis=2, keepdims=True), tolls * (1 - lacking)
        barred, onward = floats(FAR * ~land.real), np.broadcast_to(FAR * (1 - lacking), tolls.shape)
        while True:
            way = (onward[:, :, land.beside] + barred).min(axis=2)
            if not (way + tolls < onward).any():
                break
            onward = np.minimum(onward, way + tolls)
        found[:, seats] = np.minimum(FAR, way + captures) * (captures > 0)
    return GoalDistances(*found)


def land_goal_features(arrays: PositionArrays, threats: Threats, distances: GoalDistances, turns: Array) -> Features:
    """How near each seat is to taking the territories of its goal, with that many turns left."""
    land, held = arrays.land, arrays.held
    if not land.goals.any():
        return dict.fromkeys(LAND_GOAL, 0)
    lacking = land.goals * (1 - held)
    missing, in_reach = lacking.sum(axis=1), (held * threats.goal).max(axis=1)
    armies = held * arrays.strength
    around = land.nearness @ lacking / np.maximum(1, missing)[:, None]
    clear, fought = (np.where(armies > 0, way, FAR).min(axis=1) for way in distances)
    in_time = 0.5 + 0.5 * np.tanh((turns[:, None] - distances.fought) / 3)
    # A garrison that is given time fills its room.
    recruits = (arrays.owners != NOBODY) * (land.values - arrays.heads) * (USUAL_AIM + land.forts / 6)
    garrison = (lacking * power(arrays.heads, arrays.defence, land.values)).max(axis=1, keepdims=True)
    full = (lacking * power(land.values, arrays.defence + recruits, land.values)).max(axis=1, keepdims=True)
    assault = held * power(arrays.heads, arrays.aim, (lacking * land.values).max(axis=1, keepdims=True))
    slow, quick = (assault / (assault + defence + 0.01) for defence in (full, garrison))
    slow *= distances.clear <= turns[:, None] + OWN_STEP
    features: Features = {
        "has a goal": 1,
        "goal near": 0.5**missing * 2,
        "goal in reach": in_reach * 0.4**missing * 2.5,
        "goal now": (arrays.seats == arrays.turn) * ((missing == 0) + (missing == 1) * in_reach),
        "strength near the goal": np.log1p((around * armies).sum(axis=1)),
        "rivals near the goal": np.log1p((around * (arrays.strength - armies)).sum(axis=1)),
        "clear road": clear / 4,
        "fought road": fought / 4,
        "army's road": (armies * distances.fought).sum(axis=1) / (4 * armies.sum(axis=1) + 1e-3),
        "too late": turns + OWN_STEP < clear,
        "time to walk": np.tanh((turns - clear) / 3),
        "time to fight": np.tanh((turns - fought) / 4),
        "strength in time": np.log1p((armies * in_time).sum(axis=1)),
        "spearhead": (armies * 0.8**distances.fought).max(axis=1),
        "garrison": np.log1p(garrison[:, 0]) / 2,
        "full garrison": np.log1p(full[:, 0]) / 2,
        "best assault": 3 * (slow * 0.85**distances.fought).max(axis=1),
        "all assaults": np.log1p(5 * (slow * in_time).sum(axis=1)),
        "quick assault": 3 * (quick * 0.6**distances.clear).max(axis=1),
    }
    has_goal = land.goals.any(axis=1)
    return {name: has_goal * features[name] for name in LAND_GOAL}


class Inputs(NamedTuple):
    """Each runs over positions first."""

    territories: Array
    seats: Array
    held: Array
    """Which territories each seat has."""
    borders: Array
    stakes: Array
    """How much the position on the map can still change the result, from 0 to 1."""


def inputs(arrays: PositionArrays) -> Inputs:
    threats, distances = threats_in(arrays), goal_distances(arrays)
    seats = seat_features(arrays, threats, distances)
    return Inputs(
        _stacked(territory_features(arrays, threats, distances, seats), arrays.owners.shape),
        _stacked(seats, arrays.banked.shape),
        np.ascontiguousarray(arrays.held.transpose(2, 0, 1)),
        arrays.land.borders,
        floats(seats["stakes"]),
    )


def _stacked(features: Features, shape: tuple[int, ...]) -> Array:
    stack = np.empty((len(features), *shape), np.float32)
    for index, feature in enumerate(features.values()):
        stack[index] = feature
    return np.ascontiguousarray(stack.T)


def _best_rival(features: Array) -> Array:
    *_, second, first = np.sort(features, axis=0)
    return floats(np.where(features == first, second, first))


def _tempered(features: Array) -> Array:
    """The same near zero, and growing ever more slowly, so that no scenario gives a feature wildly out of range."""
    return floats(3 * np.arcsinh(features / 3))


def seat_features(arrays: PositionArrays, threats: Threats, distances: GoalDistances) -> Features:
    land, board, seats = arrays.land, arrays.land.board, arrays.seats
    point, placing, to_move = 1 / land.usual_value, arrays.round == 0, seats == arrays.turn
    heads = arrays.by_seat(arrays.heads) + placing * arrays.reserve_heads
    reserve = arrays.reserve_heads / 4 + arrays.reserve_aim
    strength = arrays.by_seat(arrays.strength) + placing * reserve
    standing, markers = heads > 0, board.army.markers - arrays.held.sum(axis=1)

    last_played = np.maximum(0, arrays.round - (seats >= arrays.turn))
    turns = (board.max_rounds - last_played) * standing
    quiet = board.quiet_rounds - arrays.round + arrays.last_lively_round + 1
    time = np.minimum(turns.sum(axis=0) / standing.sum(axis=0), 2 * quiet)

    # While armies are placed, each unit in reserve is counted as a claim on its share of the free land.
    free = land.open * (arrays.owners == NOBODY)
    claims = np.minimum(np.minimum(arrays.reserve_heads, markers), free.sum(axis=0) / board.players) * placing
    income = arrays.income + claims * (free * land.values).sum(axis=0) / np.maximum(1, free.sum(axis=0))
    head_starts = floats([[side.head_start] for side in board.sides])
    if board.harvest:
        harvests = (land.harvests[board.max_rounds] - land.harvests[last_played]) * standing
        score, doubt = arrays.banked + head_starts, 0.3 + harvests.mean(axis=0)
        following, near = (
            (land.harvests[np.minimum(board.max_rounds, last_played + rounds)] - land.harvests[last_played]) * standing
            for rounds in (1, NEAR_ROUNDS)
        )
        lasting = LASTING * income + (1 - LASTING) * income.mean(axis=0)
        to_come = income * following + lasting * (harvests - following)
        is_steady = board.muster and not any(side.goal.take or side.goal.outlast for side in board.sides)
        stakes = (0.3 + near.mean(axis=0)) / doubt if is_steady else np.ones_like(doubt)
    else:
        score, to_come, doubt = income + head_starts, 0 * income, 0.3 + 0.8 * np.sqrt(np.minimum(time, 25))
        stakes = np.ones_like(doubt)
    outlasts = floats([[side.goal.outlast] for side in board.sides]) * standing
    points_count = outlasts.sum(axis=0) == 0
    worth = point / doubt * points_count
    forecast = (score + to_come) * worth
    lead = forecast - _best_rival(forecast)

    target = floats([[side.goal.points or 0] for side in board.sides])
    points_goal: Features = dict.fromkeys(TARGET, 0)
    if target.any():
        short = np.maximum(0, target - score)
        if board.harvest:
            season = land.harvests[last_played + 1] - land.harvests[last_played]
            turns_short = short / (season * (income + land.usual_value))
            haul = income * following + (income + lasting) / 2 * (harvests - following)
            pace = _tempered((haul - short) * point / doubt)
        else:
            turns_short = short * point
            pace = _tempered((score - target) * point / doubt)
        near_it, at_it = 2 * 0.75**turns_short * (turns_short < turns + 1), 2 * 0.3**turns_short * (1 + to_move)
        features = (1, near_it, at_it, pace, ~points_count * pace, ~points_count * np.tanh(2 * pace))
        points_goal = {name: (target > 0) * np.asarray(part) for name, part in zip(TARGET, features, strict=True)}
    size = np.sqrt(1 + strength.mean(axis=0))
    edge = (strength - strength.mean(axis=0)) / size
    return {
        "forecast": _tempered(forecast - forecast.mean(axis=0)),
        "lasting strength": edge * (1 - 0.75**time),
        "income": income * point / 6,
        "edge": edge,
        "score": _tempered((score - score.mean(axis=0)) * worth),
        "lead": np.tanh(lead / 3),
        "narrow lead": np.tanh(lead),
        "worth of a point": worth / point,
        "strength": np.log1p(strength) - 1.5,
        "heads": np.log1p(heads) - 1.5,
        "reserve": np.minimum(arrays.reserve_heads, 4) / 4,
        "reserve aim": np.minimum(arrays.reserve_aim, 2) / 2,
        "to place": placing * np.log1p(arrays.reserve_heads) / 2,
        "markers": np.minimum(markers, 3) / 3,
        "fallen": ~standing,
        "to move": to_move,
        "wait": (seats - arrays.turn) % board.players / board.players,
        "order": seats / (board.players - 1),
        "moved": (seats < arrays.turn) & ~placing,
        "done": turns == 0,
        "may muster": board.muster & ~(to_move & (arrays.mustered > 0)),
        "late": 0.85**time,
        "last rounds": 0.5**time,
        "quiet": 0.6**quiet,
        "placing": placing,
        "rivals": 1 / np.maximum(1, standing.sum(axis=0) - 1),
        "harvest": board.harvest,
        "muster": board.muster,
        "first clash": board.first_clash,
        "easy levies": board.levy_on_any_capture,
        "best raid": (arrays.held * threats.prize).max(axis=1),
        "best grab": (arrays.held * threats.grab).max(axis=1),
        "worst threat": (arrays.held * (threats.looming * arrays.strength)).max(axis=1) / 2,
        "outlasts": outlasts,
        "outlasts soon": outlasts * 0.75**time,
        "points count": points_count,
        **points_goal,
        "stakes": stakes,
        **land_goal_features(arrays, threats, distances, np.minimum(turns, 2 * quiet)),
    }


def territory_features(arrays: PositionArrays, threats: Threats, distances: GoalDistances, seats: Features) -> Features:
    land, guarded, owned = arrays.land, arrays.guarded, arrays.owners != NOBODY
    value = land.values / land.usual_value
    armies = land.nearness @ (arrays.held * arrays.strength)
    friends = arrays.by_owner(armies)
    features: Features = {
        "value": value,
        "guarded value": value * guarded,
        "room": np.minimum(land.values - arrays.heads, 5) / 3,
        "fort": land.forts,
        "levies": np.minimum(land.levies, 2),
        "owned": owned,
        "guarded": guarded,
        "heads": _tempered(arrays.heads / 2),
        "aim": _tempered(arrays.aim * 1.5),
        "defence": _tempered(arrays.defence * 1.5),
        **threats._asdict(),
        "value at risk": value * threats.looming,
        "strength at risk": _tempered(arrays.strength * threats.looming),
        "friends near": np.log1p(np.maximum(0, friends - arrays.strength)),
        "foes near": np.log1p(np.maximum(0, armies.sum(axis=0) - friends)),
        "foreign land near": np.log1p(arrays.by_owner(land.nearness @ ((1 - arrays.held) * value))) / 2,
        **dict.fromkeys(("bonus", "bonus held", "bonus near"), 0),
        **dict.fromkeys(
            ("own goal", "rival's goal", "own goal near", "rival's goal near", "own road", "rival's road"), 0
        ),
    }
    if land.board.regions:
        bonuses = land.regions.T * land.bonuses / land.usual_value
        features["bonus"] = _tempered((bonuses / land.regions.sum(axis=1)).sum(axis=1, keepdims=True))
        features["bonus held"] = _tempered(arrays.by_owner(bonuses @ floats(arrays.region_shares == 1)))
        features["bonus near"] = _tempered(arrays.by_owner(bonuses @ arrays.region_shares**3))
    if land.goals.any():
        lacking = land.goals * (1 - arrays.held)
        urgent = lacking / np.maximum(1, lacking.sum(axis=1, keepdims=True))
        near, everyones = land.nearness @ urgent, urgent.sum(axis=0)
        features["own goal"] = arrays.by_owner(land.goals)
        features["rival's goal"] = 2 * everyones
        features["own goal near"] = 2 * arrays.by_owner(near)
        features["rival's goal near"] = 2 * (near.sum(axis=0) - arrays.by_owner(near))
        closeness = 2 * (0.75**distances.fought - 0.75**FAR)
        features["own road"] = arrays.by_owner(closeness)
        features["rival's road"] = ((1 - arrays.held) * closeness).max(axis=0)

    by_seat = _stacked({name: seats[name] for name in FROM_THE_OWNER}, arrays.banked.shape)
    features |= zip(FROM_THE_OWNER, (arrays.held.T @ by_seat).T, strict=True)
    return features | {name: seats[name] for name in FROM_THE_WAR}
