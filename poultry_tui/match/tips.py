"""Which tips a player is due. Each comes once, in whatever game they first meet its rule."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from poultry_tui.content.formats import START, RuleTip, Situation, format_of
from poultry_tui.match.match import Match
from poultry_tui.match.saves import Saves, StoreError

MEMO, FORMAT = "tip ", 1
"""Each tip that has been shown is a memo, such as `tip bangar harvest`, which holds the format."""
RULES_AT_ONCE = 2
"""Any more wait for the player's next move."""
IDEA = "The idea"
"""The title of a mission's own first tip, which comes before any other."""
_ANY_START: RuleTip[Any, Any] = RuleTip("", lambda now: True, lambda game: "")


class OwnTips(NamedTuple):
    """What a mode adds to one of its games, by the names of the rules' tips."""

    key: str = ""
    """Sets them apart from any other game's."""
    words: Mapping[str, str] = {}
    again: Collection[str] = ()
    """The rules to explain even to a player who has met them elsewhere."""


class DueTip(NamedTuple):
    title: str
    text: str
    keys: str
    typed: str
    memos: tuple[str, ...]


class Tips:
    def __init__(self, match: Match, store: Saves, own: OwnTips) -> None:
        self._match, self._store, self._own = match, store, own
        self._seen: set[str] = set()
        self._asked: Any = None
        with suppress(StoreError):
            self._seen.update(store.recall_all(MEMO))

    def due(self) -> Iterator[DueTip]:
        """Call this when a person is asked for a move. A tip counts as shown once it has been taken from here."""
        match, own, game = self._match, self._own, self._match.game.scenario.game
        if self._asked is match.state or match.to_move is None:
            return
        self._asked, known = match.state, format_of(game).tips
        now = Situation(match.game, match.state, match.to_move, [e for step in match.steps for e in step.events])
        rules, words = [], []
        for name, tip in ({START: _ANY_START} | known).items():
            memos = (f"{game} {name}", *[f"{own.key} {name} again"] * (name in own.again))
            if name in known and not self._seen.issuperset(memos) and tip.matters(now):
                rules.append(DueTip(tip.title, tip.rule(match.game), tip.keys, tip.typed, memos))
            if name in own.words and (memo := f"{own.key} {name}") not in self._seen and tip.matters(now):
                words.append(DueTip(IDEA if name == START else tip.title, own.words[name], "", "", (memo,)))
        for due in sorted((*rules[:RULES_AT_ONCE], *words), key=lambda tip: tip.title != IDEA):
            self._seen.update(due.memos)
            with suppress(StoreError):
                for memo in due.memos:
                    self._store.remember(MEMO + memo, FORMAT)
            yield due
