"""Playing in lines of text with typed moves, for screen readers and dumb terminals. No line is ever redrawn."""

import asyncio
import shutil
import sys
from collections.abc import Callable, Coroutine, Iterable, Mapping
from contextlib import closing, suppress
from functools import partial
from typing import Protocol

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import count, listed, printable
from poultry_tui.games import GAMES
from poultry_tui.match import concession
from poultry_tui.match.coach import counsel_lines
from poultry_tui.match.concession import Concession
from poultry_tui.match.controllers import PlayForMe, external_bots
from poultry_tui.match.external_bot import Program
from poultry_tui.match.match import Match
from poultry_tui.match.past_games import catch_up
from poultry_tui.match.review import review_of
from poultry_tui.match.runner import GameSpec, Runner
from poultry_tui.match.saves import Slot, StoreError
from poultry_tui.match.stats import Stats
from poultry_tui.match.tips import OwnTips, Tips
from poultry_tui.modes import MODES
from poultry_tui.screens.coach import cost_of_help, is_advised, pay_for_advice
from poultry_tui.screens.game_ui import Remark, Remarks, game_ui_of, last_word
from poultry_tui.screens.mode_ui import mode_of, mode_ui
from poultry_tui.screens.scenario_card import briefing_lines
from poultry_tui.tui.lines import Line, Span, spans, wrapped
from poultry_tui.tui.seat_styles import SeatStyles
from poultry_tui.tui.terminal.display import shown_as
from poultry_tui.tui.user import UserContext

HELP = """\
Type a move, or its first letters, as in r A B ip. Enter alone makes the quiet move in brackets. Or type:
  a move and a question mark: make it, and be asked the next, as to attack and retreat at once
  board: the whole position; board and a name: one territory and its neighbours
  moves: every legal move; moves and some words: those that start so
  auto: a bot moves for you, for the rest of the set-up or of this turn
  finish: a bot plays the rest of the game for you; resign: lose it now
  hint, undo, rules, help or quit"""
WHAT_MARKS = "Typing hint, auto or finish, or undoing past dice, marks this game as assisted."
ADVICE_MARKS = "Advice is on in your settings. It begins after your next move, which marks this game as assisted."
MAX_LISTED_MOVES = 60


class SpokenStyles(SeatStyles):
    """Uses a player's name wherever the screen would show their shape."""

    def shape(self, seat: int) -> str:
        return self.name(seat)

    def who(self, seat: int) -> Span:
        return Span(self.name(seat))


def move_list(match: Match, start: str) -> str:
    moves = match.starting_with(start)
    if len(moves) > MAX_LISTED_MOVES:
        moves[MAX_LISTED_MOVES:] = [f"{len(moves) - MAX_LISTED_MOVES:,} more"]
    return f"{listed(moves, 'or')}."


class LineTerminal(Protocol):
    @property
    def width(self) -> int:
        """0 if it is a file or a program, whose lines are never broken."""

    def write(self, text: str) -> None: ...

    async def read_line(self) -> str:
        """Raises EOFError when there are no more."""

    async def pause(self) -> None:
        """Awaited between moves that need no person, so that a server can serve others and hold back output."""


class Plain:
    """The menu and the games, on any terminal that reads and writes lines."""

    def __init__(self, user: UserContext, terminal: LineTerminal) -> None:
        self.user, self.terminal = user, terminal

    def shown(self, line: Line) -> str:
        text = shown_as(printable("".join(span.text for span in spans(line))), self.user.display.glyphs)
        rows = wrapped(text, self.terminal.width - 1) if self.terminal.width > 2 else [[Span(text)]]
        return "\n".join("".join(span.text for span in row) for row in rows)

    def say(self, *lines: Line, end: str = "\n") -> None:
        for line in lines:
            self.terminal.write(self.shown(line) + end)

    async def ask(self, prompt: str, *help_: Line) -> str:
        """`help_` is said for help. Raises EOFError when the player is done."""
        while True:
            self.say(prompt, end=" ")
            typed = " ".join((await self.terminal.read_line()).split())
            if typed.lower() in ("q", "quit", "exit"):
                raise EOFError
            if typed.lower() not in ("help", "?"):
                return typed
            self.say(*help_)

    def menu_lines(self) -> list[str]:
        user = self.user
        lines = [f"Poultry. Type a game to play against the computer: {listed(user.library.files(), 'or')}."]
        lines.append(f"Or type {', '.join(f'{name}, {mode.pitch}' for name, mode in MODES.items())}, or stats.")
        return lines + [f"Or type {offer.title}, the host's {offer.mode}." for offer in user.offers()]

    async def obey_in_menu(self, typed: str) -> bool:
        """Whether it was a command after which the menu goes on."""
        if is_stats := typed.lower() == "stats" and typed not in self.user.library.files():
            await self.stats()
        return is_stats

    async def menu(self) -> None:
        user, latest = self.user, None
        try:
            latest = next(iter(user.store.games(limit=1, unfinished=True)), None)
        except StoreError as error:
            self.say(str(error))
        unfinished = [f"Or type continue, for {latest.scenario}, {latest.standings}."] if latest else []
        self.say(*self.menu_lines(), *unfinished)
        usual = "continue" if latest else next(iter(GAMES))
        with suppress(EOFError):
            while True:
                try:
                    name = await self.ask(f"Game [{usual}]:", *self.menu_lines(), *unfinished, "Or type quit.") or usual
                    if name == "continue" and latest:
                        return await self.play(*user.store.load(latest.id), {})
                    if await self.obey_in_menu(name):
                        continue
                    word = "" if name in user.library.files() else name.lower()
                    if word in MODES:
                        return await mode_ui(word).in_lines(self)
                    if offer := next((each for each in user.offers() if each.title.lower() == word), None):
                        return await mode_ui(offer.mode).in_lines(self, offer.subject)
                    return await self.play(Match.against_bots(user.library.load(name)), None, {})
                except PoultryError as error:
                    self.say(*str(error).splitlines())

    async def play(self, match: Match, slot: Slot | None, programs: Mapping[str, Program]) -> None:
        """Returns when the game is over or the player quits. A mode's game leads on to that mode."""
        match = await self.play_one(match, slot, programs)
        if match.result and (mode := mode_of(match)):
            await mode.after_in_lines(self, match)

    async def play_one(self, match: Match, slot: Slot | None, programs: Mapping[str, Program]) -> Match:
        """Returns the game as it was left."""
        game = _Game(self, match, slot, programs)
        with closing(game.runner), suppress(EOFError):
            try:
                await game.run()
            except (EOFError, KeyboardInterrupt, asyncio.CancelledError):
                self.say("")
                self.user.unsaved.retry()
                if game.saved.slot and not game.saved.error:
                    self.say(self.user.saved_farewell)
                raise
        return game.match

    async def stats(self) -> None:
        await catch_up(self.user.store, self.user.run_job, self.user.name, self.tell_of_reviews())
        self.say(*Stats(self.user.store, self.user.club_ratings()).lines())

    def tell_of_reviews(self) -> Callable[[int], None]:
        """For `catch_up`. It speaks once, since a screen reader would read out every line."""
        told = False

        def tell(left: int) -> None:
            nonlocal told
            if left and not told:
                told = True
                self.say(f"The coach is looking through {count(left, 'game')} of yours.")

        return tell

    async def review(self, match: Match) -> None:
        self.say(*(await review_of(self.user.run_job, match)).lines(match))

    def describe(self, match: Match) -> None:
        self.say(*Commentary(self.say, self.user, match).answer("board") or ())

    def replay(self, match: Match) -> None:
        commentary = Commentary(self.say, self.user, match)
        commentary.told = 0
        commentary.tell()


class Commentary:
    """Tells a game's moves as they are made, and answers questions about it."""

    def __init__(self, say: Callable[..., None], user: UserContext, match: Match, me: int | None = None) -> None:
        self.say, self.user, self.match, self.told = say, user, match, len(match.steps)
        self.game_ui, self.seat_styles = game_ui_of(match.game.scenario.game), SpokenStyles(match.seats, me)
        self.narrator = self.game_ui.narrator(match.game, self.seat_styles)
        self._remarks = Remarks(match, self.narrator.moments)

    def tell(self) -> None:
        match = self.match
        for index in range(self.told, len(match.steps)):
            self.say(*(entry.line for entry in self.narrator.narrate(match.steps[index])))
            self._quote(self._remarks.after(index))
        self.told = len(match.steps)
        if match.result:
            self.say(f"{self.seat_styles.victory(match.result.winners)} {self.narrator.ending(match)}")
            self._quote(last_word(match))

    def _quote(self, remark: Remark | None) -> None:
        if remark and self.user.settings.remarks:
            self.say(remark.line(self.seat_styles))

    def answer(self, typed: str) -> list[Line] | None:
        """None unless it is `board`, `moves` or `rules`. Raises PoultryError."""
        word, _, rest = typed.partition(" ")
        match word.lower():
            case "board":
                return self.narrator.position(self.match.state, rest)
            case "moves":
                return [move_list(self.match, rest)]
            case "rules":
                parts = self.game_ui.manual(self.match.game.scenario)
                return [line for part in parts for line in (part.title, *part.lines)]
        return None


class _StandardStreams:
    @property
    def width(self) -> int:
        return shutil.get_terminal_size().columns if sys.stdout.isatty() else 0

    def write(self, text: str) -> None:
        print(text, end="", flush=True)

    async def read_line(self) -> str:
        return input()

    async def pause(self) -> None:
        """Nobody else is waiting for this process."""


class PlainHere:
    """Plays on this process's own input and output, with the methods of `Screens`."""

    def __init__(self, user: UserContext) -> None:
        self._plain = Plain(user, _StandardStreams())

    def menu(self) -> None:
        self._run(self._plain.menu())

    def play(self, match: Match, slot: Slot | None, programs: Mapping[str, Program]) -> None:
        self._run(self._plain.play(match, slot, programs))

    def mode(self, name: str, subject: object) -> None:
        self._run(mode_ui(name).in_lines(self._plain, subject))

    def replay(self, match: Match, slot: Slot | None = None) -> None:
        self._plain.replay(match)

    def review(self, match: Match) -> None:
        self._run(self._plain.review(match))

    def stats(self) -> None:
        self._run(self._plain.stats())

    def _run(self, playing: Coroutine[object, object, None]) -> None:
        """Not `asyncio.run`, under which Ctrl-C would not interrupt `input`."""
        with asyncio.Runner() as runner, suppress(KeyboardInterrupt):
            runner.get_loop().run_until_complete(playing)
        self._plain.say(*self._plain.user.unsaved.retry().splitlines())


class _Game(Commentary):
    def __init__(self, plain: Plain, match: Match, slot: Slot | None, programs: Mapping[str, Program]) -> None:
        self.saved = plain.user.unsaved.slot_for(plain.user.store, match, slot)
        match = self.saved.match
        super().__init__(plain.say, plain.user, match)
        self.ask, self.pause = plain.ask, plain.terminal.pause
        self.runner = Runner(
            GameSpec.of(match), plain.user.run_job, self.saved.save, external_bots(match, programs), match
        )
        self.runner.obvious.confirm_end(range(len(match.seats)), plain.user.settings.confirm_end)
        self._warned_of = ""
        self.guide = mode.guide(plain.user, match) if (mode := mode_of(match)) else None
        self.tips = Tips(match, plain.user.store, self.guide.tips if self.guide else OwnTips())
        self.concession = Concession(self.runner, plain.user.run_job)

    async def run(self) -> None:
        match = self.match
        players = listed(s.name if s.is_human or s.style else f"{s.name} ({s.player})" for s in match.seats)
        self.say(f"{match.game.scenario.name}, for {players}. Type help for what you can type.")
        self.say(*(self.guide.lines("briefing") if self.guide else briefing_lines(match)))
        if match.is_at_stake:
            self.say(ADVICE_MARKS if self.user.settings.advice and not match.origin else WHAT_MARKS)
        while not match.result:
            if (person := self.runner.awaited) is None:
                await self.pause()
                await self.runner.step()
            elif await self.concession.is_due():
                await self._offer_concession()
            else:
                await self._ask_for_move(person)
            self.tell()
        if self.guide:
            self.say(*self.guide.lines("end"))
        if error := self.runner.save_error:
            self.say(f"The end of the game, and its result, could not be saved. {error}")

    def tell(self) -> None:
        self._tell_of_saves()
        super().tell()

    def _tell_of_saves(self) -> None:
        if news := self.saved.take_news():
            self.say(news)
            self.guide = None

    async def _offer_concession(self) -> None:
        self.say(f"{self.concession.offer()}. {concession.TERMS}")
        while (answer := (await self.ask("Accept? [yes]:", concession.TERMS, "Type yes or no.")).lower()) not in (
            "",
            "y",
            "yes",
            "n",
            "no",
        ):
            self.say("Type yes or no.")
        if not answer.startswith("n") and not await self.concession.accept():
            self.say(concession.TAKEN_BACK)

    async def _ask_for_move(self, mover: int) -> None:
        runner, state, user = self.runner, self.match.state, self.user
        suggestion = await runner.suggestions.within(user.suggestion_seconds, is_advised(user, self.match, self.guide))
        self._warn_if_unsaved()
        for tip in self.tips.due() if user.settings.tips else ():
            self.say(f"Tip, {tip.title.lower()}: {tip.text} {tip.typed}".rstrip())
        self.say(*self.narrator.choices(state))
        while self.match.state is state and runner.awaited == mover:
            try:
                typed = await self.ask(f"{self.seat_styles.whose(mover)} move [{suggestion}]:", *HELP.splitlines())
                await self._obey(mover, typed or suggestion)
            except PoultryError as error:
                self.say(str(error))

    def _warn_if_unsaved(self) -> None:
        if error := self.saved.error:
            self.say(f"Not saved: {error.brief}. Play goes on.")

    async def _obey(self, mover: int, typed: str) -> None:
        word = typed.partition(" ")[0]
        commands: dict[str, Callable[[], Iterable[Line]]] = {
            "auto": lambda: self._auto(mover),
            "finish": lambda: self._end_early(self.runner.play_out_for),
            "resign": lambda: self._end_early(self.runner.resign),
            "undo": self._undo,
        }
        if self.guide:
            commands[self.guide.label.lower()] = partial(self.guide.lines, "stars")
        if self._must_confirm(word.lower()):
            self.say(f"That would mark this game as assisted. {cost_of_help(self.match)} Type it again to go on.")
        elif word.lower() == "hint":
            self.say(*counsel_lines(await self.runner.help.hint()))
            self._tell_of_saves()
            self._warn_if_unsaved()
        elif command := commands.get(word.lower()):
            self.say(*command())
        elif (answer := self.answer(typed)) is not None:
            self.say(*answer)
        else:
            move = self.match.whole_move(typed)
            pay_for_advice(self.user, self.runner)
            self.runner.submit(mover, move)

    def _must_confirm(self, word: str) -> bool:
        """In a mode's game, help is given when it is asked for twice running."""
        help_ = self.runner.help
        is_help = word in ("hint", "auto", "finish") or (word == "undo" and help_.can_undo and not help_.undo_is_free)
        before, self._warned_of = self._warned_of, word if is_help else ""
        return is_help and word != before and self.match.is_at_stake and bool(self.match.origin)

    def _auto(self, mover: int) -> list[Line]:
        self.runner.standing_orders.give(mover, PlayForMe.starting_at(self.match.state))
        return []

    def _end_early(self, how: Callable[[int], None]) -> list[Line]:
        if (person := self.runner.lone_person) is None:
            raise PoultryError("That is only for a game of one person against bots.")
        how(person)
        return []

    def _undo(self) -> list[Line]:
        self.runner.help.undo()
        self.told = len(self.match.steps)
        return ["Taken back. The game is marked as assisted." if self.match.assisted else "Taken back."]
