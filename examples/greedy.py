"""A whole bot, for both games, that knows none of the rules.

poultry simulate bangar --seats greedy,easy --bot "greedy=python examples/greedy.py"
"""

import json
import sys


def appeal(move, state):
    verb, *words = move.split()
    if verb == "reroll":
        return 1 if "fox" not in state["faces"] else -1
    if verb in ("place", "attack"):
        target, force = state["territories"][words[-2]], words[-1]
        lead = len(force) - len(target["units"])
        return target["value"] + lead if lead > 0 else -1
    if verb in ("levy", "lose"):
        return 0 if words == ["none"] else len(words[0]) + words[0].count("i") / 10
    return 0.5 if verb in ("roll", "stop", "fight", "end") else 0


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "decide":
        move = max(message["legal"], key=lambda move: appeal(move, message["state"]))
        print(json.dumps({"move": move}), flush=True)
