"""Marches that are quick to play."""

from poultry_tui.march.wars import Takings
from poultry_tui.match.match import RESIGNED

SHORT = """\
name: Short March
units:
  infantry: {symbol: i, hits_on: 6, worth: 1}
  pike: {symbol: p, hits_on: 5, worth: 2}
flock: {infantry: 6}
prices: {infantry: 2, pike: 3}
least_birds: 2
harvest_per_grain: 1
most_banners: 1
banner_grain: 5
every_war: {you: {lands: 3}, rival: {lands: 1, birds: {infantry: 1}}, rounds: 1, territories: 8, reward: 7, lives: 2}
wars: {Harvest: {}}
twists: {Calm: {}, Walls: {walls: true}, Rich: {commons: 1}}
stages: [{generals: {easy: 0}}, {generals: {pip: 1}}]
last_wars: {The End: {generals: {spur: 0}}}
banners: {Tithe: {grain: 100}, Spears: {you: {birds: {pike: 2}}}}
ranks: [{reward: -1}]
"""
"""The player holds 10 to the rival's 4 at most, and so wins each war by ending one turn."""


def fight(store, match, slot, win=True, assisted=False):
    """End the game, and save it as the runner would."""
    match.assisted = assisted
    if not win:
        match.concede(0, RESIGNED)
    while not match.result:
        match.throw() if match.to_move is None else match.replay("end" if "end" in match.legal else match.legal[0])
    store.save(match, slot)
    return match


def pick(camp, label):
    return next(choice for choice in camp.choices() if choice.label.startswith(label))


def take_road(camp, **how):
    """Past any banner, and to the end of the first road's war."""
    if camp.march.banner_due:
        pick(camp, "None").run()
    match = fight(camp.store, *camp.choices()[0].run(), **how)
    camp.refresh()
    return match


def after_wins(march, wins):
    """As if each war had been won, with the first banner on offer taken while there was room."""
    while march.wins < wins:
        if march.banner_due:
            has_room = march.has_room_for_banner
            march = march.take_banner(march.offered_banners()[0]) if has_room else march.take_no_banner()
        march = march.take_road(march.roads()[0]).after(Takings(180, {"infantry": 2}), won=True)
    return march
