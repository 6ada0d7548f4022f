import json

from click.testing import CliRunner

from poultry_tui.cli import main
from poultry_tui.content.loader import Library

BOG = "extends: chicken\nname: Bog trot\njumps: {7: 10}\n"


async def maps(party, name):
    return {entry["id"]: entry for entry in json.loads((await party.run(name, "maps --json"))[1])}


async def downloaded(party, name, id_, tmp_path):
    (path := tmp_path / "downloaded.yaml").write_text((await party.run(name, f"download {id_}"))[1])
    return Library().load(str(path))


async def test_the_hosts_folder_is_followed_and_shows_no_path(hosting, folders, tmp_path, caplog):
    caplog.set_level("INFO", "poultry.server")
    party = await hosting()
    folders.scenarios.mkdir(parents=True)
    (tmp_path / "parent.yaml").write_text(BOG)
    (club := folders.scenarios / "club.yaml").write_text(f"extends: {tmp_path}/parent.yaml\nname: Club")
    (folders.scenarios / "chicken.yaml").write_text(BOG)
    (folders.scenarios / "torn.yaml").write_text("game: [")
    listed = await maps(party, "ann")
    assert [id_ for id_, entry in listed.items() if entry["source"] == "host"] == ["chicken@host", "club"]
    assert str(tmp_path) not in json.dumps(listed) + (await party.run("ann", "download club"))[1]
    assert caplog.text.count("torn.yaml is not served") == 1
    assert "`my-club`" in (await party.run("ann", "upload", "extends: club"))[1]
    club.write_text("game: chicken\nname: Changed")
    assert (await maps(party, "ann"))["club"]["name"] == "Changed"
    club.unlink()
    assert "club" not in await maps(party, "ann")
    assert (await downloaded(party, "ann", "my-club", tmp_path)).data["jumps"] == {"7": 10}


async def test_shared_maps_never_shadow_one_another(hosting, tmp_path):
    party = await hosting(shared_each=1)
    assert "`bog-trot@ann`" in (await party.run("ann", "upload --share", BOG))[1]
    assert (await downloaded(party, "bob", "bog-trot", tmp_path)).author == "ann"
    assert "`bog-trot@ann-2`" in (await party.run("Ann!", "upload --share", f"{BOG}author: ann"))[1]
    assert "`bog-trot@host-2`" in (await party.run("host", "upload --share", BOG))[1]
    assert "`my-chicken@bob`" in (await party.run("bob", "upload --share --name chicken", BOG))[1]
    assert "It is not shared. The limit is 1" in (await party.run("bob", "upload --share", BOG))[2]
    listed = await maps(party, "cat")
    assert (listed["chicken"]["source"], listed["bog-trot@ann-2"]["shared_by"]) == ("bundled", "Ann!")
    assert (await party.run("host", "unshare bog-trot@ann"))[0] == 1
    assert "`bog-trot-by-ann`" in (await party.run("cat", "keep bog-trot@ann"))[1]
    assert "no longer shared" in (await party.run("ann", "upload --remove bog-trot"))[1]
    listed = await maps(party, "cat")
    assert ("bog-trot@ann" in listed, listed["bog-trot-by-ann"]["author"]) == (False, "ann")


async def test_a_game_goes_on_when_the_host_takes_its_map_down(hosting):
    party = await hosting()
    await party.run("ann", "upload --share", BOG)
    bob = await party.enter("bob", "play bog-trot@ann")
    await bob.expect("enter Roll")
    assert CliRunner().invoke(main, ["host", "take-down", "bog-trot@ann"]).exit_code == 0
    assert "bog-trot@ann" not in await maps(party, "bob")
    assert "has taken `bog-trot@ann` down" in (await party.run("ann", "share bog-trot"))[2]
    [entry] = json.loads(CliRunner().invoke(main, ["host", "maps", "--json"]).stdout)
    assert (entry["shared_by"], entry["taken_down"]) == ("ann", True)
    bob.press("r")
    await bob.expect("Stop|round 2|Rooster.s turn")
    assert "bog-trot" in await maps(party, "ann")
    CliRunner().invoke(main, ["host", "take-down", "--undo", "bog-trot@ann"])
    assert "bog-trot@ann" in await maps(party, "cat")


async def test_uploads_with_no_name_are_called_after_their_player_and_replace_nothing(hosting):
    party = await hosting()
    for text in ("game: chicken", "game: chicken\nplayers: 2", "game: chicken", "game: chicken\nname: upload"):
        await party.run("ann", "upload", text)
    own = {id_: entry["name"] for id_, entry in (await maps(party, "ann")).items() if entry["source"] == "own"}
    assert own == {"ann-map": "ann-map", "ann-map-2": "ann-map-2", "upload": "upload"}
