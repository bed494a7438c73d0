import pytest

from bj_tui.game.cards import parse_cards
from bj_tui.game.rules import NAMED_TABLES, Rules
from bj_tui.odds.situations import situation
from bj_tui.parsing.indices import read_indices
from bj_tui.refusal import Refusal
from bj_tui.training.indices import counted_play
from bj_tui.wording.refusals import explain
from tests.support.context import new_context


def lines(plays):
    return [" ".join([*(play.cell or ()), play.action, str(play.index)]) for play in plays]


def context(home, text):
    home.mkdir(exist_ok=True)
    (home / "config.toml").write_text(text, "utf-8")
    return new_context()


@pytest.mark.parametrize(
    ("key", "value", "meant"),
    [
        ("16 v T", "stand 0", "hard 16 T stand 0"),
        ("16vT", 0, "hard 16 T stand 0"),
        ("Hard 16 vs. 10", "Stand at +4", "hard 16 T stand 4"),
        ("16_v_K", "S 4+", "hard 16 T stand 4"),
        ("T6 against an A", "surrender >= -2", "hard 16 A surrender -2"),
        ("13 v 3", "hit below −2", "hard 13 3 stand -2"),
        ("13 v 2", "-1-", "hard 13 2 stand 0"),
        ("12 v 4", "0-", "hard 12 4 stand 1"),
        ("13 v 3", "hit at -2 or less", "hard 13 3 stand -1"),
        ("13 v 3", "H ≤ −2", "hard 13 3 stand -1"),
        ("9 v 3", "pedir con -1 o menos", "hard 9 3 double 0"),
        ("A8 v 6", "0 -", "soft 19 6 double 1"),
        ("16 contra 9", "quedarse con 5 o más", "hard 16 9 stand 5"),
        ("9 v 2", "+1", "hard 9 2 double 1"),
        ("10 v 10", "4.0", "hard 10 T double 4"),
        ("11 v 11", "double 1", "hard 11 A double 1"),
        ("A,8 v 6", "stand below 1", "soft 19 6 double 1"),
        ("soft 18 v A", 1, "soft 18 A stand 1"),
        ("10,10 v 5", 5, "pair T 5 split 5"),
        ("KQ v 6", "split 4", "pair T 6 split 4"),
        ("88 v T", "surrender 2", "pair 8 T surrender 2"),
        ("5-5 v T", 4, "pair 5 T double 4"),
        ("15 v T", "surrender 0, stand 4", "hard 15 T surrender 0; hard 15 T stand 4"),
        ("15 v T", ["surrender 0", 4], "hard 15 T surrender 0; hard 15 T stand 4"),
        ("Insurance", 3, "insure 3"),
        ("seguro", "2,4", "insure 2.4"),
        ("TT v 5", "never", ""),
        ("insurance", False, ""),
    ],
)
def test_as_people_type_them(key, value, meant):
    [plays] = read_indices([(key, value)]).values()
    assert "; ".join(lines(plays)) == meant


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ('"16" = 0', "not a hand against an up card"),
        ('"21 v T" = 0', "not a hand against an up card"),
        ('"AT v T" = 0', "not a hand against an up card"),
        ('"T 2 4 v T" = 0', "not a hand against an up card"),
        ('"16 v X" = 0', "not a hand against an up card"),
        ('"16 v T" = "split 0"', "a move that the hand can make"),
        ('"16 v T" = "hit -1"', "Write “hit below -1”, or “-1-”"),
        ('"16 v T" = "stand 0-"', "a move that the hand can make"),
        ('insurance = "2-"', "one decimal"),
        ('"16 v T" = "stand below 0"', "a move that the hand can make"),
        ('"16 v T" = "stand"', "a move that the hand can make"),
        ('"16 v T" = "frob 0"', "a move that the hand can make"),
        ('"16 v T" = 0.5', "a whole count"),
        ('"16 v T" = 51', "from -50 to 50"),
        ('"16 v T" = ""', "a whole count"),
        ("insurance = 2.45", "one decimal"),
        ('insurance = "stand 3"', "one decimal"),
        ('"16 v T" = 0\n"16 v 10" = 1', "given twice"),
        ('"16 v T" = 0\n"16 v 10" = "off"', "given twice"),
        ("coach = true", "Move it above"),
        ("[indices.zenn]", "Did you mean “zen”"),
    ],
)
def test_refusals_name_the_cause(home, line, says):
    with pytest.raises(Refusal) as caught:
        context(home, f"[indices]\n{line}\n")
    assert "config.toml, [indices]" in explain(caught.value)
    assert says in explain(caught.value)


def test_they_are_laid_over_the_tables_own_and_outlive_a_change_of_settings(home):
    mine = context(home, "[indices]\n16 v T = stand +1\nTT v 5 = off\nA8 v 6: 1\n16 v 8 = R 4\n")
    mine.preferences.save_settings({"coach": True})
    for strategy in (mine.strategy, new_context().strategy):
        plays = lines(strategy.indices(Rules()))
        assert plays[:2] == ["insure 3", "hard 16 T stand 1"]
        assert plays[-2:] == ["soft 19 6 double 1", "hard 16 8 surrender 4"]
        assert "pair T 5 split 5" not in plays
    assert len(mine.strategy.indices(Rules(surrender="none", double_on="10-11"))) == 18 - 2 - 1


@pytest.mark.parametrize(
    ("line", "table", "cards", "moves"),
    [
        ("16 v 9 = hit below 0", "h17-shoe", "T 6", {-0.7: "hit", 0.1: "surrender"}),
        ("16 v 9 = hit below 0", "h17-shoe", "T 4 2", {-0.7: "hit", 0.1: "hit", 5: "stand"}),
        ("16 v 9 = -1-", "classic", "T 6", {-0.1: "hit", 0: "surrender"}),
        ("16 v T = hit below 2", "classic", "T 6", {1: "hit", 2: "surrender"}),
        ("16 v T = hit below 2", "classic", "T 4 2", {1: "hit", 2: "stand"}),
        ("15 v T = surrender 0, hit below 2", "classic", "T 3 2", {1: "hit", 2: "stand"}),
        ("12 v 3 = hit below 1", "classic", "T 2", {0: "hit", 1: "stand"}),
        ("A7 v 3 = hit below -3", "classic", "A 7", {-4: "hit", -3: "double"}),
        ("A7 v 3 = stand below -3", "classic", "A 7", {-4: "stand", -3: "double"}),
    ],
)
def test_a_play_given_from_below_departs_from_the_charts_move(home, line, table, cards, moves):
    rules, strategy = NAMED_TABLES[table], context(home, f"[indices]\n{line}\n").strategy
    position = situation(rules, parse_cards(cards), *parse_cards(line.split()[2]), ())
    chart, plays = strategy.chart(rules), strategy.indices(rules)
    assert {count: counted_play(position, chart, plays, count) for count in moves} == moves


def test_published_derived_and_own_indices_are_told_apart(cli, home):
    context(home, "[indices]\ninsurance = 2\n")
    asked = ("chart", "--indices", "--table", "h17-shoe")
    plays = cli(*asked, "--json").last["indices"]
    sources = {" ".join((play["cell"] or {}).values()): play["source"] for play in plays}
    assert [sources[cell] for cell in ("", "hard 16 9", "hard 12 3")] == [
        "own",
        "published",
        "derived",
    ]
    printed = " ".join(cli(*asked).out.split())
    assert "Hard 16 v 9 Stand at +5 or more* " in printed
    assert "Hard 12 v 3 Stand at +2 or more*" not in printed
    assert "The others are derived for this table." in printed


def test_each_count_has_its_own(home):
    strategy = context(home, '[indices."Hi-Opt II"]\ninsurance = 9\n').strategy
    assert "insure 3" in lines(strategy.indices(Rules()))
    assert "insure 9" in lines(strategy.indices(NAMED_TABLES["european"], "hi-opt-2"))
