"""A worker process of the server's pool: pickled calls in, pickled answers out, until the server goes."""

import os
import pickle
import struct
import sys
import traceback
from contextlib import suppress

from poultry_tui.core.errors import PoultryError

LENGTH = struct.Struct("!I")


def framed(value: object) -> bytes:
    data = pickle.dumps(value)
    return LENGTH.pack(len(data)) + data


def _answer(request: bytes) -> bytes:
    try:
        return framed(("answer", pickle.loads(request)()))
    except PoultryError as error:
        return framed(("refusal", str(error)))
    except Exception:
        return framed(("crash", traceback.format_exc()))


def main() -> None:
    if sys.platform != "win32":
        os.nice(10)  # drawing players' screens comes first
    import poultry_tui.match.thoughts  # noqa: F401  (loads the bots before the first job needs them)

    with suppress(OSError):
        while header := sys.stdin.buffer.read(LENGTH.size):
            sys.stdout.buffer.write(_answer(sys.stdin.buffer.read(*LENGTH.unpack(header))))
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
