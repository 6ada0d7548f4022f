"""Remakes the pictures and the recording in docs/ from the real program in a real pseudo-terminal.

    scripts/setup dev && .venv/bin/python -m scripts.screenshots [NAME]...

A NAME is a picture's, or `poultry` for the recording; the default is all of them. Needs the font DejaVu Sans Mono.
"""

import os
import sys
import tempfile
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import SimpleNamespace

from PIL import Image, ImageDraw, ImageFont

from poultry_tui.ai.game_bots import bot_for
from poultry_tui.campaign.format import bundled_campaign
from poultry_tui.campaign.missions import begin
from poultry_tui.content.files import Folders
from poultry_tui.content.loader import Library
from poultry_tui.march import saving
from poultry_tui.march.format import bundled_march
from poultry_tui.march.state import March
from poultry_tui.match.match import Match
from poultry_tui.match.seats import by_side, seat
from poultry_tui.storage.local import Store
from tests.march.marching import after_wins
from tests.terminal import Terminal

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
WIDTH, HEIGHT = 9, 18
HALVES = {"▀": (0, 0.5), "▄": (0.5, 1), "█": (0, 1)}
SIZE = 120, 40
FRAME = 0.1
MISSIONS_WON = 8


def played(match: Match, to_round: int | None = None) -> Match:
    """Up to the first seat's turn in that round, or to the end, with `normal` moving for the people."""
    bots = [bot_for(match.game, "normal" if sitter.is_human else sitter.player) for sitter in match.seats]
    while not match.result and (match.state.round, match.to_move) != (to_round, 0):
        if match.to_move is None:
            match.throw()
        else:
            match.submit(match.to_move, bots[match.to_move].decide(match.state, match.luck()))
    return match


def game(name: str, players: str, seed: int, to_round: int | None, store: Store) -> None:
    """It is saved and then resumed, since `play --seed` would label it as practice."""
    scenario = Library().load(name)
    store.save(played(Match(scenario, by_side(seat(players.split(",")), scenario), seed), to_round), None)


def missions(store: Store) -> None:
    campaign = bundled_campaign()
    for mission in campaign.missions[:MISSIONS_WON]:
        for seed in range(100):
            match = begin(campaign.key, mission)
            match.seed = seed
            store.save(played(match), None)
            if match.lone_person in match.result.winners:
                break


def march(store: Store) -> None:
    saving.begin(store, after_wins(March.begin(bundled_march(), 3), 3).take_no_banner(), None)


RACE = partial(game, "chicken", "human,spur,human,broody", 8, 3)
SIEGE = partial(game, "cockcrow-keep", "human,human", 1, 1)

# For each picture: what to save first, the arguments, the window, and the keys to press, each when the screen has
# come to rest. A `-` does nothing, and so waits.
SCENES = {
    "map": (partial(game, "four-shires", "human,spur,broody", 3, 1), "resume", (200, 60), "-"),
    "chicken": (RACE, "resume", SIZE, "r"),
    "bangar": (partial(game, "bangar", "human,human", 2, 1), "resume", SIZE, "tab enter"),
    "battle": (SIEGE, "resume", SIZE, "enter enter i g enter i e enter c c enter"),
    "campaign": (missions, "campaign", SIZE, "-"),
    "march": (march, "march", (100, 30), "- -"),
    "editor": (None, "edit farm.yaml", (100, 30), "down " * 5 + "enter down down right right right right"),
    "review": (
        partial(game, "harvest-war", "human,1600", 1, None),
        "replay 1",
        (100, 30),
        "w " + "- " * 30 + "down down",
    ),
}
# For each part: what to save first, the keys to press before it, and then keys, each with the seconds to film after it.
RECORDING = [
    (SIEGE, "enter enter", ":1.5 i:0 g:0.6 enter:0.6 i:0 e:1.2 enter:0.6 c:0.3 c:0.6 enter:3.5 enter:1"),
    (RACE, "", ":0.6 r:1.8 enter:3"),
]


def photograph(screen) -> Image.Image:
    fonts = {bold: ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 15) for bold in (False, True)}
    image = Image.new("RGB", (screen.columns * WIDTH, screen.lines * HEIGHT))
    pen = ImageDraw.Draw(image)
    cells = [(x * WIDTH, y * HEIGHT, screen.buffer[y][x]) for y in range(screen.lines) for x in range(screen.columns)]
    for x, y, cell in cells:
        pen.rectangle((x, y, x + WIDTH, y + HEIGHT), f"#{cell.bg}")
    for x, y, cell in cells:
        if cell.data in HALVES:  # as terminals do, so that pixels meet without seams
            top, bottom = HALVES[cell.data]
            pen.rectangle((x, y + top * HEIGHT, x + WIDTH - 1, y + bottom * HEIGHT - 1), f"#{cell.fg}")
        elif cell.data.strip():
            pen.text((x, y), cell.data, f"#{cell.fg}", fonts[cell.bold])
    return image


def settled(terminal, keys):
    for key in keys.split():
        terminal.shows(None, within=0.8)
        terminal.press(key)
    terminal.shows(None, within=1)


@contextmanager
def opened(prepare, arguments, size, pace):
    with tempfile.TemporaryDirectory() as home:
        os.environ["POULTRY_HOME"] = home
        Path(home, "settings.yaml").write_text(f"pace: {pace}\ntips: false\n")
        if prepare:
            prepare(Store(Folders.usual().store))
        with Terminal(*arguments.split(), size=size, cwd=home) as terminal:
            terminal.expect("Quit" if arguments.startswith("replay") else "enter")
            yield terminal


def record() -> None:
    screens = []
    for prepare, unseen, script in RECORDING:
        with opened(prepare, "resume", SIZE, "fast") as terminal:
            settled(terminal, unseen)
            for step in script.split():
                key, _, seconds = step.partition(":")
                terminal.press(*[key] * bool(key))
                for _ in range(round(float(seconds) / FRAME)):
                    terminal.shows(None, within=FRAME)
                    while terminal.received.rfind(b"?2026h") > terminal.received.rfind(b"?2026l"):  # in mid-frame
                        terminal.shows(None, within=0.001)
                    screens.append({y: row.copy() for y, row in terminal.screen.buffer.items()})
    frames = [
        photograph(SimpleNamespace(columns=SIZE[0], lines=SIZE[1], buffer=buffer)).quantize(256) for buffer in screens
    ]
    frames[0].save(PICTURES / "poultry.gif", save_all=True, append_images=frames[1:], duration=FRAME * 1000, loop=0)


def shoot(name: str) -> None:
    prepare, arguments, size, keys = SCENES[name]
    with opened(prepare, arguments, size, "instant") as terminal:
        settled(terminal, keys)
        photograph(terminal.screen).quantize(256).save(PICTURES / f"{name}.png", optimize=True)


def main() -> None:
    makers = {name: partial(shoot, name) for name in SCENES} | {"poultry": record}
    names = sys.argv[1:] or list(makers)
    if unknown := [name for name in names if name not in makers]:
        sys.exit(f"There is no picture called {unknown[0]}. They are: {', '.join(makers)}.")
    PICTURES.mkdir(exist_ok=True)
    for name in names:
        makers[name]()


if __name__ == "__main__":
    main()
