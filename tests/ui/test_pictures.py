"""Cards, rows of text and names, drawn with no app."""

import pytest
from rich.cells import cell_len

from bj_tui.game.cards import Card
from bj_tui.ui.art.canvas import Canvas
from bj_tui.ui.art.cards import LARGE, MEDIUM, SMALL, THREE_ROWS, TWO_ROWS, Fan, draw_fan
from bj_tui.ui.steady_text import shortened, steady
from bj_tui.ui.widgets.others import others_in
from bj_tui.ui.widgets.player_list import Listing, felt_rows, panel_rows
from tests.support.friends import join
from tests.support.tables import perform


def text_of(canvas):
    return ["".join(cell[0] for cell in row) for row in canvas.rows]


@pytest.mark.parametrize("size", [TWO_ROWS, THREE_ROWS, SMALL, MEDIUM, LARGE], ids=str)
def test_a_number_card_has_one_pip_or_its_true_number(size):
    for rank in "23456789T":
        canvas = Canvas(*size, "felt", plain=False)
        draw_fan(canvas, 0, 0, [card := Card(rank, "h")], Fan(size, size.width + 1))
        assert "".join(text_of(canvas)).count("♥") in (1, card.value)


@pytest.mark.parametrize(("rows_of", "width"), [(panel_rows, 27), (felt_rows, 38)])
def test_the_list_gives_each_hand_and_wager_its_result_and_each_player_their_total(rows_of, width):
    cards = "5d 8s Tc 6h 6c 8d Td Th  Kd 3h 9c Ks 9s"
    ana, bo, me = (join(name, cards, table_name="side-bets") for name in ("Ana", "Bo", "Me"))
    perform(ana, "25").side_bet("21+3", 500)
    for table, script in ((ana, "deal"), (bo, "deal"), (me, "deal"), (ana, "double")):
        table.poll()
        perform(table, script)
    bo.poll()
    perform(bo, "split double stand")
    me.poll()
    view = perform(me, "stand").view
    rows = [*rows_of(Listing(view.position, others_in(view, {})[0]), width)]
    canvas = Canvas(width, len(rows), "felt", plain=True)
    for y, row in enumerate(rows):
        row.draw(canvas, y)
    shown = " ".join(" ".join(text_of(canvas)).split())
    for words in (
        "5♦ 6♣ K♦ 21 $50",
        "+$50 21+3 -$5 Total +$45",
        "8♠ 3♥ 9♣ 20 $10",
        "+$5 Total +$15",
    ):
        assert words in shown


@pytest.mark.parametrize("name", ["山田太郎さん", "👩‍👩‍👧", "👍🏽❤️", "🇪🇸", "דָּנִי", "Zoë"])
def test_a_name_never_changes_the_width_of_a_row(name):
    for x in range(-3, 10):
        canvas = Canvas(10, 1, "felt", plain=False)
        canvas.put(x, 0, shortened(name, 7), "foreground")
        canvas.put(4, 0, "|", "foreground")
        [row] = text_of(canvas)
        assert sum(map(cell_len, row)) == cell_len(row) == 10  # as a simple terminal adds it up


def test_figures_after_a_right_to_left_name_keep_their_place():
    assert steady("Waiting for דני. 7 s") == "Waiting for דני\u200e. 7 s"
    assert steady(steady("דני")) == steady("דני")


def test_a_changed_wide_character_is_repainted_whole():
    old, new = (Canvas(8, 1, "felt", plain=False) for _ in range(2))
    old.put(1, 0, "山田", "foreground")
    new.put(2, 0, "山田", "foreground")
    assert [region.column_range for region in new.changes_from(old)] == [range(8)]


@pytest.mark.parametrize(("text", "columns"), [("♠", 1), ("山", 20)])
def test_only_a_row_with_a_wide_character_is_sent_whole(text, columns):
    old, new = (Canvas(20, 1, "felt", plain=False) for _ in range(2))
    new.put(3, 0, text, "foreground")
    assert [change.width for change in new.changes_from(old)] == [columns]
