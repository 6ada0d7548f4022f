"""The campaign's part in the title screen, a game and Stats. It imports its screens only to open them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from poultry_tui.campaign.progress import NEXT_MEMO, Progress
from poultry_tui.content.files import BUNDLED_KEY
from poultry_tui.core.words import count, printable
from poultry_tui.match.saves import Saves
from poultry_tui.screens.base import BaseScreen
from poultry_tui.screens.mode_ui import Ending, Guide, MenuEntry, Origin
from poultry_tui.tui.menu import Item
from poultry_tui.tui.user import UserContext

if TYPE_CHECKING:
    from poultry_tui.match.match import Match


class CampaignOrigin(Origin):
    title = "Campaign"

    def entry(self, screen: BaseScreen) -> MenuEntry:
        store = screen.user.store
        stars, next_ = sum(map(len, Progress(store, BUNDLED_KEY).earned.values())), store.recall(NEXT_MEMO)
        note, is_won = count(stars, "star") if stars else "start here: it teaches you", next_ == ""
        if stars and isinstance(next_, str):
            note = f"won, with {note}" if is_won else f"next: {printable(next_)} · {stars}★"
        return MenuEntry(Item(self.title, partial(_open_map, screen), note), not is_won)

    def guide(self, user: UserContext, match: Match) -> Guide:
        from poultry_tui.campaign.cards import MissionGuide

        return MissionGuide(user, match)

    def ending(self, screen: Any) -> Ending:
        from poultry_tui.campaign.result import ending_of

        return ending_of(screen)

    def summary(self, store: Saves) -> Sequence[str]:
        from poultry_tui.campaign.format import bundled_campaign
        from poultry_tui.campaign.wording import tally

        return tally(bundled_campaign(), Progress(store, BUNDLED_KEY)).split(", ")


def _open_map(screen: BaseScreen) -> None:
    from poultry_tui.campaign.screen import CampaignScreen

    screen.open(CampaignScreen())
