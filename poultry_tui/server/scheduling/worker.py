"""A worker process of the server's pool: pickled calls in, pickled answers out, until the server goes."""

import os
import pickle
import struct
import sys
import threading
import time
import traceback
from contextlib import suppress
from queue import SimpleQueue

from poultry_tui.core.errors import PoultryError

LENGTH = struct.Struct("!I")


def framed(value: object) -> bytes:
    data = pickle.dumps(value)
    return LENGTH.pack(len(data)) + data


def _answer(request: bytes) -> bytes:
    """The kind of reply, its value, and the processor's time that it took."""
    start = time.process_time()
    try:
        return framed(("answer", pickle.loads(request)(), time.process_time() - start))
    except PoultryError as error:
        return framed(("refusal", str(error), time.process_time() - start))
    except Exception:
        return framed(("crash", traceback.format_exc(), time.process_time() - start))


def _read(requests: SimpleQueue[bytes]) -> None:
    """Ends the process when the server has gone, even in the middle of a job."""
    with suppress(OSError), open(sys.stdin.fileno(), "rb", closefd=False) as stream:
        while header := stream.read(LENGTH.size):
            requests.put(stream.read(*LENGTH.unpack(header)))
    os._exit(0)


def main() -> None:
    if sys.platform != "win32":
        os.nice(10)  # drawing players' screens comes first
    import poultry_tui.match.jobs  # noqa: F401  (loads the bots before the first job needs them)

    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_read, args=(requests,), daemon=True).start()
    with suppress(OSError):
        while True:
            sys.stdout.buffer.write(_answer(requests.get()))
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
