"""Side bets, early surrender, watching and leaving, in line mode."""

import pytest

SIDE_BETS = ("--table", "side-bets", "--seed", 1)


def test_side_bets_go_on_every_spot_and_into_the_net(cli):
    script = "bet 10 20\nside perfect-pairs 5\nside 21+3 $2\ndeal\nstand\nstand\n"
    *_, dealt, _, over = cli(
        "--json", *SIDE_BETS, "--cards", "Ks 9h 7d Kc 8c T", input=script
    ).lines
    assert [hand["side_bets"] for hand in dealt["hands"]] == [
        [
            {"name": "21+3", "bet_cents": 200, "net_cents": -200},
            {"name": "perfect-pairs", "bet_cents": 500, "net_cents": 6000},
        ],
        [
            {"name": "21+3", "bet_cents": 200, "net_cents": 2000},
            {"name": "perfect-pairs", "bet_cents": 500, "net_cents": -500},
        ],
    ]
    assert dealt["bankroll_cents"] == 956_00
    assert (over["net_cents"], over["bankroll_cents"]) == (83_00, 1083_00)
    assert cli("--json").last["next_side_bets_cents"] == {"21+3": 200, "perfect-pairs": 500}


def test_a_side_bet_is_told_once_and_as_soon_as_it_is_known(cli):
    script = "side\nside bet Perfect Pairs 5\ndeal\nlook\nstand\n"
    out = cli(*SIDE_BETS, "--cards", "Ks 7d Kc T", input=script).out
    assert "Identical pair, 25 to 1" in out
    assert "House edge 6.11%" in out
    told = "Perfect Pairs wins $60: Pair of one colour."
    assert out.index(told) < out.index("Moves:")
    assert out.count(told) == 2  # and again for `look`


@pytest.mark.parametrize(
    ("script", "code"),
    [
        ("side royal-match 1", "side_bet_not_offered"),
        ("side 21+3 6", "side_bet_above_bet"),
        ("side 21+3 1.50", "bad_amount"),
        ("side 21+3 -1", "bad_amount"),
        ("side 21+3", "bad_amount"),
        ("side perfect pairs", "bad_amount"),
        ("bet 19\nside 21+3 2", "bet_above_bankroll"),
        ("bet 10\nside 21+3 10\nbet 5", "side_bet_above_bet"),
        ("deal\nside 21+3 1", "round_in_play"),
        ("deal\nleave", "round_in_play"),
        ("deal\nwatch", "round_in_play"),
        ("watch 0", "bad_value"),
    ],
)
def test_a_refusal_changes_nothing(cli, script, code):
    options = (*SIDE_BETS, "--bankroll", 20, "--cards", "T 7 9")
    *_, before, after = cli("--json", *options, input=script).lines
    assert after.pop("error")["code"] == code
    assert before == after | {"error": None}


def test_no_side_bet_at_a_table_without_them(cli):
    assert cli("--json", input="side 21+3 1").last["error"]["code"] == "side_bet_not_offered"


def test_side_bets_give_way_when_the_bankroll_runs_short(cli):
    options = (*SIDE_BETS, "--bankroll", 22, "--cards", "Ts 9d 7h Kc")
    last = cli("--json", *options, input="side 21+3 5\nside lucky-ladies 5\ndeal\nstand").last
    assert (last["bankroll_cents"], last["next_side_bets_cents"]) == (700, {"21+3": 200})


def test_early_surrender_is_asked_and_resumed(cli):
    cli("--json", "--rule", "es", "--cards", "T A 6 K", input="deal")
    asked, over = cli("--json", input="surrender").lines
    assert (asked["phase"], asked["actions"]) == ("surrender", ["surrender", "decline"])
    assert over["net_cents"] == -250


@pytest.mark.parametrize("computers", [0, 2])
def test_watched_rounds_use_cards_and_no_money(cli, computers):
    last = cli("--json", "--seed", 1, "--computers", computers, input="watch\nwatch 2").last
    assert (last["round"], last["hands"], last["net_cents"]) == (3, [], 0)
    assert (last["bankroll_cents"], last["next_bets_cents"]) == (1000_00, [500])
    assert len(last["computers"]) >= max(computers, 1)
    assert last["cards_left"] <= 312 - 3 * 2 * (1 + max(computers, 1))
    assert cli("--json").last == last


def test_leaving_brings_a_fresh_shoe_that_is_kept(cli, tmp_path):
    last = cli("--json", "--seed", 1, "--session", "a", input="watch\nleave\ncount").last
    assert (last["round"], last["cards_left"], last["shuffled"]) == (1, 312, True)
    assert (last["count"]["running"], last["dealer"]["cards"]) == (0, [])
    cli("sessions", "export", "a", tmp_path / "a.json")
    cli("sessions", "import", tmp_path / "a.json", "--as", "b")
    here, there = (cli("--json", "--session", name, input="watch").last for name in "ab")
    assert here["round"] == 2
    assert here == there | {"session": "a"}


@pytest.mark.parametrize("command", ["watch", "leave", "side 21+3 1"])
def test_the_days_shoe_allows_none_of_them(cli, command):
    assert cli("daily", "--json", input=command).last["error"]["code"] == "not_in_daily"


@pytest.mark.parametrize(
    ("config", "said"),
    [
        ('standard = "hi-lo"\ncount_system = "zen"', "Your ramp calls for $5. It uses Hi-Lo."),
        ('standard = "count"\ncount_system = "ko"', "It is for Hi-Lo"),
        ('standard = "count"\nbet_ramp = "100 2:200"', "$500. If you meant dollars"),
        ('standard = "count"\nbet_ramp = "0 1:1"', "Your ramp said to sit this round out."),
    ],
)
def test_the_coach_speaks_of_the_ramp(cli, home, config, said):
    home.mkdir()
    (home / "config.toml").write_text(f"coach = true\n{config}")
    assert said in cli("--plain", "--cards", "T 9 9 T", input="deal").out


def test_what_a_blackjack_returns_is_told_as_at_the_table(cli):
    cards = ("--table", "original-bets", "--cards", "8 T 8 3 T 9 A")
    out = cli(*cards, input="deal\nsplit\ndouble\nstand\n").out
    assert "Extra bets returned: $10." in out  # of $15 staked


def test_the_dailys_help_lists_no_command_that_it_refuses(cli):
    lines = cli("daily", "--json", input="help\n").last["help"]
    commands = {line.split()[0].strip(":") for line in lines}
    assert {"deal", "hit", "look"} <= commands
    assert commands.isdisjoint({"bet", "rebuy", "hint", "count", "watch", "leave"})
