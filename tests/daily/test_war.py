import json
import os
import subprocess
import sys
from datetime import date, timedelta

import pytest

from poultry_tui.content.export import flatten
from poultry_tui.content.generals import general_of
from poultry_tui.content.loader import check_file
from poultry_tui.daily.war import RIVALS, TWISTS, war_of

WEEK = [date(2027, 1, 4) + timedelta(days) for days in range(7)]


@pytest.fixture(scope="module")
def wars():
    return [war_of(day) for day in WEEK]


def test_each_day_of_a_week_has_its_own_land_and_twist_and_a_new_rival(wars):
    assert len({war.scenario.data["map"] for war in wars}) == 7
    assert [war.twist for war in wars] == [twist.name for twist in TWISTS]
    assert {war.rival for war in wars} == set(RIVALS)
    assert all(map(general_of, RIVALS))
    assert {war.seat for war in wars} == {0, 1}


def test_each_is_a_short_harvest_war_without_a_problem(wars, tmp_path):
    for war in wars:
        checked = check_file(tmp_path / "war.yaml", None, flatten(war.scenario).encode())
        assert (checked.problems, checked.scenario) == ([], war.scenario)
        assert (war.scenario.rules["harvest"], war.scenario.rules["max_rounds"]) == (True, 9)


def test_the_twists_are_on_the_map(wars):
    _, forts, shires, walls, cavalry, mirror, granaries = (war.scenario.data for war in wars)
    assert sum(land.get("fort", False) for land in forts["territories"].values()) == 2
    in_shires = [id_ for shire in shires["regions"].values() for id_ in shire["territories"]]
    assert len(set(in_shires)) == len(in_shires) >= 9
    assert len(walls["walls"]) == 4
    assert cavalry["units"]["cavalry"]["count"] == 6
    coasts = [[cell == "." for cell in row] for row in mirror["map"].splitlines()]
    assert coasts == [row[::-1] for row in coasts]
    assert [land["value"] for land in granaries["territories"].values()].count(6) == 2


def test_another_process_with_files_of_its_own_makes_the_same_wars(wars, folders, tmp_path):
    folders.scenarios.mkdir(parents=True)
    for folder in (folders.scenarios, tmp_path):
        for name in ("harvest-war", "bangar", "daily"):
            (folder / f"{name}.yaml").write_text("game: chicken")
    script = f"""import datetime, json; from poultry_tui.daily.war import war_of
print(json.dumps([[war.scenario.data, war.players] for war in map(war_of, {WEEK!r})]))"""
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=environment, text=True)
    assert printed.strip() == json.dumps([[war.scenario.data, war.players] for war in wars])
