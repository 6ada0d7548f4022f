"""What a game must supply to be shown and played, and its helpers: pacing, generals' remarks, parts of the rules."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple

from poultry_tui.ai.bot import G
from poultry_tui.content.generals import General, general_of
from poultry_tui.content.settings import PACES
from poultry_tui.core.game import S
from poultry_tui.core.luck import Luck
from poultry_tui.core.scenario import Data, Scenario
from poultry_tui.core.words import listed
from poultry_tui.games import GAMES
from poultry_tui.match.controllers import StandingOrders
from poultry_tui.match.match import RESIGNED, Match, Step
from poultry_tui.match.seats import Seat
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.canvas_widget import CanvasContainer
from poultry_tui.tui.key_actions import KeyAction
from poultry_tui.tui.lines import Line, Span
from poultry_tui.tui.log import LogEntry
from poultry_tui.tui.seat_styles import SeatStyles
from poultry_tui.tui.user import UserContext

QUIET_ROUNDS = 2
"""After a remark, nobody makes another until this many rounds later."""
Moment = tuple[int, str]
"""A seat, and one of the `MOMENTS` of a general's file."""
BRIEFING, SIDES = "briefing", "sides"
"""The topics of the rules that are also shown before the first move."""


class Pace:
    """Waits at the speed that the player has set, until a key sets `hurried`."""

    def __init__(self, user: UserContext, repaint: Callable[[], None]) -> None:
        self.user, self.repaint = user, repaint
        self.hurried = asyncio.Event()
        self.more_to_show = False
        """Whether further moves are waiting to be shown, as at a table that runs ahead of this screen."""

    async def pause(self, seconds: float) -> None:
        """Leave time to take in what is on the screen."""
        await self._wait(seconds * PACES[self.user.settings.pace])

    async def frames(self, count: int, seconds_each: float) -> AsyncIterator[int]:
        """Frame numbers for an animation; none are left once it is skipped or if animation is off."""
        settings = self.user.settings
        for frame in range(count if settings.animation and PACES[settings.pace] and not self.user.is_busy() else 0):
            if self.hurried.is_set():
                return
            yield frame
            await self._wait(seconds_each * max(0.6, min(1, PACES[settings.pace])))

    async def _wait(self, seconds: float) -> None:
        if seconds and not self.hurried.is_set():
            self.repaint()
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self.hurried.wait()


class Remark(NamedTuple):
    seat: int
    general: General
    text: str

    def line(self, seat_styles: SeatStyles) -> Line:
        return [seat_styles.who(self.seat), ": ", Span(f"“{self.text}”", "accent")]


def generals_in(match: Match) -> dict[int, General]:
    """By seat. A general whose file has gone is left out, and plays on in silence."""
    return {n: general for n, seat in enumerate(match.seats) if seat.style and (general := general_of(seat.player))}


class Remarks:
    """What the generals say, and when. It follows from the moves alone, so a replay or an undo stores nothing."""

    def __init__(self, match: Match, moments: Callable[[Step], Iterable[Moment]]) -> None:
        """`moments` is the game's `Narrator.moments`. Greetings and changes of lead are found here."""
        self._match, self._moments, self.generals = match, moments, generals_in(match)
        self._said: dict[int, Remark] = {}
        """By the index of the move that drew each."""
        self._heard = 0

    def after(self, index: int) -> Remark | None:
        """The remark after the move with this index. Skipped moves are caught up on, and later ones forgotten."""
        if not self.generals:
            return None
        for skipped in range(self._heard, index):
            self.after(skipped)
        steps, self._heard = self._match.steps, index + 1
        self._said = {earlier: remark for earlier, remark in self._said.items() if earlier < index}
        step, last = steps[index], max(self._said, default=None)
        if step.after.result or (last is not None and step.after.round < steps[last].after.round + QUIET_ROUNDS):
            return None
        greeting = [(step.seat, "start")] if last is None and step.seat is not None and step.before.round <= 1 else []
        for seat, moment in (*greeting, *self._moments(step), *self._changes_of_lead(index)):
            if remark := self._unsaid(seat, moment):
                self._said[index] = remark
                return remark
        return None

    def _changes_of_lead(self, index: int) -> Iterator[Moment]:
        """Only from the end of one round to the end of the next, when everyone has had as many turns."""
        steps = self._match.steps
        if not 1 < (round_ := steps[index].before.round) < steps[index].after.round:
            return
        opening = next((step.after for step in steps if step.after.round == round_), steps[index].before)
        old, new = self._leader(opening), self._leader(steps[index].after)
        if new is not None and new != old:
            yield new, "lead"
            if old is not None:
                yield old, "robbed"

    def _leader(self, state: object) -> int | None:
        scores = self._match.game.scores(state)
        return scores.index(max(scores)) if scores.count(max(scores)) == 1 else None

    def _unsaid(self, seat: int, moment: str) -> Remark | None:
        if (general := self.generals.get(seat)) is None:
            return None
        said = {remark.text for remark in self._said.values()}
        unsaid = [text for text in general.remarks.get(moment, ()) if text not in said]
        return _one_of(unsaid, self._match, seat, general)


def last_word(match: Match) -> Remark | None:
    """A general's remark on the result. A winner speaks before a loser."""
    winners = match.result.winners if match.result else ()
    for seat, general in sorted(generals_in(match).items(), key=lambda sitter: sitter[0] not in winners):
        if remark := _one_of(general.remarks.get("win" if seat in winners else "loss", []), match, seat, general):
            return remark
    return None


def _one_of(texts: list[str], match: Match, seat: int, general: General) -> Remark | None:
    return Remark(seat, general, Luck(f"{match.seed}/remark/{texts[0]}").choice(texts)) if texts else None


class Section(NamedTuple):
    """A part of the rules."""

    topic: str
    title: str
    lines: list[Line]


class BoardView(CanvasContainer, Generic[G, S]):
    """Shows a position, acts out moves, and turns a player's keys into a move."""

    has_corner = False
    """Whether in a large window it leaves its bottom right corner to the log, while the screen has `-log-in-corner`."""

    def __init__(self, game: G, seat_styles: SeatStyles, user: UserContext, play: Callable[[str], None]) -> None:
        super().__init__()
        self.game, self.seat_styles, self.user, self.play = game, seat_styles, user, play
        self.state: S = game.start()
        self.is_advised = False
        """Whether the move that `ask` is given is advice, and not just the quiet one."""
        self.is_typing = False
        """Whether the player is typing a move."""
        self.standing_orders = StandingOrders()
        """The moves that the player has said not to be asked for. A game screen puts its runner's here."""

    def show(self, state: S, last: Step | None) -> None:
        """Go straight to a position, and stop asking. `last` is the move that led there."""
        raise NotImplementedError

    def recall(self, steps: Sequence[Step]) -> None:
        """Called before `show` with every move that led there, for a board that marks more than the last."""

    def point_out(self, move: str | None, worse: str | None = None) -> None:
        """Mark a legal move that the coach suggests, and any that it is compared with. None clears the marks."""

    def hold(self, step: Step) -> None:
        """Called after `show`, to keep this move's dice in view although the next player has picked them up."""

    async def perform(self, step: Step, pace: Pace) -> None:
        """Act out a move, ending on the position after it."""
        raise NotImplementedError

    async def linger(self, step: Step, pace: Pace) -> None:
        """Leave a move on the board, and its line in the log, for long enough to be followed."""
        raise NotImplementedError

    def stop_asking(self) -> None:
        """Withdraw the moves that `ask` offered."""
        raise NotImplementedError

    def ask(self, suggestion: str) -> None:
        """Offer the legal moves, with this one highlighted."""
        raise NotImplementedError

    def before_paint(self) -> None:
        """Bring the widgets up to date with the position and the choice in hand."""

    def actions(self) -> list[KeyAction]:
        """What the keys do on the board now."""
        raise NotImplementedError

    def headline(self) -> str:
        """How far the game has got."""
        raise NotImplementedError

    def prompt(self) -> Line:
        """What the player is being asked."""
        raise NotImplementedError

    def draw_prompt(self, canvas: Canvas) -> None:
        canvas.prompt(self.prompt(), "primary")

    def topic(self) -> str:
        """The section of the rules that applies now."""
        raise NotImplementedError


class Narrator(Generic[G, S]):
    """Puts a game into words: for the log, and for `--plain`."""

    def __init__(self, game: G, seat_styles: SeatStyles) -> None:
        self.game, self.seat_styles = game, seat_styles

    def narrate(self, step: Step) -> list[LogEntry]:
        raise NotImplementedError

    def moments(self, step: Step) -> Iterable[Moment]:
        """What a general might remark on in this move, the likeliest first."""
        return ()

    def verdict(self, state: S) -> str:
        """Why the winners won."""
        raise NotImplementedError

    def ending(self, match: Match) -> str:
        if forfeit := match.forfeit:
            if forfeit.reason == RESIGNED:
                return f"{self.seat_styles.name(forfeit.seat)} resigned."
            return f"{self.seat_styles.name(forfeit.seat)} forfeited: {forfeit.reason}"
        return self.verdict(match.state)

    def position(self, state: S, about: str = "") -> list[Line]:
        """All that the board shows, or the part that is asked about. Raises PoultryError if there is no such part."""
        raise NotImplementedError

    def choices(self, state: S) -> list[Line]:
        """What the player to move needs to know, and what they can type."""
        raise NotImplementedError


class Lesson(NamedTuple):
    """A guided first game, for a game from outside the package, which has no mission in the campaign."""

    scenario: str
    rules: Data
    seed: int
    tips: dict[str, str]
    """A tip for each of the view's topics, shown once. An action's name in braces stands for its key."""


class HouseRule(NamedTuple):
    """A true-or-false rule that set-up offers as a switch."""

    key: str
    title: str
    explanation: str


class RuleSet(NamedTuple):
    """One way to play a scenario, which set-up offers as a single choice."""

    title: str
    explanation: str
    scenario: Scenario


@dataclass(frozen=True)
class GameUI:
    """What set-up, the game screen and `--plain` need of a game."""

    blurb: str
    view: type[BoardView[Any, Any]]
    narrator: type[Narrator[Any, Any]]
    manual: Callable[[Scenario], list[Section]]
    preview: Callable[[Canvas, Any, UserContext], None]
    house_rules: tuple[HouseRule, ...]
    usual_players: tuple[str, ...]
    lesson: Lesson | None = None
    lengths: Callable[[Scenario], dict[str, Data]] = field(default=lambda scenario: {})
    """The lengths to choose from, the usual first, each with the rules that it changes."""
    terms: Callable[[Scenario], list[str]] = field(default=lambda scenario: [])
    """What someone joining a table should know beside the house rules, in a few words each."""
    generate: Callable[[int, int], str] | None = None
    """Gives the text of a random scenario, from a number of players and a seed."""
    rule_sets: Callable[[Scenario], list[RuleSet]] = field(default=lambda scenario: [])
    """The ways to play a scenario, the one that its author wrote first."""
    goal: Callable[[Scenario, int], str] = field(default=lambda scenario, seat: "")
    """How a side of a set piece wins, in a few words."""
    generate_symmetric: Callable[[int, int], str] | None = None
    """Like `generate`, for a scenario that is the same from either side."""
    is_generated: Callable[[Scenario], bool] = field(default=lambda scenario: False)
    """Whether a scenario came from the generator, and so is lost after the game unless it is kept."""
    preview_with_sides: Callable[[Canvas, Any, UserContext, Sequence[Seat]], None] | None = None
    """A side's colour depends on who plays it, so `preview` leaves the sides out."""
    fairer: dict[tuple[str, int], str] = field(default_factory=dict)
    """For a bundled scenario and a number of players, the one that set-up turns to, since it is made for so many."""
    leanings: dict[str, str] = field(default_factory=dict)
    """What each leaning makes a general do. A `-` before its name is for one below 0."""


def game_ui_of(game: str) -> GameUI:
    game_ui: GameUI = GAMES[game].load("ui")
    return game_ui


def head_start_rules(scenario: Scenario, effect: str) -> list[Line]:
    """A line for each number of players that has head starts. `effect` is what the seats do with theirs."""
    return [
        f"• Our addition: with {players} players there are head starts. In order, the seats {effect} "
        f"{listed(map(str, numbers))}."
        for players, numbers in scenario.data.get("head_start", {}).items()
        if any(numbers)
    ]


def briefing_sections(scenario: Scenario) -> list[Section]:
    """The opening of the rules: one section, or none if there is neither a briefing nor an author."""
    lines: list[Line] = [*scenario.briefing.strip("\n").splitlines()]
    if scenario.author:
        lines.append([Span(f"{scenario.name} is by {scenario.author}.", "dim")])
    return [Section(BRIEFING, "Briefing" if scenario.briefing else "The author", lines)] if lines else []
