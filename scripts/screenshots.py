"""Remakes the pictures and the recording in docs/ from the real program in a real pseudo-terminal.

    scripts/setup dev && .venv/bin/python -m scripts.screenshots

Needs the font DejaVu Sans Mono.
"""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from PIL import Image, ImageDraw, ImageFont

from tests.terminal import Terminal

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
RECORDS = PICTURES.parent.parent / "tests" / "cases" / "records"
WIDTH, HEIGHT = 9, 18
HALVES = {"▀": (0, 0.5), "▄": (0.5, 1), "█": (0, 1)}

SIZE = 120, 40
RACE = "play chicken --seats human,normal,easy --seed 8"
SIEGE = "play cockcrow-keep --seats human,easy --seed 1"

# For each picture: the arguments, the window, and the keys to press, each when the screen has come to rest.
# A `-` does nothing, and so waits.
SCENES = {
    "map": ("play four-shires --seats human,easy,easy --seed 3", (200, 60), "enter - a - - - -"),
    "chicken": (RACE, SIZE, "enter " * 3),
    "bangar": ("play bangar --seats human,easy --seed 2", SIZE, "a - - enter i d"),
    "battle": (SIEGE, SIZE, "enter enter i g enter i e enter c c enter"),
    "editor": ("edit farm.yaml", (100, 30), "down " * 5 + "enter down down right right right right"),
    "review": (f"replay {RECORDS}/chicken-2-players.json", (100, 30), "w - - - - down"),
}
# For each part: the arguments, the keys to press before it, and then keys, each with the seconds to film after it.
RECORDING = [
    (SIEGE, "enter enter", ":1.5 i:0 g:0.6 enter:0.6 i:0 e:1.2 enter:0.6 c:0.3 c:0.6 enter:3.5 enter:1"),
    (RACE, "", ":0.6 enter:1.8 enter:3"),
]
FRAME = 0.1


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
def new_home(pace):
    with tempfile.TemporaryDirectory() as home:
        os.environ["POULTRY_HOME"] = home
        Path(home, "settings.yaml").write_text(f"pace: {pace}\n")
        yield home


def record() -> None:
    screens = []
    for arguments, unseen, script in RECORDING:
        with new_home("fast"), Terminal(*arguments.split(), size=SIZE) as terminal:
            terminal.expect("enter")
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


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    for name, (arguments, size, keys) in SCENES.items():
        with new_home("instant") as home, Terminal(*arguments.split(), size=size, cwd=home) as terminal:
            terminal.expect("Quit" if name == "review" else "enter")
            settled(terminal, keys)
            photograph(terminal.screen).quantize(256).save(PICTURES / f"{name}.png", optimize=True)
    record()


if __name__ == "__main__":
    main()
