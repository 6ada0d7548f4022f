"""Chicken!'s `GameUI`: its rules as the app shows them, its preview in set-up, and its views."""

from collections import Counter

from poultry_tui.core.scenario import Scenario
from poultry_tui.core.words import count, listed
from poultry_tui.games.chicken.rules.game import Chicken
from poultry_tui.games.chicken.view.board_view import ChickenView
from poultry_tui.games.chicken.view.dice_pool import SIZES, die_colours, draw_die
from poultry_tui.games.chicken.view.farm_track import jump_list
from poultry_tui.games.chicken.view.narration import ChickenNarrator
from poultry_tui.screens.game_ui import GameUI, HouseRule, Section, briefing_sections, head_start_rules
from poultry_tui.tui.canvas import Canvas
from poultry_tui.tui.lines import Line, Span, padded, wrapped
from poultry_tui.tui.user import UserContext

SOURCE = "Based on Scott Almes's published rules. A * after a sentence shows where we filled a gap in them."


def manual(scenario: Scenario) -> list[Section]:
    game, kinds = Chicken(scenario, scenario.players[0]), scenario.data["dice"]
    start = count(game.starting_hand, f"{kinds[0]['name']} die", f"{kinds[0]['name']} dice")
    foxes = count(game.bust_at, "fox", "foxes")
    aim: list[Line] = [
        f"Race to square {game.target}. Each chicken that you roll moves you one square, eggs hatch more dice, "
        f"and {foxes} end your turn with nothing.",
        "• When someone gets there the round is played out, and the highest score wins. A tie is shared.*"
        if game.equal_turns
        else "• The first to get there, or past it, wins at once.",
    ]
    if game.jumps:
        aim.append(
            "• Our addition: score and land exactly on a jump, and you go where it leads. "
            "One jump never leads into another, and moving back never sets one off."
        )
        aim.append(["  ", *jump_list(game)])
    aim += [*head_start_rules(scenario, "start on squares"), "", [Span(SOURCE, "dim")]]
    rolling: list[Line] = [
        f"You get the dice that the last player ended with. The game starts with {start}.",
        f"• With more than that you may chicken out: go back {count(game.chicken_out_cost, 'square')} (never below 0) "
        f"and roll only the {start}.",
        f"• Roll them all. With {foxes} or more you are bust: you score nothing, no egg hatches, and the next "
        f"player starts again with {start}.",
    ]
    if len(kinds) > 1:
        order = ", then ".join(kind["name"] for kind in kinds[1:])
        rolling.append(f"• Otherwise each egg hatches one die from the coop while any is left: {order}.")
    choosing: list[Line] = [
        "• Stop: move a square for each chicken (a double is two) and pass on all your dice, hatched ones too.",
        "• Or re-roll, once. Chickens and foxes stay; you throw every blank, every egg and every die just hatched, "
        "with no picking. The foxes of both rolls count together. If you are not bust, new eggs hatch and you score.",
    ]
    if game.reroll_bust_penalty:
        choosing.append("• A bust on the re-roll also moves you back a square for each chicken. Both rolls count.*")
    dice: list[Line] = [[Span(f"{kind['count']} {kind['name']}: ", bold=True), listed(kind["faces"])] for kind in kinds]
    if any(kind["name"] == "orange" and "double" in kind["faces"] for kind in kinds):
        dice.append("Only the orange die's double and two foxes were published, so its other faces are ours.*")
    return [
        *briefing_sections(scenario),
        Section("aim", "The race", aim),
        Section("roll", "Rolling", rolling),
        Section("choose", "Stop, or push your luck", choosing),
        Section("dice", "The dice", [*dice, "", "Chicken! was designed by Scott Almes. This version is unofficial."]),
    ]


def preview(canvas: Canvas, game: Chicken, user: UserContext) -> None:
    """Draw every face of each kind of dice. If they do not fit, draw three sample faces and list the rest."""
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
)
