import resource
import signal

import pytest

from poultry_tui.storage.local import Store
from tests.screens.driving import war
from tests.terminal import Terminal


@pytest.mark.parametrize("arguments", [("chicken",), ("bangar", "--rule", "max_rounds=3")])
def test_a_game_is_played_to_its_end_screen(arguments, folders):
    with Terminal("play", *arguments, "--seed", 5) as terminal:
        terminal.expect("Your turn")
        terminal.press_until("enter", "Rematch")
    assert any(game.over for game in Store(folders.store).games())


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGHUP])
def test_a_killed_game_resumes_at_the_last_move(blow):
    with Terminal("play", "bangar", "--seats", "human,human") as terminal:
        terminal.expect("Claim a territory")
        terminal.press(":")
        terminal.expect("Your move")
        terminal.press("place G ipc\r")
        terminal.expect("Player 2's turn")
        terminal.process.kill(blow)
    with Terminal("resume") as terminal:
        terminal.expect("reserve 4i 3p 2c")
        terminal.expect("Player 2's turn")
        terminal.press("q")
        terminal.expect("`poultry resume` continues it")
        assert terminal.process.wait() == 0


def test_with_no_room_to_write_a_game_resumes_says_so_and_goes_on(folders):
    Store(folders.store).save(war(), None)
    with Terminal("resume", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))) as terminal:
        terminal.expect("End")
        terminal.press("e\r")
        terminal.expect("NOT SAVED")
        terminal.expect("Player 2's turn")
    assert Store(folders.store).load(1)[0].moves == war().moves


def test_a_window_that_starts_small_can_grow():
    with Terminal(size=(50, 12)) as terminal:
        terminal.expect("too small")
        terminal.resize(80, 24)
        terminal.expect("New game")


def test_keys_that_arrive_together_keep_their_order_across_screens():
    with Terminal("play", "bangar", "--seats", "human,human") as terminal:
        terminal.expect("Claim a territory")
        terminal.press(":place G cx\x7fi\r:place H pp\r")
        terminal.expect("reserve 5i 2p 3c")
        terminal.expect("reserve 4i 4p 2c")
