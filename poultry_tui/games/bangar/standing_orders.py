"""The standing orders that a player may give in a war."""

from poultry_tui.games.bangar.state import War, WarPhase


class FightItOut:
    """Never retreat from this battle, and take the suggested losses."""

    chooser = "normal"

    def holds(self, state: War) -> bool:
        return state.battle is not None

    def move(self, state: War) -> str | None:
        return "fight" if state.phase is WarPhase.DECLARE else None
