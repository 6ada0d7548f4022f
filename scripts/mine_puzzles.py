"""Mines the bundled puzzles from bots' mistakes, and writes poultry_tui/puzzles/bundled.json.

OPENBLAS_NUM_THREADS=1 .venv/bin/python -m scripts.mine_puzzles

The coach proposes each. It is kept if exact search, or playing the moves out, agrees, and no move is on the borderline.
"""

import json
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import chain, count
from pathlib import Path
from statistics import fmean

import msgspec
import yaml

from poultry_tui.ai.bot import Advisor, win_shares
from poultry_tui.ai.game_bots import advisor_for, bot_for
from poultry_tui.content import loader
from poultry_tui.content.loader import Library
from poultry_tui.core.luck import Luck
from poultry_tui.core.scenario import Scenario
from poultry_tui.games.bangar.maps.generator import add_forts, generate
from poultry_tui.games.bangar.rules.game import Bangar
from poultry_tui.games.bangar.rules.state import War
from poultry_tui.match.match import Match
from poultry_tui.match.seats import Seat
from poultry_tui.puzzles import puzzle as puzzles
from poultry_tui.puzzles.puzzle import NEAR_ENOUGH, Puzzle, grade, puzzle_at
from poultry_tui.simulate.contest import cores
from scripts.fitting.together import SharedNetwork

OUT = Path(puzzles.__file__).with_name("bundled.json")
WAR_QUOTAS = {"attack": 34, "reinforce": 28, "muster": 12, "retreat": 14, "fight": 8, "levy": 4}
RACE_QUOTAS = {"reroll": 8, "stop": 8}
"""The most of each kind, by the first word of the best move."""
WARS, FEWEST = 90, 2
"""Mining stops at that many puzzles of Bangar, once there are a few of every kind."""
LEAST_GAIN, BORDERLINE = 0.1, 0.06
"""The best move's gain over the tempting one, and over any other that is not right."""
PROMISING = 0.14
"""Playing out is slow, so the coach must first see that much gain."""
MOST_CONTENDERS = 4
"""Moves that the coach puts within `LEAST_GAIN` of the best."""
PLAYOUTS, LAST_ROUNDS, MAPS, BATCH = 32, 4, 16, 64
RACES = ("chicken", "hot-potato", "high-stakes", "golden-goose")
ERRING = ("normal", "1200", "easy", "1500", "normal", "1700")


@cache
def war_scenario(number: int) -> Scenario:
    """Two bundled set pieces, and small islands under both rules."""
    if number < 2:
        return Library().load(("grain-robbery", "cockcrow-keep")[number])
    data = yaml.safe_load(generate(9 + number % 5, 2, 500 + number))
    harvest = Library().load("harvest-war").rules | {"season_rounds": 2, "max_rounds": 6}
    data["rules"] = harvest if number % 2 else {"max_rounds": 7, "muster": number % 4 == 0}
    data = loader.from_data(data, "generated").data
    if number % 3 == 0:
        add_forts(data, Luck(f"puzzles/{number}"))
    return loader.from_data(data, "generated")


def played_out(game: Bangar, war: War, move: str) -> float:
    """The mover's share of the win between `hard` bots, less what the dice gave, which needs far fewer games."""
    network, seat = SharedNetwork(game.board), war.to_move
    bot = network.bot(game, "hard")

    def play(luck: Luck) -> float:
        now, windfall = game.advance(war, move), 0.0
        while not now.result:
            if now.to_move is None:
                before, now = now, game.land(now, luck.roll(game.dice_due(now)))
                windfall += bot.search.throw_luck(before, now, [0, 0])[seat]
            else:
                now = game.advance(now, bot.decide(now, luck))
        return win_shares(now.result.winners, 2)[seat] - windfall

    return fmean(network.run_all(partial(play, Luck(f"playout/{number}")) for number in range(PLAYOUTS)))


def answers_at(advisor: Advisor, state, tempting: str, wanted: set[str]) -> list[str]:
    """None, unless the position makes a good puzzle."""
    best, *_ = ranked = advisor.options(state, tempting)
    taken = next(option for option in ranked if option.move == tempting)
    if best.move.split()[0] not in wanted or best.chance - taken.chance < PROMISING or best.chance < 0.25:
        return []
    near = advisor.options_within(state, LEAST_GAIN)
    if len(near) > MOST_CONTENDERS or any(NEAR_ENOUGH < best.chance - each.chance < BORDERLINE for each in near):
        return []
    if not (why := advisor.contrast(state, tempting, best.move)).kind or "next throw" in why.better:
        return []  # the coach could not say why, or it is a lost fight that pays only by a later muster
    chances = {}
    for move, chance in (best, taken, *near[1:]):
        chances[move] = chance if advisor.is_exact(state, move) else played_out(advisor.game, state, move)
        gap = chances[best.move] - chances[move]
        if gap < (LEAST_GAIN if move == tempting else -NEAR_ENOUGH) or NEAR_ENOUGH < gap < BORDERLINE:
            return []
    answers = [move for move, chance in chances.items() if chances[best.move] - chance <= NEAR_ENOUGH]
    return answers if max(chances.values()) - min(map(chances.get, answers)) <= NEAR_ENOUGH else []


def mine(is_war: bool, wanted: set[str], seed: int) -> list[Puzzle]:
    """The puzzles in one game: at most one of each kind, and one in a round."""
    scenario = war_scenario(seed % MAPS) if is_war else Library().load(RACES[seed % len(RACES)])
    match = Match(scenario, seats := (Seat("You", "human", 0), Seat("Rival", "hard", 1)), seed)
    game, luck = match.game, Luck(f"puzzles/players/{seed}")
    bots = [bot_for(game, luck.choice(ERRING if is_war else ("easy", "random"))) for _ in range(2)]
    advisor, glance = advisor_for(game), bot_for(game, "hard")
    found: dict[int, Puzzle] = {}
    while not match.result:
        state, seat = match.state, match.to_move
        if seat is None:
            match.throw()
            continue
        move = bots[seat].decide(state, match.luck())
        if move.startswith("levy"):  # every bot levies well, and a person may not
            move = luck.choice([other for other in game.legal(state) if other != "levy none"] or [move])
        match.replay(move)
        if state.round in found or (is_war and state.round <= max(0, game.board.max_rounds - LAST_ROUNDS)):
            continue
        if (first := glance.decide(state, luck)) == move or first.split()[0] not in wanted:
            continue
        if (advisor.exact or is_war) and (answers := answers_at(advisor, state, move, wanted)):
            match.seats = seats[:: -1 if seat else 1]
            puzzle = found[state.round] = puzzle_at(match, len(match.steps) - 1, "")
            puzzle.answers, puzzle.rating = answers, grade(game, state, answers)
            wanted = wanted - {answers[0].split()[0]}
    return list(found.values())


def write(found: list[Puzzle]) -> None:
    """The easiest first, and among those of one rating the kinds take turns."""
    scenarios, rows = {}, []
    met, turns = Counter(), {}
    for puzzle in sorted(found, key=lambda puzzle: puzzle.id):
        met[kind := (puzzle.rating, puzzle.answers[0].split()[0])] += 1
        turns[puzzle.id] = met[kind]
    for puzzle in sorted(found, key=lambda puzzle: (puzzle.rating, turns[puzzle.id], puzzle.id)):
        scenario = puzzle.record["scenario"]
        scenarios[scenario["name"]] = scenario
        rows.append(msgspec.to_builtins(puzzle) | {"record": puzzle.record | {"scenario": scenario["name"]}})
    parts = (f"{json.dumps(name)}: {json.dumps(scenario)}" for name, scenario in scenarios.items())
    lines = ",\n".join(parts), ",\n".join(map(json.dumps, rows))
    OUT.write_text('{{"scenarios": {{\n{}\n}}, "puzzles": [\n{}\n]}}\n'.format(*lines))


def main() -> None:
    found: dict[str, Puzzle] = {}
    with ProcessPoolExecutor(cores()) as pool:
        for is_war, quotas, enough in ((False, RACE_QUOTAS, sum(RACE_QUOTAS.values())), (True, WAR_QUOTAS, WARS)):
            kinds = Counter(dict.fromkeys(quotas, 0))
            for start in count(0, BATCH):
                is_enough = kinds.total() >= enough
                if not (
                    wanted := {kind for kind, most in quotas.items() if kinds[kind] < (FEWEST if is_enough else most)}
                ):
                    break
                for puzzle in chain(*pool.map(partial(mine, is_war, wanted), range(start, start + BATCH))):
                    if kinds[kind := puzzle.answers[0].split()[0]] < quotas[kind] and puzzle.id not in found:
                        found[puzzle.id] = puzzle
                        kinds[kind] += 1
                write(list(found.values()))
                print(f"{start + BATCH} games: {dict(kinds)}", flush=True)


if __name__ == "__main__":
    main()
