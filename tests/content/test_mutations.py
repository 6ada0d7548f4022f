"""Any mutation of a valid file either loads and plays, or gives a located error."""

import random
import re
from collections import Counter
from pathlib import Path

import pytest

from poultry_tui.content import loader
from poultry_tui.content.loader import Library
from poultry_tui.games import seats_of
from poultry_tui.match import record
from poultry_tui.match.match import Match
from poultry_tui.match.seats import seat
from tests.support import play_on

WAR = """\
game: bangar
players: {min: 2, max: 3}
map: |
  AAB.C
  DDB.E
territories:
  A: &barn {name: Barn, value: 3, levies: {goose: 1}}
  B: 2
  C: *barn
  D: {value: 1}
  E: 4
links: [[B, C]]
closed: {3: [E]}
units:
  pike: {symbol: p, count: 4, hits_on: 5, worth: 2}
  goose: {symbol: g, count: 1, hits_on: 2, worth: 5}
rules: {markers: 3, hold_reserve: true, max_rounds: 5}
"""
RACE = """\
game: chicken
players: 3
dice:
  - {name: white, count: 3, faces: [chicken, egg, fox, blank]}
  - name: red
    count: 2
    faces: [double, fox]
jumps: {3: 6, 7: 2}
rules: {target: 9, bust_at: 2, equal_turns: false}
"""
CHILD = """\
extends: bangar
players: {max: 3}
territories: {G: 2, A: {name: Perch, levies: {pike: 1}}}
units: {cavalry: null, pike: {count: 1}}
closed: {3: [A]}
rules: {max_rounds: 2}
"""
VALUES = ["null", "", "0", "1", "2", "6", "-1", "1e9", "[]", "{}", "[[]]", "[null]", "{a: b}", "''", "true", "A", "ß"]
MARKS = [*":-,[]{}|>&*!?#%'\"\t\n\\ \0\x1b水", "<<: ", "\n  ", "---\n"]


def mutated(text, rng):
    lines, line = text.splitlines(keepends=True), rng.randrange(text.count("\n") or 1)
    at = rng.randrange(len(text) + 1)
    spots = list(re.finditer(rng.choice([r"\w+", r"(?<=: )\w+", r"\{[^{}]*\}|\[[^][]*\]", r"(?<=: ).+"]), text))
    spot = rng.choice(spots).span() if spots else (at, at)
    return rng.choice(
        [
            *(text[: spot[0]] + word + text[spot[1] :] for word in rng.choices(VALUES, k=4)),
            text[: spot[0]] + rng.choice(re.findall(r"\w+", text) or [""]) + text[spot[1] :],
            text[:at] + rng.choice(MARKS) + text[at:],
            text[:at] + text[at + rng.choice([1, 5, 999]) :],
            "".join(lines[:line] + lines[line + 1 :]),
            "".join(lines[: line + 1] + lines[line:]),
        ]
    )


def outcome(text, seed):
    scenario, problems, _ = loader.check_file(Path("mutant.yaml"), Library().find, text.encode())
    for problem in problems:
        source, line, column = problem.place
        assert 1 <= line <= len(source.lines)
        assert 1 <= column <= len(problem.place.text) + 2
        assert str(problem).replace("\n", "").isprintable()
    assert (scenario is None) == any(problem.severity == "error" for problem in problems)
    if scenario is None:
        return "refused"
    players = (["normal", "easy", "random"] * 3)[: seats_of(scenario)[-(seed % 2)]]
    match = play_on(Match(scenario, seat(players), seed), until=150)
    assert record.read(record.write(match), "record").state == match.state
    return "played"


@pytest.mark.parametrize("valid", [WAR, RACE, CHILD], ids=["war", "race", "child"])
def test_a_mutation_plays_or_is_refused_with_its_place(valid):
    assert outcome(valid, 0) == "played"
    outcomes = Counter()
    for seed in range(500):
        rng, text = random.Random(seed), valid
        for _ in range(rng.choice([1, 1, 2, 3])):
            text = mutated(text, rng)
        try:
            outcomes[outcome(text, seed)] += 1
        except Exception as error:
            error.add_note(f"Seed {seed} gave:\n{text}")
            raise
    assert min(outcomes["played"], outcomes["refused"]) > 20
