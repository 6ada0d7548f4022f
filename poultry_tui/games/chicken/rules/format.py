"""The keys of a Chicken! scenario, the checks that its race can end, and the tips that teach its rules."""

from poultry_tui.content.formats import (
    LARGE,
    START,
    Format,
    RuleTip,
    Situation,
    check_head_starts,
    fill_players,
    seat_fields,
)
from poultry_tui.content.problems import Report
from poultry_tui.content.shapes import Field, Fields, Flag, Many, MapOf, Number, Text, Word
from poultry_tui.core.scenario import Data
from poultry_tui.core.words import count
from poultry_tui.games.chicken.rules.game import FACES, Busted, Chicken, Hatched, Race, Scored, chickens, dice_of

MOST_DICE = 24
LONGEST_TRACK = 200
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


# When several are due at once, they are shown in this order.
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


_DIE = Fields(
    {
        "name": Field(Text(), "What these dice are called. The name of a colour also paints them.", "white"),
        "count": Field(Number(1, MOST_DICE), "How many such dice there are.", "4"),
        "faces": Field(
            Many(Word(FACES), "[chicken, egg, fox, blank]", 1, 20, "faces"),
            "The faces of each die: chicken, double, egg, fox or blank.",
            "[chicken, egg, fox, blank]",
        ),
    }
)


class ChickenFormat(Format):
    most_players = 8
    tips = TIPS
    keys = {
        "dice": Field(
            Many(_DIE, "- {name: white, count: 4, faces: [chicken, egg, fox]}", 1, MOST_DICE, "kinds of dice"),
            "The kinds of dice. The first is the starting hand; eggs hatch the others in this order.",
        ),
        "jumps": Field(
            MapOf(Number(1, LONGEST_TRACK), Number(0, LONGEST_TRACK), "{7: 10, 18: 14}"),
            "Shortcuts and slides: a piece that scores and lands on the first square goes to the second.",
        ),
    }
    seat_keys = seat_fields(most_players, LONGEST_TRACK, "For a number of players, the square that each starts on.", {})
    rules = {
        "target": Field(Number(1, LONGEST_TRACK), "The square to reach."),
        "bust_at": Field(Number(1, LARGE), "How many foxes are a bust."),
        "chicken_out_cost": Field(Number(0, LARGE), "The squares that chickening out costs."),
        "reroll_bust_penalty": Field(Flag(), "A bust on the re-roll moves you back by your chickens."),
        "equal_turns": Field(Flag(), "The last round is played out; the highest score wins."),
    }

    def fill(self, data: Data, standard: Data, report: Report) -> None:
        data.setdefault("dice", standard.get("dice"))
        fill_players(data, self.most_players, report)

    def check(self, data: Data, report: Report) -> None:
        check_head_starts(data, report)
        if report.sound("head_start") and report.sound("rules"):
            _check_starting_squares(data, report)
        if report.sound("jumps") and report.sound("rules"):
            _check_jumps(data, report)
        if not report.sound("dice"):
            return
        if (total := sum(kind["count"] for kind in data["dice"])) > MOST_DICE:
            message = f"{total} dice are past the limit of {MOST_DICE}; lower a `count`"
            report.error(("dice", len(data["dice"]) - 1, "count"), message)
        elif report.sound("rules"):
            _check_the_race_ends(data, report)


def _check_starting_squares(data: Data, report: Report) -> None:
    target = data["rules"]["target"]
    for players, squares in data.get("head_start", {}).items():
        for seat, square in enumerate(squares):
            if square >= target:
                message = f"the race ends at {target}, so nobody can start on {square}; write {target - 1} or less"
                report.error(("head_start", players, seat), message)


def _check_jumps(data: Data, report: Report) -> None:
    target, jumps = data["rules"]["target"], data.get("jumps", {})
    for start, end in jumps.items():
        trail = ("jumps", start)
        if int(start) >= target:
            message = f"the race ends at {target}, so no jump can start at {start}; pick a square before it"
            report.error(trail, message, report.key(trail))
        elif end > target:
            report.error(trail, f"square {end} is past the end of the track; write {target} or less")
        elif end == int(start):
            report.warn(trail, "this jump goes nowhere; name another square, or remove it")
        elif str(end) in jumps:
            report.warn(trail, f"jumps do not chain, so a piece stays on {end}; name the last square instead")


def _check_the_race_ends(data: Data, report: Report) -> None:
    dice, rules = dice_of(data), data["rules"]
    gains, largest_hand = _possible_gains(data)
    if not gains:
        message = "no roll can score, so the race cannot end; give the first dice a `chicken` face"
        if any(chickens(die.faces) for die in dice[:largest_hand]):
            message = "every roll with a `chicken` is bust, so the race cannot end; raise `bust_at`"
        report.error(("dice",), message, report.key(("dice",)))
        return
    if largest_hand < len(dice):
        report.warn(("dice",), "some dice can never hatch; give the first dice an `egg` face", report.key(("dice",)))
    if sum("fox" in die.faces for die in dice[:largest_hand]) < rules["bust_at"]:
        message = "nobody can ever go bust; add `fox` faces or lower `bust_at`"
        report.warn(("dice",), message, report.key(("dice",)))
    if report.sound("jumps") and report.sound("head_start") and (stuck := _dead_end(data, gains)) is not None:
        message = f"from square {stuck} the jumps never let a piece finish, so the race cannot end; remove one"
        report.error(("jumps",), message, report.key(("jumps",)))


def _possible_gains(data: Data) -> tuple[set[int], int]:
    """The points that a turn can score, and the largest hand that eggs can hatch.

    A re-roll ends as some first roll of the same dice might, so first rolls are all that need counting.
    """
    dice, bust_at = dice_of(data), data["rules"]["bust_at"]

    def with_die(rolls: set[tuple[int, int]], faces: set[tuple[int, bool]]) -> set[tuple[int, int]]:
        return {(total + more, foxes + fox) for total, foxes in rolls for more, fox in faces if foxes + fox < bust_at}

    gains: set[int] = set()
    hands = {data["dice"][0]["count"]}  # several eggs at once may skip a size
    scoring = hatching = {(0, 0)}  # chickens or eggs, and foxes, of each roll that is not bust
    for hand, die in enumerate(dice, 1):
        scoring = with_die(scoring, {(chickens([face]), face == "fox") for face in die.faces})
        hatching = with_die(hatching, {(face == "egg", face == "fox") for face in die.faces})
        if hand in hands:
            gains |= {points for points, _ in scoring if points}
            hands |= {min(hand + eggs, len(dice)) for eggs, _ in hatching}
    return gains, max(hands)


def _dead_end(data: Data, gains: set[int]) -> int | None:
    """A square that a piece can reach and from which it can never finish."""
    target, jumps = data["rules"]["target"], data.get("jumps", {})
    landings = [{jumps.get(str(square + gain), square + gain) for gain in gains} for square in range(target)]
    reached = {0}.union(*data.get("head_start", {}).values())
    frontier = list(reached)
    while frontier:
        new = {square for square in landings[frontier.pop()] if square < target} - reached
        reached |= new
        frontier += new
    stuck = set(range(target))
    while escaping := {square for square in stuck if not landings[square] <= stuck}:
        stuck -= escaping
    return max(stuck & reached, default=None)
