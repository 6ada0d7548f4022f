"""The result that a match stores for its player, and whether it is rated."""

import time
from contextlib import suppress
from functools import cache

from poultry_tui.content.formats import format_of
from poultry_tui.content.generals import general_of
from poultry_tui.content.loader import Library
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Data, Scenario
from poultry_tui.match.match import Match
from poultry_tui.match.results import Outcome, kind_of
from poultry_tui.match.seats import rating_of
from poultry_tui.modes import MODES

PLAYED_FOR_ONE = {"coach", "stand-in"}
"""In `Step.made_by`. A game that an earlier release began has no other mark of that help."""


FREE_ROUNDS = 1
"""Until these are over, help leaves a game unrated, and deleting it costs nothing."""


def outcome_of(match: Match, id_: int) -> Outcome | None:
    """None for practice, for a casual game that is not over, and unless one person plays against bots."""
    seat, result, kind = match.lone_person, match.result, kind_of(match.origin)
    if seat is None or match.practice or not (result or kind):
        return None
    scenario, now = match.game.scenario, time.time()
    return Outcome(
        id=id_,
        began=now,
        ended=now if result else None,
        origin=match.origin,
        game=scenario.game,
        scenario=scenario.name,
        players=[counted_as(sitter.player, sitter.style is not None) for sitter in match.seats],
        seat=seat,
        scores=list(match.game.scores(match.state)),
        winners=list(result.winners) if result else [],
        assisted=_first_help_round(match) is not None,
        rated=bool(result) and is_rated(match),
        earned=MODES[kind].load("earned")(match) if result and kind in MODES and MODES[kind].earned else {},
        strengths=[rating_of(sitter, scenario.game) for sitter in match.seats],
        untouched=not result and not any(step.seat == seat for step in match.steps),
    )


def _first_help_round(match: Match) -> int | None:
    if match.assisted:
        return match.first_help_round
    return 0 if any(step.seat == match.lone_person and step.made_by in PLAYED_FOR_ONE for step in match.steps) else None


def is_rated(match: Match) -> bool:
    """Whether its result will count. After help it still does, for a loss, or help would be a way out of one."""
    helped = _first_help_round(match)
    is_alone = match.lone_person is not None and not match.practice
    return is_alone and (helped is None or helped > FREE_ROUNDS) and _is_fair_test(match)


def is_binding(match: Match) -> bool:
    """Whether it is rated, unfinished, and too far on to get out of by taking help or by deleting it."""
    return not match.result and match.state.round > FREE_ROUNDS and is_rated(match)


def counted_as(player: str, has_style: bool) -> str:
    """A bot from outside may go by a general's id, and beating it is not beating the general."""
    return f"{player} bot" if not has_style and general_of(player) else player


def _is_fair_test(match: Match) -> bool:
    scenario, kind = match.game.scenario, kind_of(match.origin)
    are_measured = all(seat.is_human or rating_of(seat, scenario.game) is not None for seat in match.seats)
    return are_measured and (kind in MODES and MODES[kind].rated if kind else is_even(scenario))


def is_even(scenario: Scenario) -> bool:
    """Whether it is bundled, has no sides, and differs at most in length. Any other could be rigged to win rating."""
    return not scenario.sides and _any_length(scenario) in map(_any_length, _bundled())


def _any_length(scenario: Scenario) -> Data:
    least = format_of(scenario.game).rated_lengths
    rules = {key: value for key, value in scenario.rules.items() if not (key in least and value >= least[key])}
    return scenario.data | {"rules": rules}


@cache
def _bundled() -> list[Scenario]:
    library, scenarios = Library(), []
    for name in library.files():
        with suppress(PoultryError):
            scenarios.append(library.load(name))
    return scenarios
