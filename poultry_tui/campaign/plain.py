"""A campaign in lines of text: its list of missions, and what a mission adds to a game."""

from collections.abc import Iterator
from operator import attrgetter

from poultry_tui.campaign import wording
from poultry_tui.campaign.format import Campaign, Mission
from poultry_tui.campaign.missions import Attempt, MissionTips, begin, can_be_eased, look_ahead, remember_file
from poultry_tui.campaign.progress import Progress
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import count, percent, quoted
from poultry_tui.games import GAMES
from poultry_tui.match.coach import review_of
from poultry_tui.match.match import Match
from poultry_tui.match.saves import Slot, StoreError
from poultry_tui.tui.user import UserContext

HOW = (
    "Type a mission's number to play or continue it. Add again to start it afresh, or easier for an easier rival and "
    "one star at most. Or type list, help or quit."
)


class PlainCampaign:
    def __init__(self, user: UserContext, campaign: Campaign, played: Match | None) -> None:
        self.user, self.campaign, self.played = user, campaign, played
        self.progress = Progress()
        self.usual = "1"
        """What Enter alone stands for."""
        remember_file(user.store, campaign)

    def opening(self) -> list[str]:
        if self.played:
            return self.after(self.played)
        return [*self._read_progress(), *self._listing(), HOW]

    def after(self, match: Match) -> list[str]:
        self.played, attempt, lines = match, Attempt(match), self._read_progress()
        mission, next_ = self.campaign.mission(attempt.mission.id), self.progress.next(self.campaign)
        lines.append(f"{self.campaign.name}: {wording.tally(self.campaign, self.progress)}.")
        if mission and not attempt.stars():
            self.usual = number = self._number(mission)
            lines.append(f"Type {number} to try again with new dice.")
            if can_be_eased(mission):
                lines.append(f"Type {number} easier to face {wording.rivals(mission, True)}, for one star at most.")
        elif next_:
            lines.append(f"Next is {self._entry(next_)}")
        return [*lines, "Type review to look back on that game, or list for all the missions."]

    async def answer(self, typed: str) -> list[str] | None:
        """None unless it is a question."""
        match typed.lower():
            case "list":
                return self._listing()
            case "help" | "?":
                return [HOW]
            case "review":
                return await self._review()
        return None

    def pick(self, typed: str) -> tuple[Match, Slot | None]:
        """The game that was asked for. Raises PoultryError."""
        name, _, how = typed.lower().rpartition(" ")
        if how not in ("again", "easier"):
            name, how = typed.lower(), ""
        mission = self._named(name or self.usual)
        if not self.progress.is_open(mission):
            raise PoultryError(f"{mission.name} is locked. {wording.why_locked(self.campaign, self.progress, mission)}")
        if how == "easier" and not can_be_eased(mission):
            raise PoultryError(f"{mission.name} has no easier rival.")
        if not how and (saved := self.progress.under_way.get(mission.id)):
            return self.user.store.load(saved)
        return begin(self.campaign.key, mission, eased=how == "easier"), None

    def _read_progress(self) -> list[str]:
        """Gives the reason if it cannot be read."""
        try:
            self.progress = Progress(self.user.store, self.campaign.key)
        except StoreError as error:
            return [str(error)]
        self.usual = self._number(self.progress.current(self.campaign))
        return []

    def _number(self, mission: Mission) -> str:
        return str(self.campaign.missions.index(mission) + 1)

    def _named(self, name: str) -> Mission:
        for key in (self._number, attrgetter("id"), attrgetter("name")):
            if found := next((mission for mission in self.campaign.missions if key(mission).lower() == name), None):
                return found
        raise PoultryError(f"There is no mission {quoted(name)}. {HOW}")

    def _listing(self) -> list[str]:
        heading = f"{self.campaign.name}: {wording.tally(self.campaign, self.progress)}. {self.campaign.description}"
        return [heading.rstrip(), *map(self._entry, self.campaign.missions)]

    def _entry(self, mission: Mission) -> str:
        progress, title = self.progress, f"{self._number(mission)}. {mission.name}"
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
        seat, found = Attempt(match).seat, await review_of(self.user.run_job, match)
        luck, skill = found.luck_and_skill(seat)
        lines = [
            f"Your {'exact' if found.exact else 'estimated'} chance at the start was {percent(found.chances[0][seat])}."
            f" Luck changed it by {luck:+} points, and skill by {skill:+}."
        ]
        for number, mover, change, better in found.moments:
            if better and mover == seat:
                step = match.steps[number]
                lines.append(f"Round {step.before.round}: {step.move} cost {-change:.1%}. Better was {better.move}.")
        return lines


class PlainMission:
    def __init__(self, user: UserContext, attempt: Attempt) -> None:
        self.user, self.attempt, self._tips = user, attempt, MissionTips(attempt)

    def briefing(self) -> Iterator[str]:
        attempt = self.attempt
        if not attempt.has_begun:
            yield from attempt.mission.scenario.briefing.strip("\n").splitlines()
        yield from self.stars()
        yield "Type stars to hear that again."

    def stars(self) -> Iterator[str]:
        for aim in wording.standing(self.attempt).values():
            yield f"For a star: {aim}."
        if cap := wording.cap(self.attempt):
            yield cap

    def tips(self) -> Iterator[str]:
        for tip in self._tips.due():
            yield f"Tip, {tip.title.lower()}: {tip.text} {tip.typed}".rstrip()

    def result(self) -> Iterator[str]:
        attempt = self.attempt
        campaign, _ = look_ahead(self.user.store, self.user.library, attempt)
        if not (stars := attempt.stars()):
            yield "No stars this time."
            return
        yield from attempt.mission.victory.splitlines()
        for name, aim in wording.standing(attempt).items():
            yield f"{'Star earned' if name in stars else 'No star'}: {aim}."
        if attempt.is_capped and (cap := wording.cap(attempt)):
            yield cap
        if campaign and campaign.missions[-1].id == attempt.mission.id:
            yield from wording.ending(campaign).splitlines()
