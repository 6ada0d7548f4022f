import pytest

from poultry_tui.content import loader
from poultry_tui.content.loader import Library
from poultry_tui.content.problems import ContentError
from poultry_tui.games import set_out
from tests.support import CASES, standard

SAME = CASES / "scenarios" / "same"
CLEAN = (SAME / "clean.yaml").read_text()
NAMES = {
    "names-that-look-like-markup": ["[/barn]", "[bold]Pond", "Hedge", "Mühle 水車"],
    "names-that-look-like-other-types": ["No", "1066", "12:30", "2024-05-01"],
}
REFUSED = {
    "misspelt-key": ([9], "did you mean `value`?"),
    "territory-twice": ([12], "`B`"),
    "cell-without-territory": ([6], "`E`"),
    "indented-with-a-tab": ([10], "tab"),
    "link-to-nowhere": ([12], "`Z`"),
    "unreachable-island": ([6, 11], "`D`"),
    "map-without-the-bar": ([4, 5], "|"),
    "race-that-cannot-end": ([2, 3], "chicken"),
}
RACE, WAR = "extends: chicken\n", "extends: bangar\n"


def errors(checked):
    return [(p.place.line, p.place.column, p.message) for p in checked.problems if p.severity == "error"]


@pytest.mark.parametrize("name", Library().files())
def test_a_bundled_scenario_has_no_problems_and_is_complete(name):
    scenario, problems, _ = Library().check(name)
    assert problems == []
    assert loader.from_data(scenario.data, name) == scenario


@pytest.mark.parametrize("path", sorted(SAME.iterdir()), ids=lambda path: path.stem)
def test_a_file_as_people_write_it_reads_as_the_clean_one_with_its_names_as_typed(path, load):
    expected = load(CLEAN)
    for territory, name in zip(expected["territories"].values(), NAMES.get(path.stem, []), strict=False):
        territory["name"] = name
    assert Library().load(str(path)).data == expected


@pytest.mark.parametrize("path", sorted((SAME.parent / "refused").iterdir()), ids=lambda path: path.stem)
def test_a_refused_file_shows_the_line_and_names_the_cause(path):
    (lines, mention), (scenario, problems, _) = REFUSED[path.stem], Library().check(str(path))
    problem = next(problem for problem in problems if mention in problem.message)
    assert (scenario, problem.severity) == (None, "error")
    assert problem.place.line in lines
    assert path.read_text().splitlines()[problem.place.line - 1].strip() in str(problem)


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(CLEAN.encode("utf-16"), id="utf-16"),
        pytest.param(CLEAN.encode("utf-16-le"), id="utf-16 without a mark"),
        pytest.param(CLEAN.replace("\n", "\r"), id="carriage returns"),
        pytest.param(CLEAN.replace("\n", " \t\n"), id="trailing blanks"),
        pytest.param(CLEAN.replace(" ", "\xa0"), id="no-break spaces"),
        pytest.param(CLEAN.replace("value", "val\u200bue"), id="zero-width spaces"),
        pytest.param(f"---\n{CLEAN}...\n", id="document marks"),
        pytest.param(f"```yaml\n{CLEAN}```\n", id="pasted with its fence"),
        pytest.param(CLEAN.replace("value: 2", "value: 2.0").replace("3", "'3'").replace("4", "“4”"), id="numbers"),
        pytest.param(CLEAN.replace("bangar", "ｂａｎｇａｒ").replace("value", "ｖａｌｕｅ"), id="full-width words"),
        pytest.param(CLEAN.replace("{min: 2, max: 2}", "2"), id="players as one number"),
        pytest.param(CLEAN.replace("A: {", "A: &a {").replace("B: {", "B: {<<: *a, "), id="a merge key"),
    ],
)
def test_a_file_saved_another_way_reads_the_same(load, content):
    assert load(content) == load(CLEAN)


def test_a_fence_leaves_the_line_numbers_as_they_are(check):
    assert errors(check(f"```\n{RACE}nme: x\n```"))[0][:2] == (3, 1)


def test_an_old_windows_encoding_is_refused(check):
    scenario, [error], _ = check(f"{RACE}name: Mühle".encode("cp1252"))
    assert (scenario, error.place.line, "save it as UTF-8" in error.message) == (None, 2, True)


def test_the_last_line_end_makes_no_difference(check):
    text = f"{RACE}briefing: |\n  Run."
    assert check(text).scenario == check(f"{text}\n").scenario


@pytest.mark.parametrize(("cells", "most"), [("AB", 2), ("aAЖ", 3), ("01234", 4)])
def test_a_map_needs_only_three_keys_and_takes_ids_from_any_alphabet(load, cells, most):
    data = load(f"game: bangar\nmap: {cells}\nterritories:\n" + "".join(f"  {cell}: 2\n" for cell in cells))
    usual = standard("bangar").data
    assert (list(data["territories"]), data["players"]) == (list(cells), {"min": 2, "max": most})
    assert (data["name"], data["units"], data["rules"]) == ("mine", usual["units"], usual["rules"])


def test_spaces_and_dots_are_water_and_rows_may_be_ragged(check):
    scenario = check("game: bangar\nmap: |\n  A B.C\n  DDDDD\n  D\nterritories: {A: 1, B: 1, C: 1, D: 1}").playable()
    assert [territory.neighbours for territory in set_out(scenario, 2).board.land] == [(3,), (3,), (3,), (0, 1, 2)]


class TestExtends:
    def test_mappings_merge_key_by_key_over_a_parent_filled_with_its_defaults(self, load):
        data, parent = load(WAR + "territories: {E: 2}\nrules: {markers: 5}"), standard("bangar").data
        levies = {"infantry": 3, "pike": 2, "cavalry": 1}
        field = {"name": "Westcoop", "value": 2, "terrain": "grass", "levies": levies}
        changes = {"territories": parent["territories"] | {"E": field}, "rules": parent["rules"] | {"markers": 5}}
        assert data == parent | changes

    def test_null_removes_an_entry(self, load):
        data = load(WAR + "closed: {3: null}\nunits: {cavalry: null}")
        assert (data["closed"], list(data["units"])) == ({"4": ["T", "U"]}, ["infantry", "pike"])
        assert data["territories"]["G"]["levies"] == {"infantry": 3, "pike": 2}

    def test_a_list_is_replaced(self, load):
        assert load(WAR + "closed: {4: [A]}")["closed"] == {"3": ["S", "V"], "4": ["A"]}

    def test_a_new_map_replaces_territories_links_and_closed(self, load, write):
        write(WAR + "links: [[A, V]]", "linked.yaml")
        data = load("extends: linked\nmap: ABCD\nterritories: {A: 1, B: 1, C: 1, D: 1}")
        assert (list(data["territories"]), data.keys() & {"links", "closed"}) == (list("ABCD"), set())

    def test_a_path_counts_from_the_file_that_names_it(self, load, write):
        write(RACE + "rules: {target: 9}", "deep/base.yaml")
        write("extends: base.yaml", "deep/middle.yaml")
        assert load("extends: deep/middle.yaml")["rules"]["target"] == 9

    def test_a_parents_error_is_located_in_the_parent(self, check, write):
        parent = write(RACE + "rules: {target: x}", "base.yaml")
        [problem] = check("extends: base.yaml").problems
        assert (problem.place.source.name, problem.place.line) == (str(parent), 2)

    def test_eight_levels_and_no_more(self, check, write):
        for level in range(1, 9):
            write(f"extends: level{level - 1}" if level > 1 else RACE, f"level{level}.yaml")
        assert check("extends: level7").problems == []
        assert "limit of 8 levels" in errors(check("extends: level8"))[0][2]


class TestRule:
    def test_changes_only_that_rule(self):
        changed = loader.with_rules(standard("chicken"), {"Equal-Turns": "yes", "target": "30"})
        assert changed.rules == standard("chicken").rules | {"equal_turns": True, "target": 30}

    @pytest.mark.parametrize(
        ("rules", "message"),
        [({"targt": "9"}, "did you mean `target`"), ({"target": "201"}, "limit of 200"), ({"target": ""}, "number")],
    )
    def test_is_checked_as_a_file_is(self, rules, message):
        with pytest.raises(ContentError, match=f"^--rule: .*{message}"):
            loader.with_rules(standard("chicken"), rules)


def field(columns, rows):
    return "game: bangar\nterritories: {A: 1, B: 1}\nmap: |\n" + f"  {'A' * (columns - 1)}B\n" * rows


def lands(number):
    ids = [chr(code) for code in range(0x100, 0x100 + number)]
    rows = "".join(f"  {''.join(ids[start : start + 50])}\n" for start in range(0, number, 50))
    return f"game: bangar\nmap: |\n{rows}territories:\n" + "".join(f"  {id_}: 1\n" for id_ in ids)


def kinds(number):
    units = (f"  k{n}: {{symbol: {n}, count: 1, hits_on: 4, worth: 1}}\n" for n in range(number))
    return CLEAN + "units:\n" + "".join(units)


def dice(*kinds):
    return RACE + "dice:\n" + "".join(f"- {{name: d, count: {count}, faces: [{faces}]}}\n" for count, faces in kinds)


LIMITS = {
    "file size": (256, lambda n: (RACE + "#").ljust(256 * 1024 + n - 256, "x")),
    "Bangar players": (6, lambda n: WAR + f"players: {n}"),
    "territories": (200, lands),
    "columns": (120, lambda n: field(n, 1)),
    "rows": (60, lambda n: field(2, n)),
    "value": (6, lambda n: WAR + f"territories: {{A: {n}}}"),
    "kinds of unit": (5, kinds),
    "units of a kind": (60, lambda n: WAR + f"units: {{pike: {{count: {n}}}}}"),
    "rounds": (1000, lambda n: WAR + f"rules: {{max_rounds: {n}}}"),
    "Chicken! players": (8, lambda n: RACE + f"players: {n}"),
    "dice": (24, lambda n: dice((4, "chicken, egg, fox"), (n - 4, "double, chicken, egg, fox, blank"))),
    "faces": (20, lambda n: dice((4, "chicken, " * n))),
    "track": (200, lambda n: RACE + f"rules: {{target: {n}}}"),
}


@pytest.mark.parametrize("name", LIMITS)
def test_a_limit_can_be_reached_and_is_named_when_passed(check, name):
    limit, text = LIMITS[name]
    assert errors(check(text(limit))) == []
    [(_, _, message)] = errors(check(text(limit + 1)))
    assert "limit of" in message
    assert f" {limit:,}" in message


BALLOON = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(15))
TOWER = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(30))


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        pytest.param(RACE + "name: " + "[" * 100_000, 2, "limit of 20 levels", id="deep nesting"),
        pytest.param(TOWER, 20, "limit of 20 levels", id="deep nesting by aliases"),
        pytest.param(BALLOON, 7, "aliases expand past the limit", id="ballooning aliases"),
        pytest.param(RACE + "name: &a [*a]", 2, "no anchor `a`", id="an alias of itself"),
        pytest.param(RACE + "name: !!python/name:os.getcwd ''", 2, "tags are not read", id="code"),
        pytest.param(RACE + "name: !%ED%A0%80 x", 2, "quotes", id="a tag that is not text"),
        ("", 1, "start with `game: chicken`"),
        ("map: AB\nterritories: {A: 1, B: 1}", 1, "which game"),
        ("game: bangor", 1, "did you mean `bangar`"),
        ("game: bangar.", 1, "did you mean `bangar`"),
        ("extends: chiken", 1, "did you mean `chicken`"),
        ("extends: mine.yaml", 1, "circle"),
        (RACE + "game: bangar", 2, "cannot be `bangar`"),
        (RACE + "---\nname: x", 3, "one document"),
        (RACE + 'name: "open', 2, "never closed"),
        (RACE + "name: War: the sequel", 2, "in quotes"),
        (RACE + "name: a\nNAME: b", 3, "twice, first on line 2"),
        (RACE + "target: 9", 2, "belongs under `rules`"),
        (RACE + "rules: {target:9}", 2, "space after the colon"),
        (RACE + "rules: {target: 2.5}", 2, "whole number"),
        (RACE + "rules: {equal_turns: maybe}", 2, "`true` or `false`"),
        (RACE + "players: {min: 5, max: 3}", 2, "more than `max`"),
        (RACE + "jumps: {25: 3}", 2, "no jump can start"),
        (RACE + "jumps: {3: 26}", 2, "past the end"),
        pytest.param(dice((1, "chicken")) + "jumps: {4: 0}", 4, "cannot end", id="a jump that nobody passes"),
        pytest.param(dice((4, "egg"), (1, "chicken"), (3, "fox")), 2, "cannot end", id="chickens only with foxes"),
        (WAR + "territories: {Z: 1}", 2, "`Z` has no cell"),
        (WAR + "territories: {A: null}", 2, "`A` has no territory"),
        (WAR + "territories: {水: 1}", 2, "one column wide"),
        (WAR + "territories: {A: {levies: {pikes: 1}}}", 2, "did you mean `pike`"),
        (WAR + "units: {pike: {symbol: i}}", 2, "already the symbol"),
        (WAR + "links: [[A, A]]", 2, "to itself"),
        (WAR + "closed: {3: [B, E, F]}", 2, "with 3 players `A` cannot be reached"),
        (WAR + "players: 3\nrules: {double_armies: true}", 3, "for 2 players"),
        ("game: bangar\nplayers: 3\nmap: AB\nterritories: {A: 1, B: 1}", 2, "cannot share"),
    ],
)
def test_one_mistake_is_one_located_error(check, text, line, message):
    [(found, _, said)] = errors(check(text))
    assert found == line
    assert message in said


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (RACE + "jumps: {3: 5, 5: 9}", "do not chain"),
        (dice((4, "chicken, fox"), (1, "egg")), "never hatch"),
        (dice((4, "egg"), (3, "blank"), (1, "chicken")), "ever go bust"),
        (WAR + "links: [[A, B]]", "already touch"),
        ("game: bangar\nmap: ABA\nterritories: {A: 1, B: 1}", "2 pieces"),
    ],
)
def test_what_is_doubtful_but_playable_is_a_warning(check, text, message):
    scenario, [problem], _ = check(text)
    assert (scenario is not None, problem.severity) == (True, "warning")
    assert message in problem.message


def test_all_problems_come_at_once_with_line_and_column(check):
    text = CLEAN.replace("CCDD", "CCDE").replace("value: 3", "valeu: 3").replace("value: 1", "value: lots")
    assert [error[:2] for error in errors(check(text + "links: [[A, Z]]"))] == [(6, 6), (9, 19), (10, 27), (12, 13)]


def test_the_caret_stands_under_the_cause_after_wide_letters(check):
    [problem] = check(WAR + "territories: {A: {name: 水車, value: x}}").problems
    assert str(problem).splitlines()[1:] == ["    2 | territories: {A: {name: 水車, value: x}}", f"      | {' ' * 37}^"]


def test_a_flood_of_problems_is_cut_short(check):
    assert "limit of 100 problems" in check(RACE + "".join(f"k{n}: 1\n" for n in range(999))).problems[-1].message


@pytest.mark.parametrize("text", ["name: a\x1b[2J", '"\\e[2J": 1', 'game: "\\x9b"', 'name: "\\e[2J\\u202e\\a"'])
def test_control_characters_never_reach_the_terminal(check, text):
    scenario, problems, _ = check(RACE + text)
    shown = scenario.name if scenario else "".join(f"{p}{p.brief}{p.as_json()['message']}" for p in problems)
    assert shown.replace("\n", "").isprintable()


def test_the_players_own_folder_is_on_the_shelf_and_a_broken_file_harms_nothing(write):
    library = Library(write(RACE + "name: Own", "own/own.yml").parent)
    write("{", "own/broken.yaml")
    write("{", "own/chicken.yaml")
    assert (library.load("own").name, library.load("chicken").name) == ("Own", "Chicken!")
    assert library.check("broken").scenario is None
