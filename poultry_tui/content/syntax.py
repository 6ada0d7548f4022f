"""YAML's syntax errors, in words that say what to do."""

import re

import yaml

from poultry_tui.content.problems import MOST_PROBLEMS, Place, Problem, Source
from poultry_tui.core.words import quoted

MOST_DEPTH = 20
TOO_DEEP = f"this is nested deeper than the limit of {MOST_DEPTH} levels; flatten it"
CUT = re.compile(r" (#(?:[^\s#].*| \d+$))", re.MULTILINE)
"""A `#` that is written as part of some text. A comment has a space after it, or two before it."""
_NEEDS_QUOTES = "text that starts with this character needs quotes"
_ENCLOSED = re.compile(r"""(?:: |- )\s*(\[[^][]*\]|\{[^{}]*\}|"[^"]*"|'[^']*')\s*$""")

# Each row is the parser's words, our advice, and whether to point at the start of the construct.
_ADVICE = (
    ("nesting depth", TOO_DEEP, False),  # the parser reads ahead, so it may meet its own limit before ours
    ("invalid Unicode", "this escape is no character, or is half of an emoji; type the character itself", False),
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
    ("alias|anchor|a tag|block scalar.*(comment|indicator)", _NEEDS_QUOTES, True),
    ("cannot start any token", _NEEDS_QUOTES, False),
    ("entries are not allowed", "a list cannot start here; begin it on the next line, or put text in quotes", False),
    ("keys are not allowed", _NEEDS_QUOTES, False),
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
    if re.search("flow|quoted scalar", error.context or ""):  # tabs may indent what is in brackets, as in JSON
        return []
    message = "a tab cannot indent YAML; use spaces, as many as on the lines around it"
    problems = [
        Problem(Place(source, number, found.end()), "error", message)
        for number, line in enumerate(source.lines, 1)
        if (found := re.match(r" *\t", line))
    ]
    stopped_at = _place(source, error.problem_mark).line
    return problems[:MOST_PROBLEMS] if any(p.place.line == stopped_at for p in problems) else []


def cut_advice(cut: str) -> str:
    return f"{quoted(cut)} is read as a comment; put the whole text in quotes, or two spaces before a real comment"


def _earlier_cause(source: Source, error: yaml.MarkedYAMLError) -> Problem | None:
    """The slips that the parser notices only later, and so describes as something else."""
    context, start, stop = error.context or "", _place(source, error.context_mark), _place(source, error.problem_mark)
    before, after = stop.text[: stop.column - 1], stop.text[stop.column - 1 :]
    if re.search("an anchor|an alias", context) and re.match(r"[\w.]", after):
        message = f"an anchor's name cannot have {quoted(after[0])}; use only a to z, digits, `-` and `_`"
        return Problem(stop, "error", f"{message}, or if this is text put it in quotes")
    for place in (start, stop, stop._replace(line=max(1, stop.line - 1))):
        if slashes := re.match(r"\s*//", place.text):
            return Problem(place._replace(column=slashes.end() - 1), "error", "`//` starts no comment here; use `#`")
    lacks_comma = "flow" in context and re.match(r"""["'[{]|[\w-]+:""", after)
    if (enclosed := _ENCLOSED.search(before)) and re.match(r"[^]},:]", after) and not lacks_comma:
        quotes = "single" if enclosed[1][0] == '"' else "double"
        message = f"text that starts with `{enclosed[1][0]}` ends at the next `{enclosed[1][-1]}`"
        return Problem(
            stop._replace(column=enclosed.start(1) + 1), "error", f"{message}; put it all in {quotes} quotes"
        )
    swallowed = "[]}]" if "flow" in context else ":" if "simple key" in context else None
    if swallowed and (cut := CUT.search(start.text, start.column)) and re.search(swallowed, cut[1]):
        return Problem(start._replace(column=cut.start(1) + 1), "error", cut_advice(cut[1]))
    return None


def explain(source: Source, error: yaml.MarkedYAMLError) -> Problem:
    if cause := _earlier_cause(source, error):
        return cause
    said = f"{error.context or ''} {error.problem}".strip()
    for pattern, advice, at_start in _ADVICE:
        if re.search(pattern, said):
            mark = (error.context_mark if at_start else None) or error.problem_mark
            return Problem(_place(source, mark), "error", advice)
    message = f"this is not YAML ({said}); check the brackets, or put the text in quotes"
    return Problem(_place(source, error.problem_mark), "error", message)
