import pytest

from tests.support.context import new_context
from tests.support.games import reference
from tests.support.tables import change_settings


def bot(cli, commands, *arguments):
    return cli("--json", "--seed", 1, *arguments, input=commands.replace(";", "\n") + "\n")


@pytest.mark.parametrize("case", reference("rounds"), ids=lambda case: case["name"])
def test_reference_round(cli, case):
    rules = [word for key, value in case["rules"].items() for word in ("--rule", f"{key}={value}")]
    commands = ";".join([f"bet {' '.join(map(str, case['bets']))}", "deal", *case["actions"]])
    result = bot(cli, commands, "--cards", case["cards"], "--bankroll", case["bankroll"], *rules)
    assert [line["error"] for line in result.lines] == [None] * (3 + len(case["actions"]))
    assert (result.status, result.last["net_cents"]) == (0, case["net_cents"])


def test_the_json_of_a_decision(cli):
    start, _, playing = bot(cli, "bet 10;deal", "--cards", "Th Ks 6d 9c").lines
    assert (start["hands"], start["dealer"]["cards"], start["active"]) == ([], [], None)
    assert (start["actions"], start["next_bets_cents"]) == (["bet", "deal"], [500])
    hand = {"spot": 1, "cards": ["Th", "6d"], "total": 16, "soft": False, "outcome": None}
    expected = {
        "phase": "playing",
        "bankroll_cents": 99000,
        "dealer": {"cards": ["Ks", "??"], "total": 10},
        "hands": [hand | {"bet_cents": 1000, "insurance_cents": 0, "side_bets": []}],
        "active": 0,
        "actions": ["hit", "stand", "double", "surrender"],
        "net_cents": None,
        "error": None,
    }
    assert {key: playing[key] for key in expected} == expected


def test_a_finished_round_stays_until_the_next_deal_across_a_restart(cli):
    finished = bot(cli, "deal;stand;bet 20", "--cards", "T T 9 8").last
    assert (finished["phase"], finished["net_cents"]) == ("betting", 500)
    assert cli("--json").lines == [finished]


def test_with_no_hole_card_nothing_is_hidden(cli):
    dealer = bot(cli, "deal", "--table", "european", "--cards", "T 5s 9").last["dealer"]
    assert dealer == {"cards": ["5s"], "total": 5}


def test_computer_players_are_apart_from_the_players_hands(cli):
    last = bot(cli, "bet 5 5;deal;stand", "--computers", 2, "--cards", "T T T T 6 T 9 9 T T").last
    assert ([hand["spot"] for hand in last["hands"]], last["active"]) == ([1, 2], 1)
    assert [hand["total"] for hand in last["computers"]] == [20, 20]


@pytest.mark.parametrize(
    ("command", "code"),
    [
        *[(f"bet {amount}", "bad_amount") for amount in ("0", "-1", "2.5", "nan", "ten")],
        ("bet", "no_bet"),
        ("bet 4", "bet_below_minimum"),
        ("bet 501", "bet_above_maximum"),
        ("bet 500 500 500", "bet_above_bankroll"),
        ("bet 5 5 5 5", "too_many_spots"),
        ("hit", "no_hand_in_play"),
        ("hint", "no_hand_in_play"),
        ("rebuy", "rebuy_not_needed"),
        ("deal now", "unexpected_words"),
        ("dance", "unknown_command"),
        pytest.param("deal " * 50_000, "line_too_long", id="long"),
    ],
)
def test_a_refusal_changes_nothing_else(cli, command, code):
    before, after = bot(cli, command, "--lang", "es").lines
    assert after["error"]["code"] == code
    assert "«" not in after["error"]["message"]  # JSON is always in English
    assert after | {"error": None} == before


def test_words_are_taken_as_people_type_them(cli):
    result = bot(cli, "\ufeff BET  $25 \r;Repartir;HIT;plantarse;quit;deal", "--cards", "2 T 3 7 9")
    assert [line["error"] for line in result.lines] == [None] * 5
    assert result.last["net_cents"] == -2500


def test_hint_and_count(cli):
    *_, hint, count = bot(cli, "deal;hint;count", "--cards", "T T 6 5").lines
    assert hint["advice"]["best"] == "surrender"
    assert hint["advice"]["ev"]["stand"] == pytest.approx(-0.5409544390, abs=1e-9)
    assert (count["count"]["running"], count["count"]["true"]) == (-1, -52 / 309)
    cli("--json", input="surrender\n")
    assert cli("stats", "--json").last["hinted_decisions"] == 1


def test_the_coach_corrects_in_sentences_too(cli):
    change_settings(new_context(), coach=True)
    assert (
        "Surrendering 16 against a 10 was better"
        in cli("--cards", "T T 6 9", input="deal\nstand\n").out
    )


def test_the_true_count_is_never_shown_rounded_up(cli):
    arguments = "--table", "downtown", "--cards", "2 2 2 3 2 2 3 3 2 7"
    assert (
        "running +9, true +4.9," in cli(*arguments, input="deal\nh\nh\nh\ns\ncount\n").out
    )  # 4.98


def test_a_pipe_gets_short_sentences(cli):
    result = cli("--cards", "Th Ks 6d 9c 4h", input=b"\xff\x1b[2J\ndeal\nh\nstand\n")
    assert "\x1b" not in result.out
    assert result.out.splitlines()[4:] == [
        "You: 10 of hearts, 6 of diamonds; total 16. Bet $5.",
        "Dealer shows king of spades.",
        "Dealer checks: no blackjack.",
        "16 against a ten. Moves: hit, stand, double, surrender.",
        "4 of hearts, making 20.",
        "20 against a ten. Moves: hit, stand.",
        "Dealer turns up 9 of clubs, making 19.",
        "Dealer has 19. You win $5.",
        "Bankroll $1,005. Bet: $5. Type deal, or bet and an amount.",
    ]


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_command_that_help_names_is_understood(cli, language):
    lines = cli("--lang", language, input="help\n").out.splitlines()[3:-2]
    words = [line.split(":")[0].split(",")[0] for line in lines]
    codes = [line["error"] and line["error"]["code"] for line in bot(cli, ";".join(words)).lines]
    assert len(words) == 18
    assert not {"unknown_command", "unexpected_words"} & set(codes)
