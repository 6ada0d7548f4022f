"""A match that is a campaign's mission. Its origin holds the mission's terms, so a saved one needs no file."""

from contextlib import suppress

from poultry_tui.campaign.format import (
    MISSION,
    Mission,
    played_by,
    read_mission,
    stars,
)
from poultry_tui.campaign.progress import FORMAT, KIND, STARS
from poultry_tui.content.generals import general_of
from poultry_tui.content.problems import ContentError, Report
from poultry_tui.content.yaml_tree import from_data
from poultry_tui.core.game import Played
from poultry_tui.core.levels import HUMAN
from poultry_tui.core.scenario import Data
from poultry_tui.match.match import Match
from poultry_tui.match.seats import by_side, seat, solo

EASIER = {"random": "random", "easy": "random"}
"""The level of an easier rival, by the usual one's. For any other it is `easy`."""


def players_of(mission: Mission, eased: bool = False) -> list[str]:
    usual = list(mission.seats) or solo(mission.scenario)
    if not eased:
        return usual
    levels = [general.style.level if (general := general_of(player)) else player for player in usual]
    return list(mission.easier) or [level if level == HUMAN else EASIER.get(level, "easy") for level in levels]


def can_be_eased(mission: Mission) -> bool:
    return players_of(mission, eased=True) != players_of(mission)


def begin(key: str, mission: Mission, eased: bool = False, piece: int = 0) -> Match:
    """A new game of a mission in the campaign with that key, with new dice."""
    terms = {
        "seats": players_of(mission),
        "easier": list(mission.easier),
        "par": mission.par and {mission.par.kind: mission.par.bound},
        "feat": mission.feat and {mission.feat.kind: mission.feat.bound},
        "victory": mission.victory,
        "teaches": list(mission.teaches),
        "tips": mission.tips,
        "advice": mission.advice,
    }
    origin = {KIND: key, "mission": mission.id, "eased": eased, "terms": {k: v for k, v in terms.items() if v}}
    seats = by_side(seat(players_of(mission, eased), piece=piece), mission.scenario)
    return Match(mission.scenario, seats, origin=origin)


class Attempt:
    """One game of a mission."""

    def __init__(self, match: Match) -> None:
        self.match, origin = match, match.origin
        self.key, self.eased = str(origin[KIND]), origin.get("eased") is True
        self.seat = match.lone_person or 0
        report, terms = Report(), {}
        # Whatever cannot be read is left out, such as a general whose file has gone.
        with suppress(ContentError):
            terms = MISSION.read(from_data(origin.get("terms"), report.source), (), report) or {}
        self.mission = read_mission(terms | {"id": str(origin.get("mission"))}, match.game.scenario, (), Report())

    def played(self, moves: int | None = None) -> Played:
        """The game so far, or after that many moves."""
        game, steps = self.match.game, self.match.steps[:moves]
        state = steps[-1].after if steps else game.start()
        return played_by(self.seat, game, state, [event for step in steps for event in step.events])

    @property
    def has_begun(self) -> bool:
        return any(step.seat == self.seat for step in self.match.steps)

    @property
    def is_capped(self) -> bool:
        """Whether it can earn only the star for winning."""
        return self.eased or self.match.assisted

    def stars(self) -> list[str]:
        met = stars(self.played(), self.mission.par, self.mission.feat)
        return [star for star, earned in zip(STARS, met, strict=True) if earned][: 1 if self.is_capped else None]


def earned(match: Match) -> Data:
    return {"format": FORMAT, "stars": Attempt(match).stars()}
