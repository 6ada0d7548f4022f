"""A server's menu and tables in lines of text. At a table the player may type at any time, and news comes between."""

import asyncio
import time
from contextlib import suppress

from poultry_tui.ai.game_bots import bots_of
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.levels import HUMAN
from poultry_tui.core.words import count, listed
from poultry_tui.games import seats_of
from poultry_tui.plain.session import Commentary, Plain
from poultry_tui.screens.scenario_card import briefing_lines
from poultry_tui.server.screens.shared_game import RETREAT_ODDS, orders_in_words, stand_in_report
from poultry_tui.server.screens.waiting_room import terms_of
from poultry_tui.server.ssh.drivers import RemoteLines
from poultry_tui.server.tables import lobby
from poultry_tui.server.tables.lounge import THE_HOST
from poultry_tui.server.tables.status import standing, status
from poultry_tui.server.tables.table import DAY, UPLOAD, Chair, Table, Terms
from poultry_tui.server.user import HostedUserContext
from poultry_tui.storage.tables import ChatLine
from poultry_tui.tui.lines import Line

MENU = (
    "With other people, type: tables; join or watch, and a table's code; open and a game, with slow after it for a day "
    "a move; league, or league join and its name; talk, for the lobby's; or say and your words."
)
HELP = """\
On your turn, type a move, or its first letters. Enter alone makes the quiet move in brackets. At any time, type:
  board: the whole position; board and a name: one territory; moves: every legal move; rules
  say and your words: talk to the table; talk: what has been said; table: who is here, and whose move it is
  orders and a number: if you are attacked while away, retreat when your odds are below that percentage
  before the game: sit, stand, decline, invite and a name, or start
  resign: give up the game; quit: leave, and keep your seat"""
SETTLE_SECONDS = 10
"""The longest that a line waits for the dice and the bots to finish what the line before it began."""
MOVES_RECALLED, REMARKS_RECALLED = 40, 20


def _spoken(remark: ChatLine) -> str:
    return f"{remark.who}{' says' * (remark.who != THE_HOST)}: {remark.text}" if remark.who else remark.text


class ClubPlain(Plain):
    user: HostedUserContext
    terminal: RemoteLines

    def _tables(self) -> list[str]:
        own = status(self.user.lobby.tables.values(), me := self.user.player.id).splitlines()
        free = [table for table in self.user.lobby.tables.values() if table.is_listed_for(me)]
        free = [table for table in free if me not in table.people and not (table.is_invited(me) or table.over)]
        others = [f"{table.code}  {table.terms.label}: {standing(table, me)}" for table in free]
        return [*["Your tables:"] * bool(own), *own, *["Other tables:"] * bool(others), *others]

    def menu_lines(self) -> list[str]:
        return [*super().menu_lines(), MENU, *self._tables()]

    async def obey_in_menu(self, typed: str) -> bool:
        user, (word, _, rest) = self.user, typed.partition(" ")
        match word.lower(), rest.partition(" "):
            case _ if typed in user.library.files():
                return False
            case "tables", _:
                self.say(*self._tables() or ["No table is open."])
            case "join" | "watch" as verb, _:
                await self.visit(user.lobby.find(rest), verb == "join")
            case code, ("", _, _) if code.upper() in user.lobby.tables:
                await self.visit(user.lobby.find(code), sit=True)
            case "open", (name, _, "" | "slow" as pace) if name:
                await self.visit(self._open(name, bool(pace)), sit=True)
            case "league", ("join" | "leave" as verb, _, name):
                self.say(user.leagues.set_entered(name, user.player.id, verb == "join"))
            case "league", _:
                await user.leagues.catch_up()
                self.say(*user.leagues.lines(user.player.id, spoken=True))
            case "talk", _:
                self.say(*map(_spoken, user.visitor.heard(user.lobby.lounge.talk)[-REMARKS_RECALLED:]))
            case "say", _:
                user.lobby.say(user.visitor, rest)
            case _ if typed.startswith("/"):
                user.lobby.say(user.visitor, typed)
            case _:
                return await super().obey_in_menu(typed)
        return True

    def _open(self, name: str, slow: bool) -> Table:
        user, scenario = self.user, self.user.library.load(name)
        chairs = [Chair(HUMAN, piece) for piece in range(seats_of(scenario)[0])]
        terms = Terms("", scenario.name, user.player.id, True, 0, False, chairs, DAY * slow)
        terms.set_source(user.library.table_source(name), scenario)
        return user.lobby.open_table(user.visitor, scenario, terms)

    async def visit(self, table: Table, sit: bool) -> None:
        """Returns when the game is over, or the player leaves."""
        user = self.user
        user.lobby.go_to(user.visitor, table)
        try:
            with suppress(EOFError):
                await TableVisit(self, table).run(sit)
            self.terminal.end_line()
            if user.player.id in table.people and not table.over:
                self.say(f"Your seat at table {table.code} is kept.")
        finally:
            user.lobby.step_away(user.visitor)


class TableVisit:
    def __init__(self, plain: ClubPlain, table: Table) -> None:
        self.plain, self.table, self.user, self.lobby = plain, table, plain.user, plain.user.lobby
        self._news: list[Line] = []
        self._commentary: Commentary | None = None
        self._last_heard = table.talk[-1] if table.talk else None
        self._asked_at: object = None
        self._suggestion = self._last_word = self._prompt = ""

    @property
    def seat(self) -> int | None:
        return self.table.seat_of(self.user.player.id)

    @property
    def is_done(self) -> bool:
        table = self.table
        return table.over or self.user.visitor.table is not table or self.user.player.id in table.terms.removed

    @property
    def is_my_move(self) -> bool:
        table = self.table
        return (
            table.started
            and not self.is_done
            and self.seat is not None
            and self.lobby.game_at(table).runner.awaited == self.seat
        )

    def _add(self, *lines: Line) -> None:
        self._news += lines

    async def run(self, sit: bool) -> None:
        table, terminal = self.table, self.plain.terminal
        self.plain.say(f"Table {table.code}, for {table.terms.label}: {', '.join(terms_of(table, self.user))}.")
        if sit and self.seat is None and table.chair_for(self.user.player.id) and await self._agrees():
            self.lobby.join(self.user.visitor, table)
        self._add(self._who(), "Type help for what you can type.")
        self._add(*map(_spoken, self.user.visitor.heard(table.missed_talk.pop(self.user.player.id, ()))))
        reading: asyncio.Task[str] | None = None
        try:
            while True:
                await self._settle()
                seen = table.changes.count
                await self._report()
                if self.is_done:
                    return
                reading = reading or asyncio.create_task(terminal.read_line())
                changed = asyncio.create_task(table.changes.after(seen))
                try:
                    await asyncio.wait([reading, changed], return_when=asyncio.FIRST_COMPLETED)
                finally:
                    changed.cancel()
                if reading.done():
                    typed, reading, self._prompt = " ".join(reading.result().split()), None, ""
                    await self._attempt(typed)
        finally:
            if reading and not reading.cancel() and not reading.cancelled():
                reading.exception()  # the end of the input may have come just as the game did

    async def _agrees(self) -> bool:
        """A slow game lasts days, and an upload may be anything. A script has agreed by its command."""
        if not (self.plain.terminal.width and (self.table.terms.slow or self.table.terms.source == UPLOAD)):
            return True
        answer = await self.plain.ask("Sit down? [yes]:", "Type yes to take a seat, or no to look on.")
        return answer.lower() in ("", "y", "yes", "sit")

    async def _settle(self) -> None:
        table = self.table
        with suppress(TimeoutError):
            async with asyncio.timeout(SETTLE_SECONDS):
                while table.started and not self.is_done and self.seat is not None:
                    game = self.lobby.game_at(table)
                    is_resting = game.runner.awaited is not None and (game.runner.deadline or not game.is_busy)
                    if is_resting or game.trouble or not game.runner.is_attended:
                        return
                    await table.changes.after(table.changes.count)

    def _who(self) -> str:
        table = self.table
        names = (
            (f"{chair.name} (not yet seated)" if chair.kept_for else "open") if chair.is_open else seat.name
            for chair, seat in zip(table.chairs, table.seats, strict=True)
        )
        watching = f" Watching: {listed(table.watchers)}." * bool(table.watchers)
        now = "It is over" if table.over else standing(table, self.user.player.id)
        return f"Seats: {listed(names)}.{watching} {now[0].upper()}{now[1:]}."

    async def _report(self) -> None:
        """Say all that is new at once, since each time interrupts any typing."""
        table, me, terminal = self.table, self.user.player.id, self.plain.terminal
        talk = list(table.talk)
        start = next((n + 1 for n, remark in enumerate(talk) if remark is self._last_heard), 0)
        self._add(*(_spoken(remark) for remark in self.user.visitor.heard(talk[start:]) if remark.player != me))
        self._last_heard = talk[-1] if talk else None
        if table.started and not self._commentary and self.user.visitor.table is table:
            self._begin()
        if self._commentary:
            self._commentary.tell()
        prompt = "" if self.is_done else await self._ask()
        if self._news or prompt != self._prompt:
            lines, self._news, self._prompt = self._news, [], prompt
            terminal.prompt(
                "".join(f"{self.plain.shown(line)}\n" for line in lines), prompt and f"{self.plain.shown(prompt)} "
            )
            await terminal.pause()

    def _begin(self) -> None:
        match, seat = self.lobby.game_at(self.table).match, self.seat
        self._commentary = commentary = Commentary(self._add, self.user, match, seat)
        seen = self.table.last_looked.get(self.user.player.id, 0 if seat is not None else len(match.steps))
        commentary.told = max(seen, len(match.steps) - MOVES_RECALLED)
        if seat is not None:
            self._add(*briefing_lines(match, seat), *filter(None, [stand_in_report(self.table, match, seat, seen)]))
        if seen < len(match.steps):
            self._add(f"Since you last looked: {count(len(match.steps) - seen, 'move')}.")
        while commentary.told and match.steps[commentary.told - 1].before.turn == match.state.turn == seat:
            commentary.told -= 1  # a turn that was left half done is told from its start

    async def _ask(self) -> str:
        """Gives the prompt."""
        table = self.table
        if not self._commentary:
            return "Waiting to start:"
        game, state = self.lobby.game_at(table), self._commentary.match.state
        if not self.is_my_move:
            waited_for = "" if state.to_move is None else f" for {self._commentary.seat_styles.name(state.to_move)}"
            return game.trouble or f"Waiting{waited_for}:"
        if self._asked_at is not state:
            self._asked_at = state
            self._add(*self._commentary.narrator.choices(state))
            if deadline := game.runner.deadline:
                self._add(f"You have {count(max(0, round(deadline - time.monotonic())), 'second')}.")
            self._suggestion = await game.runner.suggestions.within(self.user.suggestion_seconds, False)
        return f"Your move [{self._suggestion}]:"

    async def _attempt(self, typed: str) -> None:
        if typed.lower() in ("q", "quit", "exit"):
            raise EOFError
        self.lobby.note_attention(self.user.visitor)
        try:
            if not self._obey(typed):
                await self._move(typed)
        except PoultryError as error:
            self._add(str(error))
        self._last_word = typed.lower()

    def _obey(self, typed: str) -> bool:
        """Whether it was a command."""
        table, visitor, (word, _, rest) = self.table, self.user.visitor, typed.partition(" ")
        match word.lower():
            case "help" | "?":
                self._add(*HELP.splitlines())
            case "say" | "chat":
                self.lobby.say(visitor, rest)
            case _ if word.startswith("/"):
                self.lobby.say(visitor, typed)
            case "talk":
                self._add(*map(_spoken, visitor.heard(table.talk)[-REMARKS_RECALLED:]))
            case "table":
                self._add(self._who())
            case "orders":
                self._give_orders(rest.removesuffix("%"))
            case "resign":
                self._resign()
            case "sit":
                if self.seat is None and not table.chair_for(visitor.player.id):
                    raise PoultryError(f"Table {table.code} has no free seat.")
                self.lobby.join(visitor, table)
            case "stand":
                self.lobby.stand_up(visitor, table)
                raise EOFError
            case "decline" if table.is_invited(visitor.player.id):
                lobby.decline(self.lobby, visitor, table)
                raise EOFError
            case "invite":
                lobby.invite(self.lobby, visitor, table, rest)
            case "start":
                self.lobby.start(visitor, table)
            case "hint" | "undo" | "auto" | "finish":
                raise PoultryError("There is no help at a table.")
            case "board" | "moves" | "rules" if self._commentary:
                self._add(*self._commentary.answer(typed) or ())
            case _:
                return False
        return True

    def _give_orders(self, odds: str) -> None:
        table, seat = self.table, self.seat
        if seat is None or not (
            table.terms.slow and table.started and bots_of(self.lobby.game_at(table).match.game).defence
        ):
            raise PoultryError("Standing orders are for the players of a slow war that has begun.")
        if odds:
            if odds not in map(str, RETREAT_ODDS):
                raise PoultryError(f"Type orders and {listed(map(str, RETREAT_ODDS), 'or')}. With 0 you fight on.")
            with table.changing():
                table.chairs[seat].retreat_below = int(odds)
        self._add(f"If you are attacked while away: {orders_in_words(table.chairs[seat].retreat_below).lower()}.")

    def _resign(self) -> None:
        if self.seat is None or not self.table.started:
            raise PoultryError("You are not playing a game here.")
        if self._last_word != "resign":
            raise PoultryError("That gives up the game for good. Type it again to go on.")
        self.lobby.game_at(self.table).resign(self.user.player.id)

    async def _move(self, typed: str) -> None:
        """A script's move at a live table waits for its turn. A person's is refused: the board may yet change."""
        table = self.table
        is_scripted = not (self.plain.terminal.width or table.terms.slow) and self.seat is not None
        while is_scripted and not (self.is_my_move or self.is_done):
            seen = table.changes.count
            await self._report()
            await table.changes.after(seen)
        if is_scripted:
            await self._report()
        if (
            self.is_my_move
            and self.seat is not None
            and self._asked_at is (runner := self.lobby.game_at(table).runner).match.state
        ):
            runner.submit(self.seat, runner.match.whole_move(typed or self._suggestion))
        elif typed and not self.is_done:
            raise PoultryError(
                f"{'It is not your move' if table.started else 'The game has not begun'}. Type help for help."
            )
