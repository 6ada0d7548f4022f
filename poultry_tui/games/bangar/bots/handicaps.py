"""How the chances in a war change with the players who are really in its seats."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import count
from operator import add

import numpy as np

from poultry_tui.ai.bot import Contender, tilted, win_shares
from poultry_tui.ai.game_bots import bot_for
from poultry_tui.ai.strengths import recipes
from poultry_tui.content.generals import ratings_of
from poultry_tui.core.levels import STRENGTHS, Style
from poultry_tui.core.luck import Luck
from poultry_tui.games.bangar.bots.evaluation import EQUAL, softmax
from poultry_tui.games.bangar.bots.position_arrays import Array, floats
from poultry_tui.games.bangar.bots.sandbox import Shares
from poultry_tui.games.bangar.bots.search import Search
from poultry_tui.games.bangar.rules.game import Bangar
from poultry_tui.games.bangar.rules.state import War

ANCHOR = 1500
"""The rating of `normal`."""
REHEARSAL_WORK = 16_000
"""Moves times territories. It is about twenty games of a small set piece."""
CAUTION = 0.15
"""How firmly a correction is drawn towards nothing, against the weight of one rehearsal."""
FITTING_STEPS = 200
Sample = tuple[Shares, Array]
"""The chances that the network gave at the start of a round, and the result less the luck of all later throws."""


class Handicaps:
    """The network knows what a lower rating costs. A set piece is also rehearsed by bots like its players.

    Set pieces differ too much for the network to know them all, and a general's habits may matter more than a rating.
    """

    def __init__(self, search: Search, chances: Callable[[War], Shares], contenders: tuple[Contender, ...]) -> None:
        """`chances` gives the coach's own, between equals."""
        self.game, self.search, self.network = search.game, search, search.evaluation.network
        ratings = [_on_the_network_scale(self.game, contender) for contender in contenders]
        strongest = max(EQUAL, *(rating or 0 for rating in ratings))
        self.ratings = [rating or strongest for rating in ratings]
        samples: dict[int, list[Sample]] = defaultdict(list)
        if self.game.scenario.sides:
            for round_, sample in self._rehearse(contenders, chances(self.game.start())):
                # Later rounds share their neighbours' samples, so that the chances do not jump as a round begins.
                for near in {round_, max(2, round_ - 1), round_ + 1}:
                    samples[near].append(sample)
        self.corrections = {round_: _correction(some) for round_, some in samples.items()}

    def at(self, war: War) -> list[float]:
        handicaps = self.network.handicaps(war, self.ratings)
        return list(map(add, handicaps, self.corrections[war.round])) if war.round in self.corrections else handicaps

    def _rehearse(self, contenders: tuple[Contender, ...], opening: Shares) -> Iterator[tuple[int, Sample]]:
        game, moves = self.game, REHEARSAL_WORK // len(self.game.board.land)
        styles = [_understudy(game, contender.style) for contender in contenders]
        bots = {style: bot_for(game, style if any(style.leanings) else style.level) for style in styles}
        for number in count():
            luck, positions = Luck(f"rehearsal/{number}"), [game.start()]
            rounds: dict[int, Sample] = {}
            windfall = floats([0] * game.players)
            while not (war := positions[-1]).result:
                if (moves := moves - 1) < 0:
                    return
                if war.round not in rounds:
                    handicaps = self.network.handicaps(war, self.ratings)
                    rounds[war.round] = tilted(self.search.chances(war) if rounds else opening, handicaps), windfall
                if war.to_move is None:
                    positions.append(game.land(war, luck.roll(game.dice_due(war))))
                    windfall = windfall + floats(self.search.throw_luck(war, positions[-1], handicaps))
                else:
                    positions.append(game.advance(war, bots[styles[war.to_move]].decide_after(positions, luck)))
            earned = floats(win_shares(war.result.winners, game.players)) - windfall
            yield from ((round_, (given, earned + before)) for round_, (given, before) in rounds.items())


def _understudy(game: Bangar, style: Style | None) -> Style:
    """`hard` plays for a person, and for any bot that would take longer."""
    if style is None:
        return Style("hard")
    recipe = recipes(game.scenario).get(style.level)
    return style._replace(level="hard") if (recipe.level if recipe else style.level) == "expert" else style


def _on_the_network_scale(game: Bangar, contender: Contender) -> int | None:
    """The network takes `hard` to be `EQUAL`, whatever it is rated under these rules."""
    style, rating = contender
    if style is None or rating is None or rating <= ANCHOR:
        return rating
    hard = ratings_of("hard")["bangar"]
    if style.level in STRENGTHS:
        hard = 50 + max(int(strength) for strength, (level, _) in recipes(game.scenario).items() if level == "hard")
    return ANCHOR + (rating - ANCHOR) * (EQUAL - ANCHOR) // (hard - ANCHOR)


def _correction(samples: list[Sample]) -> list[float]:
    """What to add to the log odds that were given, for them to agree with what happened. It is a logistic fit."""
    given, happened = (floats(column) for column in zip(*samples, strict=True))
    merits, correction = np.log(given + 1e-9), np.zeros(given.shape[1])
    for _ in range(FITTING_STEPS):
        slope = (happened - softmax(merits + correction)).sum(axis=0) - CAUTION * correction
        correction += slope / (len(samples) / 2 + CAUTION)
    return list(correction.tolist())
