"""Goals and regions that are won before play, or never can be."""

import pytest

WAR = """\
game: bangar
map: ABCDE
territories: {{A: 3, B: 2, C: 1, D: 4, E: 2}}
sides: [{{holds: {{A: i}}, goal: {{{goal}}}}}, {{holds: {{E: i}}}}]
rules: {{max_rounds: 2, {rules}}}
"""


@pytest.mark.parametrize(
    ("goal", "rules", "warning"),
    [
        ("points: 3", "", "wins at once"),
        ("points: 4", "", None),
        ("points: 9", "", None),
        ("points: 10", "", "never pass 9 points"),
        ("points: 8", "markers: 2", "never pass 7 points"),
        ("points: 3", "harvest: true", "wins at once"),
        ("points: 25", "harvest: true, season_rounds: 1", None),
        ("points: 26", "harvest: true, season_rounds: 1", "never pass 25 points"),
        ("take: [A]", "", "starts with all"),
        ("take: [B, C]", "", None),
        ("take: [D]", "", "at least 3 attacks"),
        ("take: [A, B, C]", "markers: 2", "too few markers"),
    ],
)
def test_a_goal(check, goal, rules, warning):
    problems = check(WAR.format(goal=goal, rules=rules)).problems
    assert [(p.severity, p.place.line, warning in p.message) for p in problems] == [("warning", 4, True)] * bool(
        warning
    )


@pytest.mark.parametrize(
    ("more", "warning"),
    [
        ("rules: {markers: 3}", None),
        ("rules: {markers: 2}", "a side has 2 markers"),
        ("rules: {harvest: true}\nunits: {hen: {symbol: h, count: 2, hits_on: 5, worth: 1}}", "an army has 2"),
    ],
)
def test_a_region(check, more, warning):
    land = "map: ABCD\nterritories: {A: 1, B: 1, C: 1, D: 1}\nregions: {West: {territories: [A, B, C], bonus: 1}}"
    problems = check(f"game: bangar\n{land}\n{more}\n").problems
    assert [(p.place.line, warning in p.message) for p in problems] == [(4, True)] * bool(warning)
