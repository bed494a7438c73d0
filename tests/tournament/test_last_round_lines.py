"""The last-round coach in line mode."""

import pytest

from tests.support.context import new_context
from tests.support.tables import change_settings

# With seed 0 the player sits last. Everyone is dealt 20, against a six.
ALL_HOLD_20 = ("--seed", 0, "--cards", "T T T T 6 T T T T")


def test_a_bot_is_given_the_chances_and_its_result_is_marked_as_helped(cli):
    script = "hint\nbet 99\nhint\ndeal\nhint\n"
    start, at_5, _bet, at_99, dealt, move = cli(
        "tournament", "--json", "--rounds", 1, *ALL_HOLD_20, input=script
    ).lines
    helped = [
        [each["name"] for each in state["tournament"]["standings"] if each["helped"]]
        for state in (start, at_5)
    ]
    assert helped == [[], ["You"]]
    first, second = at_5["advice"], at_99["advice"]
    assert first["best_bet_cents"] == second["best_bet_cents"]
    assert first["win_chance"]["current"] != second["win_chance"]["current"]
    assert second["win_chance"]["current"] < second["win_chance"]["best"]
    advice = move["advice"]
    assert advice["win_chance"].keys() == advice["ev"].keys() == set(dealt["actions"])
    # Bull bets more than 99, so standing cannot pass it.
    assert (advice["best"], max(advice["ev"], key=advice["ev"].get)) == ("split", "stand")


def test_the_hint_gives_one_reason_the_chances_and_what_they_assume(cli):
    said = cli(
        "tournament", "--plain", "--rounds", 1, *ALL_HOLD_20, input="bet 99\ndeal\nhint\n"
    ).out
    assert "Split: winning one bet may not be enough.\nChance of winning: " in said
    assert "An estimate: it assumes that the others play by the chart." in said


@pytest.mark.parametrize(("rounds", "is_corrected"), [(1, False), (2, True)])
def test_the_coach_lets_a_move_for_the_win_pass(cli, rounds, is_corrected):
    change_settings(new_context(), coach=True)
    options = ("--plain", "--rounds", rounds, *ALL_HOLD_20)
    said = cli("tournament", *options, input="bet 99\ndeal\nsplit\n").out
    assert ("Standing on 20 against a 6 was better" in said) == is_corrected
