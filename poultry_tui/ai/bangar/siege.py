"""What the network is told of a seat whose goal is land."""

import numpy as np

from poultry_tui.ai.bangar.roads import FAR, HOME_STEP, Roads
from poultry_tui.ai.bangar.survey import NOBODY, Array, Figures, PositionArrays
from poultry_tui.ai.bangar.threats import Threats, power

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
