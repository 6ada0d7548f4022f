"""The last card of a mission: the stars and why, and the way on."""

from functools import partial

from textual.geometry import Region

from poultry_tui.content.campaign import Campaign
from poultry_tui.content.mission import Mission
from poultry_tui.match.missions import Attempt, begin, can_be_eased, look_ahead
from poultry_tui.ui.campaign import sprites, wording
from poultry_tui.ui.campaign.ending import EndingScreen
from poultry_tui.ui.campaign.markers import GOLD
from poultry_tui.ui.campaign.screen import CampaignScreen
from poultry_tui.ui.origins import Ending
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Line, Span, clipped, wrapped
from poultry_tui.ui.screens.game import GameScreen
from poultry_tui.ui.screens.game_over import WIDTH
from poultry_tui.ui.widgets.menu import Item

ROWS = 12
"""What the card can spare in the smallest window, for its scores, these lines and these choices."""


def ending_of(screen: GameScreen) -> Ending:
    attempt = Attempt(screen.match)
    mission, stars = attempt.mission, attempt.stars()
    campaign, next_ = look_ahead(screen.user.store, screen.user.library, attempt)

    def again(eased: bool = False) -> None:
        screen.app.switch_screen(GameScreen(begin(attempt.key, mission, eased)))

    how = "against the usual rival" if attempt.eased else "with new dice"
    if not stars:
        choices = [Item("Try again", again, how, "rematch")]
        if can_be_eased(mission):
            choices.append(Item("An easier rival", partial(again, True), "for one star at most"))
        if campaign:
            choices.append(Item("To the map", partial(_to_map, screen, campaign, campaign.mission(mission.id))))
        return Ending([], choices)
    choices = [Item("Play it again", again, how, "rematch")]
    if campaign and campaign.missions[-1].id == mission.id:
        choices.insert(0, Item("The ending", partial(_to_map, screen, campaign, next_, True)))
    elif campaign:
        label, detail = ("March on", f"to {next_.name}") if next_ else ("To the map", "")
        choices.insert(0, Item(label, partial(_to_map, screen, campaign, next_), detail))
    lines: list[Line] = [
        [wording.star(name in stars), Span(f" {clipped(aim, WIDTH - 2)}", "foreground" if name in stars else "dim")]
        for name, aim in wording.standing(attempt).items()
    ]
    room = ROWS - len(screen.match.seats) - len(choices)
    if attempt.is_capped and (cap := wording.cap(attempt)):
        lines.append([Span(cap, "warning")])
    story = wrapped([Span(" ".join(mission.victory.split()), "secondary")], WIDTH) if mission.victory else []
    if (spare := room - len(story) - len(lines)) > 0:  # one row is left for the rest of the verdict
        lines = [*story, *([""] if spare > 1 else []), *lines]
    earned = [name in stars for name in wording.aims(mission)]
    return Ending(lines[:room], choices, partial(_draw_stars, earned) if screen.user.display.pictures else None)


def _draw_stars(earned: list[bool], canvas: Canvas, area: Region) -> None:
    """In an arch, so that three fit side by side with no gap."""
    sprite = sprites.STARS[area.width > 3 * len(sprites.STARS[1][0]) and area.height > 5]
    step = len(sprite[0])
    left, top = area.x + (area.width - step * len(earned)) // 2, area.bottom - len(sprite) // 2
    for number, is_earned in enumerate(earned):
        inks = {"#": GOLD, "+": "#d99a22"} if is_earned else dict.fromkeys("#+", "line")
        canvas.sprite(left + number * step, max(area.y, top - number % 2), sprite, inks)


def _to_map(screen: GameScreen, campaign: Campaign, mission: Mission | None, with_ending: bool = False) -> None:
    """The map is below the game, unless the game was resumed from elsewhere."""
    map_ = screen.app.screen_stack[-2]
    if isinstance(map_, CampaignScreen):
        screen.leave()
    else:
        screen.app.switch_screen(map_ := CampaignScreen(campaign))
    map_.read_progress()
    if mission and mission in map_.campaign.missions:
        map_.point_at(mission)
    if with_ending:
        map_.open(EndingScreen(campaign, map_.progress))
