"""Textual themes, made from styles/themes.toml."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Literal, get_args

from rich.style import Style
from textual.color import Color
from textual.theme import Theme

_PACKAGE = Path(__file__).parents[1]
STYLES = _PACKAGE / "styles" if (_PACKAGE / "styles").is_dir() else _PACKAGE.parent / "styles"

SIXTEEN_COLOURS, NO_COLOUR = "terminal", "no-colour"

FeltColour = Literal["green", "teal", "ocean", "navy", "indigo", "violet", "plum", "charcoal"]
"""The colour of a table's felt. Every theme has a variable for each, such as `felt-teal`."""

PALETTES: dict[str, dict[str, str]] = tomllib.loads((STYLES / "themes.toml").read_text("utf-8"))
_FOUR_COLOUR = "-four-colour"
_CHOSEN_STYLES = {NO_COLOUR: "bold reverse", SIXTEEN_COLOURS: "not bold"}  # bold black is grey
_STANDS_OUT = ("card", "chip", "chosen", "won", "lost", "even", "mark")


def theme_for(palette: str, *, four_colour_suits: bool, felt: FeltColour = "green") -> Theme:
    """Return Textual's theme for a palette, with this colour of felt if the palette has it."""
    name = f"{palette}/{felt}" if f"{palette}/{felt}" in PALETTES else palette
    name += _FOUR_COLOUR if four_colour_suits else ""
    colours, is_ansi = colours_of(name), palette in (SIXTEEN_COLOURS, NO_COLOUR)
    cursor_style = "reverse" if palette == NO_COLOUR else "none"
    of_stock_widgets = {
        "ansi-background": "ansi_default",
        "ansi-foreground": "ansi_default",
        "border": colours["accent"],
        "border-blurred": colours["faint"],
        "block-cursor-background": colours["chosen"],
        "block-cursor-foreground": colours["on-chosen"],
        "block-cursor-text-style": cursor_style,
        "block-cursor-blurred-background": colours["button"],
        "block-cursor-blurred-foreground": colours["on-button"],
        "block-cursor-blurred-text-style": "underline" if palette == NO_COLOUR else "none",
        "block-hover-background": colours["surface"],
        "input-cursor-background": colours["chosen"],
        "input-cursor-foreground": colours["on-chosen"],
        "input-cursor-text-style": cursor_style,
        "input-selection-background": colours["button-hover"],
        "input-selection-foreground": colours["on-button"],
        "footer-background": colours["panel"],
        "footer-key-foreground": colours["accent"],
        "footer-description-foreground": colours["muted"],
        "scrollbar": colours["muted"],
        "scrollbar-hover": colours["accent"],
        "scrollbar-active": colours["accent"],
        "scrollbar-background": colours["surface"],
        "scrollbar-background-hover": colours["surface"],
        "scrollbar-background-active": colours["surface"],
        "chosen-style": _CHOSEN_STYLES.get(palette, "bold"),
    }
    return Theme(
        name,
        primary=colours["accent"],
        accent=colours["accent"],
        success=colours["success"],
        error=colours["error"],
        foreground=colours["foreground"],
        background=colours["background"],
        surface=colours["surface"],
        panel=colours["panel"],
        dark=palette != "light",
        ansi=is_ansi,
        variables=colours | of_stock_widgets,
    )


def has_colour(theme: str) -> bool:
    """Return whether this is any theme but the one for NO_COLOR."""
    return not theme.startswith(NO_COLOUR)


@cache
def style_of(theme: str, ink: str, paper: str | None = None) -> Style:
    """Return the style for two variables of a theme. The ink may be written as "bold accent"."""
    weight, _, ink = ink.rpartition(" ")
    if not has_colour(theme):
        reverse = paper is not None and paper.startswith(_STANDS_OUT)
        return Style(bold=bool(weight), reverse=reverse)
    colours = colours_of(theme)
    return Style(
        color=Color.parse(colours[ink]).rich_color,
        bgcolor=Color.parse(colours[paper]).rich_color if paper else None,
        bold=bool(weight) and colours[ink] != "ansi_black",  # many terminals would make it grey
    )


@cache
def colours_of(theme: str) -> dict[str, str]:
    """Return the colour of each variable, for a theme such as "dark" or "felt/teal"."""
    variant = theme.removesuffix(_FOUR_COLOUR)
    palette, base = variant.partition("/")[0], PALETTES["felt"]
    if palette in (SIXTEEN_COLOURS, NO_COLOUR):
        base = dict.fromkeys(base, "ansi_default")
    plain = base | PALETTES[palette]
    felts = {
        f"felt-{felt}": PALETTES.get(f"{palette}/{felt}", plain)["felt"]
        for felt in get_args(FeltColour)
    }
    colours = felts | plain | PALETTES[variant]
    diamonds, clubs = ("blue", "green") if theme.endswith(_FOUR_COLOUR) else ("red", "black")
    suits = {"s": "black", "h": "red", "d": diamonds, "c": clubs}
    return colours | {f"suit-{suit}": colours[ink] for suit, ink in suits.items()}
