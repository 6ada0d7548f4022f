"""The rules of Chicken!, with a scenario's own numbers."""

from poultry_tui.core.scenario import Scenario
from poultry_tui.core.words import count, listed
from poultry_tui.games.chicken.game import Chicken
from poultry_tui.ui.briefing import MARKS, briefing_sections, head_start_rules
from poultry_tui.ui.chicken.course import jump_list
from poultry_tui.ui.paint.lines import Line, Span
from poultry_tui.ui.view import Section


def manual(scenario: Scenario) -> list[Section]:
    game, kinds = Chicken(scenario, scenario.players[0]), scenario.data["dice"]
    start = count(game.starting_hand, f"{kinds[0]['name']} die", f"{kinds[0]['name']} dice")
    foxes = count(game.bust_at, "fox", "foxes")
    aim: list[Line] = [
        f"Race to square {game.target}. Each chicken that you roll moves you one square, eggs hatch more dice, "
        f"and {foxes} end your turn with nothing.",
        "• When someone gets there the round is played out, and the highest score wins. Our call: a tie is shared."
        if game.equal_turns
        else "• The first to get there, or past it, wins at once.",
    ]
    if game.jumps:
        aim.append(
            "• Our addition: score and land exactly on a jump, and you go where it leads. "
            "Jumps do not chain, and moving back never sets one off."
        )
        aim.append(["  ", *jump_list(game)])
    aim += head_start_rules(scenario, "start on squares")
    aim += ["", [Span(MARKS, "dim")]]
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
        choosing.append("• A bust on the re-roll also moves you back by the chickens rolled. Our call: in both rolls.")
    dice: list[Line] = [[Span(f"{kind['count']} {kind['name']}: ", bold=True), listed(kind["faces"])] for kind in kinds]
    if any(kind["name"] == "orange" and "double" in kind["faces"] for kind in kinds):
        dice.append("Our call: of an orange die's faces, only the double and two foxes are published.")
    return [
        *briefing_sections(scenario),
        Section("aim", "The race", aim),
        Section("roll", "Rolling", rolling),
        Section("choose", "Stop, or push your luck", choosing),
        Section("dice", "The dice", [*dice, "", "Chicken! was designed by Scott Almes. This version is unofficial."]),
    ]
