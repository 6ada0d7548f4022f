"""The migration of tables that were stored before their terms said where their scenarios came from."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from poultry_tui.content.shelf import Library
from poultry_tui.core.errors import PoultryError
from poultry_tui.core.scenario import Data, Scenario
from poultry_tui.ssh.lobby.table import BUNDLED, HOSTS, UPLOAD, Table
from poultry_tui.storage.tables import TableStore
from poultry_tui.ui.game_setup import rule_sets_of


def add_sources(tables: Iterable[Table], store: TableStore, host_folder: Path) -> None:
    """A scenario counts as an upload unless, apart from its rules, it is a bundled one or the host's."""
    if not (old := [table for table in tables if not table.terms.source]):
        return
    library = Library(host_folder)
    known = [
        (HOSTS if path.parent == host_folder else BUNDLED, _without_rules(rules.scenario))
        for name, path in library.files().items()
        if (scenario := library.check(name).scenario)
        for rules in rule_sets_of(scenario)
    ]
    for table in old:
        with suppress(PoultryError):  # a damaged game is reported when it is opened
            scenario = store.scenario(table.code) if table.game_id is None else store.load(table.game_id).game.scenario
            source = next((source for source, data in known if data == _without_rules(scenario)), UPLOAD)
            table.terms.set_source(source, scenario)
            table.keep()


def _without_rules(scenario: Scenario) -> Data:
    """Set-up changes rules, and a server signs the host's scenarios."""
    return scenario.data | {"rules": None, "author": None}
