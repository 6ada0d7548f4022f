"""A screen that follows what other players do."""

import asyncio
from collections.abc import Callable
from typing import cast

from poultry_tui.match.signals import Changes
from poultry_tui.ssh.user_context import HostedUserContext
from poultry_tui.ui.screens.base import BaseScreen
from poultry_tui.ui.screens.dialogs import Dialog


class LiveScreen(BaseScreen):
    @property
    def user(self) -> HostedUserContext:
        return cast(HostedUserContext, super().user)

    @property
    def is_in_sight(self) -> bool:
        """Textual's `is_current` also holds just below an opaque screen, which it then sends whole for any change."""
        return self.is_current and (self.app.screen is self or isinstance(self.app.screen, Dialog))

    def follow(
        self, changes: Changes, rest: Callable[[], float] = lambda: 0.1, take_up: Callable[[], object] | None = None
    ) -> None:
        """Repaint after each change, but not more often than every `rest` seconds, nor while out of sight."""

        async def keep_up() -> None:
            while True:
                seen = changes.count
                if not self.is_in_sight:
                    await self.uncovered()
                    continue
                (take_up or self.repaint_soon)()
                await asyncio.sleep(rest())
                await changes.after(seen)

        self.run_worker(keep_up(), group="following")
