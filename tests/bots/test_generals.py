import pytest
import yaml

from poultry_tui.ai.bot import RandomBot, win_shares
from poultry_tui.ai.game_bots import bot_for
from poultry_tui.content import loader
from poultry_tui.core.luck import Luck
from poultry_tui.games.bangar.bots import search
from poultry_tui.games.bangar.bots.advisor import BangarAdvisor
from poultry_tui.games.bangar.bots.levels import ExpertWarBot, HardWarBot
from poultry_tui.games.bangar.bots.normal import NormalWarBot
from poultry_tui.games.bangar.bots.sandbox import Sandbox
from poultry_tui.games.bangar.bots.search import Lookahead
from poultry_tui.games.bangar.maps.generator import generate
from poultry_tui.games.bangar.rules.game import Bangar
from poultry_tui.games.bangar.rules.state import WarPhase
from tests.support import after, standard

GENERALS = pytest.mark.parametrize("general", [HardWarBot, ExpertWarBot])


def generated(territories, players, rules, **data):
    data = yaml.safe_load(generate(territories, players, 1)) | data
    return Bangar(loader.with_rules(loader.from_data(data, "test"), rules), players)


def steps(game, bots, seed):
    """Each position with the move made in it, and then the last with None."""
    war, luck = game.start(), Luck(str(seed))
    while not war.result:
        dice = " ".join(["dice", *map(luck.choice, game.dice_due(war))])
        yield war, (move := dice if war.to_move is None else bots[war.to_move].decide(war, luck))
        war = after(game, war, move)
    yield war, None


def staged(game, *camps, **changes):
    """Seat 0's turn, with each seat's territories and units as given."""
    held = [
        next(((seat, camp[territory.id]) for seat, camp in enumerate(camps) if territory.id in camp), (None, ""))
        for territory in game.board.land
    ]
    owners, units = zip(*held, strict=True)
    war = game.start()._replace(phase=WarPhase.TURN, owners=owners, units=units, reserves=("",) * len(camps), round=1)
    return war._replace(**changes)


def test_a_battle_leaves_what_the_rules_leave():
    game = Bangar(standard("bangar"), 2)
    war = after(game, staged(game, {"F": "pc"}, {"G": "i", "V": "i"}, reserves=("ii", "")), "attack F G pc")
    ends = HardWarBot(game).search.sandbox.battle_ends(war)
    real = after(game, war, "fight, fight, dice 6 6 / 1, levy ii")
    assert max(ends, key=lambda end: end[0])[1] == real
    assert sum(chance for chance, _ in ends) == pytest.approx(1)


@GENERALS
def test_a_general_takes_the_last_capture_that_wins(general):
    game = Bangar(standard("bangar"), 2)
    war = staged(game, {"V": "ccc", "G": "", "A": ""}, {"F": "i", "E": ""}, round=100, turn=1, to_move=1)
    war = war._replace(last_lively_round=99)
    assert after(game, war, "end").result.winners == (0,)
    assert after(game, war, general(game).decide(war, Luck("")) + ", end").result.winners == (1,)


@GENERALS
def test_a_general_fights_rather_than_lose_on_points(general):
    game = Bangar(standard("bangar"), 2)
    war = staged(game, {"B": "pp", "T": "", "U": ""}, {"A": "i", "E": ""}, round=100, turn=1, to_move=1)
    assert general(game).decide(war, Luck("")) == "attack A B i"


@GENERALS
def test_a_general_saves_an_outnumbered_last_unit(general):
    game = Bangar(standard("bangar"), 2)
    war = after(game, staged(game, {"E": "pccc"}, {"F": "i", "G": "", "H": "", "I": ""}), "attack E F ccc, fight")
    assert general(game).decide(war, Luck("")) == "retreat G"


@GENERALS
def test_a_game_repeats_with_fresh_or_warm_caches(general):
    game = generated(10, 2, {"max_rounds": 5})
    bots = [general(game)] * 2
    assert list(steps(game, bots, 1)) == list(steps(game, bots, 1))


@pytest.mark.parametrize("rules", [{}, {"harvest": True, "muster": True, "first_clash": True}])
def test_every_march_that_the_search_tries_is_legal(rules, monkeypatch):
    game, tried = generated(10, 2, rules | {"max_rounds": 3}), set()

    def checked(verb, step):
        def make(sandbox, war, march):
            source, target = (game.board.land[place].id for place in march[:2])
            tried.add(verb)
            assert f"{verb} {source} {target} {march.force}" in game.legal(war)
            return step(sandbox, war, march)

        return make

    monkeypatch.setattr(Sandbox, "attacked", checked("attack", Sandbox.attacked))
    monkeypatch.setattr(Sandbox, "reinforced", checked("reinforce", Sandbox.reinforced))
    list(steps(game, [HardWarBot(game), ExpertWarBot(game)], 1))
    assert tried == {"attack", "reinforce"}


def test_past_its_limit_the_expert_looks_no_deeper_and_still_ends_its_turns(monkeypatch):
    monkeypatch.setattr(search, "MAX_WORK", -1)
    monkeypatch.delattr(Lookahead, "after_turn")
    game = generated(40, 3, {"max_rounds": 4})
    played = list(steps(game, [ExpertWarBot(game)] * 3, 1))
    assert any(move.startswith("attack") for _, move in played[:-1])


class Idler(NormalWarBot):
    """Only defends, so that nothing it does can be a reason to march back."""

    def decide(self, state, luck):
        return "end" if state.phase is WarPhase.TURN else super().decide(state, luck)


def shuffles(game, bot, seed):
    """The rounds in which the bot, behind on points, comes back to a board that it has left."""
    seat, boards, rounds = seed % game.players, [], []
    for war, move in steps(game, [bot if other == seat else Idler(game) for other in range(game.players)], seed):
        if move == "end" and war.turn == seat:
            board, scores = (war.owners, war.units), game.scores(war)
            if board in boards and board != boards[-1] and scores[seat] < max(scores):
                rounds.append(war.round)
            boards.append(board)
    return rounds


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("level", ["easy", "normal", "hard", "expert"])
def test_no_general_shuffles_to_and_fro_while_losing(level, players):
    game = Bangar(standard("bangar", max_rounds=30), players)
    assert [shuffles(game, bot_for(game, level), seed) for seed in range(4)] == [[]] * 4


GEESE = {
    "goose": {"symbol": "g", "count": 3, "hits_on": 2, "worth": 1},
    "chick": {"symbol": "k", "count": 4, "hits_on": 6, "worth": 5},
}


@pytest.mark.parametrize(
    ("territories", "players", "rules", "data"),
    [
        (10, 2, {"max_rounds": 12, "markers": 3, "hold_reserve": True, "levy_on_any_capture": True}, {}),
        (9, 3, {"max_rounds": 8}, {"units": GEESE}),
        (14, 6, {"max_rounds": 2}, {}),
        (2, 2, {"max_rounds": 5}, {}),
    ],
    ids=["house rules", "custom units", "six players", "two territories"],
)
def test_the_advisor_and_the_generals_answer_in_every_position(territories, players, rules, data):
    game = generated(territories, players, rules, **data)
    advisor, bots = BangarAdvisor(game), [ExpertWarBot(game), RandomBot(game), HardWarBot(game)] * 2
    for war, move in steps(game, bots, 1):
        assert sum(advisor.chances(war)) == pytest.approx(1)
        if war.to_move is None:
            assert advisor.options(war) == []
            continue
        options = advisor.options(war, including=move)
        assert move in {option.move for option in options} <= set(game.legal(war))
        assert [option.chance for option in options] == sorted((option.chance for option in options), reverse=True)
        assert all(0 <= option.chance <= 1 for option in options)
        assert move == options[0].move or all(advisor.contrast(war, move, options[0].move)[1:])
        assert advisor.words(war, move)
    assert advisor.chances(war) == win_shares(war.result.winners, players)


def test_a_search_counts_the_same_positions_whatever_it_has_cached():
    game = generated(20, 2, {"max_rounds": 3})
    bot = ExpertWarBot(game)
    turns = [state for state, _ in list(steps(game, [NormalWarBot(game)] * 2, 1))[:-1] if state.phase is WarPhase.TURN]

    def count(state):
        before = bot.search.evaluation.positions
        bot.search.ratings(state)
        return bot.search.evaluation.positions - before

    counts = [count(state) for state in turns]
    assert bot.search.lookahead.best_turn.cache_info().misses
    assert [count(state) for state in turns] == counts
