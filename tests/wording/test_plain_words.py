"""What the table says: that it is true, and that it fits a phone in both languages."""

from dataclasses import replace
from functools import cache
from itertools import product

import pytest

from bj_tui.game.cards import parse_cards
from bj_tui.game.events import Kind
from bj_tui.game.position import Action
from bj_tui.game.rules import MAX_BET, Rules
from bj_tui.game.seats import Wager
from bj_tui.game.side_bets import SIDE_BETS
from bj_tui.odds.situations import situation
from bj_tui.refusal import Cause, Reason, Refusal
from bj_tui.services.view import View
from bj_tui.settings import Settings
from bj_tui.training.grading import Mistake
from bj_tui.wording import advice as coach
from bj_tui.wording import counter, friends
from bj_tui.wording import play as words
from bj_tui.wording.language import LANGUAGES, use_language
from bj_tui.wording.numbers import date_and_time, percent_right, rough_money
from bj_tui.wording.records import record_news
from bj_tui.wording.refusals import explain
from tests.support.context import new_context
from tests.support.friends import join
from tests.support.games import play

ROW, TWO_ROWS, ADVICE = 38, 76, 70  # of a phone's message line, in characters
LARGEST = MAX_BET * 100

EARLY, CHARLIE = {"surrender": "early"}, {"charlie": 5}
ORIGINAL_BETS = {"hole_card": False, "surrender": "none", "original_bets_only": True}
HANDS = "2 3, 6 5, T 2, T 6, T 7, T 9, A 6, A 7, A A, 4 4, 8 8, T T, 4 5 7, A 2 5, 2 3 4 5, A 2 3 2"
RICH_IN_TENS = "2 3 4 5 6 7 8 9 " * 8

in_each_language = pytest.mark.parametrize("language", LANGUAGES)


def judge(rules, standard="basic", system="hi-lo"):
    return new_context().strategy.judge(rules, standard, system)


def hand(cards, up, gone="", **rules):
    return situation(Rules(**rules), parse_cards(cards), *parse_cards(up), parse_cards(gone))


def too_long(sentences, room):
    return sorted({sentence for sentence in sentences if len(sentence) > room})


def questions():
    """Return the offers of insurance, even money and early surrender."""
    deals = [("9 A 7 5", {}), ("A A T 5", {}), ("T T 6 9", EARLY), ("T T 2 9", EARLY)]
    return [play(cards, bets=[500], **rules).position for cards, rules in deals]


@cache
def much_advice():
    """Return advice on many hands, under each kind of rule and each standard."""
    found = []
    for rules, standard, gone in [
        ({}, "basic", ""),
        ({}, "basic", RICH_IN_TENS),
        ({}, "count", RICH_IN_TENS),
        (CHARLIE, "basic", ""),
        (ORIGINAL_BETS, "perfect", ""),
    ]:
        advise = judge(Rules(**rules), standard, "hi-opt-2").advise
        for cards, up in product(HANDS.split(", "), "468TA"):
            found.append(advise(hand(cards, up, gone, **rules)))
    for position in questions():
        tens_only = replace(position, unseen=(4,) * 9 + (96,))
        found.append(judge(position.rules).advise(position))
        found.append(judge(position.rules, "perfect").advise(tens_only))
    for position in questions()[:2]:
        found.append(judge(position.rules, "count", "hi-opt-2").advise(position))
    return found


@in_each_language
def test_advice_fits_a_phone(language):
    use_language(language)
    assert {advice.best for advice in much_advice()} == set(Action)
    assert not too_long(map(coach.recommendation, much_advice()), ADVICE)


@in_each_language
@pytest.mark.parametrize("cost", [0, 7, 607, 123_456, 8 * LARGEST])
def test_a_correction_fits_a_phone_with_any_amount(language, cost):
    use_language(language)
    mistakes = (Mistake(advice, Action.HIT, cost) for advice in much_advice())
    assert not too_long(map(coach.correction, mistakes), ADVICE)


def test_a_move_is_said_to_earn_more_only_if_it_does_on_the_cards_that_are_left():
    claims = [
        (coach.reason(advice), advice.shoe_odds.ev[advice.best], max(advice.shoe_odds.ev.values()))
        for advice in much_advice()
    ]
    for reason, value, highest in claims:
        if "on average" in reason or "worth" in reason:
            assert value == pytest.approx(highest)
            assert value > 0 or "win more" not in reason
            assert value <= 0 or "lose less" not in reason
    assert any("usually best" in reason and value < highest for reason, value, highest in claims)


@pytest.mark.parametrize(
    ("cards", "up", "english", "spanish"),
    [
        ("2 3", "T", "Hit: you can't bust.", "Pide: no puedes pasarte."),
        ("6 5", "6", "Double: you win more on average.", "Dobla: de media ganas más."),
        ("8 8", "9", "Split: you lose less on average.", "Divide: de media pierdes menos."),
        ("T 9", "6", "Stand: a card would likely bust you.", "Quédate: es muy fácil pasarse."),
        ("A 9", "6", "Stand: 20 will probably win.", "Quédate: con 20 es probable ganar."),
        ("T 4", "6", "Stand: let the dealer risk a bust.", "Quédate: que se arriesgue el crupier."),
    ],
)
def test_advice_is_a_move_and_one_reason(cards, up, english, spanish):
    advice = judge(Rules()).advise(hand(cards, up))
    for language, expected in (("en", english), ("es", spanish)):
        use_language(language)
        assert coach.recommendation(advice) == expected


def test_a_correction_is_in_the_past_and_gives_its_figure_only_if_there_is_room():
    mistake = judge(Rules()).mistake(hand("T 9", "6"), Action.HIT)
    assert coach.correction(mistake) == (
        "Standing on 19 against a 6 was better, by about $6 on average."
    )
    assert coach.correction(mistake, room=57) == "Standing on 19 against a 6 was better."
    pair = judge(Rules()).mistake(hand("7 7", "7"), Action.HIT)
    assert coach.correction(pair).startswith("Splitting sevens against a 7 was better")
    use_language("es")
    assert (
        coach.correction(mistake) == "Con 19 contra un 6, era mejor quedarse: da 6 $ más de media."
    )


def prompts(bet):
    """Yield the prompt at each kind of decision and result, at a table that takes this bet."""
    for cards, moves, rules in [
        ("A 7 7 T", "", {}),
        ("9 A 7 5", "", {}),
        ("A A T 5", "", {}),
        ("T T 6 9", "", EARLY),
        ("T 6 9 T 9", "stand", {}),
        ("T T 9 T", "stand", {}),
        ("T T T T", "stand", {}),
        ("T T 9 A", "", {}),
        ("T T 6 9 T", "hit", {}),
        ("T T 6 9", "surrender", EARLY),
    ]:
        position = play(cards, moves, [bet], bankroll=10 * bet, max_bet=bet, **rules).position
        for resumed, at_circles, totals in product([False, True], repeat=3):
            view = View("main", "classic", position, 1, is_resumed=resumed)
            yield words.prompt(view, at_circles=at_circles, totals=totals)


@in_each_language
def test_a_prompt_takes_one_row_or_with_large_amounts_two(language):
    use_language(language)
    assert not too_long(prompts(50), ROW)
    assert not too_long(prompts(MAX_BET), TWO_ROWS)


def test_a_resumed_game_says_how_the_last_hand_went():
    assert {"You won $50 last hand.", "You lost $50 last hand."} < set(prompts(50))


def test_a_spanish_question_starts_with_a_capital():
    use_language("es")
    assert words.decision(questions()[0]) == "¿Seguro contra blackjack por 250 $?"


@in_each_language
def test_a_side_bets_news_fits_and_never_hides_the_dealers(language):
    use_language(language)
    position = play("Qh A Qh 5").position
    for name, side_bet in SIDE_BETS.items():
        for (line, odds), bet, kind in product(
            side_bet.pays.items(), [500, LARGEST], [Kind.PEEK, Kind.DISCARDS_SHUFFLED]
        ):
            won = replace(position.hand, wagers=(Wager(name, bet, bet * min(odds, 25), line),))
            view = View("main", "side-bets", replace(position, hands=(won,)), 1)
            news = words.news(view, [Kind.SIDE_BETS, kind])
            assert len(news) <= TWO_ROWS, news
            assert news.endswith(f". {words.event_sentence(kind)}")


@in_each_language
def test_the_refusals_of_bets_and_moves_fit(language):
    use_language(language)
    reasons = list(Reason)
    at_the_table = reasons[reasons.index(Reason.BAD_AMOUNT) : reasons.index(Reason.UNKNOWN_COMMAND)]
    assert {Reason.BET_ABOVE_MAXIMUM, Reason.CANNOT_AFFORD} < set(at_the_table)
    amounts = ("minimum", "maximum", "bankroll", "side", "bet")
    facts = {f"{name}_cents": LARGEST for name in amounts}
    facts |= {"text": "twenty-five", "name": "perfect-pairs", "limit": 3}
    facts |= {"double_on": "10-11", "max_hands": 4}
    refusals = [
        *(Refusal(reason, **facts) for reason in (*at_the_table, Reason.CLOCK_RAN_OUT)),
        *(
            Refusal(Reason.BAD_AMOUNT, cause, **facts)
            for cause in (Cause.SIDE_BETS, Cause.ONE_SPOT, Cause.HAND_CHANGED, Cause.AMBIGUOUS_MARK)
        ),
    ]
    assert not too_long(map(explain, refusals), TWO_ROWS)


@in_each_language
def test_the_ramp_and_the_records_fit(language):
    use_language(language)
    sentences = [
        record_news({name: 100 * LARGEST}) for name in ("longest_run", "best_win", "peak_bankroll")
    ]
    for standard, ramp, bet in product(["hi-lo", "count"], [{}, {"bet_ramp": "500"}], [0, LARGEST]):
        settings = Settings(standard=standard, count_system="hi-opt-2", **ramp)
        sentences += [counter.ramp_in_full(bet, settings, Rules()), counter.watching_on(settings)]
        sentences.append(counter.off_the_ramp(bet, settings))
    assert not too_long(sentences, TWO_ROWS)


def test_waiting_says_for_what():
    wren, otter, lynx = join("wren", "T T T A 9 9 9 5"), join("otter"), join("lynx")

    def lynx_sees():
        lynx.poll()
        return friends.waiting(lynx.view)

    lynx.deal()
    assert lynx_sees() == "Waiting for wren and otter to bet."
    for table, expected in (
        (wren, "Waiting for otter to bet."),
        (otter, "Waiting for wren to decide on insurance."),
    ):
        table.poll()
        table.deal()
        assert lynx_sees() == expected
    for table in (wren, otter, lynx):
        table.poll()
        table.act(Action.DECLINE)
    assert lynx_sees() == "Waiting for wren to play."


def test_computer_players_have_names_and_line_mode_says_what_they_are(cli):
    said = cli("--plain", "--computers", "4", "--seed", "1", input="deal\n").out
    names = [words.computer_name(number) for number in range(4)]
    assert len(set(names)) == 4
    for name in names:
        assert said[said.index(name) :].startswith(f"{name} (computer): ")


@pytest.mark.parametrize(
    ("right", "count", "shown"),
    [
        (7, 9, "78%"),
        (1, 3, "33%"),
        (999, 1000, "99%"),
        (5, 5, "100%"),
        (1, 999, "1%"),
        (0, 4, "0%"),
    ],
)
def test_a_share_of_right_answers_is_whole_only_if_all_are_right(right, count, shown):
    assert percent_right(right / count) == shown


def test_an_estimate_is_rounded():
    shown = map(rough_money, (4, 34, 96, 607, 2540, 123_456))
    assert [*shown] == ["$0.04", "$0.30", "$1", "$6", "$25", "$1,200"]


def test_today_is_the_day_of_the_clock_that_is_given(clock):
    then = clock.time()
    assert date_and_time(then, now=then).startswith("today ")
    assert date_and_time(then, now=then + 86_400) == date_and_time(then)
    assert date_and_time(then).startswith("2026-01-0")
