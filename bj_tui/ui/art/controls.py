"""Buttons, and the line of keys at the foot of every screen."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from textual.geometry import Region

from bj_tui.ui.art.canvas import Canvas, Span, width_of
from bj_tui.ui.keys import key_label

_INKS = {
    "plain": ("button", "button_key bold", "on_button"),
    "chosen": ("chosen", "on_chosen", "on_chosen bold"),
    "off": ("button_off", "faint", "faint"),
}


class Control(NamedTuple):
    """A command, as both a key and a thing to click."""

    command: str
    key: str
    label: str
    state: Literal["plain", "chosen", "off"] = "plain"
    detail: str = ""


def draw_buttons(canvas: Canvas, controls: Sequence[Control], y: int = 0) -> None:
    """A centred row, three lines high. A dimmed button still answers, to say why it is."""
    faces = [_face(control) for control in controls]
    needs = [
        max(width_of(face), len(c.detail)) + 2 for face, c in zip(faces, controls, strict=True)
    ]
    widths = needs
    for even in range(min(max(canvas.width // 6, 14), 20), 0, -1):
        widths = [max(need, even) for need in needs]
        if sum(widths) + len(widths) < canvas.width:
            break
    x = (canvas.width - sum(widths) - len(widths) + 1) // 2
    for control, face, width in zip(controls, faces, widths, strict=True):
        paper, _key_ink, ink = _INKS[control.state]
        cap = 0 if canvas.ascii_only else width
        canvas.put(x, y, "▄" * cap, paper)
        canvas.fill(Region(x, y + 1, width, 1 + bool(control.detail)), paper)
        canvas.centre(y + 1, *face, middle=x + width // 2)
        if control.detail:
            canvas.centre(y + 2, (control.detail, ink.removesuffix(" bold")), middle=x + width // 2)
        else:
            canvas.put(x, y + 2, "▀" * cap, paper)
        canvas.target(Region(x, y, width, 3), control.command)
        x += width + 1


def draw_keys(canvas: Canvas, controls: Sequence[Control]) -> None:
    entries: list[list[Span]] = [
        [
            (f"{key_label(control.key)} ", "accent bold"),
            (control.label, "text bold" if control.state == "chosen" else "muted"),
        ]
        for control in controls
    ]
    gap = max(min((canvas.width - 1 - sum(map(width_of, entries))) // max(len(entries), 1), 3), 1)
    x = 1
    for control, entry in zip(controls, entries, strict=True):
        x = canvas.spans(x, 0, entry, control.command) + gap


def _face(control: Control) -> list[Span]:
    _paper, key_ink, ink = _INKS[control.state]
    key = key_label(control.key)
    return [
        (f"{key.upper() if len(key) == 1 else key} " * bool(key), key_ink),
        (control.label, ink),
    ]
