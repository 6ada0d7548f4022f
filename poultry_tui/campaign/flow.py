"""The way through a campaign, which the screens and `--plain` share: what a choice starts, and what a game leads to."""

from contextlib import suppress
from pathlib import Path

from poultry_tui.campaign import wording
from poultry_tui.campaign.format import Campaign, Mission, bundled_campaign, check_campaign
from poultry_tui.campaign.missions import Attempt, begin, can_be_eased
from poultry_tui.campaign.progress import KIND, NEXT_MEMO, Progress
from poultry_tui.content.files import BUNDLED_KEY
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Data
from poultry_tui.match.match import Match
from poultry_tui.match.saves import Saves, Slot, StoreError
from poultry_tui.screens.setup_choices import own_piece
from poultry_tui.tui.user import UserContext

FILES_MEMO = "campaign files"
"""Where each campaign was last opened from. A path has no place in a record, which may be sent to anyone."""
MAX_FILES = 50


class CampaignFlow:
    """One player's choice among a campaign's missions."""

    def __init__(self, store: Saves, campaign: Campaign | None) -> None:
        """With no campaign it is the bundled one. Call `read_progress` next."""
        self._store, self.campaign, self.progress = store, campaign or bundled_campaign(), Progress()
        with suppress(StoreError):  # the path only lets a mission that is resumed later lead on to the next
            key, path, files = self.campaign.key, str(self.campaign.path), _files(store)
            if key != BUNDLED_KEY and files.pop(key, None) != path:
                store.remember(FILES_MEMO, dict([*files.items(), (key, path)][-MAX_FILES:]))

    def read_progress(self) -> str:
        """Returns the reason if it cannot be read."""
        try:
            self.progress = Progress(self._store, self.campaign.key)
        except StoreError as error:
            return str(error)
        return ""

    def why_locked(self, mission: Mission) -> str:
        """Empty if it is open."""
        return "" if self.progress.is_open(mission) else wording.why_locked(self.campaign, self.progress, mission)

    def offers_easier_rival(self, mission: Mission) -> bool:
        return mission.id in self.progress.lost and not self.progress.is_won(mission) and can_be_eased(mission)

    def game(self, mission: Mission, afresh: bool = False, eased: bool = False) -> tuple[Match, Slot | None]:
        """An open mission's game that is under way, or else a new one. Raises PoultryError."""
        if eased and not can_be_eased(mission):
            raise PoultryError(f"{mission.name} has no easier rival.")
        if not (afresh or eased) and (saved := self.progress.under_way.get(mission.id)):
            return self._store.load(saved)
        return begin(self.campaign.key, mission, eased, own_piece(self._store)), None


class Debrief:
    """What a finished mission has earned, and what comes next. Making one notes the next mission for the menu."""

    def __init__(self, user: UserContext, match: Match) -> None:
        self.attempt = attempt = Attempt(match)
        self.stars, self.aims = attempt.stars(), wording.standing(attempt)
        self.cap = wording.cap(attempt) if attempt.is_capped else ""
        self.campaign = _find_campaign(user, attempt.key)
        """None if its file has been moved or spoilt since it was last opened."""
        self.next: Mission | None = None
        if self.campaign:
            with suppress(StoreError):
                self.next = Progress(user.store, attempt.key).next(self.campaign)
                if attempt.key == BUNDLED_KEY:
                    user.store.remember(NEXT_MEMO, self.next.name if self.next else "")

    @property
    def ends_campaign(self) -> bool:
        return bool(self.stars and self.campaign and self.campaign.missions[-1].id == self.attempt.mission.id)


def _find_campaign(user: UserContext, key: str) -> Campaign | None:
    if key == BUNDLED_KEY:
        return bundled_campaign()
    if user.hosted:
        return next((offer.subject for offer in user.offers() if (offer.mode, offer.key) == (KIND, key)), None)
    with suppress(StoreError):
        if isinstance(path := _files(user.store).get(key), str):
            campaign, _ = check_campaign(Path(path), user.library)
            return campaign if campaign and campaign.key == key else None
    return None


def _files(store: Saves) -> Data:
    files = store.recall(FILES_MEMO)
    return files if isinstance(files, dict) else {}
