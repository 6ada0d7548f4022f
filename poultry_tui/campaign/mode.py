"""The campaign as a mode: its command, and its part in the menu, a game and Stats. The rest is imported on use."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from poultry_tui.campaign.progress import KIND, NEXT_MEMO, Progress
from poultry_tui.cli import common
from poultry_tui.content.files import BUNDLED_KEY
from poultry_tui.core.words import count, printable
from poultry_tui.match.saves import Saves
from poultry_tui.screens.base import BaseScreen
from poultry_tui.screens.mode_ui import Ending, Guide, MenuNote, ModeUI
from poultry_tui.tui.user import UserContext

if TYPE_CHECKING:
    from poultry_tui.match.match import Match


class CampaignUI(ModeUI):
    """Its subject is a `Campaign`."""

    def menu_note(self, store: Saves) -> MenuNote:
        stars, next_ = sum(map(len, Progress(store, BUNDLED_KEY).earned.values())), store.recall(NEXT_MEMO)
        note, is_won = count(stars, "star") if stars else "start here: it teaches you", next_ == ""
        if stars and isinstance(next_, str):
            note = f"won, with {note}" if is_won else f"next: {printable(next_)} · {stars}★"
        return MenuNote(note, not is_won)

    def summary(self, store: Saves) -> Sequence[str]:
        from poultry_tui.campaign.format import bundled_campaign
        from poultry_tui.campaign.wording import tally

        return tally(bundled_campaign(), Progress(store, BUNDLED_KEY)).split(", ")

    def screen(self, subject: Any = None) -> BaseScreen:
        from poultry_tui.campaign.screen import CampaignScreen

        return CampaignScreen(subject)

    def ending(self, screen: Any) -> Ending:
        from poultry_tui.campaign.result import ending_of

        return ending_of(screen)

    async def in_lines(self, plain: Any, subject: Any = None) -> None:
        from poultry_tui.campaign.plain import PlainCampaign

        await PlainCampaign(plain, subject).run()

    async def after_in_lines(self, plain: Any, match: Match) -> None:
        from poultry_tui.campaign.flow import Debrief
        from poultry_tui.campaign.plain import PlainCampaign

        if campaign := Debrief(plain.user, match).campaign:
            await PlainCampaign(plain, campaign).run(match)

    def guide(self, user: UserContext, match: Match) -> Guide:
        from poultry_tui.campaign.cards import MissionGuide

        return MissionGuide(user, match)

    def first_game(self, game: str) -> Match | None:
        from poultry_tui.campaign.format import bundled_campaign
        from poultry_tui.campaign.missions import begin

        first = next((mission for mission in bundled_campaign().missions if mission.scenario.game == game), None)
        return begin(BUNDLED_KEY, first) if first else None


@click.command(epilog="Example: poultry campaign my-campaign.yaml")
@click.argument("file", type=click.Path(readable=False, path_type=Path), required=False)
@click.option("--json", "as_json", is_flag=True, help="List the missions and your stars.")
@common.screen_options
def campaign(file: Path | None, as_json: bool) -> None:
    """Play the campaign, or the one in FILE."""
    from poultry_tui.campaign.format import bundled_campaign, load_campaign
    from poultry_tui.campaign.missions import players_of

    loaded = load_campaign(file, common.library()) if file else bundled_campaign()
    if not as_json:
        common.screens_or_lines("With `--json` it lists the missions instead.").mode(KIND, loaded)
        return
    progress = Progress(common.store(), loaded.key)
    missions = [
        {
            "id": mission.id,
            "name": mission.name,
            "game": mission.scenario.game,
            "path": mission.path,
            "open": progress.is_open(mission),
            "stars": sum(progress.stars(mission).values()),
            "after": mission.after,
            "seats": players_of(mission),
            "par": mission.par and {mission.par.kind: mission.par.bound},
            "feat": mission.feat and {mission.feat.kind: mission.feat.bound},
        }
        for mission in loaded.missions
    ]
    common.print_json({"name": loaded.name, "missions": missions})
