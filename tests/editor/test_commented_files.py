"""Every edit, on files that have a comment on and above each line."""

import json
import re
from random import Random

import pytest
import yaml

from poultry_tui.content.loader import Library
from poultry_tui.editor import forms
from poultry_tui.editor.draft import Draft
from poultry_tui.games.bangar.maps.forms import region_setting, war_side_settings
from poultry_tui.games.bangar.maps.map_edits import MapEdits
from poultry_tui.simulate.verdict import SeatBalance, Trial

WAR = {
    "game": "bangar",
    "name": "Farm #1",
    "briefing": "Hold on.\n",
    "map": "AAB.CD\nEEB.F\nGG..FH\n",
    "links": [["B", "C"], ["G", "F"], ["A", "H"]],
    "territories": {"A": {"name": "Barn", "value": 3, "fort": True}, "B": {"value": 2}} | dict.fromkeys("CDEFGH", 2),
    "walls": [["A", "E"], ["C", "D"]],
    "closed": {"2": ["H", "D"]},
    "regions": {"West": {"territories": ["A", "B", "E"], "bonus": 2}, "East": {"territories": ["C"], "bonus": 1}},
    "sides": [
        {"name": "Hens", "player": "human", "holds": {"A": "ip", "E": "i"}, "goal": {"take": ["C", "F"]}},
        {"name": "Foxes", "army": {"pike": 2}, "holds": {"C": "ii"}},
    ],
    "head_start": {"2": [0, 3]},
}


def lines_of(value, trail, indent, style, luck):
    """Each line of a list's or a mapping's entries, with the trail of the value that it holds or opens."""
    is_list, in_brackets = isinstance(value, list), style == "brackets"
    for number, (key, item) in enumerate(enumerate(value) if is_list else value.items(), 1):
        lead = indent + (("" if in_brackets else "- ") if is_list else f"{key}: ")
        here, comma = (*trail, key), "," if in_brackets and number < len(value) else ""
        if isinstance(item, str) and "\n" in item:
            yield f"{lead}|", here
            yield from ((f"{indent}   {row}", None) for row in item.splitlines())
        elif not isinstance(item, dict | list) or (is_list and isinstance(item, list)) or luck.random() < 0.3:
            yield lead + json.dumps(item) + comma, here
        elif in_brackets or luck.random() < 0.25:
            opening, closing = "[]" if isinstance(item, list) else "{}"
            yield lead + opening, here
            yield from lines_of(item, here, indent + "  ", "brackets", luck)
            yield f"{indent} {closing}{comma}", here
        elif is_list:
            (first, first_trail), *rest = lines_of(item, here, indent + "  ", style, luck)
            yield from [(lead + first.lstrip(), first_trail), *rest]
        else:
            yield lead.rstrip(), here
            yield from lines_of(
                item, here, indent + luck.choice(["  ", "    ", ""][: 2 + isinstance(item, list)]), style, luck
            )


def commented(luck):
    """The file, and for each trail the lines that hold it."""
    text, held = "", []
    for number, (line, trail) in enumerate(lines_of(WAR, (), "", "block", luck)):
        if trail:
            text += f"{re.match(' *', line)[0]}# above {number}\n"
            line += f"{' ' * luck.randint(1, 3)}# beside {number}{' ' * luck.randint(0, 1)}"
            held.append((trail, line))
        text += f"{line}\n"
    return text, held


def edits(luck):
    one, other = luck.sample("ABCDEFGH", 2)
    cell, side, pick = (luck.randint(-1, 2), luck.randint(0, 6)), luck.randint(0, 1), luck.choice

    def typed(labels, *texts, of=forms.scenario_settings):
        label, text = pick(labels.split(",")), pick(texts)
        return lambda s: next(setting for setting in of(s) if setting.label == label).accept(text)

    def of_side(s):
        return war_side_settings(s, side)

    def balanced(s):
        s.put_all(SeatBalance(Trial((9, 9)), Trial(starts)).changes)

    starts, half, step = pick([(0, 1), (2, 3), (0, 1, 2)]), pick(["left", "right", "top"]), pick([-1, 1])
    pair, region, land = (
        pick(WAR["links"] + WAR["walls"]),
        pick(["West", "East", "New"]),
        pick(["", "A E +2", "C D +3"]),
    )
    return [
        lambda s: s.link(one, other),
        lambda s: s.link(*pair),
        lambda s: s.paint([cell], one),
        lambda s: s.paint([(y, x) for y, row in enumerate(s.rows) for x, id_ in enumerate(row) if id_ == one], "."),
        lambda s: s.paint([cell], "Z"),
        lambda s: s.mirror(half),
        lambda s: s.revalue(one, step),
        lambda s: s.set_territory("A", "fort", None),
        lambda s: s.set_territory(one, "name", "No #2"),
        lambda s: s.levy(one, "2i 1p"),
        lambda s: s.close(one, "2" if side else "3"),
        lambda s: s.add_sides(step),
        lambda s: region_setting(s, region).accept(land),
        balanced,
        typed("Title,Author,Briefing", "", "One | Two"),
        typed("Players", "2", "2-3"),
        typed("Head starts", "", "0 4", "0 3, 0 1 2"),
        typed("Name,Player", "", "hard", of=of_side),
        typed("Holds", "", "A ip, B i", "C ii, D", of=of_side),
        typed("Army", "", "2p 1c", of=of_side),
        typed("Goal: take", "", "F", "B C F", of=of_side),
    ]


def at(data, trail):
    """The value, or for a link, a wall or an id in a list, whether it is anywhere in that list."""
    *outer, last = trail
    try:
        for step in outer:
            data = data[step]
        was = WAR
        for step in trail:
            was = was[step]
        return was in data if isinstance(last, int) and isinstance(was, list | str) else data[last]
    except (KeyError, IndexError, TypeError):
        return None


def filled(data):
    """Without empty mappings, which mean the same as none."""
    if isinstance(data, dict):
        return {key: filled(item) for key, item in data.items() if item != {}}
    return [*map(filled, data)] if isinstance(data, list) else data


def bare(line):
    """In brackets, the line before an added or removed entry may gain or lose its comma."""
    return re.sub(r",( +#)", r"\1", line).rstrip()


def opened(tmp_path, text):
    return MapEdits(Draft(tmp_path / "unsaved.yaml", Library(), text))


@pytest.mark.parametrize("seed", range(5))
def test_an_edit_changes_only_its_own_lines_and_keeps_every_comment_in_its_place(seed, tmp_path):
    luck = Random(seed)
    text, held = commented(luck)
    starts = text, json.dumps(WAR, indent="\t"), yaml.safe_dump(WAR, sort_keys=False)
    files = [opened(tmp_path, start) for start in starts]
    before = files[0].data
    for edit in edits(luck):
        for file in files:
            edit(file)
        after, changed = files[0].data, files[0].draft.text
        assert filled(after) == filled(files[1].data) == filled(files[2].data)
        assert json.loads(files[1].draft.text)
        assert re.findall(r"# (\w+ \d+)", changed) == re.findall(r"# (\w+ \d+)", text)
        lines = [*map(bare, changed.splitlines())]
        for trail, line in held:
            if at(before, trail) == at(after, trail) is not None:
                assert bare(line) in lines, changed
        for file, start in zip(files, starts, strict=True):
            file.draft.change(start)


@pytest.mark.parametrize(
    ("edit", "old", "new"),
    [
        (lambda s: s.link("A", "C"), "ford\n", "ford\n  - [A, C]\n"),
        (lambda s: s.link("B", "C"), "- [B, C]   # the toll", "# the toll"),
        (lambda s: s.paint([(0, 0)], "."), "  AAB.C.D\n", "  .AB.C.D\n"),
        (lambda s: s.revalue("D", 1), "D: *small", "D: {value: 3}"),
        (lambda s: s.revalue("C", 1), "&small 2\n  D: *small", "{value: 3}\n  D: 2"),
    ],
)
def test_the_rest_of_the_file_is_as_it_was(edit, old, new, tmp_path):
    text = (
        "game: bangar \nmap: |\n  AAB.C.D\n  A B\nterritories:\n  A: 3\n  B: 3\n  C: &small 2\n  D: *small\n"
        "links:\n  # north\n  - [B, C]   # the toll\n  # south\n  - [C, D]   # the ford\n"
    )
    edit(map_edits := opened(tmp_path, text))
    assert map_edits.draft.text == text.replace(old, new)


def test_a_map_that_is_a_list_of_rows_stays_one(tmp_path):
    text = "game: bangar\nmap:\n  - AB  # north\n  - AB  # south\nterritories: {A: 1, B: 1}\n"
    (map_edits := opened(tmp_path, text)).paint([(1, 1)], "A")
    assert map_edits.draft.text == text.replace("AB  # s", "AA  # s")
