"""Poultry in a real pseudo-terminal, with the screen that a person would see."""

import os
import sys
import time

import pexpect
import pyte

from poultry_tui.screens.playing import TAP_SECONDS

SEQUENCES = {"enter": "\r", "escape": "\x1b", "tab": "\t", "space": " ", "ctrl+c": "\x03"}
SEQUENCES |= {name: f"\x1b[{letter}" for name, letter in zip(("up", "down", "right", "left"), "ABCD", strict=True)}
USUAL = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LC_ALL": "C.UTF-8"}


class Terminal:
    def __init__(self, *arguments, size=(80, 24), command=(sys.executable, "-m", "poultry_tui"), env=None, **options):
        """`env` replaces the variables that describe the usual terminal."""
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.received = b""
        described = ("COLUMNS", "LINES", "LANG", "LC_CTYPE", *USUAL)
        env = {name: value for name, value in os.environ.items() if name not in described} | (env or USUAL)
        program, *words = map(str, (*command, *arguments))
        self.process = pexpect.spawn(program, words, dimensions=size[::-1], env=env, **options)
        self.process.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.close(force=True)

    def __str__(self):
        return "\n".join(self.screen.display)

    def shows(self, text, within):
        deadline = time.monotonic() + within
        while (text is None or text not in str(self)) and time.monotonic() < deadline:
            try:
                self._stream.feed(data := self.process.read_nonblocking(1 << 16, 0.05))
                self.received += data
            except pexpect.TIMEOUT:
                continue
            except pexpect.EOF:
                break
        return text is not None and text in str(self)

    def expect(self, text):
        assert self.shows(text, within=60), f"{text!r} never appeared on:\n{self}"

    def press(self, *keys):
        for key in keys:
            self.process.send(SEQUENCES.get(key, key))

    def move_to(self, label):
        """Move down a menu, from wherever its highlight starts."""
        rows = []
        for text in ("▸", label):
            self.expect(text)
            rows.append(next(y for y, line in enumerate(self.screen.display) if text in line))
        self.press(*["down"] * (rows[1] - rows[0]))
        self.expect(f"▸ {label}")

    def press_until(self, key, text, most=3000):
        for _ in range(most):
            if self.shows(text, within=0.05):
                return
            if "let go of it" in str(self):  # a key that is tapped on and on only hurries
                self.shows(None, within=2 * TAP_SECONDS)
            self.press(key)
        raise AssertionError(f"{text!r} never appeared on:\n{self}")

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.process.setwinsize(rows, columns)
