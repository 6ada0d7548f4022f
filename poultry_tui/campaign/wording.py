"""What the screens and `--plain` both say about a mission."""

from poultry_tui.campaign.format import Campaign, Challenge, Mission
from poultry_tui.campaign.missions import Attempt, players_of
from poultry_tui.campaign.progress import FEAT, PAR, WIN, Progress
from poultry_tui.content.generals import General, general_of
from poultry_tui.core.levels import HUMAN
from poultry_tui.core.words import count, listed
from poultry_tui.screens.game_ui import game_ui_of
from poultry_tui.tui.lines import Span

STAR, NO_STAR = "★", "○"


def star(earned: bool) -> Span:
    return Span(STAR, "accent", True) if earned else Span(NO_STAR, "dim")


def generals_of(mission: Mission, eased: bool = False) -> list[General]:
    return [general for player in players_of(mission, eased) if (general := general_of(player))]


def rivals(mission: Mission, eased: bool = False) -> str:
    players = [player for player in players_of(mission, eased) if player != HUMAN]
    names = [general.name for general in generals_of(mission, eased)]
    for level in dict.fromkeys(player for player in players if not general_of(player)):
        number, article = players.count(level), "an" if level.startswith("e") else "a"
        names.append(f"{number} {level} bots" if number > 1 else f"{article} {level} bot")
    return listed(names) if len(names) < 4 else f"{names[0]} and {len(players) - 1} others"


def challenges(mission: Mission) -> dict[str, Challenge]:
    return {name: challenge for name, challenge in ((PAR, mission.par), (FEAT, mission.feat)) if challenge}


def aims(mission: Mission) -> dict[str, str]:
    """What each star is for."""
    return {WIN: "Win"} | {name: challenge.wording for name, challenge in challenges(mission).items()}


def standing(attempt: Attempt) -> dict[str, str]:
    """Like `aims`, with the side's goal, and once the game has begun with the figures so far."""
    scenario, played = attempt.mission.scenario, attempt.played()
    how = game_ui_of(scenario.game).goal(scenario, attempt.seat) if scenario.sides else ""
    words = {WIN: f"Win: {how}" if how and not attempt.match.result else "Win"}
    for name, challenge in challenges(attempt.mission).items():
        figure = f" ({'' if attempt.match.result else 'so far '}{challenge.measure.figure(played)})"
        words[name] = challenge.wording + (figure if attempt.has_begun else "")
    return words


def cap(attempt: Attempt) -> str:
    """What limits this game to one star, or would."""
    if not challenges(attempt.mission):
        return ""
    if attempt.is_capped:
        return f"{'An easier rival' if attempt.eased else 'An assisted game'} earns one star at most."
    return "Hints, undo and other help limit you to one star."


def why_locked(campaign: Campaign, progress: Progress, mission: Mission) -> str:
    needed = (one.name for one in campaign.missions if one.id in mission.after and not progress.is_won(one))
    return f"Win {listed(needed)} first."


def tally(campaign: Campaign, progress: Progress) -> str:
    earned, offered = progress.tally(campaign)
    won = sum(map(progress.is_won, campaign.missions))
    return f"{won} of {len(campaign.missions)} won, {earned} of {count(offered, 'star')}"


def ending(campaign: Campaign) -> str:
    return campaign.ending or "The last field is won, and the road ends here."
