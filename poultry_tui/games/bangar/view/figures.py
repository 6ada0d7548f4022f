"""The units as armed chickens, two pixels to a cell. Each is a hen with its kind's weapon laid over it.

In the pictures, `#` and `r` are the owner's colour, `w` and `c` are the kind's feathers, and a dot is see-through.
Feathers are grey to white, since any other colour may be a player's.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from textual.geometry import Size

from poultry_tui.games.bangar.rules.state import Army
from poultry_tui.tui.terrain import Sprite, blend

TINY, SLIM, SMALL, MEDIUM, LARGE = Size(4, 4), Size(5, 6), Size(7, 6), Size(11, 10), Size(16, 16)
"""In pixels, so a figure takes half as many rows as its height."""

_INKS = {"o": "#e3a857", "k": "#1e1712", "s": "#e4eef5", "g": "#8fa3b3", "d": "#b09372", "y": "#f1e9d6"}
DULLEST, BRIGHTEST = "#969696", "#FFFFFF"


class FigureKind(NamedTuple):
    weapon: str
    colour: str
    """Of its feathers, and of its token where there is no room for a figure. The better it hits, the brighter."""


_USUAL = {"infantry": "sword", "pike": "spear", "cavalry": "shield"}
_WEAPONS = "sword", "spear", "shield", "bow", "axe", "mace"
_TYPED_WEAPONS = {"sword": " |+", "spear": "^||", "shield": " OO", "bow": "\\)/", "axe": "D| ", "mace": "*| "}
_MIRRORED = str.maketrans("<>()/\\", "><)(\\/")

# On each sheet: the hen, the hen fallen, and then the weapons in the order of _WEAPONS.
_SHEETS = {
    TINY: """
        .r..  ....  ....  ...s  ....  ..d.  ..ss  ...g
        .wo.  ....  ...s  ...d  ....  ...d  ...s  ...g
        ww#.  .o.o  ...s  ...d  ..ss  ...d  ...d  ...d
        .o..  rww#  ....  ...d  ..s#  ..d.  ....  ....
    """,
    SLIM: """
        .rr..  .....  .....  ....s  .....  ...d.  ...ss  ...gg
        .wwo.  .....  .....  ....s  .....  ....d  ...ss  ...gg
        .ww..  .o.o.  ....s  ....d  ...ss  ....d  ....d  ....d
        wwww.  .www.  ....s  ....d  ..s##  ..ssd  ....d  ....d
        wccw.  wwccw  .....  ....d  ..s##  ....d  ....d  .....
        .o...  rrwww  .....  ....d  ...s.  ...d.  .....  .....
    """,
    SMALL: """
        ..rr...  .......  .......  ......s  .......  .....d.  .....ss  .....gg
        ..wwo..  .......  ......s  ......s  .......  ......d  .....ss  .....gg
        w.ww...  ...o.o.  ......s  ......d  ....sss  ......d  ......d  ......d
        wwwww..  o..www.  ......s  .....wd  ....s#s  ....ssd  .....wd  .....wd
        .wcw...  ww#wcww  .....yy  ......d  ....s#s  ......d  ......d  .......
        ..o....  rr#ww.w  .......  ......d  .....s.  .....d.  .......  .......
    """,
    MEDIUM: """
        ....r.r....  ...........  ...........  .........s.  ...........  ........d..  ...........  ........g.g
        ....rrr....  ...........  .........s.  .........ss  ...........  ........gd.  .........ds  .........s.
        ....www....  ...........  .........s.  .........s.  ...........  ........g.d  .........ss  ........gsg
        w...wkoo...  ...........  .........s.  .........d.  ...........  ........g.d  .........ss  .........d.
        ww..wwr....  .....o..o..  .........s.  .........#.  ......sssss  ......ddddd  .........ds  .........d.
        wwww###w...  .....o..o..  ........yyy  .........d.  ......s###s  ........g.d  .........d.  .........d.
        wcccw#ww...  .o..wwwwww.  ........wd.  ........wd.  ......s#y#s  ........g.d  ........wd.  ........wd.
        .wccwwww...  www#wccccww  ...........  .........d.  ......s###s  ........gd.  .........d.  ...........
        ..wwwww....  wkw#wwccwww  ...........  .........d.  .......s#s.  ........d..  ...........  ...........
        ...o.oo....  rrr##wwww.w  ...........  .........d.  ........s..  ...........  ...........  ...........
    """,
}
_LARGE_HENS = """
    ................  ................
    ......r.r.r.....  ................
    ......rrrrr.....  ................
    .......www......  ................
    .#....wwwww.....  ................
    ###...wwwkwoo...  ................
    w##...wwwwwo....  ................
    www...wwwwr.....  .......oo..oo...
    wwww.#####r.....  ........o...o...
    wwwww######.....  ........o...o...
    .wwccww##www....  ..o....wwwwwww..
    .wwcccccwwww....  .woww#wwwwwwwww.
    ..wwccccwww.....  wkwkw#wwccccwwww
    ...wwwwwww......  wwkww##wcccccww#
    .....o..o.......  wkwkw##wwwwww.##
    .....oo.oo......  rrrrr.#wwwww...#
"""
_LARGE_WEAPONS = """
    ................  ..............s.  ................  ................  ................  ................
    ................  .............sss  ................  ................  ................  .............g..
    ..............s.  .............sgs  ................  .............d..  .............d.s  ............sss.
    .............sg.  ..............g.  ................  .............gd.  .............gss  ...........gsgsg
    .............sg.  ..............d#  ................  .............g.d  .............gss  ............sss.
    .............sg.  ..............d#  ................  .............g.d  .............gss  .............g..
    .............sg.  ..............d.  ................  .............g.d  .............d.s  .............d..
    .............sg.  ..............d.  .........sssssss  .............g.d  .............d..  .............d..
    .............sg.  ..............d.  .........s##y##s  ..........#dddds  .............d..  .............d..
    ............yyyy  ..............d.  .........s##y##s  .............g.d  .............d..  .............d..
    ............wwd.  ............wwd.  .........syyyyys  ............wg.d  ............wd..  ............wd..
    ..............y.  ..............d.  .........s##y##s  .............g.d  .............d..  .............d..
    ................  ..............d.  ..........s#y#s.  .............gd.  .............d..  ................
    ................  ..............d.  ...........sys..  .............d..  ................  ................
    ................  ..............d.  ............s...  ................  ................  ................
    ................  ..............d.  ................  ................  ................  ................
"""


def _pictures(sheet: str) -> list[Sprite]:
    return list(zip(*(row.split() for row in sheet.strip().splitlines()), strict=True))


@lru_cache(maxsize=8)
def kinds(army: Army) -> dict[str, FigureKind]:
    """A different weapon for each unit's symbol. Infantry, pike and cavalry always get the same ones."""
    names = [unit.name.lower() for unit in army.units.values()]
    usual = {name: weapon for name, weapon in _USUAL.items() if names.count(name) == 1}
    spare = (weapon for weapon in (*_WEAPONS[3:], *_WEAPONS) if weapon not in usual.values())
    needs = sorted({unit.hits_on for unit in army.units.values()})
    feathers = {need: blend(BRIGHTEST, DULLEST, rank / max(1, len(needs) - 1)) for rank, need in enumerate(needs)}
    return {
        symbol: FigureKind(usual.get(name) or next(spare), feathers[unit.hits_on])
        for (symbol, unit), name in zip(army.units.items(), names, strict=True)
    }


@cache
def figure(kind: FigureKind, size: Size, left: bool = False, fallen: bool = False) -> Sprite:
    """The pixels of a unit, which faces right unless `left`. `inks` gives their colours."""
    sheets = (_LARGE_HENS, _LARGE_WEAPONS) if size == LARGE else (_SHEETS[size],)
    hen, on_its_back, *weapons = (picture for sheet in sheets for picture in _pictures(sheet))
    armed = tuple(
        "".join(under if over == "." else over for under, over in zip(*rows, strict=True))
        for rows in zip(hen, weapons[_WEAPONS.index(kind.weapon)], strict=True)
    )
    return tuple(row[::-1] if left else row for row in (on_its_back if fallen else armed))


def inks(kind: FigureKind, owner_ink: str) -> dict[str, str]:
    return _INKS | {"w": kind.colour, "c": blend(kind.colour, "#000000", 0.2), "#": owner_ink, "r": owner_ink}


def typed_figure(kind: FigureKind, size: Size, left: bool = False, fallen: bool = False) -> list[str]:
    """A TINY or SMALL figure in ASCII, for a terminal that cannot show pictures."""
    top, middle, foot = tuple(_TYPED_WEAPONS[kind.weapon])
    if size == TINY:
        rows = ["    ", "<x_)"] if fallen else [f"(o>{top if top.strip() else middle}", f" ^ {foot}"]
    elif fallen:
        rows = ["       ", "   \\ / ", "<x(___)"]
    else:
        rows = [f"   ww {top}", f"\\_(o> {middle}", f" (__)-{foot}"]
    return [row[::-1].translate(_MIRRORED) if left else row for row in rows]
