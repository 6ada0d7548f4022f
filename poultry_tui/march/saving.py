"""A march in the store. A war's result is saved with the war, and the march takes it up when it is next loaded."""

import json
import time
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from poultry_tui.content import yaml_tree
from poultry_tui.content.problems import ContentError, Report, Source
from poultry_tui.core.scenario import Data
from poultry_tui.march import progress
from poultry_tui.march.format import read_terms
from poultry_tui.march.progress import KIND, Summary
from poultry_tui.march.state import March
from poultry_tui.march.wars import Takings
from poultry_tui.match.results import PRACTICE, Outcome
from poultry_tui.match.saves import Saves, StoreError


class Saved(NamedTuple):
    id: str
    march: March

    @property
    def origin(self) -> Data:
        """That of the game on the road that it has taken."""
        return {KIND: self.id, "war": len(self.march.story)} | ({PRACTICE: True} if self.march.practice else {})

    def outcome(self, store: Saves) -> Outcome | None:
        return next((each for each in store.results(KIND) if each.origin == self.origin), None)

    def save(self, store: Saves) -> "Saved":
        march = self.march
        opens = min(march.rank + 1, march.ranks) if march.is_finished and not march.practice else 1
        counts, whole = not (march.practice or march.assisted), msgspec.to_builtins(march)
        summary = Summary(march.terms["name"], march.rank, march.wins, march.is_over, opens, counts, whole)
        progress.remember(store, self.id, summary)
        return self


def begin(store: Saves, march: March, in_place_of: Saved | None) -> Saved:
    """Earlier marches keep only their summaries. One that took no road leaves nothing."""
    earlier = progress.summaries(store)
    is_untouched = in_place_of and not in_place_of.march.story
    id_ = in_place_of.id if in_place_of and is_untouched else str(max([time.time_ns(), *map(_after, earlier)]))
    saved = Saved(id_, march).save(store)
    for other, summary in earlier.items():
        if summary.is_over and summary.march and other != id_:
            progress.remember(store, other, summary._replace(march=None))
    return saved


def _after(id_: str) -> int:
    """Ids go on rising even if the clock is set back."""
    return int(id_) + 1 if id_.isdecimal() else 0


def load(store: Saves) -> Saved | None:
    """The march under way, or else the last. Raises StoreError."""
    newest_first = reversed(progress.summaries(store).items())
    for id_, summary in sorted(newest_first, key=lambda item: item[1].is_over):
        if march := _read(summary.march):
            return _settled(store, Saved(id_, march))
    return None


@lru_cache(maxsize=8)
def _terms(text: str) -> Data:
    return read_terms(yaml_tree.from_data(json.loads(text), Source("a saved march")), Report())


def _read(stored: Any) -> March | None:
    """None if it is damaged."""
    with suppress(msgspec.ValidationError, ContentError, LookupError):
        march = msgspec.convert(stored, March)
        march = msgspec.structs.replace(march, terms=_terms(json.dumps(march.terms)))
        march.effect(march.road)
        if march.flock.keys() <= march.terms["units"].keys() and march.wins <= march.length:
            return march
    return None


def _settled(store: Saves, saved: Saved) -> Saved:
    """A war whose game was deleted before its end is lost."""
    outcome = saved.outcome(store) if saved.march.road else None
    if not outcome or (outcome.ended is None and store.record(outcome.id)):
        return saved
    takings = Takings(0, {})
    with suppress(msgspec.ValidationError):
        takings = msgspec.convert([outcome.earned.get(key) for key in Takings._fields], Takings)
    saved = saved._replace(march=saved.march.after(takings, outcome.won, outcome.assisted))
    with suppress(StoreError):  # the next load works it out again
        saved.save(store)
    return saved
