"""What a game must supply to be shown and played."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple

from poultry_tui.ai.bot import G
from poultry_tui.core.game import S
from poultry_tui.core.scenario import Data, Scenario
from poultry_tui.games import GAMES
from poultry_tui.match.match import RESIGNED, Match, Step
from poultry_tui.match.standing_orders import StandingOrders
from poultry_tui.ui.key_actions import KeyAction
from poultry_tui.ui.pace import Pace
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Line
from poultry_tui.ui.player_styles import SeatStyles
from poultry_tui.ui.remarks import Moment
from poultry_tui.ui.user_context import UserContext
from poultry_tui.ui.widgets.canvas_widget import CanvasContainer
from poultry_tui.ui.widgets.log import LogEntry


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
        self.standing_orders = StandingOrders()
        """The moves that the player has said not to be asked for. A game screen puts its runner's here."""

    def show(self, state: S, last: Step | None) -> None:
        """Go straight to a position, and stop asking. `last` is the move that led there."""
        raise NotImplementedError

    def recall(self, steps: Sequence[Step]) -> None:
        """Called before `show` with every move that led there, for a board that marks more than the last."""

    def point_out(self, move: str | None) -> None:
        """Mark a legal move that the coach suggests, or with None stop doing so."""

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
        canvas.write(1, 0, self.prompt(), "primary")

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
    """The lengths on offer, the usual first, each with the rules that it changes."""
    terms: Callable[[Scenario], list[str]] = field(default=lambda scenario: [])
    """What someone joining a table should know beside the house rules, in a few words each."""
    generate: Callable[[int, int], str] | None = None
    """Gives the text of a random scenario, from a number of players and a seed."""
    rule_sets: Callable[[Scenario], list[RuleSet]] = field(default=lambda scenario: [])
    """The ways to play a scenario, the one that its author wrote first."""
    goal: Callable[[Scenario, int], str] = field(default=lambda scenario, seat: "")
    """How a side of a set piece wins, in a few words."""
    alike_levels: tuple[str, ...] = ()
    """The levels that hardly differ in strength in this game."""
    generate_symmetric: Callable[[int, int], str] | None = None
    """Like `generate`, for a scenario that is the same from either side."""
    is_generated: Callable[[Scenario], bool] = field(default=lambda scenario: False)
    """Whether a scenario came from the generator, and so is lost after the game unless it is kept."""
    leanings: dict[str, str] = field(default_factory=dict)
    """What each leaning makes a general do. A `-` before its name is for one below 0."""


def game_ui_of(game: str) -> GameUI:
    game_ui: GameUI = GAMES[game].load("ui")
    return game_ui
