"""Slow links and heavy fingers, in a real pty."""

import time

import pytest

from tests.support.terminal import Terminal, run, state

SMALL_CARDS = "2 6 2 T A A 2 A 2 A 2 A 2"


def resumed(cards, moves, *options):
    run("--session", "main", "--cards", cards, input=moves)
    terminal = Terminal(*options).see("Q Quit")
    terminal.watch(0.2)
    return terminal


def send_at(terminal, key, times):
    start = time.monotonic()
    for due in times:
        terminal.watch(start + due - time.monotonic())
        terminal.send(key)


def test_a_key_or_a_click_that_is_cut_plays_nothing():
    cut = [("\x1b", "[D", 0.5), ("\x1b[", "D", 1), ("\x1bO", "S", 0.3), ("\x1b", "[H", 0.12)]
    cut += [("\x1b", "[<0;4;22M", 0.3), ("\x1b[<0;4;2", "M", 0.3), ("\x1b", "d", 0.5)]
    with resumed("2 6 3 T 2 2", "deal") as terminal:
        for head, tail, pause in cut:
            terminal.send(head).watch(pause)
            terminal.send(tail).watch(0.1)
        terminal.press("h", "7 against a six")
    assert state()["hands"][0]["bet_cents"] == 500


@pytest.mark.parametrize(
    ("delay", "period"), [(0.25, 0.03), (0.5, 0.033), (0.66, 0.04), (0.4, 0.06)]
)
def test_a_held_key_stands_once(delay, period):
    with resumed("8 9 8 T T 3 9", "deal\nsplit", "--no-animation") as terminal:
        send_at(terminal, "s", [0, *(delay + period * repeat for repeat in range(15))])
        terminal.see("held down").watch(0.3)
    assert state()["active"] == 1


def test_tapping_five_times_a_second_plays_once_the_cards_have_landed():
    with resumed(SMALL_CARDS, "") as terminal:
        terminal.send("\r").watch(0.2)
        send_at(terminal, "h", [0.2 * tap for tap in range(6)])
        terminal.watch(0.5)
    assert len(state()["hands"][0]["cards"]) >= 2 + 4  # the first tap only hurries the dealer


def test_chips_typed_in_one_packet_are_all_bet():
    with resumed("T 9 T 8", "", "--no-animation") as terminal:
        terminal.send("222222222").see("Deal $50").press("\r", "20 against")
    assert state()["hands"][0]["bet_cents"] == 5000


def test_a_bet_typed_before_its_dialog_is_up_goes_into_the_dialog():
    with resumed("T 9 T 8", "", "--no-animation") as terminal:
        for key in "b25\r":
            terminal.send(key).watch(0.12)
        assert terminal.see("Deal $25")


def test_a_second_click_on_deal_or_on_hit_does_nothing():
    with resumed("T 9 6 8 T", "", "--no-animation") as terminal:
        terminal.click("Deal $").see("16 against").watch(1)
        terminal.click("Deal").see("Finish this round first").watch(0.6)
        terminal.click("Hit").see("You bust").watch(0.6)
        terminal.click("Hit").see("no hand in play")
    assert (state()["round"], state()["next_bets_cents"]) == (1, [500])
