"""The guided first game of Bangar: a short war, with a tip at each new step."""

from poultry_tui.ui.view import Lesson

LESSON = Lesson(
    scenario="duel",
    rules={"max_rounds": 3},
    seed=1,
    tips={
        "aim": (
            "Whoever holds the most points of land after three rounds wins. The number in a territory is its points, "
            "and its dots are room for units. Press {choose} to claim the one under the cursor, and again to send in "
            "the strongest units that fit, or first type the letters of those you want."
        ),
        "place": (
            "Cavalry (c) hit with a 4 or more, pikes (p) with a 5, and infantry (i) only with a 6. Few units in many "
            "places claim more land, and are easier to beat. Carry on, or press {auto_place} to have the rest placed."
        ),
        "turn": (
            "Each turn you may attack once and reinforce once. Pick a territory of yours, then a lit neighbour: the "
            "odds appear on the right before you commit. Empty land is taken without a fight, so mind what you leave "
            "behind. {jump} and a territory's letter goes straight there. The turn ends when both are done, or on "
            "{end_turn}."
        ),
        "battle": (
            "Every unit rolls a die, and every hit removes an enemy. Before each roll either side may retreat, and "
            "is asked if it has somewhere to go. Press {fight_it_out} to fight to the end."
        ),
        "spoils": ("Win a fight to the last unit and you may levy: call fallen units back from your reserve."),
    },
)
