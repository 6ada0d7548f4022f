"""The parts of the rules that any game's scenario may have: a briefing, an author and head starts."""

from poultry_tui.core.scenario import Scenario
from poultry_tui.core.words import listed
from poultry_tui.ui.paint.lines import Line, Span
from poultry_tui.ui.view import Section

BRIEFING, SIDES = "briefing", "sides"
"""The topics of the rules that are also shown before the first move."""
MARKS = "“Our call” settles a point that the published rules leave open. “Our addition” is not in them at all."


def head_start_rules(scenario: Scenario, effect: str) -> list[Line]:
    """A line for each size of table that has head starts. `effect` is what the seats do with theirs."""
    return [
        f"• Our addition: with {players} players there are head starts. In order, the seats {effect} "
        f"{listed(map(str, numbers))}."
        for players, numbers in scenario.data.get("head_start", {}).items()
        if any(numbers)
    ]


def briefing_sections(scenario: Scenario) -> list[Section]:
    """The opening of the rules: one section, or none if there is neither a briefing nor an author."""
    lines: list[Line] = [*scenario.briefing.strip("\n").splitlines()]
    if scenario.author:
        lines.append([Span(f"{scenario.name} is by {scenario.author}.", "dim")])
    return [Section(BRIEFING, "Briefing" if scenario.briefing else "The author", lines)] if lines else []
