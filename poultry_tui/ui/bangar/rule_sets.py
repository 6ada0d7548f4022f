"""The two ways to play a map: by the published rules, or as a Harvest War."""

from functools import cache

from poultry_tui.content.loader import with_rules
from poultry_tui.content.shelf import Library
from poultry_tui.core.scenario import Data, Scenario
from poultry_tui.ui.view import RuleSet

PUBLISHED = "published", "The most land at the end of the war wins."
HARVEST_WAR = "Harvest War", "Ours: bank your occupied land each turn."
ITS_OWN = "its own", "Ours, as its author has mixed them."


@cache
def _bundled() -> tuple[Scenario, Scenario]:
    return Library().load("bangar"), Library().load("harvest-war")


def _switches(scenario: Scenario) -> Data:
    """Its values for the rules that make a Harvest War, apart from the length."""
    standard, harvest_war = _bundled()
    keys = [key for key, value in harvest_war.rules.items() if value != standard.rules[key] and key != "max_rounds"]
    return {key: scenario.rules[key] for key in keys}


def rules_name(scenario: Scenario) -> tuple[str, str]:
    standard, harvest_war = _bundled()
    if scenario.sides:
        return ITS_OWN[0], "Ours: a set piece keeps its author's rules."
    if _switches(scenario) == _switches(standard):
        return PUBLISHED
    return HARVEST_WAR if _switches(scenario) == _switches(harvest_war) else ITS_OWN


def rule_sets(scenario: Scenario) -> list[RuleSet]:
    """A set piece has no others, since its goals and armies are measured against its own rules and length."""
    standard, harvest_war = _bundled()
    written = RuleSet(*rules_name(scenario), scenario)
    if scenario.sides:
        return [written]
    others = (
        (PUBLISHED, standard, _switches(standard)),
        (HARVEST_WAR, harvest_war, _switches(harvest_war) | {"max_rounds": harvest_war.rules["max_rounds"]}),
    )
    # Head starts even one set of rules and would tilt another. The standard board has its own for each.
    level = Scenario({key: value for key, value in scenario.data.items() if key != "head_start"})
    return [written] + [
        RuleSet(title, line, bundled if scenario in _bundled() else with_rules(level, rules))
        for (title, line), bundled, rules in others
        if title != written.title
    ]
