"""Chicken!'s moves and positions in words, for the log and for `--plain`."""

from collections import Counter
from collections.abc import Iterable

from poultry_tui.core.game import Event
from poultry_tui.core.words import count, listed, percent
from poultry_tui.games.chicken.bots.odds import bust_chance, reroll_bust_chance
from poultry_tui.games.chicken.rules.game import (
    HATCHED,
    Busted,
    Chicken,
    ChickenedOut,
    Hatched,
    Jumped,
    Race,
    Rolled,
    Scored,
    chickens,
    loose,
)
from poultry_tui.match.match import Step
from poultry_tui.screens.game_ui import Moment, Narrator
from poultry_tui.tui.lines import Line, Span
from poultry_tui.tui.log import LogEntry
from poultry_tui.tui.seat_styles import SeatStyles

LONG_RUN = 7
RISKY = 0.3
"""The chance of a bust from which a re-roll is a gamble, and a hand is a spiteful thing to pass on."""


class ChickenNarrator(Narrator[Chicken, Race]):
    def narrate(self, step: Step) -> list[LogEntry]:
        who = self.seat_styles.who(step.before.turn)
        entries: list[LogEntry] = []
        for event in step.events:
            told = _event_words(self.game, self.seat_styles, event, step.after)
            if isinstance(event, Hatched):
                entries[-1] = LogEntry([*entries[-1].line, " ", told], minor=True)
            else:
                entries.append(LogEntry([who, " ", told], minor=isinstance(event, Rolled)))
        return entries

    def moments(self, step: Step) -> Iterable[Moment]:
        if step.move == "reroll" and reroll_bust_chance(self.game, step.before) >= RISKY:
            yield step.before.turn, "gamble"
        for event in step.events:
            match event:
                case Busted(seat):
                    yield seat, "setback"
                case ChickenedOut(seat):
                    yield from ((seat, "retreat"), (seat, "spite"))
                case Scored(seat, chickens, _, passed):
                    if bust_chance(self.game, range(passed)) >= RISKY:
                        yield seat, "spite"
                    if chickens >= LONG_RUN:
                        yield seat, "triumph"

    def verdict(self, state: Race) -> str:
        assert state.result is not None
        best = max(state.scores)
        if len(state.result.winners) > 1:
            return f"Level on square {best} when the last round had been played out."
        lead = count(best - sorted(state.scores)[-2], "square")
        if self.game.equal_turns:
            return f"Furthest when the last round had been played out, by {lead}."
        return f"First to reach square {self.game.target}, in round {state.round}, {lead} ahead."

    def position(self, state: Race, about: str = "") -> list[Line]:
        game = self.game
        jumps = [f"{start} to {end}" for start, end in sorted(game.jumps.items())]
        faces = [f"{game.dice[die].kind} {'new' if face == HATCHED else face}" for die, face in enumerate(state.faces)]
        dice = f"On the table: {listed(faces)}." if faces else f"In hand: {count(state.hand, 'die', 'dice')}."
        lines: list[Line] = [self._standings(state), dice]
        if jumps:
            lines.append(f"Jumps: {listed(jumps)}.")
        return lines

    def choices(self, state: Race) -> list[Line]:
        lines: list[Line] = [] if state.faces else [self._standings(state)]
        return lines + [
            [f"  {move}: ", *describe_move(self.game, self.seat_styles, state, move)[1]]
            for move in self.game.legal(state)
        ]

    def _standings(self, race: Race) -> str:
        squares = listed(f"{self.seat_styles.name(seat)} on {score}" for seat, score in enumerate(race.scores))
        return f"Round {race.round} of the race to {self.game.target}: {squares}."


def describe_move(game: Chicken, seat_styles: SeatStyles, race: Race, move: str) -> tuple[str, list[Span | str], str]:
    """A move's name, what it would mean, and the action whose key makes it."""
    square, in_hand = race.scores[race.turn], count(race.hand, "die", "dice")
    if move == "roll":
        return "Roll", [f"throw {in_hand}: ", _risk(bust_chance(game, range(race.hand)))], "roll"
    if move == "chicken-out":
        cost, hand = min(square, game.chicken_out_cost), game.starting_hand
        price, risk = f"go back {cost}, then" if cost else "free here:", _risk(bust_chance(game, range(hand)))
        return "Chicken out", [f"{price} throw only {count(hand, 'die', 'dice')}: ", risk], "chicken_out"
    if move == "reroll":
        dice = count(len(loose(race.faces)), "loose die", "loose dice")
        risk = _risk(chance := reroll_bust_chance(game, race))
        price = _bust_price(game, race) if game.reroll_bust_penalty and chance > 1e-12 else ""
        return "Re-roll", [f"throw the {dice}: ", risk, Span(price, risk.ink)], "roll"
    landing = game.landing(square, chickens(race.faces))
    if landing >= game.target and not game.equal_turns:
        return "Stop", [Span(f"move to {landing} and win!", "success", True)], "stop"
    next_player, where = seat_styles.whom((race.turn + 1) % game.players), "stay on" if landing == square else "move to"
    reached = square + chickens(race.faces)
    move = f"{where} {landing}, safely," if reached == landing else f"land on {reached}, jump to {landing},"
    return "Stop", [f"{move} and pass {in_hand} to {next_player}"], "stop"


def _bust_price(game: Chicken, race: Race) -> str:
    """How far back a bust would send the player, which depends on the chickens that come up beside the foxes."""
    worths = [{face: chickens([face]) for face in game.dice[die].faces} for die in loose(race.faces)]
    # The costliest bust gets its foxes from the dice that could score the least.
    best = sorted(("fox" not in worth, max(worth.values())) for worth in worths)
    foxes_needed, kept, square = game.bust_at - race.faces.count("fox"), chickens(race.faces), race.scores[race.turn]
    least = min(square, kept + sum(min(worth.values()) for worth in worths))
    most = min(square, kept + sum(points for _, points in best[foxes_needed:]))
    if not most:
        return " and lose no squares"
    return f" and lose {'' if least == most else f'{least} to '}{count(most, 'square')}"


def _risk(chance: float) -> Span:
    ink = "error" if chance > 0.3 else "warning" if chance > 0.1 else "success"
    return Span(f"{percent(chance)} to go bust", ink, True)


def _event_words(game: Chicken, seat_styles: SeatStyles, event: Event, after: Race) -> Span | str:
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
            kinds = Counter(game.dice[die].kind for die in dice)
            return f"Hatched: {listed(f'{n} {kind}' for kind, n in kinds.items())}."
        case Busted(foxes=foxes, penalty=penalty):
            fall = f", and fell back {count(penalty, 'square')}" if penalty else ""
            return Span(f"met {count(foxes, 'fox', 'foxes')} and went bust{fall}.", "error")
        case Scored(chickens=points, square=square, passed=passed):
            scored = f"scored {points}, reaching {square}" if points else "scored nothing"
            if after.result:
                return f"{scored}."
            return f"{scored}, and passed {count(passed, 'die', 'dice')} to {seat_styles.whom(after.turn)}."
        case Jumped(start=start, end=end):
            if end > start:
                return Span(f"took the shortcut from {start} to {end}.", "success")
            return Span(f"slid back from {start} to {end}.", "error")
    return ""
