"""Whether loading time grows in step with a file's size, and how quickly a hostile one is refused.

.venv/bin/python benchmarks/loading.py
"""

import timeit
from pathlib import Path

from poultry_tui.content.loader import Library, check_file
from poultry_tui.games.bangar.maps.generator import generate

BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(15))
HOSTILE = {"ballooning aliases": BOMB, "deep nesting": "[" * 200_000, "too large": "#" * 300_000}


def seconds(text: str) -> float:
    return min(timeit.repeat(lambda: check_file(Path("map"), Library().find, text.encode()), number=1, repeat=5))


def main() -> None:
    maps = {size: generate(size, 4, 1) for size in (25, 50, 100, 200)}
    unit = seconds(maps[25])
    for size, text in maps.items():
        print(f"{size} territories: {len(text) / len(maps[25]):.1f} × the size, {seconds(text) / unit:.1f} × the time")
    for name, text in HOSTILE.items():
        print(f"{name}: refused in {seconds(text) / unit:.1f} × the time of loading 25 territories")


if __name__ == "__main__":
    main()
