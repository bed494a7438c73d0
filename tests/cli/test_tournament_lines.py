"""Tournaments from the command line, in sentences and in JSON."""

import pytest

from bj_tui.cli.line.narration import Narrator, prompt
from tests.support.friends import join
from tests.support.tables import perform

# With seed 0 the player sits last. The three opponents get 17, the player 20, and the dealer 18.
PLAYER_WINS = ("--seed", 0, "--cards", "T T T T 8 7 7 7 T T")


def test_a_bot_plays_a_tournament_and_reads_the_standings(cli):
    script = "bet 500\ndeal\nlook\nstand\ndeal\n"
    start, _bet, dealt, _look, end, late = cli(
        "tournament", "--json", "--rounds", 1, *PLAYER_WINS, input=script
    ).lines
    assert (start["actions"], start["bankroll_cents"]) == (["bet", "deal"], 1000_00)
    assert start["tournament"] | {"standings": None} == {
        **{"level": "open", "rounds": 1, "round": 1, "over": False, "first": "Bull"},
        "standings": None,
    }
    bets = {each["name"]: each["bet_cents"] for each in start["tournament"]["standings"]}
    assert [name for name in bets if not bets[name]] == ["You"]
    own = dealt["tournament"]["standings"][-1]
    assert (dealt["bankroll_cents"], own["chips_cents"], own["bet_cents"]) == (
        500_00,
        1000_00,
        500_00,
    )
    assert [hand["total"] for hand in dealt["computers"]] == [17, 17, 17]
    standings = end["tournament"]["standings"]
    assert (end["tournament"]["over"], end["actions"]) == (True, [])
    assert {each["name"]: each["chips_cents"] for each in standings} == {
        name: 1000_00 - bet for name, bet in bets.items()
    } | {"You": 1500_00}
    assert (standings[0]["name"], standings[0]["place"], standings[0]["out"]) == ("You", 1, False)
    assert late["error"]["code"] == "tournament_over"


def test_a_plain_json_game_never_lands_in_a_tournament(cli):
    name = cli("tournament", "--json", *PLAYER_WINS, input="deal\n").last["session"]
    assert "Bull" in cli("--plain").out
    ordinary = cli("--json").last
    assert (ordinary["session"], ordinary["tournament"]) == ("main", None)
    resumed = cli("tournament", "--json").last
    assert (resumed["session"], resumed["phase"]) == (name, "playing")


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        (
            "en",
            [
                "Bull bets first.",
                "Win and you have $1,500; lose and you have $500.",
                "You win the cup!",
            ],
        ),
        ("es", ["Toro apuesta primero.", "Toro apuesta ", "Clasificación: "]),
    ],
)
def test_a_tournament_is_told_in_sentences(cli, language, sentences):
    flags = ("--plain", "--lang", language, "--rounds", 1, *PLAYER_WINS)
    told = cli("tournament", *flags, input="help\nbet 500\ndeal\nstand\n").out
    assert [each for each in sentences if each not in told] == []
    assert "rebuy:" not in told
    assert language == "en" or "Bull" not in told


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--level", "master"), "Did you mean “masters”?"),
        (("--rounds", "0"), "from 1 to 50"),
        (("--rounds", "51"), "from 1 to 50"),
        (("--computers", "2"), "its own opponents"),
    ],
)
def test_an_option_that_does_not_fit_is_refused_and_starts_nothing(cli, flags, message):
    result = cli("tournament", *flags)
    assert (result.status, message in result.err) == (2, True)
    assert cli("sessions", "--json").last == []


def test_friends_agree_on_a_tournament_and_bet_in_turn(cli):
    ana = join("Ana", "T T 9 T 7 9")

    def ben():
        ana.propose_tournament(1)
        yield from ("look\n", "torneo\n", "deal\n")
        perform(ana, "100 deal")
        yield from ("wait\n", "deal\n")
        ana.poll()
        perform(ana, "stand")
        yield from ("wait\n", "stand\n")

    _arrived, asked, started, early, turn, _dealt, _to_move, end = cli(
        "join", "friday", "--as", "Ben", "--json", input=ben()
    ).lines
    assert (asked["proposal"], asked["tournament"]) == (
        {"rounds": 1, "accepted": ["Ana"]},
        None,
    )
    assert (started["tournament"]["first"], started["turn"], started["actions"]) == (
        "Ana",
        "Ana",
        [],
    )
    assert early["error"]["code"] == "not_your_turn"
    assert (turn["turn"], turn["actions"]) == ("Ben", ["bet", "deal"])
    assert [each["chips_cents"] for each in end["tournament"]["standings"]] == [1100_00, 995_00]
    assert (end["bankroll_cents"], end["winners"]) == (1000_00, [{"name": "Ana", "cups": 1}])


def test_everyone_hears_of_a_bet_that_the_house_makes_in_that_round_only(clock):
    ana, ben = join("Ana", "T T 9 7 K T", clock=10), join("Ben")
    ana.propose_tournament(2), ben.propose_tournament(), ana.poll()
    to_ana, to_ben = Narrator(ana.view), Narrator(ben.view)
    clock.run(10)
    assert list(to_ana.tell(ana.poll())) == ["Your time ran out, so the house bet $5 for you."]
    assert list(to_ben.tell(ben.poll())) == ["The house bets $5 for Ana."]
    ben.deal(), ana.poll(), perform(ana, "stand"), ben.poll(), perform(ben, "stand deal")
    ana.poll()
    assert "You bet $5." in Narrator(ana.view).tell(ana.deal())


def test_before_the_first_round_nobody_has_a_place_and_no_bet_gets_advice(cli):
    told = cli("tournament", "--plain", *PLAYER_WINS, input="hint\ntournament\n").out
    assert "Players: Bull, Magpie, Tortoise, You." in told
    assert "1st" not in told
    assert "I advise on a bet only in the last round" in told
    assert "A tournament is being played." in told


def test_the_prompt_offers_a_proposed_tournament_and_a_watcher_is_told_why_they_wait(clock):
    ana, ben = join("Ana"), join("Ben")
    narrator, offer = (
        Narrator(ben.view),
        "A tournament is about to start. Type tournament to enter it.",
    )
    ana.propose_tournament(2)
    told = list(narrator.tell_while_idle(ben.poll(), ben.view, clock.time()))
    assert told == ["Ana proposes a 2-round tournament.", offer]
    ben.deal()
    assert prompt(ben.view) == offer
    clock.run(15)
    assert "A tournament is on. You can play again when it is over." in narrator.tell(ben.poll())


def test_a_bet_named_out_of_turn_is_confirmed_and_a_missed_result_is_told_on_return(cli, clock):
    ana = join("Ana", "T T 9 T 7 9")

    def ben():
        ana.propose_tournament(1)
        yield from ("tournament\n", "bet 50\n")

    login = ("join", "friday", "--as", "Ben", "--plain")
    assert "Your bet for the next round is $50." in cli(*login, input=ben()).out
    for _turn in range(4):  # the house makes both bets, and plays both hands
        clock.run(30), ana.poll()
    told = cli(*login).out
    assert "The tournament's last round:" in told
    assert "Ana wins the cup.\nStandings: 1st Ana, $1,005; 2nd You, $995." in told


def test_scores_gives_the_standings_during_a_tournament(cli):
    told = cli("tournament", "--plain", *PLAYER_WINS, input="bet 500\ndeal\nstand\nscores\n").out
    assert told.count("Standings: 1st You, $1,500; ") == 2
