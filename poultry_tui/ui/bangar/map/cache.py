"""The layouts made lately, shared by every player and screen in the process."""

import asyncio
from functools import partial

from cachetools import LRUCache

from poultry_tui.core.errors import PoultryError
from poultry_tui.match.thoughts import Think
from poultry_tui.ui.bangar.map.layout import Layout, Request, lay_out
from poultry_tui.ui.bangar.map.routes import MAX_SHOWN
from poultry_tui.ui.user_context import UserContext

MAX_PIXELS = 1_000_000
QUICK_CELLS, QUICK_ROOM = 450, 12_000

_layouts: LRUCache[Request, Layout] = LRUCache(MAX_PIXELS, getsizeof=lambda layout: min(MAX_PIXELS, layout.tones.size))
_pending: dict[Request, tuple[asyncio.Task[None], set[UserContext]]] = {}


def layout_now(request: Request) -> Layout:
    return _layouts.setdefault(request, _layouts.get(request) or lay_out(request))


def is_quick(request: Request) -> bool:
    """Whether the layout is at hand, or so small that making it costs less than drawing a frame without it."""
    spec = request.spec
    small = len(spec.rows) * len(spec.rows[0]) <= QUICK_CELLS and len(spec.links) <= MAX_SHOWN
    return request in _layouts or (small and request.room.area <= QUICK_ROOM)


def layout_or_later(request: Request, home: UserContext) -> Layout | None:
    """The layout, if it is quick. Otherwise it is made off the event loop, once for all who ask, who are repainted."""
    if is_quick(request):
        return layout_now(request)
    if request not in _pending:
        _pending[request] = asyncio.create_task(_lay_out(request, home.think)), set()
    task, waiting = _pending[request]
    if home not in waiting:
        waiting.add(home)
        task.add_done_callback(lambda _: home.repaint())
    return None


async def _lay_out(request: Request, think: Think) -> None:
    try:
        _layouts[request] = await think(partial(lay_out, request), True)
    except PoultryError:  # a server too busy to think must still show the map
        layout_now(request)
    finally:
        del _pending[request]
