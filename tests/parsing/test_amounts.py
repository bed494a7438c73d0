import pytest

from bj_tui.parsing.amounts import read_money
from bj_tui.wording.refusals import explain
from tests.support.tables import refusal_of

AMOUNTS = {
    7: ["007", "+7"],
    25: [" $25 ", "25$", "€25", "25 €", "£25", "25.00", "25,0"],
    1000: ["1,000", "1.000", "1 000", "1_000", "1k", "1 K", "1e3", "$1,000.00", "1.000,00 $"],
    1250: ["1.25k", "1,25k"],
    2_500_000: ["2.5M", "2,5m", "2.500.000"],
}


@pytest.mark.parametrize(
    ("dollars", "text"), [(dollars, text) for dollars in AMOUNTS for text in AMOUNTS[dollars]]
)
def test_amounts(dollars, text):
    assert read_money(text) == dollars * 100


@pytest.mark.parametrize(
    "text",
    [
        "0",
        "-1",
        "2.5",
        "0.500",
        "nan",
        "inf",
        "",
        "k",
        "1,00,0",
        "1,000.000",
        "²",
        "1_0",
        "1.0001k",
    ],
)
def test_what_is_no_amount(text):
    assert refusal_of(read_money, text).reason == "bad_amount"


@pytest.mark.parametrize("text", ["9" * 10_000, "1001M", "1e99"], ids=len)
def test_a_huge_amount_is_refused(text):
    assert refusal_of(read_money, text).reason == "amount_too_large"


@pytest.mark.parametrize("text", ["1.500k", "1,500k"])
def test_an_ambiguous_mark_is_named(text):
    assert "decimals or thousands" in explain(refusal_of(read_money, text))


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("text", ["1.000", "1,000", "1k", "€1000"])
def test_an_amount_is_the_same_everywhere(cli, home, language, text):
    home.mkdir()
    (home / "config.toml").write_text(f"[tables.mine]\nmax_bet = {text}", "utf-8")
    options = ["--table", "mine", "--bankroll", text, "--rule", f"min_bet={text}"]
    assert cli("--lang", language, *options).status == 0
    [session] = cli("sessions", "--json").last
    assert session["bankroll_cents"] == 100_000
    assert (session["rules"]["min_bet"], session["rules"]["max_bet"]) == (1000, 1000)
    assert cli("--json", input=f"bet {text}").last["error"] is None


@pytest.mark.parametrize(
    ("bankroll", "command", "dollars"),
    [
        ("10k", "bet max", [500]),
        ("320", "bet ALL", [320]),
        ("320", "apostar máximo", [320]),
        ("320", "bet max 20", [300, 20]),
        ("800", "bet max max", [500, 300]),
        ("320", "bet 25 €, € 10", [25, 10]),
    ],
)
def test_bets(cli, bankroll, command, dollars):
    state = cli("--json", "--bankroll", bankroll, input=command).last
    assert state["next_bets_cents"] == [100 * each for each in dollars]


def test_the_most_of_nothing_blames_the_bankroll(cli):
    state = cli("--json", "--bankroll", "100", input="bet 100 max").last
    assert (state["error"]["code"], state["next_bets_cents"]) == ("bet_above_bankroll", [500])


def test_a_count_is_read_as_an_amount_is(cli):
    assert cli("simulate", "--rounds", "2.5k", "--json").last["rounds"] == 2500
    assert "whole number" in cli("simulate", "--rounds", "2.5").err
    assert "whole number" not in cli("simulate", "--rounds", "-2").err
