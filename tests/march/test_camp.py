import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from poultry_tui.cli import main
from poultry_tui.core.errors import PoultryError
from poultry_tui.march import progress, wording
from poultry_tui.march.camp import Camp, Start
from poultry_tui.march.format import load_march
from poultry_tui.match.saves import StoreError
from poultry_tui.match.stats import Stats
from tests.march.marching import fight, pick, take_road

SAMPLES = Path(__file__).parent.parent / "samples"


def run(*words, typed=None):
    return CliRunner().invoke(main, list(map(str, words)), input=typed)


def printed(*words):
    return json.loads(run("march", "--json", *words).stdout)


def offers(camp):
    return [(choice.label, choice.lines, choice.road) for choice in camp.choices()]


def test_coming_back_brings_the_same_offers_and_the_same_war(camp, store):
    assert offers(Camp(store, Start())) == offers(camp)
    match, slot = camp.choices()[1].run()
    [only] = (choice for choice in Camp(store).choices() if choice.run)
    again, same_slot = only.run()
    assert (again.seed, same_slot, again.concession_offered) == (match.seed, slot, True)


def test_a_war_counts_once_it_is_saved_whatever_happens_next(camp, store):
    match, slot = camp.choices()[0].run()
    fight(store, match, slot)
    match, slot = store.load(slot.id)
    match.undo(0)
    fight(store, match, slot, win=False)
    store.delete(slot.id)
    march = Camp(store).march
    assert (march.wins, march.lives, march.grain, march.banner_due, march.assisted) == (1, 2, 10 + 7, True, False)


def test_a_kill_between_taking_a_road_and_saving_its_game_loses_nothing(camp, store, monkeypatch):
    road = camp.choices()[2]
    with monkeypatch.context() as patch:
        patch.setattr(store, "save", lambda *_: (_ for _ in ()).throw(StoreError("store", "the disk is full")))
        with pytest.raises(StoreError):
            road.run()
    assert Camp(store).choices()[0].run()[0].seed == road.road.seed


def test_deleting_a_war_loses_it(camp, store):
    store.delete(camp.choices()[0].run()[1].id)
    assert (Camp(store).march.lives, Camp(store).march.road) == (1, None)


def test_a_march_outlives_its_file(camp, store, file):
    take_road(camp)
    file.write_text("nonsense")
    assert offers(Camp(store, Start())) == offers(camp)


def test_a_second_window_cannot_spend_the_same_grain(camp, store):
    take_road(camp)
    other = Camp(store)
    stale = pick(other, "Tithe")
    pick(camp, "None").run()
    with pytest.raises(PoultryError, match="another window"):
        stale.run()
    assert (other.march.banners, other.march.grain) == ((), 22)


def test_a_full_hand_of_banners_asks_which_to_drop(camp):
    take_road(camp)
    pick(camp, "Tithe").run()
    take_road(camp)
    [drop] = pick(camp, "Spears").answers
    drop.run()
    assert (drop.label, camp.march.banners, wording.army(camp.march)) == (
        "Drop Tithe",
        ("Spears",),
        "6 infantry and 2 pike",
    )


@pytest.mark.parametrize(
    ("seed", "assisted", "standing", "mark"),
    [(None, False, (2, 3), "Unassisted"), (None, True, (2, 0), "Assisted"), (7, False, (1, 0), "Practice")],
)
def test_what_finishing_earns(store, file, seed, assisted, standing, mark):
    camp = Camp(store, Start(load_march(file), seed))
    for war in range(3):
        take_road(camp, assisted=assisted and war == 1)
    assert wording.story(camp.march)[-1] == f"{mark}. Try it: poultry march FILE --seed {camp.march.seed} --rank 1"
    camp.choices()[0].run()
    assert (progress.standing(store, "Short March"), camp.march.rank, camp.march.practice) == (
        standing,
        standing[0],
        False,
    )
    assert progress.standing(store) == (1, 0)
    assert len(Stats(store).outcomes) == (0 if seed else 3)
    assert [bool(each.march) for each in progress.summaries(store).values()] == [False, True]


def test_two_defeats_end_it(camp):
    take_road(camp)
    take_road(camp, win=False)
    take_road(camp, win=False)
    assert wording.story(camp.march)[1:3] == [
        "Fell to Cadet Pip, with 1 of 3 wars won",
        "Road: Harvest, Harvest (lost), Harvest (lost)",
    ]


def test_asking_for_another_march_never_ends_one_that_has_begun(camp, store):
    assert Camp(store, Start(seed=5)).march.seed == 5
    take_road(camp := Camp(store), win=False)
    again = Camp(store, Start(seed=6))
    assert (again.march, len(progress.summaries(store))) == (camp.march, 1)
    assert "under way" in again.notice


def test_the_first_format_is_read(store):
    for key, memo in json.loads((SAMPLES / "march-memos-1.json").read_text()).items():
        store.remember(key, memo)
    march = Camp(store).march
    assert (march.wins, march.banners, march.grain, progress.standing(store, "Short March")) == (
        1,
        ("Spears",),
        16,
        (2, 3),
    )
    assert take_road(Camp(store)).result.winners == (0,)


@pytest.mark.parametrize("damage", [{"format": 2}, {"wins": "x"}, {"march": 3}, {"march": {"terms": {}}}])
def test_a_memo_that_cannot_be_read_is_left_as_it_is(camp, store, damage):
    key = progress.MEMO + camp.saved.id
    store.remember(key, memo := store.recall(key) | damage)
    assert Camp(store, Start()).march.terms["name"] == progress.BUNDLED_NAME
    assert store.recall(key) == memo


def test_json_begins_nothing(store):
    assert printed() == {"rank": 1, "best": 0, "under_way": None}
    assert store.recall_all(progress.MEMO) == {}


def test_a_whole_march_in_lines(file):
    said = run("march", file, "--plain", typed="help\nland 1\n9\n1\nend\nspears\ntrain pike\n2\ngoal\nquit\n").stdout
    for words in (
        "A defeat costs a life",
        "There is no choice `9`",
        "+17 grain. Every bird came back.",
        "5 infantry and 3 pike",
    ):
        assert words in said
    under_way = printed()["under_way"]
    assert {key: under_way[key] for key in ("stage", "lives", "grain", "flock", "banners")} == {
        "stage": 2,
        "lives": 2,
        "grain": 14,
        "flock": {"infantry": 5, "pike": 1},
        "banners": ["Spears"],
    }
    said = run("resume", "--plain", typed="end\nnone\n1\nend\n").stdout
    assert "Poultry: Short March, rank 1\nFinished, with no defeat" in said
    assert printed(file) == {"rank": 2, "best": 3, "under_way": None}


def test_a_bot_marches_the_same_for_a_seed_and_stores_nothing(folders):
    words = "--seats", "easy", "--runs", 2, "--seed", 1
    found = printed(*words)
    assert (found["runs"], sum(found["wars_won"]), len(found["wars_won"])) == (2, 2, 8)
    assert (found, found["finished"]) == (printed(*words), found["wars_won"][7])
    assert not folders.store.exists()


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("--rank 2 --plain", 1, "Rank 2 is not open yet"),
        ("--rank 11 --seed 1 --plain", 1, "the highest of The Long March is 10"),
        ("--seats human", 1, "`human` cannot take a seat here"),
        ("--runs 3", 2, "--runs needs a bot"),
        ("nowhere.yaml --json", 1, "nowhere.yaml"),
    ],
)
def test_a_bad_call_is_refused(words, status, message):
    result = run("march", *words.split())
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr


def test_a_march_is_known_from_a_scenario(file, write):
    assert run("check", file).stdout.endswith(": ok\n")
    assert "this is a march, not a scenario" in run("play", file, "--plain").stderr
    assert "this is a scenario" in run("march", write("game: chicken"), "--json").stderr
