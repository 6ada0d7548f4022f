"""The server: many players' apps in one process, and the tables that they share."""

import logging

from poultry_tui.core.words import printable

APOLOGY = "Poultry met an error of its own. Your games are saved: connect again to go on."
BANNED = "The host has banned you from this server."
LOG = logging.getLogger("poultry.server")


def log(event: str) -> None:
    LOG.info(printable(event))
