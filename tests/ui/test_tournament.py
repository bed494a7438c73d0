"""What a player sees of a tournament. With the seed 1, they are first to bet in round 1."""

import asyncio

import pytest

from bj_tui.game.events import Kind
from bj_tui.game.tournament import Level, Opponent
from bj_tui.ui.table.banter import Banter, Occasion
from bj_tui.ui.table.pace import frames
from bj_tui.wording import tournament as words
from tests.support.friends import drop, join
from tests.support.pilot import among_friends, at_table, in_tournament, run_async
from tests.support.tables import perform
from tests.support.tournaments import enter

WIN = "T T T T 9 K 7 7 7 T"  # the player's 20 beats the dealer's 19, and the others lose on 17
LOSE = "T T T T 9 7 K K K T"  # the player's 17 loses, and the others win on 20


@pytest.mark.parametrize(
    ("cards", "commands", "won", "lost"),
    [
        (WIN, "100", 1100, 900),
        (WIN, "100 deal", 1100, 900),
        ("8 T T T 9 8 K K K T 2 3", "100 deal split", 1200, 800),
        ("8 T T T 9 8 K K K T 7 T 3", "100 deal split hit", 1000, 800),  # the first hand is bust
        ("T T T T A 9 K K K 5", "100 deal insure", 1050, 850),
        ("A T T T A K K K K 5", "100 deal", 1150, 1000),  # a blackjack ties at the worst
    ],
)
def test_what_a_win_or_a_loss_would_leave(cards, commands, won, lost):
    view = perform(enter(cards=cards), commands).view
    assert words.stakes(view) == (100 * won, 100 * lost)


def test_each_opponents_bet_has_a_frame_of_its_own_and_follows_the_result():
    table = perform(enter(cards=WIN), "100")
    shown = [view for view, _seconds in frames(table.deal()) if not view.event]
    assert [sum(bool(each.bet) for each in v.tournament.standings) for v in shown] == [1, 2, 3, 4]

    views = table.act("stand")
    shown = [view for view, _seconds in frames(views)]
    moves = [v.position.hand.owner for v in shown if v.event and v.event.kind is Kind.TURN]
    assert moves == [1, 2, 3]
    at_rest = [view.tournament for view in shown if not view.event]
    assert [sum(bool(each.bet) for each in t.standings) for t in at_rest] == [0, 1, 2]


def test_opponents_speak_seldom_and_never_repeat_themselves():
    view, banter, said = enter(rounds=20).view, Banter(), {}
    tournament = view.tournament
    for round in range(1, 16):  # Bull and Magpie take the lead from each other
        chips = (
            (1000_00, 1100_00, 900_00, 1000_00)
            if round % 2
            else (1000_00, 900_00, 1100_00, 1000_00)
        )
        tournament = tournament._replace(scoreboard=tournament.scoreboard.after_round(chips))
        if remark := banter.remark_on(tournament, view.position):
            said[round] = remark
    assert list(said) == [1, 4, 7, 10]
    assert said[1] == (Opponent.BULL, Occasion.TOOK_THE_LEAD)
    assert len({remark.words for remark in said.values()}) == 4


@run_async
async def test_a_newcomer_starts_one_from_the_lobby_in_two_taps_and_resumes_it():
    async with at_table(size=(40, 18)) as player:
        await player.click_words("Menu")
        await player.click("#to-tournament")
        await player.click("#to-masters")
        assert "Fox bets against the leader." in player.read("#styles")
        await player.click("#to-open")
        await player.click("#start")
        assert "Round 1 of 15" in player.read("#top")
        assert all(name in player.read("#players") for name in ("You", "Bull", "Magpie"))
        session = player.view.session
        await player.press("m")
        await player.click("#to-own")
        assert player.view.session == "main"
        await player.press("m")
        assert "Resume round 1" in player.read("#to-tournament")
        await player.press("! enter")
        assert player.view.session == session


@run_async
async def test_a_win_by_mouse_on_a_phone_ends_on_the_cup_and_offers_the_next_level():
    settings = {"dealing_speed": "normal", "ascii": "on"}
    async with in_tournament(Level.OPEN, 1, WIN, (40, 18), settings) as player:
        assert "LAST ROUND" in player.read("#top")
        await player.click("#chip_100")
        assert "You● $1,000 ▲$1,100 ▼$900" in player.read("#players")
        await player.click("#deal")
        await player.see("20 against a nine")
        await player.click("#stand")
        await player.see("round by round")
        await player.press("enter")  # which was meant for the table
        assert "You win the cup!" in player.read("Podium")
        assert "1 You $1,100" in player.read("Podium")
        await player.click("#harder")
        assert player.view.tournament.level is Level.MASTERS
        await player.press("!")
        assert "Won 1 of 1" in player.read("#to-open")


@run_async
async def test_nothing_is_offered_that_a_tournament_does_not_have(monkeypatch):
    asked = []
    monkeypatch.setattr("bj_tui.services.results.broken_records", lambda *all: asked.append(all))
    settings = {"standard": "count", "coach": True}
    options = {"table": "side-bets", "buy_in": 500_00}
    async with in_tournament(Level.OPEN, 9, LOSE, (200, 50), settings, **options) as p:
        assert not any(word in p.text for word in ("Side bets", "21+3", "Every spot", "ramp"))
        assert not {"watch", "watch_on", "leave"} & {*p.app.table_screen.destinations}
        assert not p.find("Corners").display
        await p.press("z enter s")
        assert (p.read("#deal"), "Rebuy" in p.text) == ("⏎ Result", False)
        await p.see("You went out in round 1.")
        assert not asked


@run_async
async def test_the_last_rounds_hint_gives_estimates_can_set_the_bet_and_marks_the_result():
    async with in_tournament(Level.OPEN, 1, WIN) as player:
        await player.press("3")
        assert "Estimated" not in player.text
        await player.click("#note")
        best = player.app.table.coaching.advise_last_round(player.view).best
        assert f"Estimated chance to win ▶${best // 100}" in player.read("#players")
        await player.click("#note")
        assert "An estimate" in player.read("#text")
        await player.click("#accept")
        assert sum(player.view.circles) == best
        await player.press("enter")
        assert "Estimated" not in player.text  # the hint was for the bet alone
        await player.press("a")
        assert all(move in player.read("#players") for move in ("▶Stand", "Hit", "Double", "Split"))
        assert player.find("#stand").has_class("-suggested")
        await player.press("s")
        await player.see("* with advice")
        assert "You*" in player.read("Podium")


@run_async
async def test_a_slow_coach_holds_up_no_key_and_its_late_advice_is_dropped(monkeypatch):
    release, to_thread = asyncio.Event(), asyncio.to_thread

    async def slowly(function, *arguments):
        if getattr(function, "__name__", "") == "advise_last_round":
            await release.wait()
        return await to_thread(function, *arguments)

    monkeypatch.setattr(asyncio, "to_thread", slowly)
    async with in_tournament(Level.OPEN, 1, WIN) as player:
        await player.press("a 4 enter")
        assert "20 against a nine" in player.text
        release.set()
        await player.settle()
        assert "Estimated" not in player.text
        assert not player.view.tournament.own.is_helped


@run_async
async def test_a_guest_accepts_with_one_tap_bets_on_the_clock_and_goes_back_to_the_table():
    ana = join("Ana", "T T 9 7 K T")
    async with among_friends("Ben", is_guest=True) as player:
        await player.press("g")
        ana.propose_tournament(1)
        await player.see("Join the tournament?")
        await player.press("escape")
        assert "Ana proposes a 1-round tournament." in player.read("#note")
        assert "seconds left" in player.read("#prompt")
        await player.click("#note")
        assert "Sit out" not in player.text
        await player.press("4 enter")
        assert player.read("#note") == "Waiting for Ana to bet."
        ana.poll(), perform(ana, "25 deal")
        await player.see("Your turn to bet.")
        assert "bets $25" in player.read("#players")
        assert "seconds left" in player.read("#prompt")
        await player.press("enter")
        ana.poll(), perform(ana, "stand")
        await player.see("20 against")
        await player.press("s")
        await player.see("round by round")
        assert "Cups: Ben 1" in player.read("#top")
        await player.click("#back")
        assert "Bankroll $1,000" in player.read("#top")
        assert "Place your bet" in player.read("#prompt")


@run_async
async def test_a_friend_who_does_not_accept_watches():
    ana = join("Ana")
    async with among_friends("Ben") as player:
        ana.propose_tournament(3)
        await player.see("Watching")
        assert "You can play again when it is over." in player.read("#note")
        assert all(name in player.read("#players") for name in ("Ana", "Bull", "Magpie"))
        assert not player.find("#bets").display
        assert "$5 ◀" not in player.text
        assert "tournament" not in player.app.table_screen.destinations
        await player.press("!")
        assert player.read("#note") == "A tournament is being played. Wait until it is over."


@pytest.mark.parametrize("is_ready", [False, True])
@run_async
async def test_the_main_button_joins_a_proposed_tournament(is_ready):
    ana, _cy = join("Ana"), join("Cy")
    async with among_friends("Ben") as player:
        await player.press("enter" * is_ready)
        ana.propose_tournament(3)
        await player.see("Ana proposes")
        assert "Join" in player.read("#deal")
        await player.press("enter")
        assert player.read("#note") == "In the tournament so far: Ana, Ben."
        assert "Join" not in player.read("#deal")


@pytest.mark.parametrize("bets_last", [False, True])
@run_async
async def test_a_player_is_told_that_the_house_has_bet_for_them(bets_last):
    join("Ana" if bets_last else "Ben", "T T 9 7 K T", clock=10)
    async with among_friends("Ben") as player:
        ana = join("Ana")
        ana.propose_tournament(3)
        await player.see("Ana proposes")
        await player.press("enter 4")
        if bets_last:
            ana.poll(), perform(ana, "deal")
        await player.wait(11)
        assert player.read("#note") == "Your time ran out, so the house bet $5 for you."
        assert sum(player.view.circles) == 5_00


@run_async
async def test_someone_who_was_away_at_the_end_learns_who_won(clock):
    ana, ben = join("Ana", "T T 9 7 K T"), join("Ben")
    ana.propose_tournament(1), ben.propose_tournament(), ana.deal(), ben.deal(), drop(ben)
    for _turn in range(2):  # the house plays both hands
        clock.run(30), ana.poll()
    async with among_friends("Ben") as player:
        assert player.read("#note") == "You win the cup! Click here for the result."
        await player.press("2")
        assert "timed out" not in player.text
        await player.click("#note")
        assert "round by round" in player.text


@run_async
async def test_the_standings_mark_an_entrant_who_has_left():
    async with among_friends("Ben") as player:
        ana = join("Ana")
        ana.propose_tournament(3)
        await player.see("Ana proposes")
        await player.press("enter")
        ana.give_up_seat()
        await player.see("Ana away")


@run_async
async def test_someone_who_arrives_in_the_middle_of_a_hand_is_told_why_they_watch():
    ana, cy = join("Ana", "T T 9 7 K T"), join("Cy")
    ana.propose_tournament(), cy.propose_tournament(), ana.deal(), cy.deal()
    async with among_friends("Ben") as player:
        assert "You can play again when it is over." in player.read("#note")


@run_async
async def test_no_screen_offers_to_propose_once_a_friend_has():
    ana, _cy = join("Ana"), join("Cy")
    async with among_friends("Ben") as player:
        await player.open("tournament")
        ana.propose_tournament(3)
        await player.see("Ana proposes")
        await player.press("m")
        await player.click_words("Tournament")
        assert player.read("#note") == "In the tournament so far: Ana, Ben."


@run_async
async def test_the_proposer_chooses_the_number_of_rounds():
    ana = join("Ana")
    async with among_friends("Ben") as player:
        await player.open("tournament")
        await player.press("shift+tab left tab enter")
        assert player.read("#note") == "In the tournament so far: Ben."
        ana.poll()
        assert ana.view.shared.proposal.rounds == 10


@pytest.mark.parametrize(
    ("language", "shown"),
    [
        ("en", "You● start $1,000 You'd have ▲$1,005 ▼$995"),
        ("es", "Tú● abres 1.000 $ Quedarías en ▲1.005$ ▼995$"),
    ],
)
@run_async
async def test_the_standings_use_the_marks_that_the_help_explains(language, shown):
    async with in_tournament(Level.OPEN, 2, settings={"language": language}) as player:
        assert shown in player.read("#players")


@run_async
async def test_a_phone_shows_what_is_at_stake_when_the_chips_have_cents():
    async with in_tournament(Level.OPEN, 2, "T T T T T 6 K K K T", (40, 18)) as player:
        await player.press("enter r 4")
        assert "$997.50 ▲1,097.50 ▼897.50" in player.read("#players")
