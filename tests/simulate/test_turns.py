from collections import Counter

import pytest

from poultry_tui.content.loader import Library, with_rules
from poultry_tui.games.bangar.rules.state import Attacked, Fought
from poultry_tui.match import record
from poultry_tui.simulate.contest import play
from poultry_tui.simulate.report import figures
from poultry_tui.simulate.tally import Contest, ContestTally


def tallied(contest):
    tally = ContestTally(contest)
    for outcome in play(contest, 1):
        tally.add(outcome)
    return figures(tally)


@pytest.mark.parametrize("rules", [{"markers": 5}, {"harvest": True, "first_clash": True, "muster": True}])
def test_the_shares_of_turns_are_those_that_the_records_show(rules, tmp_path):
    scenario = with_rules(Library().load("bangar"), {"max_rounds": 12, **rules})
    players = ("normal", "random", "easy")
    recorded = tallied(Contest(scenario, players, 3, 1, tmp_path))
    assert recorded == tallied(Contest(scenario, players, 3, 1))

    seen = set()
    for path in tmp_path.glob("game-*.json"):
        for step in record.read_file(path).steps:
            turn = path, step.before.round, step.before.turn
            if step.before.round:
                seen.add(("turns", turn))
            for event in step.events:
                if isinstance(event, Fought):
                    seen.add(("dice", turn))
                elif isinstance(event, Attacked) and not event.defenders:
                    seen.add(("retakes" if (event.seat, event.target) in step.before.ever_held else "new", turn))
    counts = Counter(kind for kind, _ in seen)
    assert min(counts["dice"], counts["retakes"], counts["new"]) > 0
    assert recorded["turns"] == counts["turns"]
    assert recorded["turn_shares"] == {kind: counts[kind] / counts["turns"] for kind in ("dice", "retakes")}


def test_a_game_without_kinds_of_turn_reports_none():
    assert "turn_shares" not in tallied(Contest(Library().load("chicken"), ("easy", "easy"), 1, 1))
