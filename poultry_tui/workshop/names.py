"""Ids and farmyard names for new territories."""

import string
import unicodedata
from itertools import cycle

from poultry_tui.core.luck import Luck

IDS = string.ascii_uppercase + string.ascii_lowercase
IDS += "".join(c for c in map(chr, range(0xC0, 0x17F)) if len(unicodedata.normalize("NFD", c)) == 2 and c != "İ")
_STARTS = """Barn Beak Bran Chick Cluck Comb Coop Corn Duck Egg Fox Goose Grit Hay
    Hen Mill Mud Nest Oat Peck Quill Rye Seed Spur Straw Wing Worm Yolk"""
_ENDS = "bury by combe croft dale den fen fold gate ham hill holt lea mere moor stow wick yard"
_SUITED_ENDS = {
    "grass": "by dale ham lea stow wick",
    "fields": "acre croft field fold yard",
    "woods": "den grove holt shaw wood",
    "hills": "bury combe crag hill moor tor",
    "marsh": "fen mere mire pool",
    "sand": "bay cove dune ness sand",
}


def farm_names(luck: Luck) -> list[str]:
    """Every name, in an order in which names next to each other start differently."""
    starts, ends = luck.shuffled(_STARTS.split()), luck.shuffled(_ENDS.split())
    names = (start + ends[(turn + n) % len(ends)] for turn in range(len(ends)) for n, start in enumerate(starts))
    return [name for name in names if _reads_well(name)]


def suited_names(terrains: list[str], luck: Luck) -> list[str]:
    """A different name for each place, with an ending that suits its terrain."""
    starts, names = cycle(luck.shuffled(_STARTS.split())), list[str]()
    for terrain in terrains:
        ends = luck.shuffled(_SUITED_ENDS[terrain].split())
        offered = (start + end for start in starts for end in ends)
        names.append(next(name for name in offered if _reads_well(name) and name not in names))
    return names


def _reads_well(name: str) -> bool:
    return len(name) <= 9 and not any(letter * 3 in name for letter in "lde")
