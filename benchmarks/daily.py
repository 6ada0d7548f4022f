"""How even the seats of the daily war are between equal bots, and the head start that would even each twist.

.venv/bin/python benchmarks/daily.py [--level LEVEL] [--from YYYY-MM-DD] [--days N] [--games N] [--jobs N]
"""

import argparse
import statistics
from datetime import date, timedelta

from poultry_tui.daily.war import war_of
from poultry_tui.simulate.balance import HeadStartForecast
from poultry_tui.simulate.contest import cores, play
from poultry_tui.simulate.tally import Contest
from poultry_tui.simulate.verdict import Trial


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--level", default="normal")
    parser.add_argument("--from", dest="first", type=date.fromisoformat, default=date(2027, 3, 1))
    parser.add_argument("--days", type=int, default=14)
    parser.add_argument("--games", type=int, default=150)
    parser.add_argument("--jobs", type=int, default=cores())
    options, twists, shares = parser.parse_args(), {}, []
    for day in (options.first + timedelta(days) for days in range(options.days)):
        war = war_of(day)
        trial = Trial(war.scenario.head_start(2))
        twist = twists.setdefault(war.twist, Trial(trial.head_start))
        for played in play(Contest(war.scenario, (options.level,) * 2, options.games, day.toordinal()), options.jobs):
            trial.add(played)
            twist.add(played)
        shares.append(trial.shares[0])
        print(f"{day} {war.twist:<16} first seat {trial.shares[0]:.0%} ± {trial.margin:.0%}", flush=True)
    for name, twist in twists.items():
        even = HeadStartForecast([twist]).best(500)
        print(f"{name:<16} {twist.shares[0]:.0%} ± {twist.margin:.0%} with {twist.head_start}; even with {even}")
    # Chance alone adds a coin's variance to each day's squared error.
    error = max(0, statistics.fmean((share - 0.5) ** 2 for share in shares) - 0.25 / options.games) ** 0.5
    print(f"The first seat wins {statistics.fmean(shares):.1%}. A day is {error:.1%} from even (root mean square).")


if __name__ == "__main__":
    main()
