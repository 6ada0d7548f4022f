"""For docs/dev/measurements.md: how often each mission is won, and its stars earned, by a bot in your seat.

.venv/bin/python benchmarks/campaign.py [FILE] [--only ID]... [--games N] [--expert-games N] [--seed N] [--figures]
"""

import argparse
import statistics
from pathlib import Path
from typing import NamedTuple

from common import print_heading, print_row

from poultry_tui.campaign.format import BUNDLED_CAMPAIGN, Mission, Stars, load_campaign, measures_of, played_by, stars
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.game import Played
from poultry_tui.core.levels import HUMAN
from poultry_tui.core.luck import Luck
from poultry_tui.core.words import quoted, suggestion
from poultry_tui.match.match import Match
from poultry_tui.match.seats import solo
from poultry_tui.simulate.contest import Referee
from poultry_tui.simulate.tally import Contest

TITLES = ("mission", "against", "decisions", "`normal` wins", "`expert` wins", "par", "earned", "feat", "earned")


class Attempt(NamedTuple):
    played: Played
    stars: Stars
    decisions: int


def decisions(match: Match, seat: int) -> int:
    """How many of the seat's moves a person would have been asked for."""
    asked, just_ordered = 0, ""
    for step in match.steps:
        asked += step.seat == seat and match.game.obvious_move(step.before, just_ordered) is None
        just_ordered = step.move if step.seat == seat else ""
    return asked


def seats_in(mission: Mission) -> list[str]:
    return list(mission.seats) or solo(mission.scenario)


def attempts(mission: Mission, level: str, games: int, seed: int) -> list[Attempt]:
    players = seats_in(mission)
    seat = players.index(HUMAN)
    players[seat] = level
    referee, made = Referee(Contest(mission.scenario, tuple(players), games, seed)), []
    for number in range(games):
        match = referee.play_match(number, players, Luck(f"{seed}/{mission.id}/{number}").below(1 << 63))
        played = played_by(seat, match.game, match.state, [event for step in match.steps for event in step.events])
        made.append(Attempt(played, stars(played, mission.par, mission.feat), decisions(match, seat)))
    return made


def row(mission: Mission, normal: list[Attempt], expert: list[Attempt]) -> list[str]:
    def shares(star: str) -> list[str]:
        return [f"{statistics.mean(getattr(one.stars, star) for one in made):.0%}" for made in (normal, expert)]

    rivals = ", ".join(player for player in seats_in(mission) if player != HUMAN)
    cells = [mission.name, rivals, str(statistics.median_low(one.decisions for one in normal)), *shares("won")]
    for star, challenge in (("par", mission.par), ("feat", mission.feat)):
        cells += [f"`{challenge.kind}: {challenge.bound}`", ", ".join(shares(star))] if challenge else ["", ""]
    return cells


def quartiles(mission: Mission, made: list[Attempt]) -> str:
    """Of everything that a par or a feat may count, in the games that were won."""
    wins = [one.played for one in made if one.stars.won]
    if len(wins) < 2:
        return "too few wins"
    return ", ".join(
        f"{kind} "
        + "/".join(f"{cut:.0f}" for cut in statistics.quantiles(map(measure.figure, wins), method="inclusive"))
        for kind, measure in measures_of(mission.scenario.game).items()
    )


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("file", nargs="?", type=Path, default=BUNDLED_CAMPAIGN)
    parser.add_argument("--only", action="append", metavar="ID", help="just this mission")
    parser.add_argument("--games", type=int, default=200, help="for each mission and level")
    parser.add_argument("--expert-games", type=int, help="fewer for `expert`, which is slow")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--figures", action="store_true", help="add the quartiles of all that a par or feat may count")
    options = parser.parse_args()
    games = {"normal": options.games, "expert": options.games if options.expert_games is None else options.expert_games}
    if min(games.values()) < 1:
        parser.error("play at least one game")
    try:
        missions = {mission.id: mission for mission in load_campaign(options.file).missions}
    except PoultryError as error:
        parser.exit(1, f"{error}\n")
    for id_ in options.only or ():
        if id_ not in missions:
            parser.error(f"there is no mission {quoted(id_)}; {suggestion(id_, missions)}")
    print_heading(*TITLES)
    for mission in (missions[id_] for id_ in options.only or missions):
        made = {level: attempts(mission, level, number, options.seed) for level, number in games.items()}
        print_row(*row(mission, **made))
        for level in made if options.figures else ():
            print(f"  {level}: {quartiles(mission, made[level])}")


if __name__ == "__main__":
    main()
