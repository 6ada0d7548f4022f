"""What a par or a feat may count in a race."""

from poultry_tui.core.game import Measure
from poultry_tui.core.words import count
from poultry_tui.games.chicken.events import Busted, Jumped, Scored

FEATS = {
    "busts": Measure(
        "Go bust at most N times.",
        lambda n: f"Go bust no more than {count(n, 'time')}" if n else "Never go bust",
        lambda played: sum(event.seat == played.seat for event in played.each(Busted)),
        at_most=True,
    ),
    "rival_busts": Measure(
        "See your rivals go bust at least N times in all.",
        lambda n: f"See a rival go bust {count(n, 'time')}",
        lambda played: sum(event.seat != played.seat for event in played.each(Busted)),
    ),
    "chickens": Measure(
        "Score at least N chickens in one turn.",
        lambda n: f"Score {count(n, 'chicken')} in one turn",
        lambda played: max((event.chickens for event in played.each(Scored) if event.seat == played.seat), default=0),
    ),
    "shortcuts": Measure(
        "Take at least N jumps forwards.",
        lambda n: f"Take {count(n, 'shortcut')}",
        lambda played: sum(event.seat == played.seat and event.end > event.start for event in played.each(Jumped)),
    ),
}
