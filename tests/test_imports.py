"""import-linter holds the layers of packages. This holds the files inside them."""

from graphlib import CycleError, TopologicalSorter

import grimp
import pytest


def test_no_files_import_one_another_in_a_circle():
    """grimp also counts imports for types, and those inside functions."""
    graph = grimp.build_graph("poultry_tui", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    try:
        order = list(TopologicalSorter(imports).static_order())
    except CycleError as error:
        pytest.fail(" is imported by ".join(error.args[1]))
    assert order.index("poultry_tui.core.game") < order.index("poultry_tui.screens.game")
