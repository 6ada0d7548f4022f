"""Keeping the details of an unexpected error out of the player's way."""

import platform
from datetime import datetime

from poultry_tui import __version__
from poultry_tui.content.folders import Folders
from poultry_tui.core.words import printable

LONGEST_LOG = 1 << 20


def report_crash(folders: Folders, traceback: str) -> str:
    """Add the traceback to the crash log, and return the two lines to show the player."""
    cause, where = log_crash(folders, traceback)
    return f"Poultry stopped on an error of its own ({cause}). Saved games are safe.\n{where}"


def log_crash(folders: Folders, traceback: str) -> tuple[str, str]:
    """Add the traceback to the crash log. Returns the cause in brief, and a sentence on where the log is."""
    cause = printable(traceback.strip().rpartition("\n")[2][:100])
    heading = f"{datetime.now():%Y-%m-%d %H:%M:%S}, Poultry {__version__}, Python {platform.python_version()}"
    try:
        folders.crashes.parent.mkdir(parents=True, exist_ok=True)
        with folders.crashes.open("a", encoding="utf-8", errors="replace") as log:
            if log.tell() > LONGEST_LOG:
                log.truncate(0)
            log.write(f"{heading}\n{traceback}\n")
        where = f"The details are in {folders.crashes}"
    except OSError as error:
        where = f"The details could not be written to {folders.crashes}: {error.strerror}."
    return cause, printable(where)
