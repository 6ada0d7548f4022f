"""YAML's syntax errors, in words that say what to do."""

import re

import yaml

from poultry_tui.content.problems import MOST_PROBLEMS, Place, Problem, Source

MOST_DEPTH = 20
TOO_DEEP = f"this is nested deeper than the limit of {MOST_DEPTH} levels; flatten it"

# Each row is the parser's words, our advice, and whether to point at the start of the construct.
_ADVICE = (
    ("nesting depth", TOO_DEEP, False),  # the parser reads ahead, so it may meet its own limit before ours
    (
        "escape|hexdecimal|hexadecimal",
        "a backslash in double quotes starts an escape; use single quotes",
        False,
    ),
    ("quoted scalar", "this quote is never closed; add the closing one", True),
    ("flow sequence", "this `[` is not closed, or a comma is missing in it; write `[A, B]`", True),
    ("flow mapping", "this `{` is not closed, or a comma is missing in it; write `{key: 1, other: 2}`", True),
    ("flow node", "a value is missing here; add it, and close any `[` or `{` before it", False),
    ("simple key", "this line needs a colon and a space after its key; write `key: value`", True),
    (
        "mapping values",
        "a colon cannot come here; put text with `: ` in quotes, and check the colon and indent of the line above",
        False,
    ),
    ("cannot start any token|alias|anchor|a tag", "text that starts with this character needs quotes", False),
    (
        "block mapping|block collection|block sequence|document start",
        "this does not line up with the lines above; indent it like them, and put text with brackets or quotes "
        "in quotes (in a map, start short rows with `.`)",
        False,
    ),
)


def _place(source: Source, mark: yaml.Mark | None) -> Place:
    if mark is None:
        return Place(source)
    last = max((n for n, line in enumerate(source.lines, 1) if line), default=1)
    if mark.line >= last:
        return Place(source, last, len(source.lines[last - 1]) + 1)
    return Place(source, mark.line + 1, mark.column + 1)


def tab_problems(source: Source, error: yaml.MarkedYAMLError) -> list[Problem]:
    """Every line that is indented with a tab, if such a line is what stopped the parser."""
    message = "a tab cannot indent YAML; use spaces, as many as on the lines around it"
    problems = [
        Problem(Place(source, number, found.end()), "error", message)
        for number, line in enumerate(source.lines, 1)
        if (found := re.match(r" *\t", line))
    ]
    stopped_at = _place(source, error.problem_mark).line
    return problems[:MOST_PROBLEMS] if any(p.place.line == stopped_at for p in problems) else []


def explain(source: Source, error: yaml.MarkedYAMLError) -> Problem:
    said = f"{error.context or ''} {error.problem}".strip()
    for pattern, advice, at_start in _ADVICE:
        if re.search(pattern, said):
            mark = (error.context_mark if at_start else None) or error.problem_mark
            return Problem(_place(source, mark), "error", advice)
    message = f"this is not YAML ({said}); check the brackets, or put the text in quotes"
    return Problem(_place(source, error.problem_mark), "error", message)
