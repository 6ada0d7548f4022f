"""The server: many players' apps in one process, and the tables that they share."""

import logging

from poultry_tui.core.words import printable

# JOINED: The host's log.
APOLOGY = "Poultry met an error of its own. Your games are saved: connect again to go on."
LOG = logging.getLogger("poultry.server")


def log(event: str) -> None:
    LOG.info(printable(event))
