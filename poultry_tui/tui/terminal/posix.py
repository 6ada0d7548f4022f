"""The terminal that this process was started in, anywhere but on Windows."""

import os
import signal
import termios
import tty
from contextlib import suppress
from typing import Any

from poultry_tui.tui.terminal.driver import ByteDriver

INPUT, OUTPUT = 0, 1
LAST_SECONDS = 5
"""How long a signal waits for a clean exit, which a terminal that has stopped reading would hold up for ever."""


class PosixDriver(ByteDriver):
    _shell_mode: list[Any]

    def start_application_mode(self) -> None:
        self._shell_mode = termios.tcgetattr(INPUT)
        tty.setraw(INPUT, termios.TCSANOW)  # keeps what was typed ahead
        super().start_application_mode()
        self.loop.add_reader(INPUT, self._read)
        self.loop.add_signal_handler(signal.SIGWINCH, self._measure)
        self.loop.add_signal_handler(signal.SIGTSTP, self.suspend)
        for ending in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT):
            signal.signal(ending, self._end)
        self._measure()

    def disable_input(self) -> None:
        super().disable_input()
        self.loop.remove_reader(INPUT)

    def stop_application_mode(self) -> None:
        super().stop_application_mode()
        self.loop.remove_signal_handler(signal.SIGWINCH)
        self.loop.remove_signal_handler(signal.SIGTSTP)
        with suppress(termios.error):
            termios.tcsetattr(INPUT, termios.TCSAFLUSH, self._shell_mode)

    def suspend(self) -> None:
        self.stop_application_mode()
        os.kill(0, signal.SIGTSTP)  # the whole job, as the terminal would have; this returns after `fg`
        self.start_application_mode()
        self.repaint()

    def write(self, data: str) -> None:
        left = memoryview(data.encode(errors="replace"))
        while left:
            try:
                left = left[os.write(OUTPUT, left) :]
            except BlockingIOError:  # another program left the terminal so
                os.set_blocking(OUTPUT, True)
            except OSError:
                return

    def _read(self) -> None:
        with suppress(OSError):
            if data := os.read(INPUT, 1 << 16):
                self.receive(data)
                return
        self.disable_input()
        self._end(signal.SIGHUP)

    def _measure(self) -> None:
        with suppress(OSError):
            self.resize(*os.get_terminal_size(OUTPUT))

    def _end(self, number: int, frame: object = None) -> None:
        signal.alarm(LAST_SECONDS)
        self.loop.call_soon_threadsafe(lambda: self.app.exit(return_code=128 + number))
