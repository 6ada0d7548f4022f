"""Playing in lines of text with typed moves, for screen readers and dumb terminals. No line is ever redrawn."""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing, suppress

from poultry_tui.arena.outsider import ForfeitError, Program
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import count, listed, printable
from poultry_tui.match.match import Match
from poultry_tui.match.review import options
from poultry_tui.match.seats import seat, solo
from poultry_tui.match.store import Autosave, Slot, StoreError
from poultry_tui.match.thoughts import advice
from poultry_tui.ui.coach import HINTS, figure
from poultry_tui.ui.opponents import Opponents
from poultry_tui.ui.paint.lines import Line, Span, spans
from poultry_tui.ui.player_styles import PlayerStyles
from poultry_tui.ui.registry import GAME_UIS
from poultry_tui.ui.terminal.glyphs import shown_as
from poultry_tui.ui.user_context import UserContext

HELP = """\
Type a move, or its first letters. Enter alone makes the move in brackets. Or type:
  board: the whole position; board and a name: one territory and its neighbours
  moves: every legal move; moves and some words: those that start so
  auto: make the suggested moves for the rest of the set-up or of this turn
  hint, undo, rules, help or quit"""
MAX_LISTED_MOVES = 60


class _Spoken(PlayerStyles):
    """Names where the screen has shapes."""

    def shape(self, seat: int) -> str:
        return self.name(seat)

    def who(self, seat: int) -> Span:
        return Span(self.name(seat))


class Plain:
    def __init__(self, home: UserContext) -> None:
        self.home = home

    def say(self, *lines: Line, end: str = "\n") -> None:
        for line in lines:
            text = "".join(span.text for span in spans(line))
            print(shown_as(printable(text), self.home.display.glyphs), end=end, flush=True)

    def ask(self, prompt: str) -> str:
        """Raises EOFError when the player is done."""
        self.say(prompt, end=" ")
        typed = " ".join(input().split())
        if typed.lower() in ("q", "quit", "exit"):
            raise EOFError
        return typed

    def menu(self) -> None:
        home, latest = self.home, None
        try:
            latest = next(iter(home.store.games(limit=1, unfinished=True)), None)
        except StoreError as error:
            self.say(str(error))
        self.say(f"Poultry. Type a game to play against the computer: {listed(home.shelf.files(), 'or')}.")
        self.say(*[f"Or type continue, for {latest.scenario}, {latest.standings}."] if latest else [])
        usual = "continue" if latest else next(iter(GAME_UIS))
        with suppress(EOFError, KeyboardInterrupt):
            while True:
                try:
                    if (name := self.ask(f"Game [{usual}]:") or usual) == "continue" and latest:
                        return self.play(*home.store.load(latest.id), {})
                    return self.play(Match(scenario := home.shelf.load(name), seat(solo(scenario))), None, {})
                except PoultryError as error:
                    self.say(*str(error).splitlines())

    def play(self, match: Match, slot: Slot | None, programs: Mapping[str, Program]) -> None:
        with closing(_Game(self, match, slot, programs)) as game:
            try:
                game.run()
            except (EOFError, KeyboardInterrupt):
                self.say("", *[self.home.saved_farewell] * bool(game.autosave.slot and not game.autosave.error))

    def replay(self, match: Match) -> None:
        with closing(_Game(self, match, None, {})) as game:
            game.told = 0
            game.tell()


class _Game:
    def __init__(self, plain: Plain, match: Match, slot: Slot | None, programs: Mapping[str, Program]) -> None:
        self.say, self.ask, self.home, self.match = plain.say, plain.ask, plain.home, match
        self.game_ui, self.cast = GAME_UIS[match.game.scenario.game], _Spoken(match.seats)
        self.narrator = self.game_ui.teller(match.game, self.cast)
        self.autosave = Autosave(self.home.store, match, slot)
        self.opponents = Opponents(match, programs, self.home.think)
        self.told, self._loop = len(match.steps), asyncio.new_event_loop()
        self._automatic: set[tuple[int, ...]] = set()

    def close(self) -> None:
        self.opponents.dismiss()
        for task in asyncio.all_tasks(self._loop):  # a thought that Ctrl-C cut short
            task.cancel()
            self._loop.run_until_complete(asyncio.wait([task]))
        self._loop.close()

    def run(self) -> None:
        match = self.match
        players = listed(s.name if s.is_human else f"{s.name} ({s.player})" for s in match.seats)
        self.say(f"{match.game.scenario.name}, for {players}. Type help for what you can type.")
        while not match.result:
            if (mover := match.to_move) is None:
                match.throw()
            else:
                self._move(mover)
            self.tell()

    def tell(self) -> None:
        match = self.match
        self.say(*(entry.line for step in match.steps[self.told :] for entry in self.narrator.narrate(step)))
        self.told = len(match.steps)
        if match.result:
            self.say(f"{self.cast.victory(match.result.winners)} {self.narrator.ending(match)}")

    def _stretch(self, mover: int) -> tuple[int, ...]:
        """What `auto` lasts for."""
        state = self.match.state
        return (mover, state.round, state.turn) if state.round else (mover,)

    def _move(self, mover: int) -> None:
        match = self.match
        try:
            suggestion = self._loop.run_until_complete(self.opponents.move(mover))
        except (ForfeitError, PoultryError) as error:
            match.concede(mover, str(error))
            return
        if not match.seats[mover].is_human or self._stretch(mover) in self._automatic:
            match.submit(mover, suggestion)
            return
        self.say(*[f"Not saved: {self.autosave.error.brief}. Play goes on."] if self.autosave.error else [])
        self.say(*self.narrator.choices(state := match.state))
        while match.state is state and self._stretch(mover) not in self._automatic:
            try:
                self._obey(mover, self.ask(f"{self.cast.whose(mover)} move [{suggestion}]:") or suggestion)
            except PoultryError as error:
                self.say(str(error))

    def _obey(self, mover: int, typed: str) -> None:
        word, _, rest = typed.partition(" ")
        commands: dict[str, Callable[[], Iterable[Line]]] = {
            "help": HELP.splitlines,
            "?": HELP.splitlines,
            "board": lambda: self.narrator.position(self.match.state, rest),
            "moves": lambda: self._moves(rest),
            "auto": lambda: self._auto(mover),
            "hint": self._hint,
            "undo": lambda: self._undo(mover),
            "rules": self._rules,
        }
        if command := commands.get(word.lower()):
            self.say(*command())
        elif len(found := self.match.starting_with(typed)) > 1 and self.match.game.tidy(typed) not in found:
            self.say(f"Type more of it: {count(len(found), 'move')} start so, such as {found[0]}.")
        else:
            self.match.submit(mover, found[0] if len(found) == 1 else typed)

    def _moves(self, start: str) -> list[Line]:
        moves = self.match.starting_with(start)
        more = [f"{len(moves) - MAX_LISTED_MOVES:,} more"] * (len(moves) > MAX_LISTED_MOVES)
        return [f"{listed([*moves[:MAX_LISTED_MOVES], *more], 'or')}."]

    def _auto(self, mover: int) -> list[Line]:
        self._automatic.add(self._stretch(mover))
        return []

    def _hint(self) -> list[Line]:
        thought = advice(self.home.think, self.match.game, options, self.match.state)
        ranked, exact = self._loop.run_until_complete(thought)
        about = "" if exact else "about "
        return [
            f"{best.move}: {about}{figure(best.chance, exact)} to win the game. {best.reason}"
            for best in ranked[:HINTS]
        ]

    def _undo(self, mover: int) -> list[Line]:
        self.match.undo(mover)
        self._automatic.clear()
        self.told = len(self.match.steps)
        return ["Taken back." + " The game is marked as assisted." * self.match.assisted]

    def _rules(self) -> list[Line]:
        return [line for part in self.game_ui.manual(self.match.game.scenario) for line in (part.title, *part.lines)]
