"""What is certain without a search: who wins whatever happens, and who cannot win any more.

Each bound errs on one side only. It may miss that a war is decided, and never says so of one that is not.
"""

from collections import Counter
from collections.abc import Iterable

from poultry_tui.games.bangar.rules import turn
from poultry_tui.games.bangar.rules.board import Board
from poultry_tui.games.bangar.rules.state import War, WarPhase

GARRISONS_LOST_A_TURN = 3
"""The most by which one turn can cut the number of garrisons: two merge, and both sides of a battle fall."""


def turns_until(board: Board, war: War, last_round: int) -> list[tuple[int, int]]:
    """The round and seat of this turn and of each that may follow it, to the end of that round."""
    seats = sorted(seat for seat in {war.turn, *war.standing()} if seat is not None)
    rounds = range(war.round, min(last_round, board.max_rounds) + 1)
    return [(round_, seat) for round_ in rounds for seat in seats if round_ > war.round or seat >= war.turn]


def sure_winner(board: Board, war: War) -> int | None:
    """The seat that wins alone by ending every turn at once, whatever its rivals and the dice do."""
    if not war.round or war.result:
        return None
    goal = board.sides[war.turn].goal
    if war.phase is WarPhase.TURN and (goal.take or goal.points is not None):
        result = turn.end(board, war, []).result
        if result and result.winners == (war.turn,):
            return war.turn
    bounds = ScoreBounds(board, war)
    return favourite if bounds.is_sure_to_win(favourite := bounds.favourite()) else None


def contenders(board: Board, war: War) -> list[int]:
    """The seats for which some play and some dice may still bring a share of the win."""
    if not war.round:
        return list(range(board.players))
    bounds = ScoreBounds(board, war)
    return [seat for seat in range(board.players) if bounds.can_still_win(seat)]


class ScoreBounds:
    """The most and the least that each seat can make of the turns that are left."""

    def __init__(self, board: Board, war: War) -> None:
        self.board, self.war = board, war
        self.turns = turns_until(board, war, board.max_rounds)
        self.scores, self.points = board.scores(war), board.land_points(war)
        self.standing = war.standing() | {war.turn}
        self.attacks = Counter(seat for _, seat in self.turns)
        """How many attacks each seat may still begin."""
        self.attacks[war.turn] -= war.attacked
        self._reach: dict[int, set[int]] = {}

    def favourite(self) -> int:
        """Who would win if nobody moved again."""
        scores = list(self.scores)
        if self.board.harvest:
            for round_, seat in self.turns:
                scores[seat] += self.points[seat] * self.board.season(round_)
        return max(range(len(scores)), key=lambda seat: (self._outlasts(seat), scores[seat]))

    def is_sure_to_win(self, leader: int) -> bool:
        war, rivals = self.war, [seat for seat in range(self.board.players) if seat != leader]
        exposed = set().union(*map(self.reach, rivals))
        captures = sum(self.attacks[rival] for rival in rivals)
        if war.turn == leader and (war.phase is WarPhase.ABANDON or self._may_lack_a_marker(leader)):
            exposed, captures = set(war.territories(leader)), captures + 1
        kept = [place for place in war.territories(leader) if not (war.battle and place == war.battle.field)]
        garrisons = {place for place in kept if war.units[place]}
        if len(garrisons) <= captures and garrisons <= exposed:
            return False
        if any(self._outlasts(rival) or self._may_reach_goal(rival) for rival in rivals):
            return False
        if self._outlasts(leader):
            return True
        least = self._least_points(leader, kept, exposed, captures)
        return all(self._stays_ahead(leader, least, rival) for rival in rivals)

    def can_still_win(self, seat: int) -> bool:
        war, captures = self.war, len(self.turns)
        garrisons = sum(bool(force) and owner != seat for owner, force in zip(war.owners, war.units, strict=True))
        may_conquer = seat in self.standing and garrisons <= GARRISONS_LOST_A_TURN * captures
        if may_conquer or self._outlasts(seat) or self._may_reach_goal(seat):
            return True
        floors = list(self.scores)
        if not self.board.harvest:
            for other, side in enumerate(self.board.sides):
                held = war.territories(other)
                floors[other] = side.head_start + self._least_points(other, held, set(held), captures)
        return self._best_score(seat) >= max(floors)

    def reach(self, seat: int) -> set[int]:
        """The territories of others, or of nobody, that the seat might yet take."""
        if seat not in self._reach:
            held = set(self.war.territories(seat))
            seen = held | set(self._under_attack(seat))
            front = seen
            for _ in range(self.attacks[seat]):
                front = {other for place in front for other in self.board.land[place].neighbours} - seen
                if not front:
                    break
                seen = seen | front
            self._reach[seat] = seen - held
        return self._reach[seat]

    def _under_attack(self, seat: int) -> list[int]:
        return [self.war.battle.field] if self.war.battle and self.war.turn == seat else []

    def _captures(self, seat: int) -> int:
        return self.attacks[seat] + len(self._under_attack(seat))

    def _may_lack_a_marker(self, seat: int) -> bool:
        return bool(self._under_attack(seat)) and self.board.free_markers(self.war, seat) <= 0

    def _outlasts(self, seat: int) -> bool:
        return self.board.sides[seat].goal.outlast and seat in self.standing

    def _may_hold(self, seat: int, places: Iterable[int]) -> bool:
        missing = {place for place in places if self.war.owners[place] != seat}
        return len(missing) <= self._captures(seat) and missing <= self.reach(seat)

    def _may_reach_goal(self, seat: int) -> bool:
        goal = self.board.sides[seat].goal
        if not self.attacks[seat] and seat != self.war.turn:
            return False
        if goal.take and self._may_hold(seat, goal.take):
            return True
        return goal.points is not None and self._best_score(seat) >= goal.points

    def _most_points(self, seat: int) -> int:
        """The most that the seat's land can come to be worth."""
        board = self.board
        if board.harvest and seat not in self.standing:
            return 0
        prizes = sorted((board.values[place] for place in self.reach(seat)), reverse=True)[: self._captures(seat)]
        bonuses = sum(region.bonus for region in board.regions if self._may_hold(seat, region.territories))
        return sum(board.values[place] for place in self.war.territories(seat)) + sum(prizes) + bonuses

    def _least_points(self, seat: int, kept: list[int], exposed: set[int], captures: int) -> int:
        """The least that the `kept` land is worth, once `captures` of the exposed territories are lost."""
        board = self.board
        stakes = {place: board.values[place] for place in kept if board.counts_for(self.war, place) == seat}
        points = sum(stakes.values())
        for region in board.regions:
            if all(place in stakes for place in region.territories):
                points += region.bonus
                for place in region.territories:
                    stakes[place] += region.bonus
        losses = sorted((stake for place, stake in stakes.items() if place in exposed), reverse=True)[:captures]
        return max(0, points - sum(losses))

    def _best_score(self, seat: int) -> int:
        board, most = self.board, self._most_points(seat)
        if not board.harvest:
            return board.sides[seat].head_start + most
        return self.scores[seat] + most * sum(board.season(round_) for round_, other in self.turns if other == seat)

    def _stays_ahead(self, leader: int, least: int, rival: int) -> bool:
        """Whether the leader is ahead at the end of every round in which the war could be scored."""
        board, war = self.board, self.war
        if not board.harvest:
            return board.sides[leader].head_start + least > self._best_score(rival)
        lead, gains = self.scores[leader] - self.scores[rival], {leader: least, rival: -self._most_points(rival)}
        first_scoring = min(war.last_lively_round + board.quiet_rounds, board.max_rounds)
        leads = {}
        for round_, seat in self.turns:
            leads[round_] = lead = lead + gains.get(seat, 0) * board.season(round_)
        return all(lead > 0 for round_, lead in leads.items() if round_ >= first_scoring)
