"""Ids and farmyard names for new territories."""

import string
import unicodedata

from poultry_tui.core.luck import Luck

IDS = string.ascii_uppercase + string.ascii_lowercase
IDS += "".join(c for c in map(chr, range(0xC0, 0x17F)) if len(unicodedata.normalize("NFD", c)) == 2 and c != "İ")
_STARTS = """Barn Beak Bran Chick Cluck Comb Coop Corn Duck Egg Fox Goose Grit Hay
    Hen Mill Mud Nest Oat Peck Quill Rye Seed Spur Straw Wing Worm Yolk"""
_ENDS = "bury by combe croft dale den fen fold gate ham hill holt lea mere moor stow wick yard"


def farm_names(luck: Luck) -> list[str]:
    """Every name, in an order in which names next to each other start differently."""
    starts, ends = luck.shuffled(_STARTS.split()), luck.shuffled(_ENDS.split())
    names = (start + ends[(turn + n) % len(ends)] for turn in range(len(ends)) for n, start in enumerate(starts))
    return [name for name in names if len(name) <= 9 and not any(letter * 3 in name for letter in "lde")]
