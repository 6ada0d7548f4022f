"""Chicken!'s entry among the screens."""

from poultry_tui.games.chicken.game import Chicken
from poultry_tui.ui.chicken.dice_pool import die_colours
from poultry_tui.ui.chicken.faces import SIZES, SMALL, draw_die
from poultry_tui.ui.chicken.manual import manual
from poultry_tui.ui.chicken.race_track import jump_list
from poultry_tui.ui.chicken.view import ChickenView
from poultry_tui.ui.home import Home
from poultry_tui.ui.paint.canvas import Canvas
from poultry_tui.ui.paint.lines import Span
from poultry_tui.ui.view import HouseRule, Look


def preview(canvas: Canvas, game: Chicken, home: Home) -> None:
    kinds, colours = game.scenario.data["dice"], die_colours(game, home.palette)
    firsts = [sum(kind["count"] for kind in kinds[:index]) for index in range(len(kinds))]
    fits = (s for s in SIZES if (s.width + 1) * len(kinds) <= canvas.width + 1 and s.height + 4 <= canvas.height)
    size = next(fits, SMALL)
    pitch = max(size.width + 1, (canvas.width + 1) // len(kinds))
    for index, (kind, first) in enumerate(zip(kinds, firsts, strict=True)):
        x, faces = (
            index * pitch,
            [face for face in ("chicken", "egg", "double", "fox", "blank") if face in kind["faces"]],
        )
        draw_die(canvas, x, 0, size, faces[index % len(faces)], colours[first])
        canvas.write(x, size.height, f"{kind['count']} {kind['name']}", "dim", width=pitch - 1)
    canvas.write(0, size.height + 2, [Span("● ", "player0"), Span("· " * 8, "dim"), f"▚ race to {game.target}"])
    canvas.write(0, size.height + 3, jump_list(game))


CHICKEN = Look(
    blurb="A push-your-luck dice race.",
    view=ChickenView,
    manual=manual,
    preview=preview,
    house_rules=(
        HouseRule("reroll_bust_penalty", "Bust penalty", "A bust on the re-roll moves you back."),
        HouseRule("equal_turns", "Equal turns", "The last round is played out; furthest wins."),
    ),
    usual_players=("human", "normal", "easy"),
)
