"""What the network is told of each territory and each seat, in measures that mean the same in any scenario."""

from typing import NamedTuple

import numpy as np

from poultry_tui.games.bangar.bots.position_arrays import (
    NOBODY,
    Array,
    Figures,
    PositionArrays,
    Threats,
    floats,
    power,
    threats,
)

# JOINED: How many turns each side is from the territories that its goal lacks.
FAR = 16
"""The turns beyond which all roads count alike."""
HOME_STEP = 0.5
"""A step through a seat's own land is a reinforcement, which can share its turn with an attack."""


class Roads(NamedTuple):
    """Each is by seat, territory and position: the turns that a force there needs to complete the goal."""

    clear: Array
    """If nobody stood in the way."""
    fought: Array
    """With more for each garrison on the way, by its strength."""


def roads(survey: PositionArrays) -> Roads:
    chart, held = survey.chart, survey.held
    found = np.full((2, *held.shape), FAR, np.float32)
    if seats := [seat for seat, side in enumerate(chart.board.sides) if side.goal.take]:
        foreign = 1 - held[seats]
        step = HOME_STEP + (1 - HOME_STEP) * foreign
        tolls = np.stack((step, step + foreign * (survey.heads / 4 + survey.defence)))
        lacking = chart.goals[seats] * foreign
        # Every territory that is lacking must be entered, so only the way to the nearest is left to find.
        captures, tolls = (tolls * lacking).sum(axis=2, keepdims=True), tolls * (1 - lacking)
        barred, onward = floats(FAR * ~chart.real), np.broadcast_to(FAR * (1 - lacking), tolls.shape)
        while True:
            way = (onward[:, :, chart.beside] + barred).min(axis=2)
            if not (way + tolls < onward).any():
                break
            onward = np.minimum(onward, way + tolls)
        found[:, seats] = np.minimum(FAR, way + captures) * (captures > 0)
    return Roads(*found)


# JOINED: What the network is told of a seat whose goal is land.
USUAL_AIM = 0.25
"""The hits a throw of a unit that has yet to join a garrison."""
SIEGE = (
    *("has a goal", "goal near", "goal in reach", "goal now", "strength near the goal", "rivals near the goal"),
    *("clear road", "fought road", "army's road", "too late", "time to walk", "time to fight"),
    *("strength in time", "spearhead", "garrison", "full garrison", "best assault", "all assaults", "quick assault"),
)


def siege_figures(survey: PositionArrays, danger: Threats, ways: Roads, turns: Array) -> Figures:
    """How a seat stands towards the territories that it must take, with that many turns left."""
    chart, held = survey.chart, survey.held
    if not chart.goals.any():
        return dict.fromkeys(SIEGE, 0)
    lacking = chart.goals * (1 - held)
    missing, in_reach = lacking.sum(axis=1), (held * danger.goal).max(axis=1)
    armies = held * survey.strength
    around = chart.nearness @ lacking / np.maximum(1, missing)[:, None]
    clear, fought = (np.where(armies > 0, way, FAR).min(axis=1) for way in ways)
    in_time = 0.5 + 0.5 * np.tanh((turns[:, None] - ways.fought) / 3)
    # A garrison that is given time fills its room.
    recruits = (survey.owners != NOBODY) * (chart.values - survey.heads) * (USUAL_AIM + chart.forts / 6)
    garrison = (lacking * power(survey.heads, survey.defence, chart.values)).max(axis=1, keepdims=True)
    full = (lacking * power(chart.values, survey.defence + recruits, chart.values)).max(axis=1, keepdims=True)
    assault = held * power(survey.heads, survey.aim, (lacking * chart.values).max(axis=1, keepdims=True))
    slow, quick = (assault / (assault + defence + 0.01) for defence in (full, garrison))
    slow *= ways.clear <= turns[:, None] + HOME_STEP
    figures: Figures = {
        "has a goal": 1,
        "goal near": 0.5**missing * 2,
        "goal in reach": in_reach * 0.4**missing * 2.5,
        "goal now": (survey.seats == survey.turn) * ((missing == 0) + (missing == 1) * in_reach),
        "strength near the goal": np.log1p((around * armies).sum(axis=1)),
        "rivals near the goal": np.log1p((around * (survey.strength - armies)).sum(axis=1)),
        "clear road": clear / 4,
        "fought road": fought / 4,
        "army's road": (armies * ways.fought).sum(axis=1) / (4 * armies.sum(axis=1) + 1e-3),
        "too late": turns + HOME_STEP < clear,
        "time to walk": np.tanh((turns - clear) / 3),
        "time to fight": np.tanh((turns - fought) / 4),
        "strength in time": np.log1p((armies * in_time).sum(axis=1)),
        "spearhead": (armies * 0.8**ways.fought).max(axis=1),
        "garrison": np.log1p(garrison[:, 0]) / 2,
        "full garrison": np.log1p(full[:, 0]) / 2,
        "best assault": 3 * (slow * 0.85**ways.fought).max(axis=1),
        "all assaults": np.log1p(5 * (slow * in_time).sum(axis=1)),
        "quick assault": 3 * (quick * 0.6**ways.clear).max(axis=1),
    }
    has_goal = chart.goals.any(axis=1)
    return {name: has_goal * figures[name] for name in SIEGE}


LASTING = 0.35
"""Land changes hands so often that only this part of a seat's lead in income is likely to last."""
NEAR_ROUNDS = 4
"""Where the fallen can muster again, a good or a bad position lasts for about this long."""


RACE = ("has a target", "points near", "points now", "pace", "pace against the clock", "on pace against the clock")
"""The figures of a seat whose goal is points."""


class Inputs(NamedTuple):
    """Each runs over positions first."""

    territories: Array
    seats: Array
    held: Array
    """Which territories each seat has."""
    borders: Array
    stakes: Array
    """How much the lie of the land can sway the war, from 0 to 1."""


def inputs(survey: PositionArrays) -> Inputs:
    danger, ways = threats(survey), roads(survey)
    seats = seat_figures(survey, danger, ways)
    return Inputs(
        _stacked(territory_figures(survey, danger, ways, seats), survey.owners.shape),
        _stacked(seats, survey.banked.shape),
        np.ascontiguousarray(survey.held.transpose(2, 0, 1)),
        survey.chart.borders,
        floats(seats["stakes"]),
    )


def _stacked(figures: Figures, shape: tuple[int, ...]) -> Array:
    stack = np.empty((len(figures), *shape), np.float32)
    for index, figure in enumerate(figures.values()):
        stack[index] = figure
    return np.ascontiguousarray(stack.T)


def _best_rival(figures: Array) -> Array:
    *_, second, first = np.sort(figures, axis=0)
    return floats(np.where(figures == first, second, first))


def _tempered(figures: Array) -> Array:
    """The same near zero, and growing ever more slowly, so that no scenario gives a figure wildly out of range."""
    return floats(3 * np.arcsinh(figures / 3))


def seat_figures(survey: PositionArrays, danger: Threats, ways: Roads) -> Figures:
    chart, board, seats = survey.chart, survey.chart.board, survey.seats
    point, placing, to_move = 1 / chart.usual_value, survey.round == 0, seats == survey.turn
    heads = survey.by_seat(survey.heads) + placing * survey.reserve_heads
    reserve = survey.reserve_heads / 4 + survey.reserve_aim
    strength = survey.by_seat(survey.strength) + placing * reserve
    standing, markers = heads > 0, board.army.markers - survey.held.sum(axis=1)

    last_played = np.maximum(0, survey.round - (seats >= survey.turn))
    turns = (board.max_rounds - last_played) * standing
    quiet = board.quiet_rounds - survey.round + survey.last_lively_round + 1
    time = np.minimum(turns.sum(axis=0) / standing.sum(axis=0), 2 * quiet)

    # While armies are placed, each unit in reserve is counted as a claim on its share of the free land.
    free = chart.open * (survey.owners == NOBODY)
    claims = np.minimum(np.minimum(survey.reserve_heads, markers), free.sum(axis=0) / board.players) * placing
    income = survey.income + claims * (free * chart.values).sum(axis=0) / np.maximum(1, free.sum(axis=0))
    head_starts = floats([[side.head_start] for side in board.sides])
    if board.harvest:
        harvests = (chart.harvests[board.max_rounds] - chart.harvests[last_played]) * standing
        score, doubt = survey.banked + head_starts, 0.3 + harvests.mean(axis=0)
        following, near = (
            (chart.harvests[np.minimum(board.max_rounds, last_played + rounds)] - chart.harvests[last_played])
            * standing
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
    racing: Figures = dict.fromkeys(RACE, 0)
    if target.any():
        short = np.maximum(0, target - score)
        if board.harvest:
            season = chart.harvests[last_played + 1] - chart.harvests[last_played]
            turns_short = short / (season * (income + chart.usual_value))
            haul = income * following + (income + lasting) / 2 * (harvests - following)
            pace = _tempered((haul - short) * point / doubt)
        else:
            turns_short = short * point
            pace = _tempered((score - target) * point / doubt)
        near_it, at_it = 2 * 0.75**turns_short * (turns_short < turns + 1), 2 * 0.3**turns_short * (1 + to_move)
        figures = (1, near_it, at_it, pace, ~points_count * pace, ~points_count * np.tanh(2 * pace))
        racing = {name: (target > 0) * np.asarray(figure) for name, figure in zip(RACE, figures, strict=True)}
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
        "reserve": np.minimum(survey.reserve_heads, 4) / 4,
        "reserve aim": np.minimum(survey.reserve_aim, 2) / 2,
        "to place": placing * np.log1p(survey.reserve_heads) / 2,
        "markers": np.minimum(markers, 3) / 3,
        "fallen": ~standing,
        "to move": to_move,
        "wait": (seats - survey.turn) % board.players / board.players,
        "order": seats / (board.players - 1),
        "moved": (seats < survey.turn) & ~placing,
        "done": turns == 0,
        "may muster": board.muster & ~(to_move & (survey.mustered > 0)),
        "late": 0.85**time,
        "last rounds": 0.5**time,
        "quiet": 0.6**quiet,
        "placing": placing,
        "rivals": 1 / np.maximum(1, standing.sum(axis=0) - 1),
        "harvest": board.harvest,
        "muster": board.muster,
        "first clash": board.first_clash,
        "easy levies": board.levy_on_any_capture,
        "best raid": (survey.held * danger.prize).max(axis=1),
        "best grab": (survey.held * danger.grab).max(axis=1),
        "worst threat": (survey.held * (danger.looming * survey.strength)).max(axis=1) / 2,
        "outlasts": outlasts,
        "outlasts soon": outlasts * 0.75**time,
        "points count": points_count,
        **racing,
        "stakes": stakes,
        **siege_figures(survey, danger, ways, np.minimum(turns, 2 * quiet)),
    }


FROM_THE_OWNER = ("to move", "wait", "narrow lead", "reserve", "may muster", "done", "outlasts", "goal near", "markers")
FROM_THE_WAR = ("late", "last rounds", "placing", "rivals", "harvest", "first clash")


def territory_figures(survey: PositionArrays, danger: Threats, ways: Roads, seats: Figures) -> Figures:
    chart, guarded, owned = survey.chart, survey.guarded, survey.owners != NOBODY
    value = chart.values / chart.usual_value
    armies = chart.nearness @ (survey.held * survey.strength)
    friends = survey.by_owner(armies)
    figures: Figures = {
        "value": value,
        "guarded value": value * guarded,
        "room": np.minimum(chart.values - survey.heads, 5) / 3,
        "fort": chart.forts,
        "levies": np.minimum(chart.levies, 2),
        "owned": owned,
        "guarded": guarded,
        "heads": _tempered(survey.heads / 2),
        "aim": _tempered(survey.aim * 1.5),
        "defence": _tempered(survey.defence * 1.5),
        **danger._asdict(),
        "value at risk": value * danger.looming,
        "strength at risk": _tempered(survey.strength * danger.looming),
        "friends near": np.log1p(np.maximum(0, friends - survey.strength)),
        "foes near": np.log1p(np.maximum(0, armies.sum(axis=0) - friends)),
        "foreign land near": np.log1p(survey.by_owner(chart.nearness @ ((1 - survey.held) * value))) / 2,
        **dict.fromkeys(("bonus", "bonus held", "bonus near"), 0),
        **dict.fromkeys(
            ("own goal", "rival's goal", "own goal near", "rival's goal near", "own road", "rival's road"), 0
        ),
    }
    if chart.board.regions:
        bonuses = chart.regions.T * chart.bonuses / chart.usual_value
        figures["bonus"] = _tempered((bonuses / chart.regions.sum(axis=1)).sum(axis=1, keepdims=True))
        figures["bonus held"] = _tempered(survey.by_owner(bonuses @ floats(survey.region_shares == 1)))
        figures["bonus near"] = _tempered(survey.by_owner(bonuses @ survey.region_shares**3))
    if chart.goals.any():
        lacking = chart.goals * (1 - survey.held)
        urgent = lacking / np.maximum(1, lacking.sum(axis=1, keepdims=True))
        near, everyones = chart.nearness @ urgent, urgent.sum(axis=0)
        figures["own goal"] = survey.by_owner(chart.goals)
        figures["rival's goal"] = 2 * everyones
        figures["own goal near"] = 2 * survey.by_owner(near)
        figures["rival's goal near"] = 2 * (near.sum(axis=0) - survey.by_owner(near))
        closeness = 2 * (0.75**ways.fought - 0.75**FAR)
        figures["own road"] = survey.by_owner(closeness)
        figures["rival's road"] = ((1 - survey.held) * closeness).max(axis=0)

    by_seat = _stacked({name: seats[name] for name in FROM_THE_OWNER}, survey.banked.shape)
    figures |= zip(FROM_THE_OWNER, (survey.held.T @ by_seat).T, strict=True)
    return figures | {name: seats[name] for name in FROM_THE_WAR}
