"""What frames the felt: the top bar, the money, the message and the buttons."""

from rich.cells import cell_len

from bj_tui.game.bets import bets_in
from bj_tui.game.money import CHIPS
from bj_tui.game.position import INSURANCE_ACTIONS, PLAY_ACTIONS, Action, Phase
from bj_tui.ui.art.canvas import Canvas, Span, clipped, width_of
from bj_tui.ui.art.chips import chip_face, chip_role
from bj_tui.ui.art.controls import Control, draw_buttons
from bj_tui.ui.art.hands import money_ink
from bj_tui.ui.keys import key_label
from bj_tui.ui.scene import Scene
from bj_tui.wording import advice, play
from bj_tui.wording.language import _
from bj_tui.wording.numbers import money, worth
from bj_tui.wording.rules import decks, table_title


def draw_logo(canvas: Canvas) -> int:
    return canvas.put(1, 0, "bj-tui  " if canvas.ascii_only else "♠ bj-tui  ", "accent bold")


def draw_top_bar(canvas: Canvas, scene: Scene) -> None:
    view, rules = scene.view, scene.view.position.rules
    length = canvas.width // 5
    dealt = round(length * (1 - view.position.cards_left / rules.shoe_size))
    bar: list[Span] = [("━", "accent") if x < dealt else ("─", "faint") for x in range(length)]
    bar[int(length * rules.penetration)] = ("┃", "bad")
    edge = canvas.right(canvas.width - 1, 0, (f"{_('Shoe')} ", "muted"), *bar) - 2
    x = draw_logo(canvas)
    x = canvas.put(x, 0, clipped(view.session, edge - x)) + 2
    table = f"{table_title(view.table, rules)} · {decks(rules.decks)}"
    canvas.put(x, 0, clipped(table, edge - x), "muted")


def draw_rail(canvas: Canvas, scene: Scene) -> None:
    view, x = scene.view, 1
    if _takes_bets(scene):
        x = _draw_tray(canvas, scene)
    elif scene.advice:
        x = canvas.put(1, 0, advice.aside(scene.advice), "muted")
    result = "±" * (not view.result and not canvas.ascii_only) + money(view.result, signed=True)
    funds: list[Span] = [
        (f"{_('Bankroll')} ", "muted"),
        (money(view.position.bankroll), "accent bold"),
        (f"  {result}" * bool(view.round and not scene.watching), money_ink(view.result)),
    ]
    funds = funds if x + width_of(funds) < canvas.width else funds[1:]
    canvas.right(
        canvas.width - 1, 0, (" ", "text", "rail"), *((*span[:2], "rail") for span in funds)
    )
    text = _message(scene, canvas.width - 2)
    canvas.put(
        1,
        canvas.height - 1,
        clipped(text, canvas.width - 2),
        "bad bold" if scene.refused else "text",
    )


def draw_actions(canvas: Canvas, scene: Scene) -> None:
    draw_buttons(canvas, controls(scene))


def controls(scene: Scene) -> list[Control]:
    position = scene.view.position
    if position.phase is Phase.BETTING and not scene.watching:
        return _betting_controls(scene)
    asking = position.phase is Phase.INSURANCE
    return [
        _move_control(scene, action) for action in (INSURANCE_ACTIONS if asking else PLAY_ACTIONS)
    ]


def _takes_bets(scene: Scene) -> bool:
    position = scene.view.position
    return position.phase is Phase.BETTING and not position.is_broke and not scene.watching


def _draw_tray(canvas: Canvas, scene: Scene) -> int:
    x = 1
    for chip in CHIPS:
        key = key_label(scene.keys[chip_role(chip)][0])
        x = (
            canvas.spans(
                x, 0, [(key, "accent bold"), (":", "muted"), chip_face(chip)], chip_role(chip)
            )
            + 1
        )
    arrows = key_label(scene.keys["left"][0]) + key_label(scene.keys["right"][0])
    return canvas.spans(x, 0, [(arrows, "accent bold"), (f" {_('Spots')}", "muted")], "spots")


def _message(scene: Scene, width: int) -> str:
    if scene.refused or scene.dealing:
        return scene.message
    view, position = scene.view, scene.view.position
    lead, state, urgent, tip = scene.message, "", "", ""
    if position.active is not None:
        state = play.decision(position, totals=scene.settings.show_totals)
        tip = advice.recommendation(scene.advice) if scene.advice else ""
    elif position.phase is Phase.BETTING:
        state = play.betting_prompt(view) if scene.at_circles else play.round_summary(position)
        urgent = "" if scene.watching else play.betting_notice(view) or ""
        tip = "" if scene.ramp_bet is None or urgent else advice.ramp_advice(scene.ramp_bet)
    fuller_first = (lead, state, urgent, tip), (state, urgent, tip), (state, urgent)
    lines = (" ".join(filter(None, parts)) for parts in fuller_first)
    return next((line for line in lines if cell_len(line) <= width), urgent or state)


def _move_control(scene: Scene, action: Action) -> Control:
    position, coach = scene.view.position, scene.advice
    control = Control(action, scene.keys[action][0], play.action_name(action, position))
    if scene.dealing or position.objection(action):
        return control._replace(state="off")
    if scene.advice_due and not coach:
        return control._replace(detail=" ")  # the button keeps its shape while the value comes
    if coach:
        best = f"{advice.best_label(coach)} " * (action is coach.best)
        control = control._replace(detail=best + worth(coach.shoe.ev[action]))
    chosen = action is coach.best if coach else action in scene.marked
    return control._replace(state="chosen") if chosen else control


def _betting_controls(scene: Scene) -> list[Control]:
    view, keys = scene.view, scene.keys
    if view.position.is_broke:
        label = _("Rebuy {amount}").format(amount=money(view.buy_in))
        return [Control("deal", keys["deal"][0], label, "chosen")]
    bets = bets_in(view.circles)
    ready = bets and min(bets) >= view.position.rules.min_cents
    deal = scene.deal_label or (f"{_('Deal')} {money(sum(bets))}" if bets else _("Deal"))
    return [
        Control("clear", keys["clear"][0], _("Clear"), "plain" if bets else "off"),
        Control("less", keys["less"][0], _("Less"), "plain" if view.circles[scene.spot] else "off"),
        Control("more", keys["more"][0], _("More")),
        Control("type_bet", keys["type_bet"][0], _("Type bet")),
        Control("deal", keys["deal"][0], deal, "chosen" if ready else "off"),
    ]
