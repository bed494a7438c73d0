"""The felt: the dealer, the computer players, the lettering, and below them hands or circles."""

from itertools import groupby

from textual.geometry import Region

from bj_tui.game.hand import Hand, Outcome, is_natural, total_of
from bj_tui.game.position import Phase
from bj_tui.training.counting import SYSTEMS
from bj_tui.ui.art.canvas import Canvas, Span, width_of, wrapped
from bj_tui.ui.art.cards import (
    LARGE,
    MEDIUM,
    SLIM,
    SMALL,
    Fan,
    Size,
    cards_as_text,
    draw_fan,
    fan_within,
)
from bj_tui.ui.art.chips import draw_circles
from bj_tui.ui.art.hands import draw_hands
from bj_tui.ui.scene import Scene
from bj_tui.wording.advice import count_parts
from bj_tui.wording.language import _
from bj_tui.wording.play import outcome_name, total_mark
from bj_tui.wording.rules import felt_rules, payout

_LETTERING = 2  # rows


def draw_felt(canvas: Canvas, scene: Scene) -> None:
    if scene.settings.count:
        _draw_count(canvas, scene)
    if scene.at_circles:
        top = max(canvas.height // 6, 2)
        _draw_lettering(canvas, top, scene)
        below = top + _LETTERING + 1
        area = Region(0, below, canvas.width, canvas.height - below - 2)
        draw_circles(canvas, area, scene.view.circles, scene.spot)
        offer = [(scene.offer, "text")]
        canvas.spans((canvas.width - width_of(offer)) // 2, canvas.height - 1, offer, "learn")
        return
    alone = all(hand.is_players for hand in scene.view.position.hands)
    centre = canvas.width if alone else canvas.width - 2 * max(22, canvas.width // 4)
    fitting = (
        each for each in (LARGE, MEDIUM) if _spare(canvas, each) >= 0 and 4 * each.width <= centre
    )
    size = next(fitting, SMALL)
    spare = max(_spare(canvas, size), 0)  # shared out above, between and below
    dealer = 1 + (spare + 3) // 4
    lettering = dealer + size.height + 1 + (spare + 1) // 4
    hands = lettering + _LETTERING + spare // 4
    side = (canvas.width - centre) // 2
    _draw_dealer(canvas, Region(side, dealer, centre, size.height), size, scene)
    _draw_computers(canvas, side - 2, lettering - 1, scene)
    _draw_lettering(canvas, lettering, scene)
    area = Region(1, hands, canvas.width - 2, size.height + 3 + (size > SMALL))
    draw_hands(canvas, area, scene.view.position, size, scene.settings)
    if scene.view.position.phase is Phase.BETTING:
        canvas.target(area, f"spot {scene.spot}")


def _spare(canvas: Canvas, size: Size) -> int:
    """Rows left over once two rows of such cards, and all labels, are in place."""
    return canvas.height - 2 * size.height - 7 - (size > SMALL)


def _draw_count(canvas: Canvas, scene: Scene) -> None:
    system = SYSTEMS[scene.settings.count_system]
    spans: list[Span] = [(system.title, "accent")]
    for label, value in count_parts(system.count(scene.view.position)):
        spans += [(f"   {label} ", "felt_muted"), (value, "text bold")]
    canvas.centre(0, *spans)


def _draw_lettering(canvas: Canvas, y: int, scene: Scene) -> None:
    """The table's rules, unless there is something more pressing to say."""
    if scene.note:
        heading, body = scene.note
        lines = [(heading, "accent bold")] + [
            (line, "text") for line in wrapped(body, canvas.width - 2)
        ]
        top = y - (len(lines) > _LETTERING)
        canvas.fill(Region(0, top, canvas.width, len(lines)), "panel")
        for row, line in enumerate(lines, start=top):
            canvas.centre(row, line)
        return
    rules = scene.view.position.rules
    canvas.centre(y, (" ".join(payout(rules).upper()), "accent bold"))
    if scene.news:
        canvas.centre(y + 1, (f" {scene.news} ", "text bold", "panel"))
    else:
        canvas.centre(y + 1, (felt_rules(rules), "felt_muted"))


def _draw_dealer(canvas: Canvas, area: Region, size: Size, scene: Scene) -> None:
    position = scene.view.position
    cards, over = position.dealer, position.phase is Phase.BETTING
    showing = [*cards, *[None] * position.hole_down]
    lines: list[list[Span]] = [[(_("Dealer"), "felt_muted")]]
    if is_natural(cards):
        lines.append([(outcome_name(Outcome.BLACKJACK), "accent bold")])
    elif cards and (scene.settings.show_totals or over):
        points, soft = total_of(cards)
        total = total_mark(cards, final=not position.rules.dealer_draws(points, soft) or over)
        lines[0].append((f" {total}", "text bold"))
        lines += [[(outcome_name(Outcome.BUST), "bad bold")]] * (points > 21)
    label = max(map(width_of, lines)) + 2
    fan = fan_within(area.width - max(label, area.width // 4), len(showing), size)
    width = fan.width(max(len(showing), 2))
    x = max(area.x + area.width // 2 - width // 2, area.x + label)
    draw_fan(canvas, x, area.y, showing, fan, four_colours=scene.settings.four_colour_suits)
    for row, line in enumerate(lines, start=area.y + fan.size.height // 2):
        canvas.right(x - 2, row, *line)


def _draw_computers(canvas: Canvas, width: int, height: int, scene: Scene) -> None:
    """They sit round the ends of the table, so the player's own hands keep the whole front."""
    position = scene.view.position
    first = position.own_hands[0].seat
    others = (hand for hand in position.hands if not hand.is_players)
    seats = [list(hands) for _seat, hands in groupby(others, key=lambda hand: hand.seat)]
    left = [hands for hands in seats if hands[0].seat < first]
    for x, side in ((1, left), (canvas.width - width - 1, seats[len(left) :][::-1])):
        for place, hands in enumerate(side):
            rows = height // len(side)
            _draw_computer(canvas, Region(x, 1 + place * rows, width, rows), hands, scene)


def _draw_computer(canvas: Canvas, area: Region, hands: list[Hand], scene: Scene) -> None:
    position, four_colours = scene.view.position, scene.settings.four_colour_suits

    def total(hand: Hand) -> Span:
        shown = hand.cards and (scene.settings.show_totals or position.phase is Phase.BETTING)
        text = total_mark(hand.cards, final=len(position.dealer) > 1) if shown else ""
        if position.active is not None and position.hand is hand:
            return f"▶{text}", "accent bold"
        return text, f"{'bad' if hand.outcome is Outcome.BUST else 'text'} bold"

    width = area.width // len(hands)
    longest = max(len(hand.cards) for hand in hands)
    options = (Fan(size, 3) for size in (SMALL, SLIM) if size.height < area.height)
    if fan := next(
        (fan for fan in options if fan.width(longest) <= width - (len(hands) > 1)), None
    ):
        y = area.y + (area.height - fan.size.height - 1) // 2
        for number, hand in enumerate(hands):
            middle = area.x + number * width + width // 2
            x = middle - fan.width(max(len(hand.cards), 2)) // 2
            draw_fan(canvas, x, y, hand.cards, fan, four_colours=four_colours, paper="card_dim")
            title = outcome_name(hand.outcome).lower() if hand.outcome else _("computer")
            label = total(hand), (f" {title}" * (len(title) + 6 <= width), "felt_muted")
            canvas.centre(y + fan.size.height, *label, middle=middle)
        return
    columns = 1 if len(hands) <= area.height else 2
    width = area.width // columns
    for number, hand in enumerate(hands):
        spans = [*cards_as_text(hand.cards, four_colours, width - 4), total(hand)]
        canvas.spans(area.x + number % columns * width, area.y + number // columns, spans)
    if len(hands) < area.height:
        canvas.put(area.x, area.y + len(hands), _("computer"), "felt_muted")
