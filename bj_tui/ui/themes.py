"""Colours by role. All are among the 256 that survive SSH, and none carries meaning alone."""

from functools import cache

from rich.color import Color
from rich.style import Style
from textual.theme import Theme

PALETTES = ("felt", "dark", "light", "high-contrast", "terminal", "no-colour")

_OWN, _REVERSE, _UNSEEN = "default", "reverse", "unseen"

# fmt: off
_ROLES: dict[str, tuple[int | str, ...]] = {
    #               felt dark light high terminal  no colour
    "bar":          (233, 232, 252, 16,  _OWN,     ""),
    "rail":         (234, 233, 254, 16,  _OWN,     ""),
    "panel":        (235, 234, 255, 16,  _OWN,     ""),
    "felt":         (22,  236, 151, 16,  _OWN,     ""),
    "text":         (255, 253, 234, 231, _OWN,     ""),
    "muted":        (247, 246, 241, 253, _OWN,     ""),
    "faint":        (241, 240, 247, 246, "dim",    "dim"),
    "accent":       (220, 81,  19,  226, 3,        "bold"),
    "good":         (120, 114, 22,  46,  2,        ""),
    "bad":          (210, 210, 124, 210, 9,        ""),
    "info":         (74,  141, 61,  51,  6,        ""),
    "felt_muted":   (108, 245, 22,  253, _OWN,     ""),
    "button":       (239, 238, 250, 238, 4,        _REVERSE),
    "on_button":    (231, 255, 16,  231, 15,       ""),
    "button_key":   (220, 81,  19,  226, 11,       "bold"),
    "button_off":   (236, 235, 253, 233, _UNSEEN,  _UNSEEN),
    "chosen":       (220, 81,  25,  226, 3,        _REVERSE),
    "on_chosen":    (16,  16,  231, 16,  0,        ""),
    "card":         (231, 255, 231, 231, 15,       _REVERSE),
    "card_dim":     (250, 248, 252, 250, 7,        _REVERSE),
    "card_edge":    (245, 243, 247, 16,  0,        ""),
    "card_gilt":    (136, 136, 136, 16,  0,        ""),
    "back":         (88,  24,  25,  19,  1,        ""),
    "on_back":      (217, 110, 153, 231, 15,       ""),
    "black":        (16,  16,  16,  16,  0,        ""),
    "white":        (231, 231, 231, 231, 15,       ""),
    "red":          (160, 160, 160, 124, 1,        ""),
    "blue":         (26,  26,  26,  20,  4,        ""),
    "green":        (28,  28,  28,  22,  2,        ""),
    "chip_1":       (255, 255, 250, 231, 7,        _REVERSE),
    "chip_5":       (160, 160, 160, 160, 1,        _REVERSE),
    "chip_25":      (41,  35,  35,  46,  2,        _REVERSE),
    "chip_100":     (16,  16,  16,  240, 4,        _REVERSE),
    "chip_500":     (91,  91,  91,  129, 5,        _REVERSE),
    "won":          (120, 114, 114, 46,  2,        _REVERSE),
    "lost":         (210, 210, 210, 210, 9,        _REVERSE),
    "even":         (252, 250, 250, 231, 7,        _REVERSE),
    "selected":     (238, 237, 251, 238, _OWN,     ""),
    "mark":         (91,  91,  91,  129, 4,        _REVERSE),
    "hit":          (253, 252, 231, 231, 7,        ""),
    "stand":        (221, 179, 221, 226, 3,        ""),
    "double":       (114, 108, 114, 46,  2,        ""),
    "split":        (111, 110, 111, 51,  6,        ""),
    "surrender":    (210, 174, 210, 213, 5,        ""),
}
# fmt: on


def _entry(palette: str, role: str) -> int | str:
    return _ROLES[role][PALETTES.index(palette)]


@cache
def ink_style(palette: str, ink: str, paper: str) -> Style | None:
    """`ink` is a role, perhaps followed by "bold". None means that it leaves no mark here."""
    role, _, weight = ink.partition(" ")
    front, back = _entry(palette, role), _entry(palette, paper)
    if front == _UNSEEN:
        return None
    words = [] if front == 0 else [weight]  # many terminals show their bold black as grey
    if front != _REVERSE:  # as ink, a reversed surface is just the text's own colour
        words.append(f"color({front})" if isinstance(front, int) else front)
    if back != _UNSEEN:
        words.append(f"on color({back})" if isinstance(back, int) else back.replace(_OWN, ""))
    return Style.parse(" ".join(words).strip() or "none")


def textual_theme(palette: str) -> Theme:
    """The same colours, for what the style sheets draw."""
    own = palette in ("terminal", "no-colour")

    def colour(role: str) -> str:
        entry = _entry(palette, role)
        if own:
            return "ansi_yellow" if role in ("accent", "chosen") else "ansi_default"
        return Color.from_ansi(int(entry)).get_truecolor().hex

    cursor = {
        "background": "ansi_default" if own else colour("chosen"),
        "foreground": colour("on_chosen"),
        "text-style": "reverse" if own else "none",
    }
    return Theme(
        name=palette,
        primary=colour("accent"),
        accent=colour("accent"),
        error=colour("bad"),
        foreground=colour("text"),
        background=colour("rail"),
        surface=colour("panel"),
        panel=colour("bar"),
        dark=palette != "light",
        ansi=own,
        variables={
            "ansi-background": "ansi_default",
            "ansi-foreground": "ansi_default",
            "input-selection-background": "ansi_white" if own else colour("button"),
            "input-selection-foreground": "ansi_black" if own else colour("on_button"),
            "scrollbar": "ansi_white" if own else colour("faint"),
            **{
                f"{part}-cursor-{key}": cursor[key] for part in ("block", "input") for key in cursor
            },
        },
    )
