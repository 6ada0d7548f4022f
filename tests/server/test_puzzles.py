from poultry_tui.puzzles.puzzle import bundled


async def test_each_player_has_their_own_puzzles_in_lines_and_on_the_screen(hosting):
    party = await hosting()
    _, said, errors = await party.run("ann", "plain", f"puzzles\nnew\n{bundled()[0].answers[0]}\nquit\n")
    assert ("Right. This" in said, errors) == (True, "")
    for name, solved in (("ann", 1), ("bob", 0)):
        client = await party.enter(name)
        await client.choose("Puzzles")
        await client.expect(f"{len(bundled()) - solved} left, the easiest first")
