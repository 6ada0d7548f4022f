"""A player's way through a campaign, worked out from their results. The menu reads it, so it loads no rules."""

from __future__ import annotations

from typing import TYPE_CHECKING

from poultry_tui.content.files import BUNDLED_KEY
from poultry_tui.core.words import count, printable
from poultry_tui.match.saves import Saves

if TYPE_CHECKING:
    from poultry_tui.campaign.format import Campaign, Mission

KIND = "campaign"
"""The first key of a mission's origin, which holds the campaign's key."""
FORMAT = 1
"""Of what a mission earns: `{"format": 1, "stars": ["win", "feat"]}`."""
NEXT_MEMO = "next mission"
"""The name of the bundled campaign's next mission, or "" once all are won. The menu shows it."""
STARS = WIN, PAR, FEAT = "win", "par", "feat"


class Progress:
    def __init__(self, store: Saves | None = None, key: str = "") -> None:
        """With no store, nothing has been played. Raises StoreError."""
        self.earned: dict[str, set[str]] = {}
        """By mission. A star that any game has earned is kept."""
        self.lost: set[str] = set()
        self.under_way: dict[str, int] = {}
        """For each mission whose latest game is unfinished, that saved game's id."""
        for outcome in store.results(KIND) if store else ():
            mission, stars = outcome.origin.get("mission"), outcome.earned.get("stars")
            if outcome.origin.get(KIND) != key or not isinstance(mission, str):
                continue
            self.under_way.pop(mission, None)
            if outcome.ended is None:
                self.under_way[mission] = outcome.id
            elif isinstance(stars, list) and WIN in stars:
                self.earned.setdefault(mission, set()).update(star for star in STARS if star in stars)
            else:
                self.lost.add(mission)
        if store and self.under_way:
            saved = {game.id for game in store.games(unfinished=True)}
            self.under_way = {mission: id_ for mission, id_ in self.under_way.items() if id_ in saved}

    def is_won(self, mission: Mission) -> bool:
        return mission.id in self.earned

    def is_open(self, mission: Mission) -> bool:
        """One that has been played stays open, whatever is later put before it."""
        played = self.is_won(mission) or mission.id in self.lost or mission.id in self.under_way
        return played or all(id_ in self.earned for id_ in mission.after)

    def stars(self, mission: Mission) -> dict[str, bool]:
        """Each star that the mission offers, and whether it has been earned."""
        offered = {WIN: True, PAR: mission.par, FEAT: mission.feat}
        return {star: star in self.earned.get(mission.id, ()) for star in STARS if offered[star]}

    def tally(self, campaign: Campaign) -> tuple[int, int]:
        """The stars earned, and those on offer."""
        stars = [earned for mission in campaign.missions for earned in self.stars(mission).values()]
        return sum(stars), len(stars)

    def next(self, campaign: Campaign) -> Mission | None:
        """One that is open and not yet won: the first after the newest win, or else one that was passed over."""
        ids, newest = [one.id for one in campaign.missions], next(reversed(self.earned), None)
        start = ids.index(newest) if newest in ids else 0
        onward = campaign.missions[start:] + campaign.missions[:start]
        return next((one for one in onward if self.is_open(one) and not self.is_won(one)), None)

    def current(self, campaign: Campaign) -> Mission:
        """The one to offer first: the latest under way, or else the next, or else the last."""
        under_way = filter(None, map(campaign.mission, reversed(self.under_way)))
        return next(under_way, None) or self.next(campaign) or campaign.missions[-1]


def menu_note(store: Saves) -> tuple[str, bool]:
    stars, next_ = sum(map(len, Progress(store, BUNDLED_KEY).earned.values())), store.recall(NEXT_MEMO)
    note, is_won = count(stars, "star") if stars else "start here: it teaches you", next_ == ""
    if stars and isinstance(next_, str):
        note = f"won, with {note}" if is_won else f"next: {printable(next_)} · {stars}★"
    return note, not is_won
