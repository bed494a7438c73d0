"""The trip card: a plan and its chart as one HTML page, which fits A4 and Letter in black ink."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from html import escape
from itertools import groupby
from pathlib import Path

from bj_tui.game.cards import VALUE_NAMES
from bj_tui.game.position import Action
from bj_tui.odds.chart import LETTERS, TOTALS, UP_CARDS, Cell, Chart
from bj_tui.services.planning import Outlook
from bj_tui.services.simulation import SimulatedGame
from bj_tui.services.trip_card import CARD_START
from bj_tui.simulation.betting import MOST_STEPS
from bj_tui.training.cell_moves import moves_in_order
from bj_tui.training.counting import SYSTEMS, System
from bj_tui.training.indices import IndexPlay, most_cards
from bj_tui.training.printout import Printout, worth_printing
from bj_tui.training.ramp import Ramp
from bj_tui.wording import advice, plan_answer
from bj_tui.wording.indices import index_number, rule, source_mark, sources
from bj_tui.wording.language import _, language
from bj_tui.wording.numbers import number
from bj_tui.wording.plain_text import excerpt
from bj_tui.wording.play import action_name
from bj_tui.wording.rules import rules_in_words
from bj_tui.wording.simulation import way_of_betting

_LONGEST_TITLE, _LONGEST_PATH = 70, 400

# The page is as wide as A4 allows, and no higher than Letter does. Nothing depends on a background,
# because browsers leave those out of print.
_STYLE = """
@page { margin: 10mm }
* { box-sizing: border-box; margin: 0 }
body { width: 188mm; margin: 0 auto; color: #000; background: #fff;
       font: 8pt/1.22 Helvetica, Arial, sans-serif }
@media screen { body { margin: 10mm auto } }
h1 { font-size: 13pt; white-space: nowrap; overflow: hidden; text-overflow: ellipsis }
h2 { font-size: 8.5pt; margin: 2.2mm 0 .6mm; border-bottom: .6pt solid }
header { margin-bottom: 1.5mm; font-size: 8.5pt }
header strong { font-size: 10pt }
main { display: flex; gap: 4mm; align-items: flex-start }
section { width: 130mm }
aside { width: 54mm }
aside.crowded { font-size: 6.8pt; line-height: 1.15 }
table { width: 100%; border-collapse: collapse; table-layout: fixed; text-align: center }
th, td { border: .4pt solid #777; padding: 0; overflow-wrap: anywhere }
section table { margin-bottom: 1.2mm }
section th, section td { height: 5.5mm; font-size: 9pt; line-height: 1 }
section th:first-child { width: 15mm }
thead th { border-bottom: 1pt solid #000 }
section thead th:first-child { font-size: 6.5pt }
td.stand, td.double, td.split, td.surrender { font-weight: bold }
td.stand { background: #ddd }
td.double, td.split, td.surrender { background: #f0f0f0 }
section td.index { border: 2px solid #000; font-size: 7.5pt; font-weight: bold }
td span { display: block }
#ramp { font-size: 1.2em; font-weight: bold }
#ramp thead { font-size: 8pt }
#more-cards th:first-child { width: 11mm }
#more-cards { font-size: 6.5pt }
"""


def trip_card(outlook: Outlook, chart: Chart, plays: Iterable[IndexPlay]) -> str:
    """Return the page for the outlook's chosen plan, played by this chart and these indices."""
    plan, answer = outlook.chosen, plan_answer.answer(outlook)
    game, printout = plan.scenario.game, worth_printing(chart, plays)
    title = f"{_('Trip card')}: {excerpt(outlook.table, _LONGEST_TITLE)}"
    said = list(answer.paragraphs)
    if not answer.ramp:  # nothing fits, and so the card must say what its own ramp risks
        printed = replace(outlook, forecast=replace(outlook.forecast, rival=None))
        own = _("The ramp on this card does not fit: {way}.")
        said.append(
            f"{own.format(way=way_of_betting(plan.scenario))} {plan_answer.plan_figures(printed)}"
        )
    header = [
        _text("h1", title),
        _text("strong", answer.headline),
        *(_text("p", paragraph) for paragraph in said),
    ]
    aside = [
        _ramp(plan.forecast.ramp, game),
        *_counting(game, printout.plays),
        *_more_cards(chart, game),
        _text("h2", _("Rules")),
        _text("p", " ".join(rules_in_words(game.rules))),
        _text("h2", _("Assumptions")),
        _text("p", " ".join(plan_answer.assumptions_of(outlook))),
    ]
    section = [*_chart(chart, printout), _text("p", " ".join(_legend(game, printout.plays)))]
    return "\n".join(
        [
            f'{CARD_START}<html lang="{language()}">',
            f'<head><meta charset="utf-8">{_text("title", title)}<style>{_STYLE}</style></head>',
            *("<body><header>", *header, "</header><main>"),
            *("<section>", *section, "</section>"),
            *('<aside class="crowded">' if chart.by_cards else "<aside>", *aside, "</aside>"),
            "</main></body></html>\n",
        ]
    )


def card_saved(path: Path) -> str:
    """Say where the card is, and what to do with it."""
    sentence = _("The trip card is in {path}. Open it in a browser to print it.")
    return sentence.format(path=excerpt(path, _LONGEST_PATH))


def _text(tag: str, text: str) -> str:
    return f"<{tag}>{escape(text)}</{tag}>"


def _row(label: str, cells: Iterable[str]) -> str:
    return f"<tr>{_text('th', label)}{''.join(cells)}</tr>"


def _table(headings: Sequence[str], rows: Iterable[str], name: str) -> str:
    head = _row(headings[0], (_text("th", heading) for heading in headings[1:]))
    return "\n".join([f'<table id="{name}"><thead>{head}</thead>', *rows, "</table>"])


def _ramp(ramp: Ramp, game: SimulatedGame) -> str:
    headings, *steps = plan_answer.ramp_steps(ramp, game)
    if len(ramp.steps) > MOST_STEPS:  # a row for each would push the rest off the page
        return _text("strong", "; ".join(": ".join(step) for step in (headings, *steps)))
    return _table(headings, (_row(label, [_text("td", bet)]) for label, bet in steps), "ramp")


def _chart(chart: Chart, printout: Printout) -> list[str]:
    return [
        _table(
            [advice.section_name(section), *UP_CARDS],
            (
                _row(
                    advice.printed_row_mark(section, printed),
                    (_cell(chart, Cell(section, printed.row, up), printout) for up in UP_CARDS),
                )
                for printed in rows
            ),
            section,
        )
        for section, rows in printout.rows.items()
    ]


def _cell(chart: Chart, cell: Cell, printout: Printout) -> str:
    """Return a cell of the chart. With an index it lists its moves in order, such as "D≥+1 S"."""
    moves, letters = moves_in_order(chart, cell, printout.plays), chart.letters(cell)
    if not any(isinstance(move, IndexPlay) for move in moves):
        return f'<td class="{LETTERS[letters[0]].value}">{escape(advice.chart_mark(letters))}</td>'
    marks = (
        f"{advice.move_mark(move.action)}≥{index_number(move)}{source_mark(move)}"
        if isinstance(move, IndexPlay)
        else advice.move_mark(move)
        for move in moves
    )
    return f'<td class="index">{" ".join(_text("span", mark) for mark in marks)}</td>'


def _legend(game: SimulatedGame, plays: Sequence[IndexPlay]) -> list[str]:
    moves = ", ".join(f"{advice.move_mark(each)} {action_name(each)}" for each in LETTERS.values())
    said = [f"{moves}.", advice.chart_footnote(game.rules)]
    if any(play.cell for play in plays):
        boxed = _(
            "In a heavy box, make the first move that the count and the rules allow, or else hit:"
            " {stand}≥+2 means stand at +2 or more."
        )
        said.append(boxed.format(stand=advice.move_mark(Action.STAND)))
        said.append(sources(plays))
        if game.rules.charlie:
            limit = _("Indices apply to hands of up to {count} cards.")
            said.append(limit.format(count=most_cards(game.rules)))
    return said


def _counting(game: SimulatedGame, plays: Sequence[IndexPlay]) -> list[str]:
    system = SYSTEMS[game.system]
    if system.deck_total:
        start = number(system.start(game.rules.decks), signed=True)
        reading = _("Start each shoe at {count}.").format(count=start)
    else:
        reading = _("Divide by the decks left, and round down.")
    insurance = next((f"{rule(play, system)}." for play in plays if not play.cell), None)
    lines = (*_tags(system), reading)
    return [
        _text("h2", system.title),
        *(_text("p", line) for line in lines),
        _text("strong", insurance or _("Never take insurance.")),
    ]


def _tags(system: System) -> list[str]:
    def tag(name: str) -> int:
        return system.tags[VALUE_NAMES.index(name)]

    groups = groupby(sorted(UP_CARDS, key=tag, reverse=True), key=tag)
    return [f"{', '.join(names)} = {number(value, signed=True)}" for value, names in groups]


def _more_cards(chart: Chart, game: SimulatedGame) -> list[str]:
    """Return the totals to stand on with three or more cards, at a table with a Charlie rule."""
    if not chart.by_cards:
        return []
    tables = (
        _table(
            [advice.section_name(section), *UP_CARDS],
            (
                _row(
                    advice.number_of_cards(cards),
                    (
                        _text("td", advice.standing_mark(chart.stands_from(section, up, cards)))
                        for up in UP_CARDS
                    ),
                )
                for cards in chart.by_cards
            ),
            f"more-{section}",
        )
        for section in TOTALS
    )
    return [
        _text("h2", _("More cards")),
        _text("p", advice.more_cards_heading(game.rules)),
        *('<div id="more-cards">', *tables, "</div>"),
        _text("p", advice.more_cards_footnote()),
    ]
