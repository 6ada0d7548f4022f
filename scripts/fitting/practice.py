"""Self-play, and what it teaches: for each position, the chances that the network should have given."""

from typing import NamedTuple

import numpy as np
from fitting.scenarios import MOST_TERRITORIES

from poultry_tui.core.luck import Luck
from poultry_tui.games.bangar.bots.evaluation import Layers, forward, softmax
from poultry_tui.games.bangar.bots.levels import SearchingWarBot
from poultry_tui.games.bangar.bots.network_inputs import Inputs, inputs
from poultry_tui.games.bangar.bots.planning import Breadth
from poultry_tui.games.bangar.bots.position_arrays import LandArrays, PositionArrays
from poultry_tui.games.bangar.rules.state import War, WarPhase

TRACE = 0.7
"""The lambda of TD(lambda): how much a position learns from the distant future, and not from the next turn."""
STRAY_PLACEMENTS, STRAY_MUSTERS, STRAY_TURNS = 8, 5, 25
"""One move in so many is made at random, to show the fit what the bot's own choices would hide."""
FORECASTS = 2
"""The network also learns how each seat's income and strength will change, as that gives a signal in every turn."""


class Apprentice(SearchingWarBot):
    """Narrower than `hard`, since more games teach more than better ones."""

    breadth = Breadth(sites=4, attacks=3, build_ups=2, reinforcements=10, finalists=1, replies=0, musters=0)


class Lessons(NamedTuple):
    """Positions for one number of players, with every map padded to the same size."""

    territories: np.ndarray
    seats: np.ndarray
    held: np.ndarray
    borders: np.ndarray
    stakes: np.ndarray
    windfalls: np.ndarray
    """What dice and random moves gave each seat before the next position. The last also has the result taken off."""
    targets: np.ndarray
    """For each seat its chance, and then the forecasts."""

    def inputs(self) -> Inputs:
        return Inputs(*(part.astype(np.float32) for part in self[:5]))


def play(bot: Apprentice, luck: Luck) -> Lessons:
    """Play one game, noting how much each battle's dice and each stray move gave or took."""
    game, search = bot.game, bot.search
    wars: list[War] = []
    windfalls: list[np.ndarray] = []
    war, expected = game.start(), None
    while not war.result:
        placing = war.phase is WarPhase.PLACE
        fresh = war.phase is WarPhase.TURN and not (war.attacked or war.reinforced)
        if placing or fresh:
            wars.append(war)
            windfalls.append(np.zeros(game.players))
        if war.to_move is None:
            if expected is None:
                expected, attacker = search.chances(war), war.turn
            move = " ".join(["dice", *map(luck.choice, game.dice_due(war))])
        else:
            move = bot.decide(war, luck)
            if strays := _strays(bot, war, move, luck) if placing or fresh else None:
                stray = luck.choice(strays)
                windfalls[-1] += np.subtract(*(search.chances(game.advance(war, m)) for m in (stray, move)))
                move = stray
        war = game.advance(war, move)
        if expected is not None and not war.battle:
            windfalls[-1] += np.subtract(search.evaluation.after_turn(search.sandbox.settled(war), attacker), expected)
            expected = None
    return _lessons(bot, wars, windfalls, war)


def _strays(bot: Apprentice, war: War, move: str, luck: Luck) -> list[str]:
    """The moves to draw from in place of the bot's own, which is usually none."""
    if war.phase is WarPhase.PLACE:
        return [] if luck.below(STRAY_PLACEMENTS) else bot.search.planner.shortlist.placements(war, 12)
    verb = move.split()[0]
    if luck.below(STRAY_MUSTERS if verb == "muster" else STRAY_TURNS):
        return []
    return [other for other in bot.game.legal(war) if other.startswith(verb)]


def _lessons(bot: Apprentice, wars: list[War], windfalls: list[np.ndarray], end: War) -> Lessons:
    gains = np.array(windfalls, dtype=np.float32)
    gains[-1] -= bot.search.evaluation.chances(end)
    seen = inputs(PositionArrays(LandArrays(bot.game.board), wars))
    later = np.minimum(np.arange(len(wars)) + 3 * bot.game.players, len(wars) - 1)
    changes = seen.seats[later, :, 2:4] - seen.seats[:, :, 2:4]
    spare = (0, MOST_TERRITORIES - len(seen.borders))
    return Lessons(
        np.pad(seen.territories, ((0, 0), spare, (0, 0))).astype(np.float16),
        seen.seats,
        np.pad(seen.held, ((0, 0), (0, 0), spare)).astype(bool),
        np.tile(np.pad(seen.borders, (spare, spare)).astype(bool), (len(wars), 1, 1)),
        seen.stakes,
        gains,
        np.pad(changes, ((0, 0), (0, 0), (1, 0))),
    )


def set_targets(lessons: Lessons, layers: Layers) -> None:
    """A position's chances should blend the later estimates and the result, less the windfalls on the way to them."""
    estimates = softmax(forward(layers, lessons.inputs(), {})[..., 0])
    chances, future = np.empty_like(estimates), 0
    for index in reversed(range(len(estimates))):
        chances[index] = future - lessons.windfalls[index]
        future = TRACE * chances[index] + (1 - TRACE) * estimates[index]
    chances = chances.clip(0, 1)
    lessons.targets[..., 0] = chances / chances.sum(axis=1, keepdims=True)
