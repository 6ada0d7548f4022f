"""The scenario format of each game."""

from poultry_tui.content.formats.bangar import BangarFormat
from poultry_tui.content.formats.base import Format
from poultry_tui.content.formats.chicken import ChickenFormat

FORMATS: dict[str, Format] = {"chicken": ChickenFormat(), "bangar": BangarFormat()}
