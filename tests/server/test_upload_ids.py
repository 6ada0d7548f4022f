import json
import re

import pytest

from poultry_tui.server.maps.uploads import slug
from tests.support import CASES

FAULTS = CASES / "faults"


def named(name, target=9):
    return f"extends: chicken\nname: {json.dumps(name, ensure_ascii=False)}\nrules: {{target: {target}}}\n"


async def upload(party, text, options=""):
    """The id that is printed, and whether it replaced another."""
    status, said, errors = await party.run("ann", f"upload {options}", text)
    assert status == 0, errors
    return re.search("`(.*?)`", said)[1], "replaces" in said


async def own(party):
    return {
        each["id"]: each["name"]
        for each in json.loads((await party.run("ann", "maps --json"))[1])
        if each["source"] == "own"
    }


PAIRS = [
    ("The Great Siege of Cockcrow Keep, part 1", "The Great Siege of Cockcrow Keep, part 2"),
    ("किला", "केला"),
    ("Map 🐔", "Map 🦆"),
    ("Farm!", "Farm"),
    ("🐓", "🦢"),
    ("Bangar", "My Bangar"),
]


@pytest.mark.parametrize("by_flag", [False, True], ids=["title", "flag"])
async def test_only_the_same_name_replaces_an_upload(hosting, by_flag):
    party, names = await hosting(), [name for pair in PAIRS[: -1 if by_flag else None] for name in pair]

    def send(name):
        return upload(party, named("Any"), f"--name '{name}'") if by_flag else upload(party, named(name))

    first = [await send(name) for name in names]
    assert [replaced for _, replaced in first] == [False] * len(names)
    assert [await send(name.upper()) for name in names] == [(id_, True) for id_, _ in first]
    assert await own(party) == {
        id_: "Any" if by_flag else name.upper() for (id_, _), name in zip(first, names, strict=True)
    }


async def test_themes_of_different_names_are_both_kept(hosting):
    party = await hosting()
    (first, _), (second, replaced) = [await upload(party, "primary: gold", f"--theme '{name}'") for name in PAIRS[2]]
    assert (first != second, replaced) == (True, False)


async def test_every_id_that_is_printed_works(hosting):
    party = await hosting()
    for text in ((FAULTS / "trade-mark.yaml").read_bytes(), named("İstanbul ½ ㎒"), named("किला"), named("🐔")):
        id_, _ = await upload(party, text)
        for command in ("share", "download", "unshare", "upload --remove"):
            assert (await party.run("ann", f"{command} {id_}"))[0] == 0, (command, id_)
    assert await own(party) == {}


async def test_an_id_from_an_earlier_release_still_works(hosting):
    party, text = await hosting(), (FAULTS / "trade-mark.yaml").read_bytes()
    await upload(party, text)
    (path,) = party.folders.server.glob("players/*/scenarios/*")
    path.rename(path.with_stem("egg-raceTM"))
    assert await upload(party, text) == ("egg-raceTM", True)
    for command in ("share", "unshare", "upload --remove"):
        assert (await party.run("ann", f"{command} egg-raceTM"))[0] == 0


async def test_an_upload_is_removed_by_its_name_and_not_by_anothers(hosting):
    party = await hosting()
    await upload(party, named("Map 🐔"))
    assert (await party.run("ann", "upload --remove 'Map 🦆'"))[0] == 1
    assert (await party.run("ann", "upload --remove 'Map 🐔'"))[0] == 0


def test_an_id_keeps_the_marks_of_its_letters():
    assert [slug(name) for name in ("किला", "Egg Race™", "Granny's  Farm!")] == ["किला", "egg-racetm", "granny-s-farm"]
