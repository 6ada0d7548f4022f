import json

import pytest

from poultry_tui.content.problems import ContentError
from poultry_tui.match import record
from poultry_tui.match.seats import MOST_NAME
from tests.support import CASES, RECORDS, SAMPLES, new_match

WHOLE = json.loads((CASES / "records" / "chicken-2-players.json").read_text())


def read(**changes):
    return record.read(json.dumps(WHOLE | changes), "game.json")


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_a_known_game_has_its_legal_move_counts_and_result(path):
    known, match = json.loads(path.read_text()), record.read_file(path)
    assert [len(match.game.legal(step.before)) for step in match.steps] == known["notes"]["legal_move_counts"]
    assert (match.moves, record.result_of(match)) == (known["moves"], known["result"])


def test_the_sample_of_format_1_opens_whole():
    path = SAMPLES / "record-1.json"
    sample = json.loads(path.read_text())
    later_rules = ("harvest", "season_rounds", "first_clash", "muster", "last_places_first")
    sample["scenario"]["rules"] |= dict.fromkeys(later_rules, 0)  # they are written out too, and are all off
    assert json.loads(record.write(record.read_file(path))) == sample


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"moves": ["roll", "dice fox fox egg egg", "roll"]}, "move 3, `roll`.*`stop` or `reroll`"),
        ({"moves": ["roll", "dice double egg egg egg"]}, "move 2, .*No white die"),
        ({"moves": [*WHOLE["moves"], "roll"]}, f"move {len(WHOLE['moves']) + 1}, .*over"),
        ({"moves": [None]}, "move 1, "),
        ({"moves": "roll"}, "list of `moves`"),
        ({"moves": ["roll"]}, "after move 1 the game is not over"),
        ({"format": 2, "moves": None}, "format 2, which is newer"),
        ({"format": None}, "not a record"),
        ({"format": float("nan")}, "not a record"),
        ({"scenario": "chicken"}, "`scenario` must be a JSON object"),
        ({"scenario": {"extends": "chicken"}}, "`extends`"),
        ({"scenario": {"game": "chicken", "rules": {"target": 999}}}, "rules.target: .*limit of 200"),
        ({"seats": WHOLE["seats"][:1]}, "2 to 8 players, not 1"),
        ({"seats": ["Ann", "Bob"]}, "each of `seats`"),
        ({"result": {"winners": [0, 1]}}, "wrong: the moves give the winners"),
        ({"result": {"winners": WHOLE["result"]["winners"] * 2}}, "wrong: the moves give the winners"),
        ({"result": {"scores": WHOLE["result"]["scores"][::-1]}}, "wrong: the moves give the scores"),
        ({"result": {"forfeit": {"seat": 0}}}, "`forfeit`.*already over"),
        ({"moves": [], "result": {"forfeit": {"seat": 2}}}, "one of the seats"),
        ({"moves": [], "result": {"forfeit": {"seat": 0}, "winners": [0]}}, r"winners \[1\]"),
    ],
)
def test_a_refusal_names_the_file_and_the_reason(changes, message):
    with pytest.raises(ContentError, match=f"^game.json.*{message}"):
        read(**changes)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not JSON"),
        ('{"format": 1,\n "moves": ["ro', ":2:12: .*damaged"),
        ("[]", "JSON object"),
        pytest.param("[" * 100_000, "nests too deeply", id="deep"),
        ('{"format": 1, "format": 2}', "written twice"),
        ('{"format": 1, "Format": 2}', "written twice"),
    ],
)
def test_text_that_is_no_record(text, message):
    with pytest.raises(ContentError, match=f"^game.json.*{message}"):
        record.read(text, "game.json")


def test_after_a_forfeit_the_other_seats_share_the_win():
    result = {"winners": [0, 2], "scores": [0, 0, 0], "forfeit": {"seat": 1, "reason": "timed out"}}
    match = read(seats=[{}] * 3, moves=[], result=result)
    assert (match.to_move, match.legal, json.loads(record.write(match))["result"]) == (None, (), result)


@pytest.mark.parametrize(
    "changes",
    [
        {"result": None},
        {"notes": "anything", "unknown": 1},
        {"format": 1.0},
        {"format": "1"},
        {"moves": [f" {move.upper()} " for move in WHOLE["moves"]]},
        {"seats": [seat | {"player": " Human "} for seat in WHOLE["seats"]]},
    ],
)
def test_another_programs_spelling_reads_the_same(changes):
    assert (read(**changes).state, read(**changes).seats) == (read().state, read().seats)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_saved_on_windows(tmp_path, encoding):
    text = json.dumps(WHOLE | {"seats": [{"name": "Zoë"}, {}]}, indent=1, ensure_ascii=False)
    (path := tmp_path / "game.json").write_text(text, encoding, newline="\r\n")
    assert [seat.name for seat in record.read_file(path).seats] == ["Zoë", "Player 2"]


def test_a_record_pasted_with_its_code_fence(tmp_path):
    (path := tmp_path / "game.json").write_text(f"```json\n{json.dumps(WHOLE)}\n```\n")
    assert record.read_file(path).state == read().state


def test_seats_are_made_fit_for_the_screen():
    seats = read(seats=[{"name": "\x1b[2J" + "x" * 500, "piece": 3}, {"name": "  ", "piece": 3}]).seats
    assert tuple(seat[:3] for seat in seats) == (
        ("\ufffd[2J".ljust(MOST_NAME - 1, "x") + "…", "human", 0),
        ("Player 2", "human", 1),
    )


def test_keys_that_we_do_not_know_survive_being_saved_again():
    match = new_match()
    match.concede(0, "left")
    document = json.loads(record.write(match))
    document['The "Event"'] = {"round": 3}
    document["notes"] |= {"Comment": "a close one", "empty": {}}
    document["seats"][1]["club"] = ["Hens"]
    document["result"]["margin"] = None
    document["result"]["forfeit"]["at"] = 0
    assert json.loads(record.write(record.read(json.dumps(document), "game"))) == document


def test_a_key_of_ours_in_another_letter_case_is_not_written_twice():
    text = record.write(new_match())
    shouted = text.replace('"moves"', '"Moves"').replace('"piece"', '"PIECE"').replace('"notes"', '"Notes"')
    assert record.write(record.read(shouted, "game")) == text


def test_notes_that_are_not_an_object_are_kept():
    document = json.loads(record.write(new_match())) | {"notes": "played at the club"}
    assert json.loads(record.write(record.read(json.dumps(document), "game")))["notes"]["text"] == "played at the club"


@pytest.mark.parametrize(
    ("changes", "limit"),
    [
        ({"seats": [{}] * 100_000}, "`seats` is past the limit of 8 seats"),
        ({"scenario": {"game": "bangar", "links": [["A", "B"]] * 30_000}}, "`links` is past the limit of 20,000"),
        ({"scenario": {"links": [[0] * 20_000] * 30}}, "`scenario` is past the limit of 500,000 values"),
    ],
)
def test_a_huge_record_is_refused_before_it_is_parsed(changes, limit, monkeypatch):
    monkeypatch.delattr(record, "_parsed")
    with pytest.raises(ContentError, match=limit):
        read(**changes)


def test_a_large_record_within_the_limits_loads():
    war = {"game": "bangar", "map": "A.B", "territories": {"A": 1, "B": 1}, "links": [["A", "B"]] * 20_000}
    seats = [{"name": '"[{,' * 9, "thoughts": [0] * 30_000}, {}]
    match = read(scenario=war, seats=seats, moves=[], result=None, notes={"seats": [{}] * 30_000})
    assert len(match.extras["notes"]["seats"]) == 30_000


@pytest.mark.parametrize(
    ("text", "cause"), [('{"format": 1,\n}', "comma"), ('{\n// mine\n"format": 1}', "no comments"), (" ", "is empty")]
)
def test_a_record_that_was_edited_by_hand_is_refused_with_the_cause(text, cause):
    with pytest.raises(ContentError, match=cause):
        record.read(text, "game.json")
