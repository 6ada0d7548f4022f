"""Practice games, and what they teach: for each position, the chances that the network should have given."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from poultry_tui.ai.bot import Bot, win_shares
from poultry_tui.ai.game_bots import bot_for
from poultry_tui.core.luck import Luck
from poultry_tui.games.bangar.bots.evaluation import (
    MERIT,
    WEAKNESS_COST,
    Evaluation,
    Layers,
    Network,
    forward,
    softmax,
    weakness,
)
from poultry_tui.games.bangar.bots.levels import SearchingWarBot
from poultry_tui.games.bangar.bots.network_inputs import Inputs, inputs
from poultry_tui.games.bangar.bots.planning import Breadth
from poultry_tui.games.bangar.bots.position_arrays import PositionArrays
from poultry_tui.games.bangar.rules.board import Board
from poultry_tui.games.bangar.rules.game import Bangar
from poultry_tui.games.bangar.rules.state import War, WarPhase
from scripts.fitting.scenarios import FIRST_MAP, drawn, practice
from scripts.fitting.together import SharedNetwork

GAMES_A_MAP = 3
REMINDERS_A_GAME = 500
WEAK_RIVALS = {"easy": 950, "pip": 1020, "spur": 1230, "broody": 1350, "normal": 1500, "pecksniff": 1510}
"""With their ratings. They are written here so that rating the bots again does not change the training."""
WEAK_MAPS, UNEVEN_MAPS = 4, 4
"""One map in so many is played against weak rivals, and one in so many is taken however uneven it looks."""
TRACE = 0.8
"""The lambda of TD(lambda): how much a position learns from the distant future, and not from the next turn."""
STRAY_PLACEMENTS, STRAY_MUSTERS, STRAY_TURNS = 8, 6, 25
"""One move in so many is made at random, to show the network what the bot's own choices would hide."""
FORECASTS = 2
"""The network also learns how each seat's income and strength will change, as that gives a signal in every turn."""
SIZES = (10, 14, 24, 48)
"""A map is padded to one of these numbers of territories, so that it can share a batch with others."""


class Apprentice(SearchingWarBot):
    """Narrower than `hard`, since more games teach more than better ones."""

    breadth = Breadth(sites=4, attacks=3, build_ups=2, reinforcements=10, finalists=1, replies=0, musters=0)


class Lessons(NamedTuple):
    """Positions with one number of players and one size of map. The first fields are those of `Inputs`."""

    territories: np.ndarray
    seats: np.ndarray
    held: np.ndarray
    borders: np.ndarray
    stakes: np.ndarray
    weaknesses: np.ndarray
    windfalls: np.ndarray
    """What dice and random moves gave each seat before the next position. The last also has the result taken off."""
    targets: np.ndarray
    """For each seat its chance, and then the forecasts."""

    def inputs(self) -> Inputs:
        return Inputs(*(part.astype(np.float32) for part in self[: len(Inputs._fields)]))

    def merits(self, outputs: np.ndarray) -> np.ndarray:
        """Each seat's log odds, with the players who were really there."""
        return outputs[..., MERIT] - self.weaknesses * outputs[..., WEAKNESS_COST]


def play_map(number: int, layers: Layers) -> list[Lessons]:
    """The practice games on the scenario with that number."""
    luck, versions = Luck(f"fit/players/{number}"), practice(number)
    seats = versions[0].players
    rivals: list[str | None] = [None] * seats
    if not luck.below(WEAK_MAPS):
        rivals = luck.shuffled([None, *(luck.choice(list(WEAK_RIVALS)) for _ in range(seats - 1))])
    ratings = [WEAK_RIVALS.get(rival) for rival in rivals]

    def favourite(game: Bangar) -> float:
        network, start = Network(game.board, layers), game.start()
        return softmax(network.outputs([start])[..., MERIT] + network.handicaps(start, ratings)).max()

    # A war that is decided before it starts teaches little, but the network may be wrong about which those are.
    game = min(versions, key=favourite) if luck.below(UNEVEN_MAPS) else versions[0]
    network = SharedNetwork(game.board, layers)
    apprentice = Apprentice(game, Evaluation(game.board, network))
    bots = [bot_for(game, rival) if rival else apprentice for rival in rivals]
    lucks = (Luck(f"fit/{number}/{repeat}") for repeat in range(GAMES_A_MAP))
    games = network.run_all(partial(play, apprentice, bots, ratings, luck) for luck in lucks)
    return [_lessons(network, ratings, *played) for played in games]


class Onlooker(Network):
    """Notes every position that it is asked about."""

    def __init__(self, board: Board, layers: Layers) -> None:
        super().__init__(board, layers)
        self.seen: list[War] = []

    def outputs(self, wars: Sequence[War]) -> np.ndarray:
        self.seen += wars
        return super().outputs(wars)


def reminders_of(number: int, layers: Layers) -> Lessons:
    """Positions that the search weighs in one Harvest War, each with these layers' log odds as its targets."""
    luck = Luck(f"fit/reminder/{number}")
    game = drawn(luck.choice(("standard", "standard", "harvest war")), FIRST_MAP // 2 + number)[0]
    network, ratings = Onlooker(game.board, layers), [None] * game.players
    apprentice = Apprentice(game, Evaluation(game.board, network))
    play(apprentice, [apprentice] * game.players, ratings, luck)
    wars = [luck.choice(network.seen) for _ in range(REMINDERS_A_GAME)]
    lessons = _lessons(network, ratings, wars, [[0] * game.players] * len(wars))
    lessons.targets[..., 0] = network.outputs(wars)[..., MERIT]
    return lessons


def play(apprentice: Apprentice, bots: list[Bot], ratings: list[int | None], luck: Luck) -> tuple[list[War], list]:
    """The positions to learn from in one game, each with what the dice and stray moves then gave or took."""
    game, search = apprentice.game, apprentice.search
    positions, wars, windfalls = [game.start()], [], []
    while not (war := positions[-1]).result:
        is_fresh = war.phase is WarPhase.PLACE or (war.phase is WarPhase.TURN and not (war.attacked or war.reinforced))
        if is_fresh:
            wars.append(war)
            windfalls.append(np.zeros(game.players))
        if war.to_move is None:
            positions.append(game.land(war, luck.roll(game.dice_due(war))))
            windfalls[-1] += search.throw_luck(
                war, positions[-1], search.evaluation.network.handicaps(wars[-1], ratings)
            )
            continue
        move = bots[war.to_move].decide_after(positions, luck)
        if is_fresh and not any(ratings) and (strays := _strays(apprentice, war, move, luck)):
            stray = luck.choice(strays)
            windfalls[-1] += np.subtract(*(search.chances(game.advance(war, each)) for each in (stray, move)))
            move = stray
        positions.append(game.advance(war, move))
    windfalls[-1] -= win_shares(war.result.winners, game.players)
    return wars, windfalls


def _strays(bot: Apprentice, war: War, move: str, luck: Luck) -> list[str]:
    """The moves to draw from in place of the bot's own, which is usually none."""
    if war.phase is WarPhase.PLACE:
        return [] if luck.below(STRAY_PLACEMENTS) else bot.search.planner.shortlist.placements(war, 12)
    verb = move.split()[0]
    if luck.below(STRAY_MUSTERS if verb == "muster" else STRAY_TURNS):
        return []
    return [other for other in bot.game.legal(war) if other.startswith(verb)]


def _lessons(network: Network, ratings: list[int | None], wars: list[War], windfalls: list) -> Lessons:
    seen, count = inputs(PositionArrays(network.land, wars)), len(wars)
    later = np.minimum(np.arange(count) + 3 * len(ratings), count - 1)
    changes = seen.seats[later, :, 2 : 2 + FORECASTS] - seen.seats[:, :, 2 : 2 + FORECASTS]
    spare = (0, min(size for size in SIZES if size >= len(seen.borders)) - len(seen.borders))
    return Lessons(
        np.pad(seen.territories, ((0, 0), spare, (0, 0))).astype(np.float16),
        seen.seats,
        np.pad(seen.held, ((0, 0), (0, 0), spare)).astype(bool),
        np.tile(np.pad(seen.borders, (spare, spare)).astype(bool), (count, 1, 1)),
        seen.stakes,
        np.tile(np.float32([*map(weakness, ratings)]), (count, 1)),
        np.float32(windfalls),
        np.pad(changes, ((0, 0), (0, 0), (1, 0))),
    )


def set_targets(lessons: Lessons, layers: Layers) -> None:
    """A position's chances should blend the later estimates and the result, less the windfalls on the way to them."""
    estimates = softmax(lessons.merits(forward(layers, lessons.inputs())))
    future = 0
    for index in reversed(range(len(estimates))):
        lessons.targets[index, :, 0] = chances = future - lessons.windfalls[index]
        future = TRACE * chances + (1 - TRACE) * estimates[index]
    chances = lessons.targets[..., 0].clip(0, 1)
    lessons.targets[..., 0] = chances / chances.sum(axis=1, keepdims=True)
