"""The guided first game of Bangar: a short war, with a tip at each new step."""

from poultry_tui.ui.view import Lesson

LESSON = Lesson(
    scenario="duel",
    rules={"max_rounds": 3},
    seed=1,
    tips={
        "aim": (
            "The most points of land after three rounds wins. A territory's number is its points and its room for "
            "units. {choose} claims it, and {choose} again sends the strongest that fit, or those you type."
        ),
        "place": (
            "Cavalry (c) hit with a 4 or more, pikes (p) with a 5, and infantry (i) only with a 6. Few units in many "
            "places claim more land, and are easier to beat. Carry on, or press {auto_place} to have the rest placed."
        ),
        "turn": (
            "Each turn you may attack once and reinforce once; {end_turn} ends it early. Pick your territory, then a "
            "lit neighbour, to see the odds. Empty land falls without a fight, so mind what you leave behind."
        ),
        "battle": (
            "Every unit rolls a die, and every hit removes an enemy. Before each roll either side may retreat, and "
            "is asked if it has somewhere to go. Press {fight_it_out} to fight to the end."
        ),
        "spoils": ("Win a fight to the last unit and you may levy: call fallen units back from your reserve."),
    },
)
