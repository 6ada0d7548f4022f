"""Chicken!'s `GameUI`: what set-up and the game screen need of it."""

from collections import Counter

from poultry_tui.games.chicken.game import Chicken
from poultry_tui.ui.chicken.course import jump_list
from poultry_tui.ui.chicken.dice_pool import die_colours
from poultry_tui.ui.chicken.faces import SIZES, draw_die
from poultry_tui.ui.chicken.manual import manual
from poultry_tui.ui.chicken.narration import ChickenNarrator
from poultry_tui.ui.chicken.view import ChickenView
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Line, Span, padded, wrapped
from poultry_tui.ui.user_context import UserContext
from poultry_tui.ui.view import GameUI, HouseRule


def preview(canvas: Canvas, game: Chicken, user: UserContext) -> None:
    """Every face of every kind of dice, or where that does not fit, three faces and a list."""
    kinds, colours = game.scenario.data["dice"], die_colours(game, user.palette)
    inks = [colours[sum(earlier["count"] for earlier in kinds[:index])] for index in range(len(kinds))]
    lines: list[Line] = []
    for kind, colour in zip(kinds, inks, strict=True):
        sides = [f"{number} {face}".removeprefix("1 ") for face, number in Counter(kind["faces"]).items()]
        faces = ", ".join(sides)
        if len(faces) + 11 > canvas.width:
            faces = " ".join(side for side in sides if "blank" not in side)
        lines.append([Span(padded(f"{kind['count']} {kind['name']}", 10), colour, True), " ", faces])
    lines += wrapped([f"Race to {game.target}  ", *jump_list(game)], canvas.width)
    room = canvas.height - len(lines) - 1
    sizes = SIZES if user.display.pictures else SIZES[-1:]
    widest = max(len(kind["faces"]) for kind in kinds)
    if size := next(
        (s for s in sizes if widest * (s.width + 1) <= canvas.width and len(kinds) * s.height <= room), None
    ):
        for row, (kind, colour) in enumerate(zip(kinds, inks, strict=True)):
            canvas.write(0, y := row * (size.height + 1), lines[row])
            for column, face in enumerate(kind["faces"]):
                draw_die(canvas, column * (size.width + 1), y + 1, size, face, colour)
        for y, line in enumerate(lines[len(kinds) :], len(kinds) * (size.height + 1) + 1):
            canvas.write(0, y, line)
        return
    size = next((s for s in sizes if 3 * s.width + 2 <= canvas.width and s.height <= room), None)
    if size:
        for index, face in enumerate(("chicken", "egg", "fox")):
            draw_die(canvas, index * (size.width + 1), 0, size, face, colours[0])
    for y, line in enumerate(lines, size.height + 1 if size else 0):
        canvas.write(0, y, line)


GAME_UI = GameUI(
    blurb="A push-your-luck dice race.",
    view=ChickenView,
    narrator=ChickenNarrator,
    manual=manual,
    preview=preview,
    house_rules=(
        HouseRule("reroll_bust_penalty", "Bust penalty", "A bust on the re-roll moves you back."),
        HouseRule("equal_turns", "Equal turns", "The last round is played out; furthest wins."),
    ),
    leanings={
        "daring": "re-rolls at long odds",
        "-daring": "stops at two foxes",
        "grit": "will not chicken out",
        "-grit": "chickens out of a big hand",
        "cruelty": "passes on poor dice to spite you",
        "grudge": "takes risks to catch whoever went past",
        "thrift": "banks a rich roll",
    },
    usual_players=("human", "normal", "easy"),
    alike_levels=("normal", "hard", "expert"),
)
