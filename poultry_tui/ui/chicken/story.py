"""A race in words."""

from collections import Counter

from poultry_tui.core.game import Event
from poultry_tui.core.words import count, listed
from poultry_tui.games.chicken.dice import chickens
from poultry_tui.games.chicken.events import Busted, ChickenedOut, Hatched, Jumped, Rolled, Scored
from poultry_tui.games.chicken.game import Chicken
from poultry_tui.games.chicken.state import Race
from poultry_tui.match.match import Step
from poultry_tui.ui.cast import Cast
from poultry_tui.ui.paint.lines import Span
from poultry_tui.ui.widgets.log import Entry


def narrate(game: Chicken, cast: Cast, step: Step) -> list[Entry]:
    who = cast.who(step.before.turn)
    entries: list[Entry] = []
    for event in step.events:
        told = _tell(game, cast, event, step.after)
        if isinstance(event, Hatched):
            entries[-1] = Entry([*entries[-1].line, " ", told], minor=True)
        else:
            entries.append(Entry([who, " ", told], minor=isinstance(event, Rolled)))
    return entries


def _tell(game: Chicken, cast: Cast, event: Event, after: Race) -> Span | str:
    match event:
        case ChickenedOut(cost=cost):
            return f"chickened out and went back {count(cost, 'square')}." if cost else "chickened out, for free."
        case Rolled(thrown=thrown, faces=faces, again=again):
            shown = [faces[die] for die in thrown]
            found = (
                (chickens(shown), "chicken", ""),
                (shown.count("egg"), "egg", ""),
                (shown.count("fox"), "fox", "foxes"),
            )
            return f"{'re-rolled' if again else 'rolled'} {listed(count(*kind) for kind in found if kind[0])}."
        case Hatched(dice=dice):
            return (
                f"Hatched: {listed(f'{n} {kind}' for kind, n in Counter(game.dice[die].kind for die in dice).items())}."
            )
        case Busted(foxes=foxes, penalty=penalty):
            fall = f", and fell back {count(penalty, 'square')}" if penalty else ""
            return Span(f"met {count(foxes, 'fox', 'foxes')} and went bust{fall}.", "error")
        case Scored(chickens=points, square=square, passed=passed):
            scored = f"scored {points}, reaching {square}" if points else "scored nothing"
            if after.result:
                return f"{scored}."
            return f"{scored}, and passed {count(passed, 'die', 'dice')} to {cast.whom(after.turn)}."
        case Jumped(start=start, end=end):
            if end > start:
                return Span(f"took the shortcut from {start} to {end}.", "success")
            return Span(f"slid back from {start} to {end}.", "error")
    return ""


def verdict(game: Chicken, race: Race) -> str:
    assert race.result is not None
    best = max(race.scores)
    if len(race.result.winners) > 1:
        return f"Level on square {best} when the last round had been played out."
    lead = count(best - sorted(race.scores)[-2], "square")
    if game.equal_turns:
        return f"Furthest when the last round had been played out, by {lead}."
    return f"First to reach square {game.target}, in round {race.round}, {lead} ahead."
