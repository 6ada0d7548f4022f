"""A record: one JSON document that holds a whole game."""

import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

from poultry_tui.content import loader
from poultry_tui.content.files import KB, MOST_BYTES, decode, read_bytes, source_of
from poultry_tui.content.formats import all_formats
from poultry_tui.content.generals import style_as_data, style_from_data
from poultry_tui.content.problems import ContentError, Place, Source
from poultry_tui.content.yaml_tree import MOST_EXPANDED
from poultry_tui.core.errors import IllegalMoveError, PoultryError
from poultry_tui.core.levels import HUMAN, LEVELS
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import printable, quoted
from poultry_tui.match.match import Forfeit, Match
from poultry_tui.match.seats import MOST_NAME, PIECES, Seat

LONGEST_LIST = 20_000
"""The longest list that any scenario may have: Bangar's links."""
_TOKEN = re.compile(r'"((?:[^"\\]++|\\.)*+)"?(\s*+:)?|[][{},]')
_DEEPEST = 2_000
FORMAT = 1
MAX_BYTES = 8 * KB * KB
_KNOWN_KEYS = {
    "format": None,
    "scenario": None,
    "seats": [{"name": None, "player": None, "piece": None}],
    "moves": None,
    "result": {"winners": None, "scores": None, "forfeit": dict.fromkeys(Forfeit._fields)},
    "notes": {"seed": None, "assisted": None, "first_help_round": None, "concession_offered": None, "made_by": None},
}
"""The keys that `write` makes. Any other is another program's, or a later release's, and is kept as it is."""


def check_size(text: str) -> None:
    """Raise PoultryError if the seats or the scenario are past every game's limits.

    This scans the text, because a few megabytes of tiny lists would take hundreds of megabytes once parsed.
    """
    if len(text) <= MOST_BYTES:
        return
    most_seats = max(format_.most_players for format_ in all_formats().values())
    names: list[str] = []  # the key of each list or object that is open
    entries: list[int] = []
    key, values = "", 0
    for token in _TOKEN.finditer(text):
        mark = text[token.start()]
        if token[2]:
            key = token[1].strip().lower()
        elif mark in "[{":
            names.append(key)
            entries.append(1)
        elif not names or len(names) > _DEEPEST:
            return
        elif mark in "]}":
            key = names.pop()
            entries.pop()
        elif mark == ",":
            entries[-1] += 1
        part = names[1] if len(names) > 1 else ""
        if part == "seats" and entries[1] > most_seats:
            raise PoultryError(f"`seats` is past the limit of {most_seats} seats")
        if part == "scenario" and mark in ",[{":
            values += 1
            if entries[-1] > LONGEST_LIST:
                raise PoultryError(f"{quoted(names[-1])} is past the limit of {LONGEST_LIST:,} entries")
            if values > MOST_EXPANDED:
                raise PoultryError(f"`scenario` is past the limit of {MOST_EXPANDED:,} values")


def result_of(match: Match) -> Data | None:
    if (result := match.result) is None:
        return None
    forfeit = {"forfeit": match.forfeit._asdict()} if match.forfeit else {}
    return {"winners": list(result.winners), "scores": list(result.scores), **forfeit}


def write(match: Match) -> str:
    made_by: dict[str, list[int]] = {}
    for number, step in enumerate(match.steps, 1):
        if step.made_by:
            made_by.setdefault(step.made_by, []).append(number)
    notes: Data = {"made_by": made_by, "origin": match.origin, "practice": match.practice}
    notes |= {"first_help_round": match.first_help_round, "concession_offered": match.concession_offered}
    record = {
        "format": FORMAT,
        "scenario": match.game.scenario.data,
        "seats": [_seat_data(seat) for seat in match.seats],
        "moves": match.moves,
        "result": result_of(match),
        # The seed is text because many JSON readers round a number of that size.
        "notes": {"seed": str(match.seed), "assisted": match.assisted} | {k: v for k, v in notes.items() if v},
    }
    return _laid_out(_with_extras(record, match.extras))


def _seat_data(seat: Seat) -> Data:
    general = {"general": style_as_data(seat.style)} if seat.style else {}
    return {"name": seat.name, "player": seat.player, "piece": seat.piece, **general}


def without_seed(text: str) -> str:
    """A stored record, as it may be shown to someone who must not foresee its dice. A damaged one gives nothing."""
    try:
        record = json.loads(text)
        record["notes"].pop("seed", None)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return ""
    return _laid_out(record)


def _laid_out(record: Data) -> str:
    return "{\n" + ",\n".join(f" {json.dumps(key)}: {json.dumps(value)}" for key, value in record.items()) + "\n}\n"


def _extras(value: Any, known: Any) -> Any:
    """The parts of a record that `known` has no key for, each in its place."""
    if isinstance(known, list) and isinstance(value, list):
        return [_extras(item, known[0]) for item in value]
    extras = {}
    if isinstance(known, dict) and isinstance(value, dict):
        for key, item in value.items():
            if (ours := key.strip().lower()) not in known:
                extras[key] = item
            elif inner := _extras(item, known[ours]):
                extras[ours] = inner
    return extras


def _with_extras(value: Any, extras: Any) -> Any:
    """The extras of a part that has gone, such as a result that was undone, go with it."""
    if isinstance(value, list) and isinstance(extras, list):
        return [_with_extras(item, inner) for item, inner in zip(value, extras, strict=True)]
    if isinstance(value, dict) and extras:
        ours = {key: _with_extras(item, extras.get(key)) for key, item in value.items()}
        return ours | {key: item for key, item in extras.items() if key not in ours}
    return value


def read_file(path: Path) -> Match:
    text = decode(str(path), read_bytes(path, MAX_BYTES), MAX_BYTES)
    return read(text, str(path))


def read(text: str, name: str) -> Match:
    """Replay a record, checking every move. Raises ContentError, which names it."""
    try:
        check_size(text)
        return _replayed(_parsed(text, name), name)
    except ContentError:
        raise
    except PoultryError as error:
        raise ContentError.at(Place(Source(name)), str(error)) from None


def _parsed(text: str, name: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_each_key_once)
    except json.JSONDecodeError as error:
        place = Place(source_of(name, text), error.lineno, error.colno)
        raise ContentError.at(place, f"this record is damaged, or is not JSON: {_cause(error)}") from None
    except (RecursionError, ValueError):
        raise PoultryError("this is not a record: it nests too deeply, or has a huge number") from None


def _cause(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if after.startswith(("//", "/*", "#")):
        return "JSON has no comments; remove this one"
    if before.endswith(",") and after.startswith(("]", "}")):
        return "a comma cannot come last; remove the one before this"
    return error.msg if before or after else "it is empty"


def _each_key_once(pairs: list[tuple[str, Any]]) -> Data:
    mapping: Data = {}
    for key, value in pairs:
        if key in mapping and mapping[key] != value:
            raise PoultryError(f"{quoted(key)} is written twice, with different values; remove one")
        mapping[key] = value
    return mapping


def _mapping(value: Any, what: str) -> Data:
    if not isinstance(value, dict):
        raise PoultryError(f"{what} must be a JSON object")
    return _each_key_once([(key.strip().lower(), item) for key, item in value.items()])


def _list(record: Data, key: str) -> list[Any]:
    if not isinstance(value := record.get(key), list):
        raise PoultryError(f"a record needs a list of `{key}`")
    return value


def _whole(value: Any) -> int | None:
    """A whole number, also where another program wrote it as `1.0` or `"1"`."""
    text = str(value).removesuffix(".0")
    return int(text) if text.removeprefix("-").isdecimal() and len(text) < 4000 else None


def _replayed(document: Any, name: str) -> Match:
    record = _mapping(document, "a record")
    version = _whole(record.get("format"))
    if version is None or version < 1:
        raise PoultryError('this is not a record: it has no "format": 1')
    if version > FORMAT:
        raise PoultryError(f"this record has format {version}, which is newer than this Poultry reads; upgrade")
    _mapping(record.get("scenario"), "`scenario`")
    notes = {} if record.get("notes") is None else record["notes"]
    if not isinstance(notes, dict):
        notes = {"text": notes}
    match = Match(loader.from_data(record["scenario"], name), _seats(record), _whole(notes.get("seed")))
    match.assisted = notes.get("assisted") is True
    match.first_help_round = _whole(notes.get("first_help_round")) or 0
    match.concession_offered = notes.get("concession_offered") is True
    notes = dict(notes)
    # These two are ours only in the form that we write, as other programs were free to use the words first.
    if isinstance(notes.get("origin"), dict):
        match.origin = notes.pop("origin")
    if notes.get("practice") is True:
        match.practice = notes.pop("practice")
    match.extras = _extras(document | {"notes": notes}, _KNOWN_KEYS)
    made_by = _makers(notes.get("made_by"))
    for number, move in enumerate(_list(record, "moves"), 1):
        try:
            match.replay(str(move), made_by.get(number, ""))
        except IllegalMoveError as error:
            raise PoultryError(f"move {number}, {quoted(str(move))}, is refused. {error}") from None
    if record.get("result") is not None:
        _check_result(match, _mapping(record["result"], "`result`"))
    return match


def _makers(note: Any) -> dict[int | None, str]:
    """By the move's number. A note that cannot be read is ignored, since the game does not depend on it."""
    lists = note.items() if isinstance(note, dict) else ()
    return {_whole(number): _text(who) for who, numbers in lists if isinstance(numbers, list) for number in numbers}


def _seats(record: Data) -> list[Seat]:
    entries = [_mapping(entry, "each of `seats`") for entry in _list(record, "seats")]
    pieces = [_whole(entry.get("piece")) for entry in entries]
    own_pieces = len(set(pieces) & set(range(PIECES))) == len(entries)
    return [
        Seat(
            _name(entry.get("name")) or f"Player {number + 1}",
            _player(entry.get("player")),
            (piece or 0) if own_pieces else number,
            style_from_data(entry.get("general")),
        )
        for number, (entry, piece) in enumerate(zip(entries, pieces, strict=True))
    ]


def _text(value: Any) -> str:
    return "" if value is None else " ".join(printable(str(value)).split())


def _name(value: Any) -> str:
    """No longer than a name typed in the app, which is what the screens leave room for."""
    name = _text(value)
    return name if len(name) <= MOST_NAME else name[: MOST_NAME - 1] + "…"


def _player(value: Any) -> str:
    """Our own words may be in any letter case; the name of somebody's bot is kept as it is."""
    player = _text(value) or HUMAN
    return player.lower() if player.lower() in (HUMAN, *LEVELS) else player


def _check_result(match: Match, claimed: Data) -> None:
    if claimed.get("forfeit") is not None:
        if match.result:
            raise PoultryError("the `result` has a `forfeit`, but by the moves the game was already over")
        forfeit = _mapping(claimed["forfeit"], "`forfeit`")
        seat = _whole(forfeit.get("seat"))
        if seat is None or not 0 <= seat < len(match.seats):
            raise PoultryError("`forfeit` must name one of the seats")
        match.forfeit = Forfeit(seat, printable(str(forfeit.get("reason", ""))))
    actual = result_of(match)
    if actual is None:
        raise PoultryError(f"the record has a `result`, but after move {len(match.steps)} the game is not over")
    for key in ("winners", "scores"):
        given = claimed.get(key, actual[key])
        numbers = [_whole(item) for item in given] if isinstance(given, list) else None
        if numbers != actual[key] and (key == "scores" or Counter(numbers) != Counter(actual[key])):
            raise PoultryError(f"the `result` is wrong: the moves give the {key} {actual[key]}")
