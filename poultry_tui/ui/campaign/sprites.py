"""The small pictures of the campaign's map and cards. Where there are several sizes, the smallest is first."""

from poultry_tui.ui.art import CHICK, picture
from poultry_tui.ui.paint import terrain

INKS = terrain.INKS | {"o": "#c9452f", "O": "#8f2c1e", "c": "#efe3c4", "k": "#6e6863"}
_PEAKS = (
    picture("..s.. .ssk. RRRkk"),
    picture("...s... ..ssR.. .sRRkk. .RRRkk. RRRRkkr"),
    picture(".....s..... ....ssR.... ...sssRR... ...sRsRkR.. ..RRRRkkk.. .RRRkRRkkr. .RRkRRRkkr. RRRRRRkkkrr"),
)
_HILLS = (picture(".gg. ggTt"), picture("..gg.. .gggT. gggTTt"), picture("...ggg... .gggggTt. gggggTTtt"))
_FIR = picture(".T. TTt TTt .b.")
_PUDDLE = picture("g.. gww")
PROPS: dict[str, list[tuple[terrain.Sprite, ...]]] = {
    "woods": [terrain.PROPS["woods"][0], (_FIR,), terrain.PROPS["woods"][1]],
    "marsh": [(_PUDDLE,), (_PUDDLE,), terrain.PROPS["marsh"][1]],
    "hills": [(hill,) for hill in _HILLS],
    "peaks": [(peak,) for peak in _PEAKS],
}
"""What grows on each kind of ground: for each size, some to pick from."""
BUILDINGS = {
    "village": (
        picture(".o. ooO cbc"),
        picture(".ooO.... oooOO.o. .ccc.ooO .cbc.cbc"),
        picture("......oooO. .ooO.ooooOO oooOO.cccc. .cbc..cbcc. .cbc..cbcc."),
    ),
    "keep": terrain.CASTLES[::-1],
}
SHIP = picture("...c... ..cc.c. .ccc.cc ...b... YYYYYYY .bbbbb.")
FLAGS = (picture("b## b#. b.."), picture("b##... b#y### b###.. b..... b....."))
"""`#` is the player's colour."""
WALKERS = (picture("..r. w.wy www. .y.."), CHICK)
"""The player's own figure, in `art.INKS`."""
STARS = (
    picture("...#... ..##+.. ######+ .####+. .##+#+. .#...+."),
    picture("....#.... ...##+... ########+ .######+. ..####+.. ..##+#+.. .##...#+. .#.....+."),
)
