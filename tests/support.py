"""Small helpers that the tests below the screens share."""

from functools import cache
from pathlib import Path

from poultry_tui.ai.game_bots import bot_for
from poultry_tui.content import loader
from poultry_tui.content.loader import Library
from poultry_tui.match.match import Match
from poultry_tui.match.seats import seat

CASES = Path(__file__).parent / "cases"
SAMPLES = Path(__file__).parent / "samples"
RECORDS = sorted((CASES / "records").glob("*.json"))


@cache
def standard(game, **rules):
    return loader.with_rules(Library().load(game), rules)


def scenario(game, **data):
    return loader.from_data({"game": game, **data}, "test")


def new_match(game="chicken", players="human,normal", seed=1, **rules):
    return Match(standard(game, **rules), seat(players.split(",")), seed)


def after(game, state, moves):
    """The position after moves that are separated by commas."""
    for move in filter(None, map(str.strip, moves.split(","))):
        state, _ = game.apply(state, move)
    return state


def play_on(match, until=100_000, quietly=False):
    """Play to the end, or until there are so many moves. People make `normal`'s moves, or else the quiet ones."""
    bots = [bot_for(match.game, "normal" if seat.is_human else seat.player) for seat in match.seats]
    while not match.result and len(match.steps) < until:
        if match.to_move is None:
            match.throw()
        elif quietly and match.to_move in match.people:
            match.submit(match.to_move, match.quiet_move)
        else:
            match.submit(match.to_move, bots[match.to_move].decide(match.state, match.luck()))
    return match
