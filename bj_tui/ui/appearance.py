"""Applies the settings that change how the whole app looks: language, theme, mouse and ASCII."""

from typing import Any

from bj_tui.settings import Settings
from bj_tui.ui.compat import PatchedApp
from bj_tui.ui.environment import is_remote
from bj_tui.ui.themes import NO_COLOUR, SIXTEEN_COLOURS, FeltColour, theme_for
from bj_tui.wording.language import _, use_language
from bj_tui.wording.plain_text import wants_ascii


def apply_appearance(app: PatchedApp[Any], settings: Settings, felt: FeltColour) -> None:
    """Switch the app and, once it is running, the terminal to these settings and this felt."""
    use_language(settings.language)
    ascii_only = wants_ascii(settings.ascii)
    app.set_class(ascii_only, "-ascii", update=False)
    apply_theme(app, settings, settings.theme, felt)
    # Hover needs every movement reported, which a dropped link would leave switched on.
    hover = settings.hover == "on" or (settings.hover == "auto" and not is_remote())
    if adapt := getattr(app.driver, "adapt", None):
        adapt(mouse=settings.mouse, hover=hover, ascii_only=ascii_only)


def apply_theme(app: PatchedApp[Any], settings: Settings, theme: str, felt: FeltColour) -> None:
    """Show this theme, or the only one that the terminal can show."""
    palette = _forced_palette(app) or theme
    app.use_theme(theme_for(palette, four_colour_suits=settings.four_colour_suits, felt=felt))


def theme_warning(app: PatchedApp[Any], settings: Settings) -> str | None:
    """Return why the chosen theme is not the one on the screen, if it is not."""
    if app.no_color:
        return _("Themes are off, because NO_COLOR is set.")
    if _forced_palette(app) not in (None, settings.theme):
        return _("This terminal has only 16 colours, so themes do not apply.")
    return None


def _forced_palette(app: PatchedApp[Any]) -> str | None:
    if app.no_color:
        return NO_COLOUR
    return SIXTEEN_COLOURS if app.console.color_system in ("standard", "windows") else None
