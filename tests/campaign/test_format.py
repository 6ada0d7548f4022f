import shutil

import pytest

from poultry_tui.campaign.format import MAX_MISSIONS, load_campaign
from poultry_tui.cli.making import check_any
from poultry_tui.content.loader import Library
from poultry_tui.content.problems import ContentError

MAP = "map: |\n  .gg\n  .gf\n"


def test_a_name_and_a_list_of_scenarios_make_a_campaign(write):
    write("extends: chicken\nname: Sprint\ndescription: Quick.\n", "races/sprint.yaml")
    first, second = load_campaign(write("name: Mine\nmissions: [races/sprint.yaml, duel]\n")).missions
    assert (first.id, first.name, first.idea, first.after, first.par) == ("sprint", "Sprint", "Quick.", (), None)
    assert (second.id, second.after) == ("duel", ("sprint",))


@pytest.mark.parametrize(
    ("mission", "at", "words"),
    [
        ("{scenario: nowhere.yaml}", "nowhere", "there is no file"),
        ("{scenario: mine.yaml}", "mine", "the campaign itself"),
        ("{id: x}", "{", "has no `scenario`"),
        ("{scenario: chicken, id: duel}", "duel", "two missions are called `duel`"),
        ("{scenario: chicken, after: [dual]}", "dual", "did you mean `duel`?"),
        ("{scenario: chicken, after: [chicken]}", "[", "circle (chicken → chicken)"),
        ("{scenario: chicken, seats: [human, napoleon]}", "napoleon", "cannot be `napoleon`"),
        ("{scenario: chicken, seats: [easy, easy]}", "[", "one person, not 0"),
        ("{scenario: chicken, easier: [human, human]}", "[", "one person, not 2"),
        ("{scenario: cockcrow-keep, seats: [human, easy, easy]}", "[", "for 2 players, not 3"),
        ("{scenario: chicken, par: {round: 3}}", "round", "did you mean `rounds`?"),
        ("{scenario: chicken, feat: {losses: 3}}", "losses", "does not count `losses`"),
        ("{scenario: chicken, par: {rounds: 3, margin: 1}}", "{rounds", "asks for 2 things"),
        ("{scenario: chicken, par: {rounds: soon}}", "soon", "a whole number"),
        ("{scenario: chicken, par: 6}", "6", "like `{rounds: 6}`"),
        ("{scenario: chicken, teaches: [roll, levy]}", "levy", "no moment `levy`"),
        ("{scenario: chicken, tips: {levy: Now.}}", "levy", "no moment `levy`"),
        ("{scenario: chicken, at: [1, 1]}", "[", "needs a `map`"),
        (f"{{scenario: chicken, idea: {'z' * 201}}}", "z", "limit of 200 characters"),
    ],
)
def test_a_mistake_in_a_mission_is_one_error_at_its_place(write, mission, at, words):
    (problem,) = check_any(str(write(f"name: Mine\nmissions:\n- duel\n- {mission}\n")), Library())
    assert (problem.place.line, problem.place.column) == (4, 3 + mission.index(at))
    assert words in problem.message


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("missions: [duel]", 1, "has no `name`"),
        ("name: A\nmisions: [duel]", 2, "did you mean `missions`?"),
        ("name: A\nmissions: []", 2, "cannot be a list of 0"),
        ("name: A\nmissions:\n- {scenario: duel, after: chicken}\n- chicken", 3, "circle (duel → chicken → duel)"),
        (f"name: A\n{MAP}missions:\n- duel", 6, "no place on the `map`"),
        (f"name: A\n{MAP}missions:\n- {{scenario: duel, at: [3, 0]}}", 6, "from `[0, 0]` to `[2, 1]`"),
        (f"name: A\n{MAP}missions:\n- {{scenario: duel, at: [1, 0]}}\n- {{scenario: chicken, at: [1, 0]}}", 7, "there"),
        ("name: A\nmap: |\n  gg\n  gx\nmissions: [duel]", 4, "`x` is no kind of ground"),
        ("name: A\nmissions:\n" + "- duel\n" * (MAX_MISSIONS + 1), MAX_MISSIONS + 3, f"limit of {MAX_MISSIONS}"),
    ],
)
def test_a_mistake_in_the_whole_is_one_error_on_its_line(write, text, line, words):
    (problem,) = check_any(str(write(text)), Library())
    assert (problem.place.line, words in problem.message) == (line, True), problem


def test_the_mistakes_of_listed_scenarios_are_reported_in_their_own_files(write):
    broken = write("extends: chicken\nrules: {target: far}\n", "broken.yaml")
    path = write("name: A\nmissions: [broken.yaml, {scenario: duel, par: {laps: 1}}]")
    assert [(p.place.source.name, p.place.line) for p in check_any(str(path), Library())] == [
        (str(path), 2),
        (str(broken), 2),
    ]
    with pytest.raises(ContentError, match="looks like a scenario"):
        load_campaign(broken)
    with pytest.raises(ContentError, match="`poultry campaign` opens it"):
        Library().load(str(path))


def test_a_campaigns_key_outlasts_a_move_and_new_missions_and_is_no_others(write, tmp_path):
    def key(text, name="mine.yaml"):
        return load_campaign(write(f"{text}\nmissions: [duel]", name)).key

    first = key("name: A")
    assert load_campaign(shutil.move(tmp_path / "mine.yaml", tmp_path / "moved.yaml")).key == first
    assert load_campaign(write("name: A\nmissions: [chicken, duel]")).key == first
    assert len({first, key("name: B"), key("name: A\nauthor: Hen"), key("name: A\nid: A"), "bundled"}) == 5
    assert key("name: bundled\nid: bundled") != "bundled"
    assert key("name: A\nid: x") == key("name: Renamed\nid: x")
