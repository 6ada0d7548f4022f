"""Who could attack whom across each border, by a quick estimate of the odds."""

from typing import NamedTuple

import numpy as np

from poultry_tui.ai.bangar.survey import NOBODY, Array, PositionArrays, floats


class Threats(NamedTuple):
    """Each is a figure for every territory in every position."""

    worst: Array
    """The chance that it falls to the strongest attack that could be made on it at once."""
    total: Array
    looming: Array
    """The worst, if the attacker may first muster and reinforce."""
    imminent: Array
    """The same, from the seat to move alone."""
    raid: Array
    """The chance of its own best attack on a garrison."""
    prize: Array
    """The most value that an attack from it can expect to take."""
    grab: Array
    """The most value that it can take without a battle."""
    refuge: Array
    """Whether its garrison has anywhere to retreat to."""
    help: Array
    """The hits a throw that one reinforcement could add to it."""
    goal: Array
    """Its best chance of taking a territory that its owner's goal lacks."""


def power(heads: Array, aim: Array, most: Array) -> Array:
    """A force's weight in a battle to the end: the odds of two forces are close to the ratio of their weights."""
    sent = np.minimum(heads, most)
    square = sent * aim * sent / np.maximum(heads, 1)
    return floats(square * np.sqrt(square))


def threats(survey: PositionArrays) -> Threats:
    chart, owners, heads, aim = survey.chart, survey.owners, survey.heads, survey.aim
    beside, values = chart.beside, chart.values
    friend = floats((owners[beside] == owners) & chart.real & (owners != NOBODY))
    foe = chart.real - friend
    room, next_heads, next_aim = values - heads, heads[beside], aim[beside]

    joining = np.minimum(next_heads, room) * friend
    help_ = (joining * next_aim / np.maximum(next_heads, 1)).max(axis=0)
    host_heads, host_aim = heads + joining.max(axis=0), aim + help_
    if chart.board.muster:
        ready = floats((survey.reserve_heads > 0) & ~((survey.seats == survey.turn) & (survey.mustered > 0)))
        recruit = survey.by_owner(ready[:, None]) * (host_heads < values) * (chart.recruits > 0)
        host_heads = host_heads + recruit
        host_aim += recruit * survey.by_owner((survey.reserve_aim / np.maximum(survey.reserve_heads, 1))[:, None])

    defence = power(heads, survey.defence, values) + 1e-6
    now = power(next_heads, next_aim, values) * foe
    now /= now + defence
    soon = power(host_heads[beside], host_aim[beside], values) * foe
    soon /= soon + defence
    ours = power(host_heads, host_aim, values[beside]) * foe
    ours /= ours + defence[beside]
    raids = ours * survey.guarded[beside]
    goal = np.zeros_like(heads)
    for seat, side in enumerate(chart.board.sides):
        if side.goal.take:
            goal += survey.held[seat] * (ours * chart.goals[seat][beside]).max(axis=0)
    return Threats(
        now.max(axis=0),
        now.sum(axis=0),
        soon.max(axis=0),
        (soon * (owners == survey.turn)[beside]).max(axis=0),
        raids.max(axis=0),
        (raids * values[beside]).max(axis=0) / chart.usual_value,
        ((ours - raids) * values[beside]).max(axis=0) / chart.usual_value,
        (friend * (room[beside] >= heads)).max(axis=0) * survey.guarded,
        help_,
        goal,
    )
