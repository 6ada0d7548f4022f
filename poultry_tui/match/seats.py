"""Who sits where."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from poultry_tui.ai.bot import Contender
from poultry_tui.ai.strengths import recipes, within_reach
from poultry_tui.content.generals import all_generals, distinct_levels, general_of, ratings_of, seatable
from poultry_tui.core.levels import BOTS, HUMAN, STRENGTHS, Style
from poultry_tui.core.scenario import Scenario

PIECES = 8
MOST_NAME = 20
BOT_NAMES = ("Rooster", "Pullet", "Bantam", "Silkie", "Leghorn", "Brahma", "Cochin", "Dorking")


class Seat(NamedTuple):
    name: str
    player: str
    """`human`, a level, a strength, a general's id, or the name of a bot from outside."""
    piece: int
    """Which shape and colour, from 0 to PIECES - 1."""
    style: Style | None = None
    """Only for a general. It is saved with the game, which so plays on whatever becomes of the general's file."""

    @property
    def is_human(self) -> bool:
        return self.player == HUMAN


def rating_of(seat: Seat, game: str) -> int | None:
    """The measured rating of a level, a strength or a bundled general."""
    general = general_of(seat.player)
    if seat.style != (general.style if general else None):
        return None
    return int(seat.player) if seat.player in STRENGTHS else ratings_of(seat.player).get(game)


def contenders(seats: Sequence[Seat], game: str) -> tuple[Contender, ...]:
    """The seats as the coach knows them. A general with no rating is taken to be as strong as their level."""

    def contender(seat: Seat) -> Contender:
        general = general_of(seat.player)
        style = seat.style or (general.style if general else Style(seat.player) if seat.player in BOTS else None)
        if style is None:
            return Contender()
        return Contender(style, rating_of(seat, game) or rating_of(Seat("", style.level, 0), game))

    return tuple(map(contender, seats))


def described(player: str) -> str:
    """What kind of player it is, to stand beside the seat's name."""
    return "person" if player == HUMAN else "general" if general_of(player) else f"{player} bot"


def next_player(player: str, step: int, scenario: Scenario) -> str:
    """The next or the last of those whom a form offers for a seat."""
    levels = distinct_levels(scenario.game)
    players = [HUMAN, *levels, *all_generals(), *recipes(scenario)]
    player = next((first for first, alike in levels.items() if player in alike), within_reach(player, scenario))
    return players[((players.index(player) if player in players else -1) + step) % len(players)]


def solo(scenario: Scenario) -> list[str]:
    """One person, against as few bots as the scenario allows. A side that names its player has that one."""
    named = [side.get("player") for side in scenario.sides] or [None] * scenario.players[0]
    if HUMAN not in named:
        named[named.index(None) if None in named else 0] = HUMAN
    return [player if player and player in seatable() else "normal" for player in named]


def by_side(seats: Sequence[Seat], scenario: Scenario) -> list[Seat]:
    """In a set piece a seat goes by its side's name, unless it is "You" or has a name that someone chose."""
    sides = {number: side["name"][:MOST_NAME] for number, side in enumerate(scenario.sides) if side.get("name")}
    usual = {*BOT_NAMES, *(f"Player {number + 1}" for number in range(PIECES)), *sides.values()}
    plainly = seat([one.player for one in seats], [one.player for one in seats if not one.style])
    named = []
    for number, (one, plain) in enumerate(zip(seats, plainly, strict=True)):
        renamed = sides and one.name in usual
        named.append(one._replace(name=sides.get(number, plain.name)) if renamed else one)
    return named


def seat(players: Sequence[str], external_bots: Collection[str] = (), piece: int = 0) -> list[Seat]:
    """Seats with the usual names. A lone person has `piece`. The name of an outside bot wins over a general's id."""
    breeds, alone = iter(BOT_NAMES * len(players)), players.count(HUMAN) == 1
    seats = []
    for number, player in enumerate(players):
        if player == HUMAN:
            seats.append(Seat("You" if alone else f"Player {number + 1}", player, number))
        elif player not in external_bots and (general := general_of(player)):
            twins = players[:number].count(player)
            name = f"{general.name[: MOST_NAME - 2]} {twins + 1}" if twins else general.name
            seats.append(Seat(name, player, number, general.style))
        else:
            seats.append(Seat(next(breeds), player, number))
    return wearing(seats, players.index(HUMAN), piece) if alone else seats


def wearing(seats: Sequence[Seat], wearer: int, piece: int) -> list[Seat]:
    """That seat has the piece, and the others the first of the rest, in order."""
    pieces = [other for other in range(PIECES + len(seats)) if other != piece]
    pieces.insert(wearer, piece)
    return [one._replace(piece=own) for one, own in zip(seats, pieces, strict=False)]
