import csv

import pytest

from tests.support.tables import perform, sit


@pytest.mark.parametrize(
    ("name", "cell"), [("Dec 25", "'Dec 25"), ("TRUE", "'TRUE"), ("Marta", "Marta")]
)
def test_a_name_that_a_spreadsheet_would_take_for_a_value_stays_text(cli, name, cell):
    perform(sit(name, "T T 7 9"), "deal stand")
    [row] = csv.DictReader(cli("history", "--csv").out.splitlines())
    assert row["session"] == cell
