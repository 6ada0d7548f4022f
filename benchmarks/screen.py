"""How quick the app feels, in a real pseudo-terminal. Needs `pip install -e '.[bench]'`.

python benchmarks/screen.py [first_frames] [repaints] [cursor_bytes] [layouts] [saved_lists]
"""

import compileall
import os
import random
import sqlite3
import statistics
import sys
import tempfile
import time
import timeit
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import combinations
from pathlib import Path

import pexpect
import psutil
from textual.geometry import Size

import poultry_tui
from poultry_tui.content.files import Folders
from poultry_tui.content.loader import Library
from poultry_tui.games.bangar.maps.generator import generate
from poultry_tui.games.bangar.view.map.layout import MapSpec, Request, lay_out
from poultry_tui.match.match import Match
from poultry_tui.match.seats import seat
from poultry_tui.storage.local import Store

POULTRY = ("-m", "poultry_tui")
EMPTY = "from textual.app import App; App().run()"
LABEL = """
from textual.app import App
from textual.widgets import Label
class OneLabel(App):
    count = 0
    def compose(self): yield Label("Quit")
    def on_key(self):
        self.count += 1
        self.query_one(Label).update(str(self.count))
OneLabel().run()
"""
ARROWS = [f"\x1b[{way}" for way in "ABCD"]


@contextmanager
def running(home, *arguments, ready=b"Quit", size=(24, 80)):
    """Gives the process and the seconds from exec to its first whole frame."""
    env = os.environ | {
        "POULTRY_HOME": str(home),
        "TERM": "xterm-256color",
        "COLORTERM": "truecolor",
        "LC_ALL": "C.UTF-8",
    }
    Path(home).mkdir(parents=True, exist_ok=True)
    Path(home, "settings.yaml").write_text("tips: false")
    start = time.perf_counter()
    with closing(pexpect.spawn(sys.executable, list(map(str, arguments)), env=env, dimensions=size)) as process:
        process.delaybeforesend = process.delayafterread = None
        read_until(process, ready)
        yield process, time.perf_counter() - start


def read_until(process, text):
    seen = b""
    while text not in seen:
        seen += process.read_nonblocking(1 << 16, 30)


def drained(process, quiet):
    """The bytes that come before it is quiet for so long."""
    size = 0
    with suppress(pexpect.TIMEOUT):
        while True:
            size += len(process.read_nonblocking(1 << 16, quiet))
    return size


def answer_time(process, key):
    """None if the key changes nothing, as at the map's edge."""
    drained(process, random.uniform(0.04, 0.06))
    start = time.perf_counter()
    process.send(key)
    with suppress(pexpect.TIMEOUT):
        process.read_nonblocking(1 << 16, 0.5)
        return time.perf_counter() - start


def cpu_time(process):
    """Unlike the time on the clock, it changes little when the machine is busy."""
    return sum(psutil.Process(process.pid).cpu_times()[:2])


def first_frames(home):
    times, work = {"empty": [], "menu": []}, {"empty": 0, "menu": 0}
    for _ in range(15):
        for name, arguments, ready in (("empty", ("-c", EMPTY), b" " * 80), ("menu", POULTRY, b"New game")):
            with running(home, *arguments, ready=ready) as (process, seconds):
                times[name].append(seconds)
                work[name] += cpu_time(process)
    empty, menu = map(statistics.median, times.values())
    print(f"exec to first frame: {menu * 1000:.0f} ms, {menu / empty:.2f} x an empty Textual app's")
    print(f"  in CPU time: {work['menu'] / work['empty']:.2f} x")


def repaints(home):
    (big := home / "big.yaml").write_text(generate(territories=200, players=2, seed=1), encoding="utf-8")
    with (
        running(home, "-c", LABEL) as (label, _),
        running(home, *POULTRY, "play", "bangar", ready=b"Place my army") as (standard, _),
        running(home, *POULTRY, "play", big, ready=b"Claim") as (large, _),
    ):
        apps, keys = (label, standard, large), [key for _ in range(75) for key in [random.choice(ARROWS)] * 4]
        drained(large, 2)
        before = list(map(cpu_time, apps))
        times = list(zip(*([answer_time(app, key) for app in apps] for key in keys), strict=True))
        one, small, huge = (statistics.quantiles(filter(None, each), n=20)[-1] for each in times)
        print(f"key to repaint, p95: {small * 1000:.1f} ms, {small / one:.2f} x that of an app with one label")
        work = [
            (cpu_time(app) - start) / sum(map(bool, each)) for app, start, each in zip(apps, before, times, strict=True)
        ]
        print(f"  in CPU time, for each key that changes something: {work[1] * 1000:.1f} ms, {work[1] / work[0]:.2f} x")
        print(f"  with 200 territories: {huge / small:.2f} x the standard map's")
        drained(standard, 2)
        before, sent = cpu_time(standard), drained(standard, 20)
        print(f"waiting for 20 s: {sent} bytes, {cpu_time(standard) - before:.2f} s of CPU")


def cursor_bytes(home):
    for size in ((24, 80), (40, 120), (60, 200)):
        with running(home, *POULTRY, "play", "bangar", "--seed", 1, ready=b"Place my", size=size) as (app, _):
            drained(app, 2)
            sizes = []
            for key in random.choices(ARROWS, k=40):
                app.send(key)
                sizes.append(drained(app, 0.2))
        median = statistics.median(filter(None, sizes))
        print(f"a cursor key at {size[1]} x {size[0]} sends {median:.0f} bytes, and at most {max(sizes)}")


def islands(count, every_link):
    """One-cell islands spread over a map that grows with their number."""
    ids = [chr(0x100 + number) for number in range(count)]
    rows = [["."] * 120 for _ in range(count // 20 * 6)]
    for number, id_ in enumerate(ids):
        rows[number // 20 * 6 + 2][number % 20 * 6 + 2] = id_
    links = combinations(ids, 2) if every_link else zip(ids, ids[count // 2 :] + ids, strict=False)
    return MapSpec.of(list(map("".join, rows)), {}, list(links))


def layouts(_):
    for name, every_link in (("one link each", False), ("all linked", True)):
        times = []
        for count in (40, 200):
            request = Request(islands(count, every_link), Size(61, 19), "labels", False, (5,) * count)
            times.append(min(timeit.repeat(partial(lay_out, request), timer=time.process_time, number=1, repeat=3)))
        print(f"laying out 200 islands, {name}: {times[1] * 1000:.0f} ms, {times[1] / times[0]:.1f} x 40 islands")
        routes, start = lay_out(request).routes, time.process_time()
        for place in range(0, count, 10):
            routes.of(place)
        print(f"  finding the routes of the selected one: {(time.process_time() - start) / (count / 10) * 1000:.0f} ms")


def saved_lists(root):
    times = []
    for games in (10, 10_000):
        store = Store(Folders.under(home := root / str(games)).store)
        store.save(Match(Library().load("bangar"), seat(["human", "normal"])), None)
        with closing(sqlite3.connect(store.path)) as database, database:
            copy = "INSERT INTO games SELECT NULL, 0, played - ?, over, summary, record FROM games WHERE id = 1"
            database.executemany(copy, [(age,) for age in range(1, games)])
        with running(home, *POULTRY, ready=b"New game") as (process, _):
            process.send("k" * 6)  # up from the foot of the menu, to Saved games
            each = []
            for _ in range(21):
                drained(process, 0.2)
                start = time.perf_counter()
                process.send("\r")
                read_until(process, b"unfinished")
                each.append(time.perf_counter() - start)
                drained(process, 0.2)
                process.send("q")
        times.append(statistics.median(each))
    print(f"opening the saved games: {times[0] * 1000:.0f} ms with 10; {times[1] / times[0]:.2f} x that with 10,000")


if __name__ == "__main__":
    random.seed(1)
    compileall.compile_dir(poultry_tui.__path__[0], quiet=1)  # as Textual is, by pip
    with tempfile.TemporaryDirectory() as folder:
        for measure in (first_frames, repaints, cursor_bytes, layouts, saved_lists):
            if measure.__name__ in sys.argv or len(sys.argv) == 1:
                measure(Path(folder))
