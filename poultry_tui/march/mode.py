"""The march as a mode: its part in Stats and in its wars, and its camp in lines of text."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby
from typing import Any

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import count, quoted
from poultry_tui.march import progress, saving, wording
from poultry_tui.march.camp import Camp, Choice
from poultry_tui.march.screen import MarchScreen
from poultry_tui.march.state import March
from poultry_tui.march.wars import takings
from poultry_tui.match.match import Match
from poultry_tui.match.saves import Saves
from poultry_tui.plain.session import Plain
from poultry_tui.screens.base import BaseScreen
from poultry_tui.screens.game import GameScreen
from poultry_tui.screens.game_ui import game_ui_of
from poultry_tui.screens.mode_ui import Ending, Guide, ModeUI
from poultry_tui.screens.scenario_card import briefing_page
from poultry_tui.tui.lines import Span
from poultry_tui.tui.menu import Item
from poultry_tui.tui.user import UserContext

HOW = "Type a choice's number to make it, or land and a road's number to hear its land. Or type list, help or quit."


def _aftermath(store: Saves, match: Match) -> list[str]:
    """What the game that has just ended did to its march."""
    with suppress(PoultryError):
        saved = saving.load(store)
        if saved and saved.id == match.origin[progress.KIND] and len(saved.march.story) - 1 == match.origin.get("war"):
            march = saved.march
            over = "The march is finished!" if march.is_finished else "The march is over."
            return [wording.aftermath(march.story[-1]), over if march.is_over else f"Next: {wording.standing(march)}"]
    return ["The result could not be saved."]


class MarchUI(ModeUI):
    """Its subject is a `Start`."""

    def summary(self, store: Saves) -> Sequence[str]:
        return [str(progress.standing(store)).capitalize() if progress.summaries(store) else "None begun yet"]

    def screen(self, subject: Any = None) -> BaseScreen:
        return MarchScreen(subject)

    def ending(self, screen: GameScreen) -> Ending:
        lines = [[Span(line, "accent", True)] for line in _aftermath(screen.user.store, screen.match)]
        return Ending(lines, [Item("Back to camp", partial(screen.go_back_to, MarchScreen))])

    def guide(self, user: UserContext, match: Match) -> Guide | None:
        with suppress(PoultryError):
            if (saved := saving.load(user.store)) and saved.march.road and saved.origin == match.origin:
                return WarGuide(user, saved.march, match)
        return None

    async def in_lines(self, plain: Plain, subject: Any = None) -> None:
        camp, told = Camp(plain.user.store, subject), None
        plain.say(*filter(None, [camp.notice]), HOW)
        with suppress(EOFError):
            while True:
                choices = camp.choices()
                if told != (shape := [choice.label for choice in choices], len(camp.march.story)):
                    plain.say(*_listing(camp.march, choices))
                    told = shape, len(camp.march.story)
                try:
                    typed = await plain.ask("Choice:", *wording.HOW_IT_WORKS, HOW)
                    if not await _obey(plain, camp, choices, typed.lower()):
                        return
                except PoultryError as error:
                    plain.say(*str(error).splitlines())

    async def after_in_lines(self, plain: Plain, match: Match) -> None:
        await self.in_lines(plain)


def _standing(march: March) -> str:
    return f"{wording.standing(march).replace(' ·', ',').capitalize()}. Your army: {wording.army(march)}."


def _listing(march: March, choices: Sequence[Choice]) -> Iterator[str]:
    if march.is_over:
        yield from wording.story(march)
    else:
        yield f"{march.terms['name']}, rank {march.rank}{', for practice' * march.practice}. {_standing(march)}"
    for group, alike in groupby(enumerate(choices, 1), lambda entry: entry[1].group):
        yield f"{group}:"
        for number, choice in alike:
            yield " ".join([f"{number}. {choice.label}{choice.note and ', '}{choice.note}.", *choice.lines])


def _picked(choices: Sequence[Choice], typed: str) -> Choice:
    for number, choice in enumerate(choices, 1):
        if typed in (str(number), choice.label.lower()):
            return choice
    raise PoultryError(f"{f'There is no choice {quoted(typed)}. ' * bool(typed)}{HOW}")


async def _obey(plain: Plain, camp: Camp, choices: Sequence[Choice], typed: str) -> bool:
    """Whether to go on."""
    word, _, rest = typed.partition(" ")
    if word == "list":
        plain.say(*_listing(camp.march, choices))
        return True
    choice = _picked(choices, rest if word == "land" else typed)
    if word == "land":
        if not (choice.road and choice.run):
            raise PoultryError("That is not a road.")
        plain.describe(Match(camp.march.scenario(choice.road), camp.seats(choice.road)))
        return True
    if choice.answers:
        plain.say(
            *(answers := [" ".join([f"{n}. {each.label}.", *each.lines]) for n, each in enumerate(choice.answers, 1)])
        )
        typed = (await plain.ask(f"{choice.question} Type its number [not now]:", *answers)).lower()
        if typed in ("", "n", "no"):
            return True
        choice = _picked(choice.answers, typed)
    if not choice.run:
        plain.say(*choice.lines)
    elif game := choice.run():
        if not (await plain.play_one(*game, {})).result:
            return False
        camp.refresh()
    elif not camp.march.is_over:
        plain.say(_standing(camp.march))
    return True


class WarGuide(Guide):
    label = "Goal"

    def __init__(self, user: UserContext, march: March, match: Match) -> None:
        self.user, self.march, self.match = user, march, match

    def briefing(self) -> BaseScreen:
        return briefing_page(self.match.game.scenario.name, list(self.lines("")))

    def gauges(self, shown: int) -> list[Span]:
        """What the war would leave if it ended now, without the reward."""
        spoils = self.march.spoils(takings(self.match, shown), won=False)
        lost = sum(spoils.lost.values())
        spans = [Span(f"+{spoils.grain} grain ", "accent"), Span(f"-{count(lost, 'bird')} " * bool(lost), "warning")]
        return [] if spoils.road.is_race else [*spans, Span(" ")]

    def lines(self, moment: str) -> Iterator[str]:
        march, scenario = self.march, self.match.game.scenario
        assert march.road is not None
        if moment == "end":
            yield from _aftermath(self.user.store, self.match)
            return
        yield from wording.road_lines(march, march.road)
        for seat, side in enumerate(scenario.sides):
            if side.get("goal", {}).get("take"):
                aim = game_ui_of(scenario.game).goal(scenario, seat)
                yield f"{side['name']} must {aim}, and end that turn with it."
        if not march.road.is_race:
            yield from ("", *wording.HOW_IT_WORKS[1:3])
