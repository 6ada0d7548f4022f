"""Poultry in a real pseudo-terminal, with the screen that a person would see."""

import os
import re
import sys
import time

import pexpect
import pyte

SEQUENCES = {"enter": "\r", "escape": "\x1b", "tab": "\t", "space": " ", "ctrl+c": "\x03"}
SEQUENCES |= {name: f"\x1b[{letter}" for name, letter in zip(("up", "down", "right", "left"), "ABCD", strict=True)}
QUERIES = re.compile(rb"\x1b\[(?:[<=>][0-9;]*u|\?[0-9]+\$p)")  # pyte does not know these, and would print them


class Terminal:
    def __init__(self, *arguments, size=(80, 24), command=(sys.executable, "-m", "poultry_tui"), **options):
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        env = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LC_ALL": "C.UTF-8"}
        env = {name: value for name, value in env.items() if name not in ("COLUMNS", "LINES")}
        program, *words = map(str, (*command, *arguments))
        self.process = pexpect.spawn(program, words, dimensions=size[::-1], env=env, **options)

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
                self._stream.feed(QUERIES.sub(b"", self.process.read_nonblocking(1 << 16, 0.05)))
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

    def press_until(self, key, text, most=3000):
        for _ in range(most):
            if self.shows(text, within=0.05):
                return
            self.press(key)
        raise AssertionError(f"{text!r} never appeared on:\n{self}")

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.process.setwinsize(rows, columns)
