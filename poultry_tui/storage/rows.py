"""Saved games as both databases hold them.

The menu lists a game before its first frame, so the rules are imported only where they are needed.
"""

from __future__ import annotations

import json
import sys
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from poultry_tui.core.errors import PoultryError
from poultry_tui.core.words import printable
from poultry_tui.match.results import Outcome
from poultry_tui.match.saves import SavedGame, Slot
from poultry_tui.storage import results
from poultry_tui.storage.schema import Execute, json_of, time_of

if TYPE_CHECKING:
    from poultry_tui.match.match import Match

MAX_ID = (1 << 63) - 1


class GameRow(NamedTuple):
    played: float
    over: bool
    summary: str
    """What a list shows, as JSON, so that listing replays nothing."""
    record: str


def game_row(match: Match, title: str = "") -> GameRow:
    """`title` is what lists call it, if not by its scenario's name."""
    from poultry_tui.match import record

    return GameRow(time.time(), match.result is not None, _summary(match, title), record.write(match))


class SqlSaves(ABC):
    """The part of `Saves` that is the same on a player's own machine and on a server."""

    _player = 0
    _listed = _solo = "TRUE"
    """SQL conditions: the games that the player sees listed, and those that they may save and delete."""
    _own_memos = "TRUE"

    @abstractmethod
    def _rows(self, query: str, *values: Any) -> list[Any]: ...
    @abstractmethod
    def _add(self, execute: Execute, row: GameRow) -> int: ...
    @abstractmethod
    def record(self, id_: int) -> str: ...

    def games(self, limit: int = -1, offset: int = 0, unfinished: bool = False) -> list[SavedGame]:
        """The most recently played first. A damaged row is rebuilt from its record, or else listed as damaged."""
        which = f"{self._solo} AND NOT over" if unfinished else self._listed
        query = f"""SELECT id, played, over IS TRUE, summary FROM games WHERE {which}
                    ORDER BY played DESC, id DESC LIMIT ? OFFSET ?"""
        games = []
        for id_, played, over, summary in self._rows(query, limit, offset):
            blank = _blank(id_, played, over)
            games.append(listed_game(id_, played, over, summary) or _rebuilt(blank, self.record(id_)) or blank)
        return games

    def results(self, kind: str | None = None) -> list[Outcome]:
        return results.outcomes_of(self._rows, self._player, kind)

    def recall(self, key: str) -> Any:
        """Something that the app noted for next time, or None."""
        rows = self._rows(f"SELECT value FROM memos WHERE {self._own_memos} AND key = ?", key)
        return json_of(rows[0][0]) if rows else None

    def recall_all(self, prefix: str) -> dict[str, Any]:
        query = f"SELECT CAST(key AS TEXT), value FROM memos WHERE {self._own_memos} AND key >= ? AND key < ?"
        rows = self._rows(query, prefix, prefix + chr(sys.maxunicode))
        return {key.removeprefix(prefix): json_of(value) for key, value in rows}

    def _save(self, execute: Execute, match: Match, slot: Slot | None) -> Slot:
        """If another window has moved in this game since `slot`, this one is saved as a new game."""
        update = f"""UPDATE games SET revision = revision + 1, played = ?, over = ?, summary = ?, record = ?
                     WHERE id = ? AND revision = ? AND {self._solo}"""
        slot = slot and self._after_help_elsewhere(execute, match, slot)
        if slot and execute(update, *game_row(match), *slot).rowcount:
            slot = Slot(slot.id, slot.revision + 1)
        else:
            if slot:
                match.part_from_original()
            slot = Slot(self._add(execute, game_row(match)), 0)
        results.save_outcome(execute, self._player, slot.id, match)
        return slot

    def _after_help_elsewhere(self, execute: Execute, match: Match, slot: Slot) -> Slot:
        """`poultry hint` in another window marks the saved game, and makes no move. This one takes over the mark."""
        from poultry_tui.match import record

        query = f"""SELECT revision, CAST(record AS TEXT) FROM games
                    WHERE id = ? AND revision > ? AND {self._solo} AND over IS NOT TRUE"""
        for revision, text in execute(query, *slot).fetchall():
            with suppress(PoultryError):
                saved = record.read(text, "the saved game")
                if saved.assisted and (saved.seed, saved.moves) == (match.seed, match.moves[: len(saved.moves)]):
                    if not match.assisted:
                        match.assisted, match.first_help_round = True, saved.first_help_round
                    return Slot(slot.id, revision)
        return slot

    def _delete(self, execute: Execute, id_: int) -> None:
        query = f"SELECT CAST(record AS TEXT) FROM games WHERE id = ? AND {self._solo} AND over IS NOT TRUE"
        for (text,) in execute(query, id_).fetchall():
            results.save_resignation(execute, self._player, id_, text)
        execute(f"DELETE FROM games WHERE id = ? AND {self._solo}", id_)


def _summary(match: Match, title: str = "") -> str:
    result = match.result
    summary = {
        "scenario": title or match.game.scenario.name,
        "game": match.game.scenario.game,
        "moves": len(match.steps),
        "players": [seat.name for seat in match.seats],
        "scores": match.game.scores(match.state),
        "winners": result and result.winners,
        "assisted": match.assisted,
    }
    return json.dumps(summary)


def _blank(id_: int, played: Any, over: Any) -> SavedGame:
    return SavedGame(id_, time_of(played), bool(over), "(damaged)", "", 0, [], [], None, False)


def listed_game(id_: int, played: Any, over: Any, summary: Any) -> SavedGame | None:
    """None if the row is damaged."""
    return _filled(_blank(id_, played, over), summary) if time_of(played) else None


def _filled(blank: SavedGame, summary: Any) -> SavedGame | None:
    """None if the summary is damaged. It is checked by hand, as importing msgspec would delay the menu."""
    match json_of(summary):
        case {
            "scenario": str(scenario),
            "game": str(game),
            "moves": int(moves),
            "players": list(players),
            "scores": list(scores),
            "winners": None | list() as winners,
            "assisted": bool(assisted),
        } if type(moves) is int and players and results.is_scoreboard(players, scores, winners or []):
            scenario, game, names = printable(scenario), printable(game), list(map(printable, players))
            return SavedGame(
                blank.id, blank.played, blank.over, scenario, game, moves, names, scores, winners, assisted
            )
    return None


def _rebuilt(blank: SavedGame, text: str) -> SavedGame | None:
    from poultry_tui.match import record

    with suppress(PoultryError):
        return _filled(blank, _summary(record.read(text, f"game {blank.id}")))
    return None
