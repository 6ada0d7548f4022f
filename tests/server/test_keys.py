"""Keys over SSH, where Esc may be the start of an arrow on a slow link."""


async def test_a_seat_is_given_up_only_on_purpose(hosting):
    party = await hosting()
    table, _, bob = await party.table("ann", "bob", start=False)
    bob.press("escape")
    await bob.expect("You would give up your seat")
    bob.press("[B")
    await bob.expect(r"▸ +q Leave")
    bob.press("\x1br", "/", "\x1b[200~" + "q" * 9000, "\x1b[201~", "\x1b\x7f", "привет", "enter")
    await bob.expect("bob: привет")
    assert len(table.people) == 2
    bob.press("Й")
    await bob.expect("Poultry · lobby")
    assert len(table.people) == 1


async def test_a_tables_choices_outlast_escape(hosting):
    ann = await (await hosting()).enter("ann")
    await ann.choose("New table")
    await ann.expect("Clock")
    ann.press(*["up"] * 4, "right", "escape")
    await ann.expect("Poultry · lobby")
    await ann.choose("New table")
    await ann.expect("15 s a move")


async def test_the_highlight_stays_on_the_clock_from_live_to_slow_and_back(hosting):
    ann = await (await hosting()).enter("ann")
    await ann.choose("New table")
    await ann.expect("Clock")
    ann.press(*["up"] * 4, "left", "left")
    await ann.expect("▸ Clock +‹ slow: three days(?s:.*)If late")
    ann.press("right", "right", "right")
    await ann.expect("▸ Clock +‹ 15 s a move")
