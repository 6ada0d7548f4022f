async def test_a_kept_random_map_counts_as_an_upload(hosting):
    party = await hosting(uploads=1)
    ann = await party.enter("ann")
    await ann.expect("lobby")
    await ann.choose("New table")
    await ann.expect("Clock")
    ann.press("right", "down", "left")
    await ann.expect("Keep it")
    ann.press("s")
    await ann.expect("The map is kept")
    assert ".yaml" not in str(ann)
    ann.press("enter", "x", "s")
    await ann.expect("The limit is 1 upload")
    assert "You have `isle-of-" in (await party.run("ann", "upload --name b", "game: chicken"))[2]
