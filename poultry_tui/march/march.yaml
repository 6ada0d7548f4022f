# The bundled march. To write your own, copy this file: docs/march.md explains its keys.
# `benchmarks/march.py` measures it, so run that again after any change.
format: 1
name: The Long March

# A bird can be levied or mustered where the land's value is more than its `worth`.
units:
  chick: {symbol: k, hits_on: 6, worth: 0}
  infantry: {symbol: i, hits_on: 6, worth: 1}
  pike: {symbol: p, hits_on: 5, worth: 2}
  cavalry: {symbol: c, hits_on: 4, worth: 3}
  goose: {symbol: g, hits_on: 3, worth: 4}
  gander: {symbol: d, hits_on: 2, worth: 5}
  gamecock: {symbol: m, hits_on: 3, worth: 3}

flock: {infantry: 4, pike: 3, cavalry: 1}
prices: {infantry: 6, pike: 8, cavalry: 14}
least_birds: 5
harvest_per_grain: 10
most_banners: 4
banner_grain: 8
race: {stake: 12, target: 15, percent: 45}

every_war:
  you: {lands: 3}
  rival: {lands: 3, birds: {infantry: 4, pike: 2}}
  rounds: 6
  season_rounds: 2
  territories: 10
  reward: 8
  losses: 50
  lives: 2

wars:
  Harvest: {}
  Siege: {you: {storms: true}, rival: {outlasts: true, room: -1, birds: {pike: -2}}, territories: -2, reward: 2}
  Defence: {you: {head_start: 60}, rival: {storms: true, birds: {cavalry: 2}}, territories: -1, reward: 6}
  Raid: {you: {haul: 15}, rival: {outlasts: true}, reward: 2}
  Three-way: {three_way: true, territories: 2, rival: {birds: {infantry: -1, pike: -1}}}

twists:
  Stone walls: {walls: true}
  Shires: {shires: true}
  Fat commons: {commons: 2}
  Foragers: {easy_levies: true}
  Dug in: {rival: {forts: 2}, reward: 8}
  Outriders: {rival: {birds: {cavalry: 2}}, reward: 14}
  Militia: {rival: {birds: {infantry: 2}, room: 1}, reward: 12}
  No quarter: {losses: 50, reward: 10}
  Deserters: {rival: {birds: {infantry: -2}}, reward: -6}
  Friendly farm: {you: {forts: 1}, reward: -5}

# A general's number is extra grain for beating them.
stages:
  - {generals: {pip: 0, spur: 2}, rival: {birds: {infantry: 1, pike: 1}}}
  - {generals: {spur: 0, broody: 2}, rival: {birds: {pike: 2, cavalry: 1}, head_start: 10}}
  - {generals: {broody: 0, pecksniff: 2}, rival: {birds: {pike: 3, cavalry: 2}, head_start: 10}}
  - {generals: {pecksniff: 0, millet: 4}, rival: {birds: {pike: 3, cavalry: 3}, head_start: 20}}
  - {generals: {wattle: 0, millet: 1}, rival: {birds: {pike: 3, cavalry: 4}, room: 1, head_start: 20}}
  - {generals: {wattle: 0, millet: 1}, rival: {birds: {pike: 3, cavalry: 5}, room: 1, head_start: 20}}

last_wars:
  The Dawn Guard:
    generals: {chanticleer: 0}
    rival: {birds: {pike: 2, cavalry: 2, gamecock: 3}, head_start: 20}
  The Black Coop:
    generals: {wattle: 0}
    rival: {forts: 2, room: 2, birds: {pike: 3, cavalry: 5}, head_start: 20}
  The Great Tithe:
    generals: {millet: 0}
    rival: {haul: 16, shire: 3, birds: {pike: 3, cavalry: 4}}

banners:
  Goose Guard: {you: {birds: {goose: 2}}, grain: -60}
  Old Gander: {you: {birds: {gander: 1}}}
  Chick Horde: {you: {birds: {chick: 6}, lands: 1}, territories: 1, easy_levies: true, training: 4}
  Free Lances: {you: {birds: {cavalry: 2}}, reward: -6}
  Stone Coop: {you: {forts: 2}}
  Early Bird: {you: {head_start: 25, birds: {pike: 1}}, rounds: -1}
  Late Harvest: {rounds: 1, you: {birds: {cavalry: 1}}}
  Full Cribs: {levies: 2, you: {birds: {infantry: 2, pike: 1}}}
  Press Gang: {recruits: -4, you: {birds: {pike: 1}}}
  Long Pikes: {aim: {pike: 1}, you: {birds: {pike: 2}}}
  Pitchforks: {aim: {infantry: 1}, you: {birds: {infantry: 4}}, rival: {birds: {infantry: -2}}}
  Great Barn: {you: {room: 2, birds: {infantry: 1}}}
  Home Shire: {you: {shire: 3}}
  Settlers: {you: {lands: 1}, territories: 1}
  Surgeon: {losses: -50, you: {birds: {pike: 1}}}
  Tithe: {grain: 100}
  Drill Sergeant: {training: -7}
  Turncoat: {you: {birds: {cavalry: 1}}, rival: {birds: {cavalry: -1}}}
  Scorched Earth: {rival: {room: -2}, reward: -3}
  Phoenix: {lives: 1, losses: 25}

# Each rank after the first adds the next of these to those before it.
ranks:
  - {reward: -3}
  - {rival: {head_start: 10}}
  - {training: 2}
  - {rival: {birds: {pike: 1}}}
  - {losses: 25}
  - {rival: {forts: 1}}
  - {grain: -30}
  - {rival: {birds: {cavalry: 2}}}
  - {rival: {shire: 3}}
