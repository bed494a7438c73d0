import pytest

from bj_tui.game.rules import Rules
from tests.support.context import new_context

NO_DAS = {"double_after_split": False}
SHORTHAND = [
    ("h17", {"dealer_hits_soft_17": True}),
    ("S17", {}),
    ("s17=no", {"dealer_hits_soft_17": True}),
    ("das=false", {"double_after_split": False}),
    ("ndas nrsa", {"double_after_split": False, "resplit_aces": False}),
    ("ls=no", {"surrender": "none"}),
    ("enhc", {"hole_card": False, "surrender": "none"}),
    ("enhc=no", {}),
    ("es", {"surrender": "early"}),
    ("enhc ES10", {"hole_card": False, "surrender": "early-vs-ten"}),
    ("obo enhc", {"hole_card": False, "surrender": "none", "original_bets_only": True}),
    ("charlie=6 blackjack_pays=7/5", {"charlie": 6, "blackjack_pays": "7:5"}),
    ("charlie=no side_bets=none", {}),
    ("side_bets=Perfect_Pairs,21+3", {"side_bets": ("21+3", "perfect-pairs")}),
    ('side_bets=["lucky-ladies"]', {"side_bets": ("lucky-ladies",)}),
    ("side_bets=all", {"side_bets": ("21+3", "perfect-pairs", "lucky-ladies")}),
    ("side_bets=21+3-flat,lucky-ladies", {"side_bets": ("21+3-flat", "lucky-ladies")}),
    ("side_bets=lucky_ladies_125", {"side_bets": ("lucky-ladies-125",)}),
    ("2D nds d10 6:5", {"decks": 2, **NO_DAS, "double_on": "10-11", "blackjack_pays": "6:5"}),
    ("8d, DS, doa, hsa, csm,", {"decks": 8, "penetration": 0}),
    ("d9,nhsa,ns", {"double_on": "9-11", "hit_split_aces": False, "surrender": "none"}),
    ("4D/S17/NDS;cut=1;3:2", {"decks": 4, **NO_DAS}),
    ("2D,$25", {"decks": 2, "min_bet": 25}),
    ("$25-$2,000 2d", {"decks": 2, "min_bet": 25, "max_bet": 2000}),
    ("cut=3", {"penetration": 0.5}),
    ("cut=1,5 decks=8", {"decks": 8, "penetration": 0.8125}),
]


@pytest.fixture
def config(home):
    home.mkdir()
    return home / "config.toml"


def rules_played(cli):
    return Rules(**cli("sessions", "--json").last[0]["rules"])


@pytest.mark.parametrize(("typed", "changes"), SHORTHAND)
def test_shorthand_in_flags_and_in_the_file(cli, config, typed, changes):
    config.write_text("\n".join(["[tables.mine]", *typed.split()]))
    assert new_context().preferences.table("mine")[1] == Rules(**changes)
    for _start_then_resume in range(2):
        assert cli("--session", "x", "--rule", *typed.split()).status == 0
    assert rules_played(cli) == Rules(**changes)


def test_several_rules_in_one_word_change_a_named_table(cli):
    cli("--table", "single-deck", "--rule", "s17, das,rsa ls cut=0.5", "max bet = $1,000")
    expected = Rules(decks=1, hit_split_aces=False, penetration=0.5, max_bet=1000)
    assert rules_played(cli) == expected


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("obo=true", "tables with no hole card"),
        ("charlie=4", "0, 5, 6, 7"),
        ("side_bets=21+3,bonus", "21+3, 21+3-flat, perfect-pairs"),
        ("es ls", "twice"),
        ("burn=1", "The choices are: decks,"),
        ("h18", "such as h17"),
        ("decks=100", "from 1 to 8"),
        ("penetration=1.5", "such as cut=1.5"),
        ("cut=25%", "penetration=75%"),
        ("cut=deep", "such as cut=1.5"),
        ("cut=0.5", "from 0.6 to 6"),
        ("cut=3 decks=2", "from 0.2 to 2"),
        ("cut=1 penetration=50%", "Keep one"),
        ("h17 s17", "twice"),
        ("6d 2d", "twice"),
        ("csm cut=1", "Keep one"),
        ("6d=no", "6d cannot be"),
        ("6d,h17,burn,das", "“burn”"),
        ("das=maybe", "das cannot be"),
        ("enhc ls", "needs a hole card"),
    ],
)
def test_a_refusal_names_its_cause_and_makes_no_far_guess(cli, typed, said):
    result = cli("--rule", *typed.split())
    assert (result.status, said in result.err) == (2, True), result.err
    assert "Did you mean" not in result.err


def test_saving_a_table_keeps_the_shorthand_that_is_still_true(config):
    config.write_text("[tables.mine]\nH17  # sadly\nndas\ncut = 2\n")
    context = new_context()
    rules = context.preferences.table("mine")[1].but(double_after_split=True)
    context.preferences.save_table("mine", rules)
    assert config.read_text() == "[tables.mine]\nH17 = true  # sadly\ncut = 2\n"
    context.preferences.save_table("mine", rules.but(decks=4))
    assert new_context().preferences.table("mine")[1] == rules.but(decks=4)


def test_a_line_of_the_file_may_hold_a_whole_survey_entry(config):
    config.write_text("[tables.mine]\n2D, H17, 6:5, cut=0.5, max_bet=1,000  # by the door\n")
    rules = Rules(decks=2, dealer_hits_soft_17=True, blackjack_pays="6:5", max_bet=1000)
    assert new_context().preferences.table("mine")[1] == rules
    new_context().preferences.save_table("mine", rules.but(blackjack_pays="3:2"))
    assert new_context().preferences.table("mine")[1] == rules.but(blackjack_pays="3:2")
    assert "# by the door" in config.read_text()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("--rule h17 6d 5h --vs 6", "6,5 --vs 6 --rule h17"),
        ("--rule h17 2d,8d --vs 6", "2,8 --vs 6 --rule h17"),
        ("--rule h17 2d ds 6 5 --vs 6", "6,5 --vs 6 --rule h17 decks=2"),
        ("6 5 --vs 6 --rule h17 2d", "6,5 --vs 6 --rule h17 decks=2"),
    ],
)
def test_a_diamond_after_a_rule_is_still_a_card(cli, typed, meant):
    assert cli("odds", "--json", *typed.split()).last == cli("odds", "--json", *meant.split()).last


def test_a_players_own_table_wins_over_a_rule_word(cli, config):
    config.write_text("[tables.csm]\ndecks = 3\n[tables.'2d downtown']\ndecks = 4\n")
    compared = [word for each in ("csm", "2D Downtown", "csm 5d") for word in ("--compare", each)]
    lines = cli("simulate", "--json", "--rounds", 1000, "--seed", 1, *compared).lines
    assert [line["table"] for line in lines][1:] == ["csm", "2d downtown", "csm"]


def test_a_list_may_stand_among_other_rules_in_one_word(cli):
    cli("--rule", "h17, side_bets=21+3, perfect pairs, decks=2")
    assert rules_played(cli) == Rules(
        dealer_hits_soft_17=True, side_bets=("21+3", "perfect-pairs"), decks=2
    )


def test_a_table_with_side_bets_is_saved_and_read_again(config):
    rules = Rules(side_bets=("21+3", "lucky-ladies"), charlie=5, surrender="early")
    new_context().preferences.save_table("mine", rules)
    assert new_context().preferences.table("mine")[1] == rules


@pytest.mark.parametrize(("own", "asked"), [("charlie", "charlie"), ("Side Bets", "side-bets")])
def test_a_players_own_table_wins_over_a_newer_built_in_one(cli, config, own, asked):
    config.write_text(f'[tables."{own}"]\ndecks = 3\n')
    assert new_context().preferences.table(asked) == (own, Rules(decks=3))
    assert f"at the {own} table" in cli("--table", asked).out
