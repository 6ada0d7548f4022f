"""The layouts made lately, shared by every player and screen in the process."""

import asyncio
from functools import partial

from cachetools import LRUCache

from poultry_tui.core.errors import PoultryError
from poultry_tui.match.thoughts import RunJob
from poultry_tui.ui.bangar.map.layout import MapLayout, Request, lay_out
from poultry_tui.ui.bangar.map.routes import MAX_SHOWN
from poultry_tui.ui.user_context import UserContext

MAX_PIXELS = 1_000_000
QUICK_CELLS, QUICK_ROOM = 450, 12_000

_layouts: LRUCache[Request, MapLayout] = LRUCache(
    MAX_PIXELS, getsizeof=lambda layout: min(MAX_PIXELS, layout.tones.size)
)
_pending: dict[Request, tuple[asyncio.Task[None], set[UserContext]]] = {}


def layout_now(request: Request) -> MapLayout:
    return _layouts.setdefault(request, _layouts.get(request) or lay_out(request))


def is_quick(request: Request) -> bool:
    """Whether the layout is at hand, or so small that making it costs less than drawing a frame without it."""
    spec = request.spec
    small = len(spec.rows) * len(spec.rows[0]) <= QUICK_CELLS and len(spec.links) <= MAX_SHOWN
    return request in _layouts or (small and request.room.area <= QUICK_ROOM)


def layout_or_later(request: Request, user: UserContext) -> MapLayout | None:
    """The layout, if it is quick. Otherwise it is made off the event loop, once for all who ask, who are repainted."""
    if is_quick(request):
        return layout_now(request)
    if request not in _pending:
        _pending[request] = asyncio.create_task(_lay_out(request, user.run_job)), set()
    task, waiting = _pending[request]
    if user not in waiting:
        waiting.add(user)
        task.add_done_callback(lambda _: user.repaint())
    return None


async def _lay_out(request: Request, run_job: RunJob) -> None:
    try:
        _layouts[request] = await run_job(partial(lay_out, request), True)
    except PoultryError:  # a server too busy to think must still show the map
        layout_now(request)
    finally:
        del _pending[request]
