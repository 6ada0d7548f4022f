from poultry_tui.match import record
from tests.match.test_generals import GRUDGING
from tests.server.test_tables import match_at, play


async def test_the_hosts_own_general_takes_a_seat_at_a_table_and_plays_on_without_the_file(hosting, folders):
    folders.generals.mkdir(parents=True)
    (folders.generals / "gall.yaml").write_text(GRUDGING)
    (folders.generals / "broken.yaml").write_text("name: [")
    party = await hosting()
    table, ann = await party.table("ann", keys=["g", *["right"] * 7, "enter"])
    (folders.generals / "gall.yaml").unlink()
    match = match_at(party, table)
    await ann.expect("▲ Gall")
    await play([ann], lambda: match.state.round > 2)
    assert not any(step.made_by == "stand-in" for step in match.steps)
    gall = record.read(record.write(match), "table").seats[1]
    assert (gall.name, gall.style.leanings.grudge) == ("Aunt Gall", 5)
