"""Which of a mission's tips are due. It follows from the moves so far, so a resumed game repeats none."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from poultry_tui.content.formats.base import format_of
from poultry_tui.content.tips.base import START, RuleTip, Situation
from poultry_tui.core.game import Event
from poultry_tui.match.missions import Attempt

AT_ONCE = 2
"""Any more wait for the player's next move."""
_ANY_START: RuleTip[Any, Any] = RuleTip("To begin", lambda now: True, lambda game: "")


class DueTip(NamedTuple):
    title: str
    text: str
    keys: str
    typed: str


class MissionTips:
    def __init__(self, attempt: Attempt) -> None:
        self._match, self._seat, self._mission = attempt.match, attempt.seat, attempt.mission
        known, wanted = format_of(attempt.mission.scenario.game).tips, {*self._mission.teaches, *self._mission.tips}
        self._waiting = {name: tip for name, tip in ({START: _ANY_START} | known).items() if name in wanted}
        self._asked: Any = None
        events: list[Event] = []
        for step in self._match.steps:
            if step.seat == self._seat and not step.made_by:
                self._take(step.before, events)
            events += step.events

    def due(self) -> list[DueTip]:
        """Call this when the player is asked for a move. Each tip is given once."""
        if self._asked is self._match.state or not self._waiting:
            return []
        self._asked = self._match.state
        return self._take(self._asked, [event for step in self._match.steps for event in step.events])

    def silence(self) -> None:
        self._waiting.clear()

    def _take(self, state: Any, events: Sequence[Event]) -> list[DueTip]:
        now, tips = Situation(self._match.game, state, self._seat, events), []
        for name in [name for name, tip in self._waiting.items() if tip.matters(now)][:AT_ONCE]:
            tip, own = self._waiting.pop(name), self._mission.tips.get(name, "")
            if name in self._mission.teaches:
                tips.append(DueTip(tip.title, f"{own} {tip.rule(now.game)}".lstrip(), tip.keys, tip.typed))
            else:
                tips.append(DueTip(tip.title, own, "", ""))
        return tips
