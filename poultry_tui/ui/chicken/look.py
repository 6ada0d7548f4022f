"""Chicken!'s entry among the screens."""

from collections import Counter

from poultry_tui.games.chicken.game import Chicken
from poultry_tui.ui.chicken.dice_pool import die_colours
from poultry_tui.ui.chicken.faces import SIZES, draw_die
from poultry_tui.ui.chicken.lesson import LESSON
from poultry_tui.ui.chicken.manual import manual
from poultry_tui.ui.chicken.race_track import jump_list
from poultry_tui.ui.chicken.story import ChickenTeller
from poultry_tui.ui.chicken.view import ChickenView
from poultry_tui.ui.home import Home
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Line, Span, padded, wrapped
from poultry_tui.ui.view import HouseRule, Look


def preview(canvas: Canvas, game: Chicken, home: Home) -> None:
    kinds, colours = game.scenario.data["dice"], die_colours(game, home.palette)
    lines: list[Line] = []
    for index, kind in enumerate(kinds):
        colour = colours[sum(earlier["count"] for earlier in kinds[:index])]
        sides = [f"{number} {face}".removeprefix("1 ") for face, number in Counter(kind["faces"]).items()]
        faces = ", ".join(sides)
        if len(faces) + 11 > canvas.width:
            faces = " ".join(side for side in sides if "blank" not in side)
        lines.append([Span(padded(f"{kind['count']} {kind['name']}", 10), colour, True), " ", faces])
    lines += wrapped([f"Race to {game.target}  ", *jump_list(game)], canvas.width)
    room = canvas.height - len(lines) - 1
    sizes = SIZES[2:] if home.display.pictures else SIZES[-1:]
    size = next((s for s in sizes if 3 * s.width + 2 <= canvas.width and s.height <= room), None)
    if size:
        for index, face in enumerate(("chicken", "egg", "fox")):
            draw_die(canvas, index * (size.width + 1), 0, size, face, colours[0])
    for y, line in enumerate(lines, size.height + 1 if size else 0):
        canvas.write(0, y, line)


CHICKEN = Look(
    blurb="A push-your-luck dice race.",
    view=ChickenView,
    teller=ChickenTeller,
    manual=manual,
    preview=preview,
    house_rules=(
        HouseRule("reroll_bust_penalty", "Bust penalty", "A bust on the re-roll moves you back."),
        HouseRule("equal_turns", "Equal turns", "The last round is played out; furthest wins."),
    ),
    lesson=LESSON,
    usual_players=("human", "normal", "easy"),
)
