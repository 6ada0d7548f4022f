"""The registry of modes, such as the campaign, which wrap ordinary games. A mode is one entry in `MODES`."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any


@dataclass(frozen=True)
class ModeEntry:
    """Each part is named as `module:name`, and is imported on first use."""

    title: str
    screens: str
    earned: str
    command: str
    rated: bool = False
    """Whether its games are even enough to be rated, though their scenarios are not bundled."""
    secret_dice: bool = False
    """Whether a server hides its games' seeds even after they end."""

    def load(self, part: str) -> Any:
        return resolve_name(getattr(self, part))


MODES = {
    "campaign": ModeEntry(
        "Campaign",
        screens="poultry_tui.campaign.mode:CampaignOrigin",
        earned="poultry_tui.campaign.missions:earned",
        command="poultry_tui.campaign.command:campaign",
    ),
    "daily": ModeEntry(
        "Daily war",
        screens="poultry_tui.daily.mode:Daily",
        earned="poultry_tui.daily.attempts:earned",
        command="poultry_tui.daily.command:daily",
        rated=True,
        secret_dice=True,
    ),
}
"""In the menu's order, by the first key of their games' `Match.origin`."""
