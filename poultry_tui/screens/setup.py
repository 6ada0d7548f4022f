"""Setting up a new game."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from functools import partial
from pathlib import Path

from textual.geometry import Region

from poultry_tui.ai.strengths import nearest_strength, within_reach
from poultry_tui.content.generals import distinct_levels, general_of
from poultry_tui.content.loader import check_file, import_file, is_risk_map
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.levels import HUMAN, LEVELS, STRENGTHS
from poultry_tui.core.luck import short_seed
from poultry_tui.core.scenario import Scenario
from poultry_tui.core.words import listed, printable
from poultry_tui.games import GAMES, seats_of, set_out
from poultry_tui.match.results import Outcome, ratings
from poultry_tui.match.saves import StoreError
from poultry_tui.match.seats import MOST_NAME, by_side, described, next_player
from poultry_tui.screens import setup_choices
from poultry_tui.screens.base import BaseScreen
from poultry_tui.screens.dialogs import AskText, Question, ask_before_leaving
from poultry_tui.screens.file_picker import FilePicker
from poultry_tui.screens.game import GameScreen
from poultry_tui.screens.game_ui import HouseRule, game_ui_of
from poultry_tui.screens.generals import GeneralsScreen, draw_general_card, rating_text
from poultry_tui.screens.scenario_card import draw_broken, draw_preview, keep_map, rules_of, side_name
from poultry_tui.screens.setup_choices import RANDOM, GameSetup, rule_sets_of
from poultry_tui.screens.text import problem_list
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.key_actions import KeyAction
from poultry_tui.tui.lines import Line, Span, clipped, padded, spans, stressed, wrapped
from poultry_tui.tui.menu import Item, Menu, cycled
from poultry_tui.tui.seat_styles import PORTRAIT_HEIGHT, SeatStyles

RULES = "Rules"
FORM = 41
FIRST_SEAT_ROW = 4


class SetupScreen(BaseScreen):
    heading, go, memo = "New game", "Start the game", setup_choices.MEMO
    newcomer = "normal"
    """Who takes a seat that is added."""

    def __init__(self) -> None:
        super().__init__()
        self.game, self.setups = self.recall()
        self.library = {name: self.user.library.check(name) for name in self.user.library.files()}
        self._map_seed, self._map_for = short_seed(), (0, 0, False)
        self._map_text, self._map_was_picked = "", False
        for game, setup in self.setups.items():
            if setup.scenario == RANDOM and game_ui_of(game).generate:
                continue
            checked = self.library.get(setup.scenario) or self.user.library.check(setup.scenario)
            if checked.scenario and checked.scenario.game == game:
                self.library[setup.scenario] = checked
            else:
                setup.choose(game)
        self._set_aside: dict[str, tuple[list[str], bool]] = {}
        """For each game, the players and the order that a set piece has displaced."""
        self._outcomes: list[Outcome] = []
        with suppress(StoreError):  # the game itself says when it cannot be saved
            self._outcomes = self.user.store.results()
        self.menu = Menu()
        self._settle()
        self._opened_with = deepcopy(self.choices())

    def status(self) -> Line:
        return "" if self.user.is_narrow else self.about()

    def recall(self) -> tuple[str, dict[str, GameSetup]]:
        return setup_choices.recall(self.user.store, self.memo)

    def choices(self) -> object:
        return self.game, self.setups

    def remember(self) -> None:
        setup_choices.remember(self.user.store, self.game, self.setups, self.memo)

    def leave(self) -> None:
        if self.choices() != self._opened_with:
            self.remember()
        super().leave()

    def step_back(self) -> None:
        if self.setup.scenario == RANDOM and self._map_was_picked:
            ask_before_leaving(self, "Leave this map?", "Your choices are kept, but the next random map is another.")
        else:
            self.leave()

    @property
    def setup(self) -> GameSetup:
        return self.setups[self.game]

    def repaint(self) -> None:
        self._settle()
        super().repaint()

    def _settle(self) -> None:
        """Bring the seats within what the scenario and its rules allow, and list the form again."""
        if self.setup.scenario == RANDOM:
            self._follow_map()
        self.scenario: Scenario | None = self.library[self.setup.scenario].scenario
        if self.scenario:
            try:
                self.scenario = self.setup.applied_to(self.scenario)
            except PoultryError as error:
                self.notice, self.setup.rules = str(error).rpartition(": ")[2].capitalize() + ".", {}
                self.scenario = self.setup.applied_to(self.scenario)
            seats = seats_of(self.scenario)
            self.setup.resize(max(seats[0], min(len(self.setup.players), seats[-1])), self.newcomer)
            self.setup.side = self.setup.side % len(self.setup.players) if self.scenario.sides else 0
            self._settle_strengths(self.scenario)
        size, self.menu.items = len(self.menu.items), self._items()
        if self.menu.at >= FIRST_SEAT_ROW:  # a rule can remove seats above the highlight
            self.menu.at += len(self.menu.items) - size
        self.menu.set(self.menu.items)

    def _settle_strengths(self, scenario: Scenario) -> None:
        setup, own = self.setup, nearest_strength(ratings(self._outcomes, self.game)[-1], scenario)
        setup.matched = [seat for seat in setup.matched if seat < len(setup.players) and setup.players[seat] != HUMAN]
        setup.players = [own if n in setup.matched else within_reach(p, scenario) for n, p in enumerate(setup.players)]

    def _follow_map(self) -> None:
        """A new random map is made off the event loop. Meanwhile the last one shows, and keys wait."""
        game_ui, wanted = game_ui_of(self.game), (len(self.setup.players), self._map_seed, self.setup.symmetric)
        generate = (game_ui.generate_symmetric if self.setup.symmetric else None) or game_ui.generate
        if wanted == self._map_for or not generate:
            return
        self._map_for, make = wanted, partial(generate, len(self.setup.players), self._map_seed)

        async def replace() -> None:
            try:
                self._use_map(await asyncio.to_thread(make))
                self.repaint()
            finally:
                self.ready.set()

        if (last := self.library.get(RANDOM)) and last.playable().game == self.game:
            self.ready.clear()
            self.attempt_in_background(replace)
        else:
            self._use_map(make())

    def _use_map(self, text: str) -> None:
        self._map_text, self.library[RANDOM] = text, check_file(Path("random"), self.user.library.find, text.encode())

    def _items(self) -> list[Item]:
        setup, game_ui, scenario = self.setup, game_ui_of(self.game), self.scenario
        written = self.library[setup.scenario].scenario
        name = written.name if written else printable(Path(setup.scenario).name)
        mark = self.user.scenario_mark(setup.scenario)
        name = "a random map" if setup.scenario == RANDOM else clipped(name, 16 + 4 * bool(mark) - len(mark)) + mark
        items = [
            Item("Game", value=GAMES[self.game].title, change=self._next_game),
            Item("Scenario", value=[Span(name, "foreground" if scenario else "error")], change=self._next_scenario),
        ]
        if not (scenario and written):
            return items
        if scenario.sides:
            side = clipped(side_name(scenario, setup.side), 16)
            items.append(Item("Players", detail=f"  {len(setup.players)}, one a side"))
            items.append(Item("Your side", value=side, change=partial(setup.change_side, scenario)))
        else:
            items += [self._shape_item(), Item("Players", value=str(len(setup.players)), change=self._more_players)]
        items += map(self.seat_item, range(len(setup.players)))
        label, shuffled = ("Sides", "drawn by lot") if scenario.sides else ("Order", "shuffled")
        items += [Item(label, value=shuffled if setup.shuffled else "as listed", change=self._shuffle)]
        items += self.more_items()
        if lengths := list(setup.lengths(written)):
            items.append(_choice("Length", lengths[setup.length % len(lengths)], "", lengths, self._next_length))
        if titles := [rules.title for rules in rule_sets_of(written) if rules.title]:
            title, explanation, _ = setup.rules_for(written)
            items.append(_choice(RULES, title, explanation, titles, partial(self._next_rule_set, titles, title)))
        for rule in game_ui.house_rules:
            value = [Span("on ", "success", True)] if scenario.rules[rule.key] else "off"
            items.append(Item(rule.title, None, rule.explanation, value=value, change=partial(self._flip, rule)))
        return [*items, Item(""), Item([stressed(self.go)], self._start)]

    def _shape_item(self) -> Item:
        if self.setup.scenario != RANDOM or not game_ui_of(self.game).generate_symmetric:
            return Item("")
        return Item("Shape", value="symmetric" if self.setup.symmetric else "natural", change=self._flip_shape)

    def seat_item(self, seat: int) -> Item:
        assert self.scenario is not None
        seats, player = self.setup.seats, self.setup.players[seat]
        if self.scenario.sides and not (self.setup.names[seat] or seats[seat].style):
            seats[seat] = seats[seat]._replace(name=side_name(self.scenario, seat))
        who = SeatStyles(seats).who(seat)
        label = who._replace(text=padded(f" {who.text}", 16))
        what = f"your match, {player}" if seat in self.setup.matched else described(player)
        return Item([label], value=what, change=partial(self._next_player, seat))

    def more_items(self) -> list[Item]:
        return [Item("")]

    def _next_game(self, step: int) -> None:
        self.game = cycled(list(GAMES), self.game, step)

    def _next_scenario(self, step: int) -> None:
        names = [name for name, (scenario, *_) in self.library.items() if not scenario or scenario.game == self.game]
        names = [name for name in names if name != RANDOM]
        if game_ui_of(self.game).generate:
            names.append(RANDOM)
        self._choose(cycled(names, self.setup.scenario, step))

    def _choose(self, name: str) -> None:
        setup = self.setup
        setup.choose(name)
        setup.players, setup.shuffled = self._set_aside.pop(self.game, (setup.players, setup.shuffled))
        if name != RANDOM and (scenario := self.library[name].scenario) and scenario.sides:
            self._set_aside[self.game] = setup.players, setup.shuffled
            setup.seat_sides(scenario, self.newcomer)

    def _next_rule_set(self, titles: list[str], current: str, step: int) -> None:
        self.setup.rule_set, self.setup.length = cycled(titles, current, step), 0
        self._offer_fairer()

    def _new_map(self) -> None:
        self._map_seed, self._map_was_picked = short_seed(), True

    def _flip_shape(self, step: int) -> None:
        self.setup.symmetric = not self.setup.symmetric

    def _keep_map(self) -> None:
        keep_map(self, self.library[RANDOM].playable(), self._map_text)
        self._map_was_picked = False
        self.library |= {
            name: self.user.library.check(name) for name in self.user.library.files() if name not in self.library
        }

    def use(self, name: str | Path) -> None:
        """Turn the form to a scenario, by its id or its path."""
        checked = self.library[str(name)] = self.user.library.check(str(name))
        self.game = checked.scenario.game if checked.scenario else self.game
        self._choose(str(name))
        self._settle()
        self.menu.at = 1

    def _open_file(self, path: Path) -> None:
        if not is_risk_map(path):
            self.use(path)
            return
        imported = import_file(path)
        stem = self.user.library.place_for(imported.title, imported.text).stem
        outcome = f"{self.user.keep_scenario(imported.title, imported.text)}.{imported.summary}"
        self.use(stem)
        self.open(Question("The map is imported", [printable(outcome)], [Item("OK")]))

    def _more_players(self, step: int) -> None:
        assert self.scenario is not None
        for (usual, _), fairer in game_ui_of(self.game).fairer.items():
            if self.setup.scenario == fairer:
                self.setup.choose(usual)
                self.scenario = self.library[usual].playable()
        seats = seats_of(self.scenario)
        if len(seats) == 1:
            raise PoultryError(f"With these rules, {self.scenario.name} is for exactly {seats[0]} players.")
        self.setup.resize(seats[(seats.index(len(self.setup.players)) + step) % len(seats)], self.newcomer)
        self._offer_fairer()

    def _offer_fairer(self) -> None:
        """The usual board can still be picked from the list of scenarios."""
        chosen = self.setup.rules_for(self.library[self.setup.scenario].playable()).scenario
        for (usual, players), fairer in game_ui_of(self.game).fairer.items():
            if len(self.setup.players) == players and chosen == self.library[usual].scenario:
                self.setup.choose(fairer)

    def _next_player(self, seat: int, step: int) -> None:
        assert self.scenario is not None
        self._seat_player(seat, next_player(self.setup.players[seat], step, self.scenario))

    @property
    def _rival_seat(self) -> int:
        """The highlighted seat, if that is a rival's, or else the first bot's."""
        players, side = self.setup.players, self.setup.side
        rivals = [seat for seat in range(len(players)) if seat != side or players[seat] != HUMAN]
        return self.seat if self.seat in rivals else min(rivals, key=lambda seat: players[seat] == HUMAN)

    def _meet_generals(self) -> None:
        self.open(GeneralsScreen(self.game, self.setup.players[self._rival_seat], self._seat_rival))

    def _seat_rival(self, player: str) -> None:
        self._seat_player(seat := self._rival_seat, player)
        self.menu.at = FIRST_SEAT_ROW + seat

    def _seat_match(self) -> None:
        self._seat_rival(STRENGTHS[0])
        self.setup.matched.append(self._rival_seat)

    def _seat_player(self, seat: int, player: str) -> None:
        self.setup.players[seat] = player
        self.setup.matched = [other for other in self.setup.matched if other != seat]
        if self.setup.players[self.setup.side] != HUMAN and HUMAN in self.setup.players:
            self.setup.side = self.setup.players.index(HUMAN)

    def _shuffle(self, step: int) -> None:
        self.setup.shuffled = not self.setup.shuffled

    def _next_length(self, step: int) -> None:
        self.setup.length += step

    def _flip(self, rule: HouseRule, step: int) -> None:
        assert self.scenario is not None
        self.setup.rules[rule.key] = not self.scenario.rules[rule.key]

    @property
    def seat(self) -> int | None:
        seat = self.menu.at - FIRST_SEAT_ROW
        return seat if self.scenario and 0 <= seat < len(self.setup.players) else None

    def _rename(self, seat: int) -> None:
        accept = partial(self.setup.names.__setitem__, seat)
        assert self.scenario is not None
        name = by_side(self.setup.seats, self.scenario)[seat].name
        self.open(AskText(f"A name for seat {seat + 1}", accept, name, most=MOST_NAME))

    def _start(self) -> None:
        scenario, problems, _ = self.library[self.setup.scenario]
        if scenario is None:
            self.open(problem_list(printable(f"Why {self.setup.scenario} cannot be played"), problems))
            return
        self.remember()
        self.app.switch_screen(self.begin(scenario))

    def begin(self, scenario: Scenario) -> BaseScreen:
        return GameScreen(self.setup.match(scenario))

    def _open_rules(self) -> None:
        if self.scenario:
            self.open(rules_of(self.scenario))

    def actions(self) -> list[KeyAction]:
        # The bar has no room to say that the arrows move.
        moving = (each._replace(label="") if each.name in ("up", "down") else each for each in self.menu.actions(""))
        actions = [KeyAction("choose", self._start, "Start" if self.scenario else "Problems"), *moving]
        if self.setup.scenario == RANDOM:
            actions.append(KeyAction("new_map", self._new_map, "Another map" if self.seat is None else ""))
            actions.append(KeyAction("keep_map", self._keep_map, "Keep it"))
        if self.scenario:
            actions.append(KeyAction("your_match", self._seat_match, "Your match"))
            actions.append(KeyAction("generals", self._meet_generals, "Generals"))
        if (seat := self.seat) is not None:
            actions.append(KeyAction("rename", partial(self._rename, seat), "Name"))
            actions.append(KeyAction("piece", partial(self.setup.next_piece, seat), "Piece"))
        if not self.user.hosted:
            actions.append(KeyAction("open_file", lambda: self.open(FilePicker(self._open_file)), "Open a file"))
        return [*actions, *self.exits(), KeyAction("rules", self._open_rules, "Rules")]

    def about(self) -> Line:
        game_ui, written = game_ui_of(self.game), self.library[self.setup.scenario].scenario
        if (seat := self.seat) is not None:
            if seat in self.setup.matched:
                return "It follows your own rating."
            if (player := self.setup.players[seat]) in STRENGTHS:
                return f"Plays at a rating of {player}; normal is 1500."
            if len(alike := distinct_levels(self.game).get(player, ())) > 1:
                return f"As strong as {listed(alike[1:])}; {rating_text(player, self.game)}."
            if player in LEVELS:
                return f"{LEVELS[player][:-1]}; {rating_text(player, self.game)}."
            return "Takes turns at this keyboard." if player == HUMAN else game_ui.blurb
        if self.menu.current.label == RULES and written and self.scenario:
            if "head_start" in written.data and "head_start" not in self.scenario.data:
                return "Its head starts are for other rules."
            return " · ".join(rules.title for rules in rule_sets_of(written))
        return game_ui.blurb

    def draw(self, canvas: Canvas) -> None:
        if self.user.is_narrow:
            self._draw_stacked(canvas)
            return
        left, top, width, height = canvas.region.shrink((1, 1, 0, 1))
        # The rules and the start button run the whole width, below the preview; the rest stand beside it.
        below = len(game_ui_of(self.game).house_rules) + 2 if self.scenario else 0
        if any(item.label == RULES for item in self.menu.items):
            below += 1
        beside = len(self.menu.items) - below
        frame = Region(left + FORM, top - 1, width - FORM, height - below)
        first = top - (top + beside > frame.bottom)  # a long form takes the margin too, and past that it scrolls
        rows = [Region(left, y, FORM - 1, 1) for y in range(first, min(first + beside, frame.bottom))]
        rows += [Region(left, frame.bottom + row, width, 1) for row in range(below)]
        self.menu.draw_rows(canvas, rows, self.user)
        self._draw_card(canvas, frame, Region(left, top + beside + 1, FORM - 1, max(0, frame.height - beside - 3)))
        self.draw_notice(canvas)

    def _draw_stacked(self, canvas: Canvas) -> None:
        """The form, what its highlighted row means, and the preview if there is room."""
        form, rest = canvas.region.split_horizontal(min(len(self.menu.items), canvas.height - 2))
        self.menu.draw(canvas, form, self.user)
        about, frame = rest.split_horizontal(2)
        canvas.write_rows(
            about.shrink((0, 1, 0, 2)), wrapped(spans(self.menu.current.detail or self.about(), "dim"), about.width - 3)
        )
        if frame.height >= PORTRAIT_HEIGHT - 2:
            self._draw_card(canvas, frame, None)
        self.draw_notice(canvas)

    def _draw_card(self, canvas: Canvas, frame: Region, spare: Region | None) -> None:
        general = general_of(self.setup.players[self.seat]) if self.seat is not None else None
        if general and frame.height >= PORTRAIT_HEIGHT + 2:
            draw_general_card(canvas, frame, general, self.game, self.user.display)
        elif self.scenario:
            draw_preview(canvas, frame, set_out(self.scenario, len(self.setup.players)), self.user, spare)
        else:
            draw_broken(canvas, frame, self.library[self.setup.scenario].errors[0])


def _choice(label: str, value: str, detail: str, options: list[str], change: Callable[[int], None]) -> Item:
    """A setting. With only one option, it is shown but cannot be changed."""
    if len(options) == 1:
        return Item(label, detail=f"  {value}    {detail}".rstrip())
    return Item(label, None, detail, value=value, change=change)
