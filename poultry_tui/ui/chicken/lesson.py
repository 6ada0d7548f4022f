"""The guided first game of Chicken!: a short race, with a tip at each new step."""

from poultry_tui.ui.view import Lesson

LESSON = Lesson(
    scenario="chicken",
    rules={"target": 10},
    seed=3,
    tips={
        "aim": (
            "This is a short race, to square 10. Every chicken that you roll moves you one square. Three foxes in one "
            "turn, and you score nothing. Press {choose} to roll."
        ),
        "choose": (
            "Chickens and foxes are now locked, and each egg has hatched another die. You may throw the loose ones "
            "once more, but new foxes add to the old. The risk is beside the choice, and {hint} asks the coach."
        ),
        "roll": (
            "You get whatever dice the last player ended with. More dice bring more chickens and more foxes. If a "
            "hand looks too hot you can chicken out: back one square, and only four dice. That is all there is to "
            "know!"
        ),
    },
)
