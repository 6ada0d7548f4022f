"""The rules of the game at hand, between its briefing and its keys."""

from functools import partial

from poultry_tui.core.scenario import Scenario
from poultry_tui.ui.key_actions import KeyAction
from poultry_tui.ui.screens.text import TextScreen
from poultry_tui.ui.view import Section


class RulesScreen(TextScreen):
    def __init__(self, scenario: Scenario, manual: list[Section], keys: Section, topic: str) -> None:
        """Opens at `topic`, the rule for the present step. The briefing and the keys are each one key away."""
        super().__init__(f"The rules of {scenario.name}", [*manual, keys], topic)
        self._opening = "Briefing" if scenario.briefing else ""

    def actions(self) -> list[KeyAction]:
        return [
            KeyAction("first", partial(self._go_to, self.sections[0].topic), self._opening),
            KeyAction("last", partial(self._go_to, self.sections[-1].topic), "Keys"),
            *super().actions(),
        ]

    def _go_to(self, topic: str) -> None:
        self.scroller.scroll_to(y=self.starts[topic], animate=False, immediate=True)
