"""The runners, the fox and the coop, in each size."""

from typing import NamedTuple

from poultry_tui.ui.art import picture

Picture = tuple[str, ...]


class RunnerSprite(NamedTuple):
    body: Picture
    """`#` is its player's colour, `+` its tail and `-` its wing."""
    legs: tuple[Picture, Picture, Picture]
    """Standing, and then the two strides of a run."""
    badge: tuple[int, int]
    """The cell that shows the player's shape. The smallest runner has no room for it, and tows it."""
    fox: Picture

    @property
    def width(self) -> int:
        return len(self.body[0])

    @property
    def rows(self) -> int:
        return (len(self.body) + len(self.legs[0])) // 2


_CUB = picture("......f.f. wff...fffd ..fffffw.. ..b...b...")
_VIXEN = picture(".........f.f.. wff......fff.. .fffffffffkffd ...ffffffww... ...ff...ff.... ..b.......b...")
_FOX = picture("""
    .............f..f..
    .............ffff..
    wwff........fffkf..
    .wffff.fffffffffffd
    ...ffffffffffwwww..
    ......fffffffww....
    .....ff.....ff.....
    ....bb.......bb....
""")

RUNNERS = (
    RunnerSprite(
        picture("""
            ...........r.r..
            ..........rrrr..
            .++.......####..
            ++++.....###k#y.
            +.+++....#####yy
            .++++#..#####r..
            +.+##########r..
            ...#--#######...
            ...##-----###...
            ....########....
        """),
        (
            picture("......y..y...... ......yy.yy....."),
            picture("....yy....y.y... ...y.......y...."),
            picture(".......yy....... .......yyy......"),
        ),
        (8, 3),
        _FOX,
    ),
    RunnerSprite(
        picture("""
            ........rr..
            ++.....###..
            +++....#k#yy
            .++#..###r..
            .#########..
            ..#--####...
            ...#####....
        """),
        (picture("....y.y....."), picture("..yy...yy..."), picture(".....yy.....")),
        (6, 2),
        _FOX,
    ),
    RunnerSprite(
        picture("......rr. +....#w#. ++.#####y .######r. ..####..."),
        (picture("..y..y..."), picture(".y....y.."), picture("...yy....")),
        (4, 1),
        _VIXEN,
    ),
    RunnerSprite(
        picture("....r. ++.##y .####."),
        (picture(".y.y.."), picture("y...y."), picture("..y...")),
        (-1, 1),
        _CUB,
    ),
)
"""The largest first."""

COOPS = (
    picture("""
        ........rr........
        ......rrrrrr......
        ....rrrrbbrrrr....
        ..rrrrbbbbbbrrrr..
        rrrrbbbbwwbbbbrrrr
        rrbbbbbbwwbbbbbbrr
        .bbbbbbbbbbbbbbbb.
        .dddddddddddddddd.
        .bcccccbbbcccccbb.
        .bckkkcbbbcyyycbb.
        .dckkkcdddcyyycdd.
        .bckkkcbbbcccccbb.
        .bckkkcbbbbbbbbbb.
        .dooooddddddddddd.
        .oooo.b........b..
        oooo..b........b..
    """),
    picture("...rr... .rrrrrr. rrrrrrrr .bbbbbb. .bkkbyb. .bkkbbb. .oodddd. oo....b."),
)
