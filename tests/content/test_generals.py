import json

import pytest
from click.testing import CliRunner

from poultry_tui.cli import main
from poultry_tui.content.files import yaml_files
from poultry_tui.content.generals import FOLDER, MOMENTS, all_generals, ratings_of, read_general
from poultry_tui.content.loader import Library
from poultry_tui.core.levels import LEVELS, Leanings, Style
from poultry_tui.games import GAMES

BUNDLED = {"pip", "spur", "broody", "pecksniff", "wattle", "millet", "chanticleer"}
GRIT = 'name: Sergeant Grit\nlevel: normal\nleanings: {grit: 4}\ncolours: {r: "#e0392d"}\nportrait: |\n  .r.\n  rrr\n'


@pytest.fixture
def own(folders):
    def write(name, text=GRIT, encoding="utf-8"):
        folders.generals.mkdir(parents=True, exist_ok=True)
        (path := folders.generals / f"{name}.yaml").write_bytes(text.encode(encoding))
        return path

    return write


def run(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


def test_the_bundled_generals_are_whole_distinct_and_rated():
    assert [read_general(path).problems for path in yaml_files(FOLDER)] == [[]] * len(BUNDLED)
    generals = all_generals().values()
    assert {general.id for general in generals} == BUNDLED
    assert len({general.portrait for general in generals}) == len({general.style for general in generals}) == 7
    for general in generals:
        assert set(MOMENTS) - set(general.remarks) <= {"gamble", "retreat", "spite"}
    assert all(set(ratings_of(player)) >= {"bangar", "chicken"} for player in (*BUNDLED, *LEVELS))
    assert ratings_of("normal") == {game: 1500 for game in GAMES if game in ratings_of("normal")}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_ones_own_is_read_however_it_was_saved(own, encoding):
    own("Grit", GRIT.replace("\n", "\r\n"), encoding)
    general = all_generals()["grit"]
    assert (general.style, general.portrait) == (Style("normal", Leanings(grit=4)), (".r.", "rrr"))


@pytest.mark.parametrize(
    ("name", "text", "place", "cause"),
    [
        ("grit", GRIT.replace("grit: 4", "grit: 9"), (3, 18), "past the limit of 5"),
        ("grit", GRIT.replace("grit: 4", "gritt: 4"), (3, 12), "did you mean `grit`"),
        ("grit", GRIT.replace("normal", "spur"), (2, 8), "`level` cannot be"),
        ("grit", GRIT.replace("  rrr", "  rqr"), (7, 4), "the pixel `q` has no colour"),
        ("grit", GRIT + "  " + "r" * 21, (5, 11), "past the limit of 20"),
        ("grit", GRIT.replace("#e0392d", "reddish"), (4, 14), "a colour such as"),
        ("grit", GRIT.replace("Sergeant", "Regimental Sergeant"), (1, 7), "past the limit of 20"),
        ("hard", GRIT, (1, 1), "`hard` is taken"),
        ("Human", GRIT, (1, 1), "`human` is taken"),
        ("spur", GRIT, (1, 1), "`spur` is taken"),
        ("a,b", GRIT, (1, 1), "an id is up to 20"),
    ],
)
def test_a_broken_one_is_located_and_stops_nothing(own, name, text, place, cause):
    result = run("check", own(name, text), "--json")
    (problem,) = json.loads(result.stdout)["problems"]
    assert (result.exit_code, problem["line"], problem["column"]) == (1, *place)
    assert cause in problem["message"]
    listing = run("generals", "--json")
    assert {entry["id"] for entry in json.loads(listing.stdout)} == BUNDLED
    assert cause in listing.stderr
    assert all_generals()["spur"].name == "Colonel Spur"


def test_seating_a_broken_one_says_what_is_wrong_with_it(own):
    own("grit", GRIT.replace("normal", "nromal"))
    result = run("simulate", "chicken", "--seats", "grit,easy")
    assert result.exit_code == 1
    assert "grit.yaml:2:8" in result.stderr


def test_the_listing_rates_only_those_that_were_measured(own):
    own("grit")
    *bundled, grit = json.loads(run("generals", "--json").stdout)
    ratings = [entry["rating"] for entry in bundled]
    assert ratings == sorted(ratings)
    assert (grit["id"], grit["name"], grit["rating"]) == ("grit", "Sergeant Grit", None)


def test_a_side_may_name_a_general_but_nobody_unknown(tmp_path):
    (path := tmp_path / "piece.yaml").write_text("extends: chicken\nsides: [{player: human}, {player: Spur}]")
    assert Library().load(str(path)).sides[1]["player"] == "spur"
    path.write_text("extends: chicken\nsides: [{player: human}, {player: spurr}]")
    assert "did you mean `spur`" in Library().check(str(path)).errors[0].message
