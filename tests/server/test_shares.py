import asyncio
import gc
import json
import math
import time
import weakref
from contextvars import ContextVar
from functools import partial
from types import SimpleNamespace

import pytest

from poultry_tui.games.bangar.view.map.routes import Routes
from poultry_tui.match.controllers import PlayItOut, Suggestions
from poultry_tui.match.match import Match
from poultry_tui.match.seats import seat
from poultry_tui.server import limits
from poultry_tui.server.maps.library import check_bundled
from poultry_tui.server.scheduling import cpu_quota, pool
from poultry_tui.server.scheduling.cpu_quota import CpuQuota
from tests.server.clients import until


class Clock:
    """Time passes only in `work`, which uses the processor, and in sleeps, which are noted and take no real time."""

    def __init__(self):
        self.now, self.used, self.sleeps = 0.0, 0.0, []

    def work(self, seconds):
        self.now += seconds
        self.used += seconds


@pytest.fixture
def clock(monkeypatch):
    clock, real_sleep = Clock(), asyncio.sleep

    async def sleep(seconds):
        clock.now += seconds
        clock.sleeps.append(seconds)
        await real_sleep(0)

    fake = SimpleNamespace(monotonic=lambda: clock.now, thread_time=lambda: clock.used)
    for module in (cpu_quota, limits, pool, cpu_quota):
        monkeypatch.setattr(module, "time", fake)
    monkeypatch.setattr(asyncio, "sleep", sleep)
    monkeypatch.setattr(cpu_quota, "LONG_STEP", math.inf)  # a rest would move the clock for everybody
    return clock


@pytest.fixture
async def workers(monkeypatch):
    """A pool whose jobs are not run: each is a number of seconds, and its answer is the queue that took it."""

    async def ask(queue, owner, seconds):
        return "answer", "quick" if queue is made._quick else "slow", seconds

    async def idle(*arguments, **options):
        pass

    monkeypatch.setattr(pool, "framed", lambda job: job)
    monkeypatch.setattr(pool._Queue, "ask", ask)
    monkeypatch.setattr(pool._Queue, "_run", idle)
    yield (made := pool.Pool(60, pytest.fail))
    await made.close()


async def test_a_player_pays_for_the_tasks_that_theirs_start_and_nobody_else_does(clock):
    ann, bob = CpuQuota(0.25), CpuQuota(0.25)

    async def draw(seconds):
        clock.work(seconds)

    async def play(seconds):
        await asyncio.create_task(draw(seconds))

    await ann.start(play(2))
    await bob.start(play(0.01))
    await asyncio.create_task(play(1))
    assert ann.wait() == pytest.approx(2 / 0.25 - cpu_quota.BURST - 1.01)
    assert bob.wait() == 0


async def test_after_a_long_step_all_of_a_players_tasks_rest_and_others_go_first(clock, monkeypatch):
    monkeypatch.setattr(cpu_quota, "LONG_STEP", 0.02)
    ann, bob, done = CpuQuota(0.25), CpuQuota(0.25), []

    async def step(name, seconds=0):
        clock.work(seconds)
        done.append(name)

    await asyncio.gather(*map(ann.start, [step("long", 0.1), step("a1"), step("a2")]), bob.start(step("bob")))
    assert done == ["long", "bob", "a1", "a2"]
    assert clock.sleeps == [pytest.approx(0.1)]


async def test_a_rest_does_not_keep_alive_the_app_that_earned_it(clock, monkeypatch):
    monkeypatch.setattr(cpu_quota, "LONG_STEP", 0.02)
    share, active_app = CpuQuota(0.25), ContextVar("app")

    async def long_step():
        active_app.set(app := Clock())
        clock.work(0.1)
        return weakref.ref(app)

    app = await share.start(long_step())
    await share.rest
    gc.collect()
    assert app() is None


async def test_a_resting_task_can_be_cancelled_alone():
    (share := CpuQuota(0.25)).rest = asyncio.get_running_loop().create_future()
    one, other = (share.start(asyncio.sleep(0, "done")) for _ in range(2))
    await asyncio.sleep(0)
    one.cancel()
    await asyncio.wait([one])
    share.rest.set_result(None)
    assert one.cancelled()
    assert await other == "done"


async def test_a_game_of_bots_alone_gets_only_its_share_of_the_time(clock, workers):
    async def play():
        run_job = workers.for_("ann")
        for _ in range(2000):
            await run_job(0, quick=True)
            clock.work(0.01)

    await workers.quota_of("ann").start(play())
    assert clock.used / clock.now == pytest.approx(limits.CPU_SHARE, abs=0.01)


async def test_a_quick_job_that_proves_slow_puts_only_its_owner_with_the_slow_for_a_while(clock, workers):
    ann, bob = (partial(workers.for_(name), quick=True) for name in ("ann", "bob"))
    assert [await ann(0.01), await ann(5), await ann(0.01), await bob(0.01)] == ["quick", "quick", "slow", "quick"]
    clock.now += pool.SLOW_SPELL + 1
    assert await ann(0.01) == "quick"


async def test_a_spare_worker_takes_a_quick_job_while_the_others_are_stuck(monkeypatch):
    monkeypatch.setattr(pool, "SPARE_AFTER", 0.01)
    workers = pool.Pool(600, pytest.fail)
    stuck = [asyncio.create_task(workers.for_(name)(partial(time.sleep, 600), quick=True)) for name in "ab"]
    try:
        await until(lambda: len(workers._quick._busy) == 2)
        assert await workers.for_("c")(partial(abs, -2), quick=True) == 2
        assert not any(task.done() for task in stuck)
    finally:
        for task in stuck:
            task.cancel()
        await workers.close()


async def test_a_frame_waits_only_for_its_own_player_s_debt(clock):
    queue, ann, bob, drawn = cpu_quota.FrameQueue(), CpuQuota(0.25), CpuQuota(0.25), []
    ann.charge(clock.work, 2)
    await queue.draw(bob, lambda: drawn.append(clock.now))
    await queue.draw(ann, lambda: drawn.append(clock.now))
    assert drawn == pytest.approx([2, 2 + 2 / 0.25 - cpu_quota.BURST])


def held_suggestions():
    scenario, ready = check_bundled("bangar").playable(), asyncio.Event()
    match = Match(scenario, seat(["human", "human"]), seed=1)

    async def run_job(job, quick):
        await ready.wait()
        return match.legal[-1]

    return match, Suggestions(match, run_job), ready


@pytest.mark.parametrize("moves_first", [False, True])
async def test_nobody_waits_for_a_suggestion_and_a_late_one_counts_only_in_its_position(moves_first):
    (match, suggestions, ready), late = held_suggestions(), []
    assert await suggestions.within(0, True, late.append) == match.quiet_move
    if moves_first:
        match.submit(match.to_move, match.legal[0])
    ready.set()
    for _ in range(5):
        await asyncio.sleep(0)
    assert late == ([] if moves_first else [match.legal[-1]])


async def test_a_person_moves_although_the_workers_never_answer(hosting, monkeypatch):
    party = await hosting()

    async def never(*arguments):
        await asyncio.Event().wait()

    monkeypatch.setattr(pool._Queue, "ask", never)
    ann = await party.enter("ann", "play bangar")
    await ann.expect("Place my army")
    ann.press(":", "place A i", "enter")
    await ann.expect("(You|Hen|ann) placed")


async def test_a_map_of_far_islands_is_previewed_and_played_without_being_laid_out_by_the_server(hosting, monkeypatch):
    party, ids = await hosting(), [*map(chr, range(0x100, 0x128))]
    rows = [row for start in (0, 20) for row in [".....".join(ids[start : start + 20]), *["."] * 20]]
    links = [*zip(ids, ids[21:] + ids[:21], strict=True)]
    far = {"game": "bangar", "map": rows, "territories": dict.fromkeys(ids, 3), "links": links}
    await party.run("ann", "upload --name far", json.dumps(far))
    monkeypatch.setattr(Routes, "__init__", None)  # the workers have their own
    ann = await party.enter("ann")
    await ann.choose("Maps")
    await ann.expect("Id: far")
    ann.press("enter", "enter", "enter", "/", "hello", "enter")
    await ann.expect("ann: hello")
    await until(lambda: "Surveying" not in str(ann), ann)
    ann.press("enter", "down", "enter")
    await ann.expect("Overview")


@pytest.mark.parametrize("size", [(80, 24), (150, 50)])
async def test_what_was_sent_in_pieces_is_what_a_whole_repaint_shows(hosting, size):
    party = await hosting()
    ann = await party.enter("ann", "play bangar", size=size)
    await ann.expect("Place my army")
    (terminal,) = party.terminals.values()
    app, screen = terminal.app, terminal.app.screen
    screen.runner.standing_orders.give(0, PlayItOut())
    while not screen.match.state.battle or screen.match.to_move != 0:
        await screen.runner.step()
    screen.runner.standing_orders.cancel()
    app.call_later(screen.carry_on)
    await ann.expect("Fight it out")
    ann.press("down", "up", "down")

    def as_composed():
        strips = screen._compositor.render_strips()
        return [strip.text for strip in strips] == str(ann).splitlines()

    await until(as_composed, ann)
