"""The campaign as a mode: which of its screens go where, and its list of missions in lines of text."""

from collections.abc import Sequence
from contextlib import suppress
from operator import attrgetter
from typing import Any

from poultry_tui.campaign import wording
from poultry_tui.campaign.cards import MissionGuide
from poultry_tui.campaign.flow import CampaignFlow, Debrief
from poultry_tui.campaign.format import Campaign, Mission, bundled_campaign
from poultry_tui.campaign.missions import Attempt, begin, can_be_eased
from poultry_tui.campaign.progress import Progress
from poultry_tui.campaign.result import ending_of
from poultry_tui.campaign.screen import CampaignScreen
from poultry_tui.content.files import BUNDLED_KEY
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import count, quoted
from poultry_tui.games import GAMES
from poultry_tui.match.match import Match
from poultry_tui.match.review import review_of
from poultry_tui.match.saves import Saves, Slot
from poultry_tui.plain.session import Plain
from poultry_tui.screens.base import BaseScreen
from poultry_tui.screens.mode_ui import Ending, Guide, ModeUI
from poultry_tui.tui.user import UserContext

HOW = (
    "Type a mission's number to play or continue it. Add again to start it afresh, or easier for an easier rival and "
    "one star at most. Or type list, help or quit."
)


class CampaignUI(ModeUI):
    """Its subject is a `Campaign`."""

    def summary(self, store: Saves) -> Sequence[str]:
        return wording.tally(bundled_campaign(), Progress(store, BUNDLED_KEY)).split(", ")

    def screen(self, subject: Any = None) -> BaseScreen:
        return CampaignScreen(subject)

    def ending(self, screen: Any) -> Ending:
        return ending_of(screen)

    async def in_lines(self, plain: Plain, subject: Any = None) -> None:
        await PlainCampaign(plain, subject).run()

    async def after_in_lines(self, plain: Plain, match: Match) -> None:
        if campaign := Debrief(plain.user, match).campaign:
            await PlainCampaign(plain, campaign).run(match)

    def guide(self, user: UserContext, match: Match) -> Guide:
        return MissionGuide(user, match)

    def first_game(self, game: str) -> Match | None:
        first = next((mission for mission in bundled_campaign().missions if mission.scenario.game == game), None)
        return begin(BUNDLED_KEY, first) if first else None


class PlainCampaign:
    def __init__(self, plain: Plain, campaign: Campaign | None) -> None:
        self.plain, self.flow = plain, CampaignFlow(plain.user.store, campaign)
        self.campaign = self.flow.campaign
        self.played: Match | None = None
        self.usual = "1"
        """What Enter alone stands for."""

    async def run(self, played: Match | None = None) -> None:
        """Mission after mission, until the player quits. `played` is one that has just ended."""
        plain = self.plain
        plain.say(*(self._after(played) if played else [*self._read_progress(), *self._listing(), HOW]))
        with suppress(EOFError):
            while True:
                typed = await plain.ask(f"Mission [{self.usual}]:", HOW) or self.usual
                try:
                    if (answer := await self._answer(typed)) is not None:
                        plain.say(*answer)
                        continue
                    match = await plain.play_one(*self._pick(typed), {})
                except PoultryError as error:
                    plain.say(*str(error).splitlines())
                    continue
                if not match.result:
                    return
                plain.say(*self._after(match))

    def _after(self, match: Match) -> list[str]:
        self.played, attempt, lines = match, Attempt(match), self._read_progress()
        mission, next_ = self.campaign.mission(attempt.mission.id), self.flow.progress.next(self.campaign)
        lines.append(f"{self.campaign.name}: {wording.tally(self.campaign, self.flow.progress)}.")
        if mission and not attempt.stars():
            self.usual = number = self._number(mission)
            lines.append(f"Type {number} to try again with new dice.")
            if can_be_eased(mission):
                lines.append(f"Type {number} easier to face {wording.rivals(mission, True)}, for one star at most.")
        elif next_:
            lines.append(f"Next is {self._entry(next_)}")
        return [*lines, "Type review to look back on that game, or list for all the missions."]

    async def _answer(self, typed: str) -> list[str] | None:
        """None unless it is a question."""
        match typed.lower():
            case "list":
                return self._listing()
            case "review":
                return await self._review()
        return None

    def _pick(self, typed: str) -> tuple[Match, Slot | None]:
        """The game that was asked for. Raises PoultryError."""
        name, _, how = typed.lower().rpartition(" ")
        if how not in ("again", "easier"):
            name, how = typed.lower(), ""
        mission = self._named(name or self.usual)
        if why := self.flow.why_locked(mission):
            raise PoultryError(f"{mission.name} is locked. {why}")
        return self.flow.game(mission, afresh=how == "again", eased=how == "easier")

    def _read_progress(self) -> list[str]:
        """Returns the reason if it cannot be read."""
        if error := self.flow.read_progress():
            return [error]
        self.usual = self._number(self.flow.progress.current(self.campaign))
        return []

    def _number(self, mission: Mission) -> str:
        return str(self.campaign.missions.index(mission) + 1)

    def _named(self, name: str) -> Mission:
        for key in (self._number, attrgetter("id"), attrgetter("name")):
            if found := next((mission for mission in self.campaign.missions if key(mission).lower() == name), None):
                return found
        raise PoultryError(f"There is no mission {quoted(name)}. {HOW}")

    def _listing(self) -> list[str]:
        heading = (
            f"{self.campaign.name}: {wording.tally(self.campaign, self.flow.progress)}. {self.campaign.description}"
        )
        return [heading.rstrip(), *map(self._entry, self.campaign.missions)]

    def _entry(self, mission: Mission) -> str:
        progress, title = self.flow.progress, f"{self._number(mission)}. {mission.name}"
        if not progress.is_open(mission):
            return f"{title}. Locked."
        stars = progress.stars(mission)
        standing = f"{sum(stars.values())} of {count(len(stars), 'star')}"
        if mission.id in progress.under_way:
            standing += ", and under way"
        game = GAMES[mission.scenario.game].title
        return f"{title}: {game} against {wording.rivals(mission)}, {standing}. {mission.idea}".rstrip()

    async def _review(self) -> list[str]:
        if not (match := self.played):
            raise PoultryError("There is a review after each game.")
        return (await review_of(self.plain.user.run_job, match)).lines(match)
