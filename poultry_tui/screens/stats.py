"""Pages of figures: the player's rating, wins and modes, and whether the dice were fair."""

from collections.abc import Mapping, Sequence
from functools import partial

from textual.geometry import Region

from poultry_tui.content.generals import General, all_generals, distinct_levels, ratings_of
from poultry_tui.core.levels import LEVELS, STRENGTHS
from poultry_tui.core.words import count
from poultry_tui.games import GAMES
from poultry_tui.match.match import Match
from poultry_tui.match.past_games import accuracies, catch_up
from poultry_tui.match.results import EARLY_GAMES, EARLY_STEP, FIRST_RATING, STEP
from poultry_tui.match.stats import DiceStats, FaceCount, Stats
from poultry_tui.screens.base import BaseScreen
from poultry_tui.screens.game_ui import Section
from poultry_tui.screens.text import TableSection, TextScreen
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.key_actions import KeyAction, either_way
from poultry_tui.tui.layout import MEDIUM
from poultry_tui.tui.lines import Line, Span, stressed, width_of, wrapped, wrapped_all
from poultry_tui.tui.menu import Item, Menu, cycled
from poultry_tui.tui.scrolling import Column, Row
from poultry_tui.tui.seat_styles import PORTRAIT_HEIGHT, PORTRAIT_WIDTH, draw_portrait

GUTTER, NAMES = 5, 8
"""Columns for the figures on the left, and for the levels' names on the right."""
MARGIN = 30
LEAST_RANGE, MOST_REACH = 120, 200
SIDE_WIDTH, LEVELS_WIDTH, LIST_WIDTH = 32, 21, 32
CARD_WIDTH, CARD_HEIGHT = PORTRAIT_WIDTH + 2, PORTRAIT_HEIGHT + 2
LEAST_GRAPH, MOST_GRAPH, MOST_WIDTH = 10, 26, 130
RARE = 3
"""Standard deviations."""
_HOW_TO_READ = (
    "Each figure is the number rolled, then the number that fair dice give on average. "
    f"One that is more than {RARE} standard deviations out is marked with !. Fair dice do that once in 370 figures."
)
_HOW: dict[str, list[Line]] = {
    "The rating against bots": [
        f"It is an Elo rating, one for each game. You start at {FIRST_RATING}, and each level and general has "
        f"a measured rating that stays put. A game moves yours by up to {STEP} points, or {EARLY_STEP} "
        f"in your first {EARLY_GAMES}: more, the more its result was a surprise. Resigning is a loss, "
        "and so is deleting a rated game after its first round."
    ],
    "Accuracy": [
        "How near your choices came to the coach's, in each game that you finished without help. The dice have no "
        "part in it."
    ],
    "What is rated": [
        "A game that you finish alone, against levels, strengths or bundled generals: a daily war, or a "
        "bundled scenario with its own rules, at any length that New game offers. Missions, set pieces, house rules "
        "and other maps count only in your wins."
    ],
    "What is assisted": [
        "A game with a hint, a word from the tutor, the chances bar, an undo past the dice, a review before the end, "
        "or moves made for you. The highlighted choice, a mission's tips and fighting it out are not help. "
        "Help up to the end of round 1 leaves a game unrated. After later help it can lower your rating, and "
        "cannot raise it."
    ],
    "What is practice": [
        "A game from a file, from a chosen seed or from the middle of a replay, the copy in a second window, and play "
        "after undoing the end. None is on this page."
    ],
}


def draw_ratings(canvas: Canvas, area: Region, ratings: Sequence[float], levels: Mapping[str, int]) -> None:
    """The scale reaches up to the next level, if that is near, so that there is one to aim at."""
    target = min((level for level in levels.values() if level > max(ratings)), default=max(ratings))
    target = min(target, max(ratings) + MOST_REACH)
    draw_curve(canvas, area, ratings, min(min(ratings) - MARGIN, target - LEAST_RANGE), target + MARGIN, levels)


def draw_curve(
    canvas: Canvas, area: Region, values: Sequence[float], low: float, high: float, levels: Mapping[str, int]
) -> None:
    """`levels` are drawn across it, each with its name."""
    plot = area.shrink((0, NAMES, 0, GUTTER))

    def height(value: float) -> int:
        """In half rows."""
        return 1 + round((value - low) / (high - low) * (2 * plot.height - 1))

    canvas.write(area.x, plot.bottom - 1, f"{low:4.0f}", "dim")
    for name, level in levels.items():
        if low <= level <= high:
            y = plot.bottom - 1 - (height(level) - 1) // 2
            canvas.write(area.x, y, f"{level:4}", "dim")
            canvas.stamp(plot.x, y, "┄" * plot.width, "line")
            canvas.write(plot.right + 1, y, name.ljust(NAMES - 2), "dim")
    for column, x in enumerate(plot.column_range if len(values) > 1 else ()):
        rows, half = divmod(height(_between(values, column / max(1, plot.width - 1))) - 1, 2)
        top = plot.bottom - 1 - rows
        for y in range(top + 1, plot.bottom):
            canvas.stamp(x, y, canvas.chars[y][x], "line", "selected")
        canvas.stamp(x, top, "▀" if half else "▄", "primary", "selected" if half else None)


def _between(ratings: Sequence[float], share: float) -> float:
    before, part = divmod(share * (len(ratings) - 1), 1)
    return ratings[int(before)] * (1 - part) + ratings[min(int(before) + 1, len(ratings) - 1)] * part


class StatsScreen(BaseScreen):
    def __init__(self) -> None:
        """Raises StoreError."""
        super().__init__()
        self.heading = "Your stats"
        self.stats = Stats(self.user.store, self.user.club_ratings())
        self.outcomes, self.summaries = self.stats.outcomes, self.stats.summaries
        met = {rival for outcome in self.outcomes for rival in outcome.rivals}
        self.generals = [general for id_, general in all_generals().items() if id_ in met or ratings_of(id_)]
        self.menu = Menu()
        played = [outcome.game for outcome in self.outcomes if outcome.rated and outcome.game in GAMES]
        self._shows_accuracy, self._games_left = False, 0
        self._show(played[-1] if played else next(iter(GAMES)))

    def _flip(self) -> None:
        self._shows_accuracy = not self._shows_accuracy
        self.attempt_in_background(partial(catch_up, self.user.store, self.user.run_job, self.user.name, self._judged))

    def _judged(self, games_left: int) -> None:
        self._games_left = games_left
        self.stats.accuracies = {game: accuracies(self.user.store, game) for game in GAMES}
        self.repaint_soon()

    def _show(self, game: str) -> None:
        self.game = game
        self.ratings, self.tallies = self.stats.ratings[game], self.stats.tallies[game]
        self.menu.set([Item(general.name, str, self._wins(general.id)) for general in self.generals])

    def actions(self) -> list[KeyAction]:
        def turn(way: int) -> None:
            self._show(cycled(list(GAMES), self.game, way))

        sections = [Section(title, title, lines) for title, lines in _HOW.items()]
        return [
            *either_way("left", "right", turn, "Game"),
            *either_way("previous", "next", turn),
            *either_way("up", "down", self.menu.move, "General"),
            KeyAction("toggle", self._flip, "Rating" if self._shows_accuracy else "Accuracy"),
            KeyAction("rules", lambda: self.open(TextScreen("What counts", sections)), "What counts"),
            *self.exits(),
        ]

    def status(self) -> Line:
        finished = [outcome for outcome in self.outcomes if outcome.ended is not None]
        assisted = sum(outcome.assisted for outcome in finished)
        return count(len(finished), "game") + (f", {assisted} assisted" if assisted else "") if finished else ""

    def _wins(self, *rivals: str) -> Line:
        won, played = (sum(getattr(self.tallies[rival], name) for rival in rivals) for name in ("won", "played"))
        if not played:
            return [Span("·", "dim")]
        return [Span(str(won), "success" if won else "foreground", True), Span(f" of {played}")]

    def _strength(self, rival: str) -> str:
        return str(ratings_of(rival).get(self.game, ""))

    def draw(self, canvas: Canvas) -> None:
        if self.user.is_narrow:
            self._draw_stacked(canvas)
            return
        width = min(MOST_WIDTH, canvas.width)
        across = (width - 3) // CARD_WIDTH
        gallery = CARD_HEIGHT * (len(self.generals) // across + 1) + 2
        has_gallery = self.user.display.pictures and canvas.height - gallery >= LEAST_GRAPH
        below = gallery if has_gallery else CARD_HEIGHT
        above = min(MOST_GRAPH, canvas.height - below)
        page = Region((canvas.width - width) // 2, (canvas.height - above - below) // 2, width, above + below)
        top, bottom = page.split_horizontal(above)
        graph, side = top.split_vertical(-(SIDE_WIDTH + 8 * (width >= MEDIUM))) if self.summaries else (top, Region())
        self._draw_rating(canvas, graph)
        self._draw_summaries(canvas, side)
        canvas.box(bottom, [Span(f"Your unassisted wins at {GAMES[self.game].title}", "primary", True)])
        if has_gallery:
            self._draw_gallery(canvas, bottom.shrink((1, 1, 1, 2)), across)
        else:
            self._draw_list(canvas, bottom.shrink((1, 1, 1, 2)))
        self.draw_notice(canvas)

    def _draw_stacked(self, canvas: Canvas) -> None:
        graph, rest = canvas.region.split_horizontal(canvas.height // 3 + 2)
        modes, wins = rest.split_horizontal(max(6, rest.height // 2 - 1))
        self._draw_rating(canvas, graph)
        self._draw_summaries(canvas, modes)
        self.menu.draw(canvas, wins, self.user)
        self.draw_notice(canvas)

    def _draw_rating(self, canvas: Canvas, frame: Region) -> None:
        canvas.box(frame)
        x = frame.x + 2
        for game, rules in GAMES.items():
            tab = Span(f"▸{rules.title} ", "primary", True) if game == self.game else Span(f" {rules.title} ", "dim")
            canvas.hot(Region(x, frame.y, len(tab.text), 1), partial(self._show, game))
            x = canvas.write(x, frame.y, [tab])
        if club := self.stats.club_rating(self.game):
            canvas.write(frame.x + 2, frame.bottom - 1, f" {club} ", bold=True)
        inside, (*earlier, now) = frame.shrink((1, 1, 1, 2)), self.ratings
        if self._shows_accuracy:
            self._draw_accuracy(canvas, inside)
            return
        levels = {level: rating for level in distinct_levels(self.game) if (rating := ratings_of(level).get(self.game))}
        draw_ratings(canvas, inside.shrink((1, 0, 0, 0)), self.ratings, levels)
        if earlier:
            change = round(now) - round(earlier[-1])
            figures = [
                Span(f"Against bots: {now:.0f} ", bold=True),
                Span(f"({change:+})", "error" if change < 0 else "success"),
            ]
            rest = f" · best {max(self.ratings[1:]):.0f} · {count(len(earlier), 'game')}"
            canvas.write(inside.x, inside.y, [*figures, Span(rest, "dim")], width=inside.width)
        else:
            canvas.write(
                inside.x,
                inside.y,
                [Span("Against bots: none yet", bold=True), Span(f" · you start at {now:.0f}", "dim")],
            )
            y = inside.y + inside.height // 2
            canvas.centre(y, " Finish a game on your own, ", "accent", within=inside)
            canvas.centre(y + 1, " and your line starts here. ", "accent", within=inside)
            canvas.centre(y + 2, " Missions are not rated. ", "dim", within=inside)

    def _draw_accuracy(self, canvas: Canvas, area: Region) -> None:
        points = [100 * accuracy for accuracy in self.stats.accuracies[self.game]]
        low = min(40, min(points, default=0) // 10 * 10)
        draw_curve(
            canvas, area.shrink((1, 0, 0, 0)), points * 2 if len(points) == 1 else points, low, 100, {"coach": 100}
        )
        canvas.write(area.x, area.y, self.stats.accuracy(self.game), bold=True, width=area.width)
        if self._games_left or not points:
            note = (
                f"Looking through {count(self._games_left, 'game')}…"
                if self._games_left
                else "Finish a game without help."
            )
            canvas.centre(area.y + area.height // 2, f" {note} ", "accent", within=area)

    def _draw_summaries(self, canvas: Canvas, area: Region) -> None:
        canvas.box(area)
        room = area.shrink((1, 2, 1, 2))
        apart = [
            row for title, lines in self.summaries for row in wrapped_all(["", [stressed(title)], *lines], room.width)
        ][1:]
        close = wrapped_all(
            ([stressed(f"{title}: "), ", ".join(lines).lower()] for title, lines in self.summaries), room.width, 1
        )
        canvas.write_rows(room, apart if len(apart) <= room.height else close)

    def _draw_list(self, canvas: Canvas, area: Region) -> None:
        general, x = self.generals[self.menu.at], area.x
        if self.user.display.pictures:
            draw_portrait(canvas, x, area.y, general, self.user.display)
            x += PORTRAIT_WIDTH + 1
        self.menu.draw(canvas, Region(x, area.y, LIST_WIDTH, area.height - 3), self.user)
        self._draw_levels(canvas, Region(area.right - LEVELS_WIDTH, area.y, LEVELS_WIDTH, area.height))
        self._draw_about(canvas, Region(x + 2, area.bottom - 3, area.right - x - 3, 3), general)

    def _draw_about(self, canvas: Canvas, area: Region, general: General) -> None:
        strength, assisted = self._strength(general.id), self.tallies[general.id].assisted
        notes = f"{general.name}{f', {strength}' if strength else ''}. "
        notes += f"Also {count(assisted, 'assisted game')}. " if assisted else ""
        for y, row in zip(area.line_range, wrapped([notes, Span(general.line, "dim")], area.width), strict=False):
            canvas.write(area.x, y, row)

    def _draw_gallery(self, canvas: Canvas, area: Region, across: int) -> None:
        step = (area.width + 1) // across
        cards = [
            Region(
                area.x + number % across * step, area.y + number // across * CARD_HEIGHT, PORTRAIT_WIDTH, CARD_HEIGHT
            )
            for number in range(len(self.generals) + 1)
        ]
        for number, (general, card) in enumerate(zip(self.generals, cards, strict=False)):
            chosen, wins = number == self.menu.at, self._wins(general.id)
            draw_portrait(canvas, card.x, card.y, general, self.user.display)
            canvas.hot(card, partial(self.menu.click, number))
            canvas.write(card.x - 1, card.bottom - 2, "▸" if chosen else "", "primary", True)
            canvas.write(card.x, card.bottom - 2, general.name, "primary" if chosen else "foreground", True, card.width)
            canvas.write(card.x, card.bottom - 1, self._strength(general.id), "dim")
            canvas.write(card.right - width_of(wins), card.bottom - 1, wins)
        last = cards[-1].translate((0, 1))
        self._draw_levels(canvas, last)
        self._draw_about(
            canvas, Region(last.x, last.y + len(LEVELS) + 2, area.right - last.x, 5), self.generals[self.menu.at]
        )

    def _draw_levels(self, canvas: Canvas, area: Region) -> None:
        for y, (name, rivals) in enumerate([*distinct_levels(self.game).items(), ("strengths", STRENGTHS)], area.y):
            x = canvas.write(
                area.x, y, [f"{name:<7}", Span(f"{self._strength(name):>{11 - max(7, len(name))}} ", "dim")]
            )
            canvas.write(x, y, self._wins(*rivals), width=area.right - x)


def _rolled(times: int, surprise: float) -> Line:
    return [Span(f"!{times}", "warning", True) if abs(surprise) > RARE else Span(str(times), bold=True)]


def _dice_table(title: str, players: dict[str, dict[str, FaceCount]]) -> TableSection:
    faces = sorted({face for counts in players.values() for face in counts})
    rows: list[Row] = []
    for name, counts in players.items():
        rows.append([name, *(_rolled(counts[face].rolled, counts[face].surprise) for face in faces)])
        rows.append([[Span(cell, "dim")] for cell in ("  expected", *(f"{counts[f].expected:.1f}" for f in faces))])
    columns = [Column("", 13), *(Column(face, 10, figures=True) for face in faces)]
    return TableSection(title, f"The dice in {title}", columns, rows)


def dice_page(stats: DiceStats) -> TextScreen:
    tables = []
    for title in dict.fromkeys(title for title, _ in stats.dice):
        players = {name: counts for (game, name), counts in stats.dice.items() if game == title}
        tables.append(_dice_table(title, players))
    how = Section("how", "Are they fair?", [_HOW_TO_READ if tables else "No dice have been thrown yet."])
    return TextScreen("Are the dice fair?", [*tables, how])


def dice_of(match: Match) -> TextScreen:
    stats = DiceStats()
    stats.add(match)
    return dice_page(stats)
