"""The lobby's dialogs for listing, linking and removing a player's keys."""

from datetime import UTC, datetime
from functools import partial

from poultry_tui.ssh.screens.live import LiveScreen
from poultry_tui.ui.paint.lines import Line, Span
from poultry_tui.ui.screens.dialogs import Question
from poultry_tui.ui.widgets.menu import Item

SHOWN = 20
"""Characters of a fingerprint."""


def show_keys(screen: LiveScreen) -> None:
    player = screen.user.player
    answers = [Item("Add a key" if player.guest else "Link another computer", partial(_show_code, screen))]
    lines: list[Line] = ["You are a guest. With an SSH key you keep your games, and are rated."]
    if not player.guest:
        lines = [["This computer's key:"], [Span(player.credential, "accent")]]
    for fingerprint, used in screen.user.keyring.keys(player):
        if fingerprint != player.credential:
            when = f"last used {datetime.fromtimestamp(used, UTC):%Y-%m-%d}"
            answers.append(Item(f"Remove {fingerprint[:SHOWN]}…", partial(_ask_to_remove, screen, fingerprint), when))
    screen.open(Question("Your SSH keys", lines, answers))


def _show_code(screen: LiveScreen) -> None:
    keyring, player = screen.user.keyring, screen.user.player
    where = "Make a key with ssh-keygen if you have none. Then" if player.guest else "On the other computer,"
    lines: list[Line] = [
        f"{where} put this at the end of the ssh line that you connect with:",
        " ",
        [Span(f"link {keyring.new_code(player)}", "accent", True)],
        " ",
        f"It works once, within {keyring.lifetime}. Whoever uses it becomes you, so show it to nobody.",
    ]
    screen.open(Question("A one-time code", lines, [Item("Done")]))


def _ask_to_remove(screen: LiveScreen, fingerprint: str) -> None:
    def remove() -> None:
        screen.user_app.tell(screen.user.keyring.remove(screen.user.player, fingerprint))

    lines = [fingerprint, "It will no longer reach your name or your games."]
    screen.open(Question("Remove this key?", lines, [Item("Keep it"), Item("Remove it", remove)]))
