"""The review of a game: what the dice did, how well each player chose, and what each should learn.

Luck and mistakes are measured between equals, so that they mean the same against any rival.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from math import asinh, exp, tanh
from operator import add
from statistics import fmean
from typing import Any, NamedTuple

from poultry_tui.ai.bot import Advisor, Contrast, log_odds
from poultry_tui.core.scenario import Data
from poultry_tui.match.coach import Contenders, compared, real_chances
from poultry_tui.match.jobs import RunJob, advice
from poultry_tui.match.match import Match, Step

TURNING_POINTS = 4
SMALLEST_SWING = 0.08
LEAST_MISTAKE, LEAST_EXACT_MISTAKE = 0.05, 0.015
"""As a `Choice.cost`. It is larger for estimates, which are noisy."""
GRADES = {"blunder": 0.2, "mistake": 0.1, "slip": 0.0}
FAR_AHEAD = 4.0
"""Beyond about these log odds a difference counts for less and less, since the estimates are rougher there."""
FORGIVING = 0.06
"""The cost at which a choice is 37% accurate."""
LUCK_WORDS = {0.35: "very good dice", 0.1: "good dice", -0.1: "even dice", -0.35: "bad dice", -2: "very bad dice"}
NO_CHOICES, NO_MISTAKES = "There was no choice to judge.", "The coach found no mistake."
NO_PATTERN = "The mistakes had no one cause that the coach can name. Try them again, and compare the two moves."


class Choice(NamedTuple):
    """A player's move, beside the best."""

    better: str
    loss: float
    """The share of the win that it gave away."""
    cost: float
    """What the same fall in log odds would lose in an even game. Unlike `loss`, it shows in a rout too."""
    contrast: Contrast | None = None
    """Only for a mistake."""
    words: tuple[str, str] = "", ""
    """For a mistake: the move and the better one."""
    lesson: str = ""


class Mistake(NamedTuple):
    number: int
    """How many moves came before it."""
    seat: int
    move: str
    choice: Choice

    @property
    def grade(self) -> str:
        return next(grade for grade, least in GRADES.items() if self.choice.cost >= least)

    @property
    def reason(self) -> str:
        return compared(self.choice.contrast or Contrast())

    @property
    def advice(self) -> tuple[str, str]:
        """The better move, and the rest of the sentences that say why."""
        _, worse, better = self.choice.contrast or Contrast()
        return f"Better: {self.choice.words[1]}", f", which {better}. The move played {worse}."


class Swing(NamedTuple):
    """A throw that turned the game, for the listed seat that it helped or harmed most."""

    number: int
    seat: int
    change: float


class SeatReport(NamedTuple):
    accuracy: float | None
    """From 0 to 1. None if the seat had no choice to make."""
    luck: float
    skill: float
    """What the rivals gave away on average, less what the seat did. Like `luck`, it is kept within -1 and 1."""
    lesson: str

    @property
    def dice(self) -> str:
        return next(words for least, words in LUCK_WORDS.items() if self.luck >= least)


class Review(NamedTuple):
    exact: bool
    doubt: str
    chances: list[tuple[float, ...]]
    """For the real players: at the start, after each move, and after a forfeit."""
    seats: list[SeatReport]
    mistakes: list[Mistake]
    swings: list[Swing]

    def as_json(self) -> Data:
        return {
            "exact": self.exact,
            "players": [
                {"accuracy": 1.0 if seat.accuracy is None else seat.accuracy, "luck": seat.luck, "lesson": seat.lesson}
                for seat in self.seats
            ],
            "mistakes": [
                {"number": each.number, "seat": each.seat, "move": each.move, "better": each.choice.better}
                | {"loss": each.choice.loss, "grade": each.grade, "reason": each.reason}
                for each in self.mistakes
            ],
        }

    def lines(self, match: Match) -> list[str]:
        lines = [self.doubt] if self.doubt else []
        for seat in listed_seats(match):
            lines.append(f"A lesson for {match.seats[seat].name}: {self.seats[seat].lesson}")
        for sitter, report in zip(match.seats, self.seats, strict=True):
            accuracy = "" if report.accuracy is None else f"accuracy {report.accuracy:.0%}, "
            lines.append(f"{sitter.name}: {accuracy}{report.dice} (luck {report.luck:+.0%}).")
        for mistake in (each for each in self.mistakes if each.seat in listed_seats(match)):
            round_, played = match.steps[mistake.number].before.round, mistake.choice.words[0]
            when, who = f"Round {round_}" if round_ else "Set-up", match.seats[mistake.seat].name
            lines.append(f"{when}, a {mistake.grade} by {who}: {played}. {''.join(mistake.advice)}")
        return lines


def listed_seats(match: Match) -> Sequence[int]:
    """Whose mistakes are shown. When people played it is only theirs, since a weak bot's many would bury them."""
    return match.people or range(len(match.seats))


def is_choice(match: Match, step: Step) -> bool:
    """Whether to judge it: not the dice, a forced move, or one that was made for the player."""
    return step.seat is not None and not step.made_by and len(match.game.legal(step.before)) > 1


def judge(advisor: Advisor[Any, Any], state: Any, move: str) -> Choice | None:
    """None if the game is lost whatever is played."""
    best, *_ = ranked = advisor.options(state, including=move)
    chance = next(option.chance for option in ranked if option.move == move)
    if not best.chance:
        return None
    cost = loss = max(0.0, best.chance - chance)
    if chance > 0 and best.chance < 1:
        high, low = (FAR_AHEAD * asinh(log_odds(each) / FAR_AHEAD) for each in (best.chance, chance))
        cost = max(loss, tanh((high - low) / 2) / 2)
    if cost < (LEAST_EXACT_MISTAKE if advisor.exact else LEAST_MISTAKE):
        return Choice(best.move, loss, cost)
    contrast = advisor.contrast(state, move, best.move)
    words = advisor.words(state, move), advisor.words(state, best.move)
    return Choice(best.move, loss, cost, contrast, words, advisor.lessons.get(contrast.kind, ""))


def accuracy_of(choices: Iterable[Choice]) -> float | None:
    marks = [exp(-choice.cost / FORGIVING) for choice in choices]
    return fmean(marks) if marks else None


def _opening(advisor: Advisor[Any, Any], contenders: Contenders) -> tuple[tuple[float, ...], bool, str]:
    return real_chances(advisor, advisor.game.start(), contenders)[0], advisor.exact, advisor.doubt


def _look_at(
    advisor: Advisor[Any, Any], step: Step, contenders: Contenders, chose: bool
) -> tuple[Choice | None, Sequence[float], tuple[float, ...]]:
    """The choice, a throw's luck, and the chances afterwards."""
    choice = judge(advisor, step.before, step.move) if chose else None
    luck = advisor.throw_luck(step.before, step.after) if step.seat is None else ()
    return choice, luck, real_chances(advisor, step.after, contenders)[0]


async def review_of(run_job: RunJob, match: Match, progress: Callable[[int], object] = lambda done: None) -> Review:
    """Each move is a separate job, so that on a server a long game's review does not hold up other players."""
    contenders, seats = match.contenders, range(len(match.seats))
    start, exact, doubt = await advice(run_job, match.game, _opening, contenders)
    chances, mistakes, swings, luck = [start], [], [], [0.0] * len(seats)
    choices: list[list[Choice]] = [[] for _ in seats]
    for number, step in enumerate(list(match.steps)):
        choice, changes, now = await advice(run_job, match.game, _look_at, step, contenders, is_choice(match, step))
        chances.append(now)
        if changes:
            luck = list(map(add, luck, changes))
            seat = max(listed_seats(match), key=lambda seat: abs(changes[seat]) + 1e-9 * (seat == step.before.turn))
            swings.append(Swing(number, seat, changes[seat]))
        elif choice and step.seat is not None:
            choices[step.seat].append(choice)
            mistakes += [Mistake(number, step.seat, step.move, choice)] if choice.contrast else []
        progress(number + 1)
    if match.forfeit:
        chances.append(tuple((seat != match.forfeit.seat) / (len(seats) - 1) for seat in seats))
    given = [sum(choice.loss for choice in own) for own in choices]
    skills = [(sum(given) - own) / (len(seats) - 1) - own for own in given]
    reports = [
        SeatReport(accuracy_of(own), _within_one(luck[seat]), _within_one(skills[seat]), _lesson(own))
        for seat, own in enumerate(choices)
    ]
    largest = sorted(swings, key=lambda swing: -abs(swing.change))[:TURNING_POINTS]
    return Review(exact, doubt, chances, reports, mistakes, [s for s in largest if abs(s.change) >= SMALLEST_SWING])


def _within_one(figure: float) -> float:
    return round(max(-1.0, min(1.0, figure)), 4) or 0.0


def _lesson(choices: list[Choice]) -> str:
    """That of the kind of mistake which cost most."""
    costs: dict[str, float] = defaultdict(float)
    for choice in choices:
        if choice.lesson:
            costs[choice.lesson] += choice.cost
    if costs:
        return max(costs, key=costs.__getitem__)
    return NO_PATTERN if any(choice.contrast for choice in choices) else NO_MISTAKES if choices else NO_CHOICES
