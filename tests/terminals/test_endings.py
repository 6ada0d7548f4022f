"""However the app is stopped, it goes at once and leaves the game saved and the terminal as it was."""

import os
import signal
import subprocess
import sys
import termios

import pytest

from poultry_tui.storage.local import Store
from tests.terminal import Terminal

RESTORED = b"\x1b[?1049l\x1b[?25h"


def make_a_move(terminal):
    terminal.expect("Claim a territory")
    terminal.press(":place G ipc\r")
    terminal.expect("reserve 4i 3p 2c")


def ends(terminal):
    terminal.shows(None, within=30)  # reads until the terminal is closed, so that no last word is missed
    return not terminal.process.isalive()


@pytest.mark.parametrize("blow", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT, "ctrl+c"])
def test_a_signal_ends_the_app_and_a_bot_from_outside(blow, folders, tmp_path):
    (bot := tmp_path / "bot.py").write_text(
        f"import os, time; open({str(bot)!r} + '.pid', 'w').write(str(os.getpid())); time.sleep(99)"
    )
    with Terminal("play", "bangar", "--seats", "human,slow", "--bot", f"slow={sys.executable} {bot}") as terminal:
        make_a_move(terminal)
        while not (pid := (tmp_path / "bot.py.pid").exists() and (tmp_path / "bot.py.pid").read_text()):
            terminal.shows(None, within=0.05)
        terminal.press(blow) if blow == "ctrl+c" else terminal.process.kill(blow)
        assert ends(terminal)
        assert terminal.process.exitstatus == (0 if blow == "ctrl+c" else 128 + blow)
        assert RESTORED in terminal.received
        assert termios.tcgetattr(terminal.process.child_fd)[3] & termios.ICANON
        assert "●" not in str(terminal)  # pyte has no alternate screen
    with pytest.raises(ProcessLookupError):
        os.kill(int(pid), 0)
    assert [(game.moves, game.over) for game in Store(folders.store).games()] == [(1, False)]


def test_nothing_spins_on_a_dead_terminal_that_sends_no_signal():
    ours, theirs = os.openpty()
    process = subprocess.Popen(
        [sys.executable, "-m", "poultry_tui"],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        start_new_session=True,
        env=os.environ | {"TERM": "xterm"},
    )
    try:
        seen = b""
        while b"New game" not in seen:
            seen += os.read(ours, 1 << 16)
        os.close(ours)
        assert process.wait(30) == 128 + signal.SIGHUP
    finally:
        os.close(theirs)
        process.kill()


def test_ctrl_z_and_fg():
    with Terminal(command=("bash", "--norc", "--noprofile", "+o", "history", "-i")) as terminal:
        terminal.press(f"{sys.executable} -m poultry_tui play bangar --seats human,human\r")
        make_a_move(terminal)
        terminal.press("\x1a")
        terminal.expect("Stopped")
        assert "Stopped" in "".join(terminal.screen.display[:3])  # pyte has no alternate screen
        assert "●" not in str(terminal)
        assert RESTORED in terminal.received
        terminal.press("echo $((6 * 7))th\r")
        terminal.expect("42th")
        terminal.screen.reset()
        terminal.press("fg\r")
        terminal.expect("reserve 4i 3p 2c")
        terminal.press(":place H pp\r")
        terminal.expect("reserve 5i 2p 3c")


def test_an_unexpected_error_gives_two_lines_and_a_log(folders):
    broken = "from poultry_tui.screens.title import TitleScreen as T; T._open = lambda self, path: 1 / 0\n"
    with Terminal(command=(sys.executable, "-c", broken + "from poultry_tui.cli import main; main()")) as terminal:
        terminal.move_to("New game")
        terminal.press("enter")
        assert ends(terminal)
    first, second = terminal.received.rpartition(RESTORED)[2].decode().splitlines()
    assert ("ZeroDivisionError" in first, str(folders.crashes) in second) == (True, True)
    assert "Traceback" in folders.crashes.read_text()


def test_local_play_imports_nothing_that_windows_lacks():
    script = """
import asyncio, importlib, pkgutil, subprocess, sys
import click, poultry_tui, textual.app
sys.modules.update(dict.fromkeys(["termios", "tty", "fcntl", "pty", "pwd", "grp", "resource", "readline"]))
for module in pkgutil.walk_packages(poultry_tui.__path__, "poultry_tui."):
    if not module.name.startswith(("poultry_tui.server.", "poultry_tui.tui.terminal.posix")):
        importlib.import_module(module.name)
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr == ""
