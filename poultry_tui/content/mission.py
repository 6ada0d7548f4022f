"""One mission of a campaign: its keys in the file, and the checks that need its scenario."""

from dataclasses import dataclass, field
from typing import Any

from poultry_tui.content.formats.base import LARGE, format_of
from poultry_tui.content.formats.cells import MOST_COLUMNS
from poultry_tui.content.formats.seating import PlayerName
from poultry_tui.content.problems import Report, Trail
from poultry_tui.content.shapes import Field, Fields, Lines, Many, MapOf, Number, Text, folded, label
from poultry_tui.content.tips.base import START
from poultry_tui.content.tree import Node
from poultry_tui.core.levels import HUMAN
from poultry_tui.core.scenario import Data, Scenario
from poultry_tui.core.words import count, quoted, span, suggestion
from poultry_tui.games import seats_of
from poultry_tui.games.stars import Challenge, measures_of

MAX_MISSIONS = 40
MAX_ID, MAX_LINE, MAX_PASSAGE = 60, 200, 600
"""In characters."""


@dataclass
class ShortText(Text):
    most: int

    def read(self, node: Node, trail: Trail, report: Report, inherited: Any = None) -> str | None:
        text = super().read(node, trail, report)
        if text == "":
            report.error(trail, f"{label(trail)} is empty; write some text, or remove it", node.place)
        elif text and len(text) > self.most:
            report.error(trail, f"{label(trail)} is past the limit of {self.most} characters; shorten it", node.place)
            return None
        return text or None


class Passage(ShortText, Lines):
    """A few lines, with their breaks."""


class Keyword(Text):
    """One of a game's own words, which is looked up once the game is known."""

    def read(self, node: Node, trail: Trail, report: Report, inherited: Any = None) -> str | None:
        word = super().read(node, trail, report)
        return None if word is None else folded(word)


_SEATS = Many(PlayerName(), "[human, normal]", 2, 8, "seats")
_CHALLENGE = MapOf(Keyword(), Number(0, LARGE), "{rounds: 6}")
MISSION = Fields(
    {
        "id": Field(ShortText(MAX_ID), "Its name in `after` and in the players' progress."),
        "scenario": Field(ShortText(MAX_PASSAGE), "A path from this file, or a scenario's name.", "first.yaml"),
        "idea": Field(ShortText(MAX_LINE), "A line for its card."),
        "at": Field(Many(Number(0, MOST_COLUMNS), "[4, 2]", 2, 2, "numbers"), "Its column and row on the map."),
        "after": Field(Many(Text(), "[first]", 0, MAX_MISSIONS, "missions"), "The missions to win first."),
        "seats": Field(_SEATS, "Who plays, in order."),
        "easier": Field(_SEATS, "The same, for a player who has lost."),
        "par": Field(_CHALLENGE, "What earns the second star."),
        "feat": Field(_CHALLENGE, "What earns the third."),
        "victory": Field(Passage(MAX_LINE), "Shown after a win."),
        "teaches": Field(Many(Keyword(), "[start]", 0, 50), "The rules to explain, each when it first matters."),
        "tips": Field(MapOf(Keyword(), ShortText(MAX_PASSAGE), "{start: Charge!}", 50), "Your own words for a moment."),
    },
    short=("scenario",),
)


@dataclass(frozen=True)
class Mission:
    id: str
    scenario: Scenario
    path: str = ""
    idea: str = ""
    at: tuple[int, int] | None = None
    after: tuple[str, ...] = ()
    seats: tuple[str, ...] = ()
    """Empty for the scenario's usual ones."""
    easier: tuple[str, ...] = ()
    par: Challenge | None = None
    feat: Challenge | None = None
    victory: str = ""
    teaches: tuple[str, ...] = ()
    tips: dict[str, str] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.scenario.name


def read_mission(data: Data, scenario: Scenario, trail: Trail, report: Report, path: str = "") -> Mission:
    """`data` has been read with MISSION. Whatever does not suit the scenario is reported and left out."""
    moments = dict.fromkeys([START, *format_of(scenario.game).tips])
    teaches, tips = data.get("teaches") or [], data.get("tips") or {}
    places = [(name, report.place((*trail, "teaches", index))) for index, name in enumerate(teaches)]
    for name, place in [*places, *((name, report.key((*trail, "tips", name))) for name in tips)]:
        if name is not None and name not in moments:
            report.error(trail, f"this game has no moment {quoted(name)}; {suggestion(name, moments)}", place)
    if "seats" not in data and [side.get("player") for side in scenario.sides].count(HUMAN) > 1:
        message = "several of its `sides` are `human`, and a mission is for one; add `seats: [human, normal]`"
        report.error((*trail, "scenario"), message)
    return Mission(
        id=data.get("id") or "",
        scenario=scenario,
        path=path,
        idea=data.get("idea") or scenario.description,
        at=(data["at"][0], data["at"][1]) if data.get("at") else None,
        after=tuple(dict.fromkeys(data.get("after") or ())),
        seats=_seats(data.get("seats"), scenario, (*trail, "seats"), report),
        easier=_seats(data.get("easier"), scenario, (*trail, "easier"), report),
        par=_challenge(data.get("par"), scenario.game, (*trail, "par"), report),
        feat=_challenge(data.get("feat"), scenario.game, (*trail, "feat"), report),
        victory=(data.get("victory") or "").strip(),
        teaches=tuple(name for name in teaches if name in format_of(scenario.game).tips),
        tips={name: text for name, text in tips.items() if text and name in moments},
    )


def _seats(players: list[str] | None, scenario: Scenario, trail: Trail, report: Report) -> tuple[str, ...]:
    if not players or not all(players):
        return ()
    if len(players) not in (allowed := seats_of(scenario)):
        message = f"{quoted(scenario.name)} is for {span(allowed)} players, not {len(players)}"
        report.error(trail, f"{message}; write one entry for each seat")
    elif (people := players.count(HUMAN)) != 1:
        report.error(trail, f"a mission is for one person, not {people}; write `{HUMAN}` exactly once")
    else:
        return tuple(players)
    return ()


def _challenge(written: Data | None, game: str, trail: Trail, report: Report) -> Challenge | None:
    if written is None:
        return None
    if len(written) != 1:
        report.error(trail, f"{label(trail)} asks for {count(len(written), 'thing')}; write one, like `{{rounds: 6}}`")
        return None
    ((kind, bound),), kinds = written.items(), measures_of(game)
    if kind not in kinds:
        message = f"this game does not count {quoted(kind)}; {suggestion(kind, kinds)}"
        report.error(trail, message, report.key((*trail, kind)))
    elif bound is not None:
        return Challenge(game, kind, bound)
    return None
