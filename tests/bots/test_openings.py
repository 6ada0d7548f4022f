from collections import Counter

from poultry_tui.ai.game_bots import bot_for
from poultry_tui.content.loader import Library
from poultry_tui.core.luck import Luck
from poultry_tui.games import set_out


def test_four_hard_bots_do_not_keep_sharing_out_the_land_alike():
    game = set_out(Library().load("harvest-war"), 4)
    bot, divisions = bot_for(game, "hard"), Counter()
    for seed in range(40):
        war, luck = game.start(), Luck(str(seed))
        while not war.round:
            war = game.advance(war, bot.decide(war, luck))
        divisions[war.owners] += 1
    assert max(divisions.values()) <= 8
