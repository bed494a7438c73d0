import pytest

from bj_tui.game.cards import parse_cards
from bj_tui.game.position import Action
from bj_tui.game.rules import NAMED_TABLES, Rules
from bj_tui.odds.situations import situation
from bj_tui.training import removal
from bj_tui.training.exposure import NO_EXPOSURE
from bj_tui.wording.advice import reason, why
from tests.support.context import new_context

COUNTER = {"standard": "hi-lo", "coach": True}


def configure(home, **settings):
    home.mkdir(exist_ok=True)
    lines = (f"{key} = {value}" for key, value in (COUNTER | settings).items())
    (home / "config.toml").write_text("\n".join(lines))


def listed(cli, *flags):
    plays = cli("chart", "--json", *flags).last["indices"]
    return {(*(play["cell"] or {}).values(), play["action"]): play["index"] for play in plays}


@pytest.mark.parametrize(
    ("flags", "cards", "before", "right"),
    [
        (["--rule", "h17"], "7 T 5 7 4", "deal hit", "stand"),
        (["--table", "downtown"], "2 T 5 7 4 5", "deal hit hit", "stand"),
        (["--table", "downtown"], "2 3 4 A 5 6 8 9", "bet_5_5_5 deal", "decline"),
    ],
)
def test_plays_that_were_once_marked_wrong(cli, home, flags, cards, before, right):
    configure(home)
    lines = "\n".join([*before.split(), "hint", right]).replace("_", " ")
    *_, hinted, _ = cli("--json", "--session", "a", *flags, "--cards", cards, input=lines).lines
    ev = hinted["advice"]["ev"]
    assert hinted["advice"]["best"] == max(ev, key=ev.get) == right


def test_one_deck_and_two_have_their_own_lists(cli):
    one, two = (listed(cli, "--indices", "--table", name) for name in ("single-deck", "downtown"))
    assert (one["insure",], two["insure",]) == (1.4, 2.4)
    assert len({play for play in one.keys() & two.keys() if one[play] != two[play]}) > 5


@pytest.mark.parametrize("flag", ["--indices", "--all-indices"])
def test_a_shoe_is_played_alike_against_7_to_10_whatever_the_dealer_does_on_soft_17(cli, flag):
    stands, hits = (
        {
            play: n
            for play, n in listed(cli, flag, "--rule", rule).items()
            if set(play[2:3]) <= set("789T")
        }
        for rule in ("s17", "h17")
    )
    assert stands == hits
    assert hits["hard", "16", "T", "stand"] == 0


def test_the_chart_lists_gains_and_kos_landmarks(cli):
    said = cli("chart", "--system", "K-O", "--table", "downtown").out
    assert "The key count is +1, and the pivot +4." in said
    assert "Insure at +3 or more" in said
    full = cli("chart", "--all-indices", "--system", "ko", "--table", "downtown", "--json").last
    assert (full["system"], full["key_count"], full["pivot"]) == ("ko", 1, 4)
    assert len(full["indices"]) > 50
    assert all(play["gain"] > 0 for play in full["indices"])
    assert "index" not in cli("chart").out


@pytest.mark.parametrize("name", ["zenn", ""])
def test_a_system_that_does_not_exist(cli, name):
    status, out, error = cli("chart", "--indices", "--system", name)
    assert (status, out) == (2, "")
    assert "hi-lo, ko, hi-opt-2, omega-2, zen" in error


def test_the_chart_follows_the_count_on_show_only_under_its_standard(cli, home):
    for standard, system in (("basic", "hi-lo"), ("count", "ko")):
        configure(home, standard=standard, count_system="ko")
        assert cli("chart", "--indices", "--table", "downtown", "--json").last["system"] == system


RICH, POOR = "2 3 4 5 6 " * 6, "T " * 20


@pytest.mark.parametrize(
    ("cards", "up", "gone", "chosen", "said"),
    [
        ("T T", "6", RICH, "stand", "Split at +4 or more; the Hi-Lo true count was +5."),
        ("T T", "6", "", "split", "Split only at +4 or more; the Hi-Lo true count was -1."),
        ("T 3", "3", POOR, "stand", "Hit below -2; the Hi-Lo true count was -4."),
        ("T 3", "3", "", "hit", "Hit only below -2; the Hi-Lo true count was 0."),
        ("T 5", "T", RICH, "stand", "Surrender at 0 or more; the Hi-Lo true count was +5."),
    ],
)
def test_a_correction_is_worded_for_the_play_that_was_missed(cards, up, gone, chosen, said):
    position = situation(Rules(), parse_cards(cards), *parse_cards(up), parse_cards(gone))
    assert (
        why(new_context().strategy.judge(Rules(), "hi-lo").mistake(position, Action(chosen)))
        == said
    )


def test_the_coach_names_the_count_that_it_goes_by():
    rules = NAMED_TABLES["downtown"]
    position = situation(rules, parse_cards("T 2 4"), *parse_cards("T"))
    strategy = new_context().strategy
    assert reason(strategy.judge(rules, "count", "ko").advise(position)).startswith(
        "the KO running count is -4;"
    )
    assert reason(strategy.judge(rules, "hi-lo", "ko").advise(position)).startswith(
        "the Hi-Lo true count is 0;"
    )


def test_off_the_index_is_a_remark_and_costs_nothing_in_review(cli, home, monkeypatch):
    # What the timing of bets was worth takes seconds to derive, and is not checked here.
    monkeypatch.setattr(removal, "worth_of_traits", lambda _rules: list(NO_EXPOSURE))
    home.mkdir()
    (home / "config.toml").write_text("standard = hi-lo\ncoach = on\n[indices]\n12 v 6 = stand 9")
    said = cli("--plain", "--cards", "9 6 3 T T", input="deal\nstand\n").out
    assert "Stand goes against your index, but it did no harm here." in said
    assert "Cost" not in said
    stats = cli("stats", "--json").last
    assert (stats["decisions"], stats["mistakes"], stats["mistakes_cents"]) == (1, 0, 0)
