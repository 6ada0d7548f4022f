"""Chicken!'s rules as tips. When several are due at once, the first here comes first."""

from poultry_tui.content.tips.base import START, RuleTip, Situation
from poultry_tui.core.words import count
from poultry_tui.games.chicken.events import Busted, Hatched, Scored
from poultry_tui.games.chicken.game import Chicken
from poultry_tui.games.chicken.state import Race

Now = Situation[Chicken, Race]


def _may(now: Now, move: str) -> bool:
    return move in now.game.legal(now.state)


def _jump_is_near(now: Now) -> bool:
    return any(0 < square - now.state.scores[now.seat] <= now.state.hand for square in now.game.jumps)


def _chickening_out(game: Chicken) -> str:
    roll = f"roll only {count(game.starting_hand, 'die', 'dice')}"
    if not game.chicken_out_cost:
        return f"If a hand looks too hot, chicken out and {roll}. Here that costs nothing."
    back = count(game.chicken_out_cost, "square")
    return f"If a hand looks too hot, chicken out: go back {back}, and {roll}. It is free on square 0."


TIPS: dict[str, RuleTip[Chicken, Race]] = {
    START: RuleTip("The race", lambda now: True, lambda game: f"Race your rivals to square {game.target}."),
    "roll": RuleTip(
        "Rolling",
        lambda now: _may(now, "roll"),
        lambda game: (
            f"Each chicken that you roll moves you one square, but with {count(game.bust_at, 'fox', 'foxes')} in a "
            "turn you score nothing."
        ),
        "{choose} rolls.",
        "Type roll.",
    ),
    "reroll": RuleTip(
        "The re-roll",
        lambda now: _may(now, "reroll"),
        lambda game: (
            "Chickens and foxes are now locked. You may stop and score, or throw all the other dice once more. "
            "New foxes add to the old."
        ),
        "The risk is beside the choice.",
        "Type stop or reroll.",
    ),
    "chicken_out": RuleTip(
        "Chickening out",
        lambda now: _may(now, "chicken-out"),
        _chickening_out,
        "{chicken_out} does it.",
        "Type chicken-out.",
    ),
    "hatch": RuleTip(
        "Eggs",
        lambda now: now.has_seen(Hatched),
        lambda game: "Each egg hatches one more die from the coop. A re-roll throws the hatched dice too.",
    ),
    "pass": RuleTip(
        "Passing the dice",
        lambda now: any(isinstance(event, Scored) and event.passed > now.game.starting_hand for event in now.events),
        lambda game: (
            "Whoever scores passes on all their dice, hatched ones included. More dice bring more chickens and more "
            "foxes, so a big hand is both a gift and a trap."
        ),
    ),
    "bust": RuleTip(
        "Bust",
        lambda now: now.has_seen(Busted),
        lambda game: (
            f"A turn with {count(game.bust_at, 'fox', 'foxes')} or more is a bust. Nothing is scored, the hatched dice "
            f"go back to the coop, and the next player starts with {game.starting_hand}."
        ),
    ),
    "jump": RuleTip(
        "Jumps",
        _jump_is_near,
        lambda game: "Score and land exactly on a jump, and you go on to its other end, forwards or back.",
    ),
}
