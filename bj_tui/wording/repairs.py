"""Tells the player what happened to saves that were damaged or replaced, and what was lost."""

from bj_tui.storage.repair import Recovered, Repair
from bj_tui.storage.session_records import Setback
from bj_tui.wording.language import _, ngettext
from bj_tui.wording.numbers import date_and_time, number
from bj_tui.wording.plain_text import excerpt


def repair_report(repair: Repair | Recovered) -> list[str]:
    """Return the sentences about a repair of the saves, or about what became of one session."""
    if isinstance(repair, Recovered):
        return [_("The saves were damaged, or replaced by an older copy."), _recovered(repair)]
    if repair.kept_as:
        lines = [
            _("Your saves were damaged. The file is kept as {path}.").format(path=repair.kept_as)
        ]
    else:
        lines = [_("Your saves file had gone missing, and was rebuilt.")]
    lines += [_recovered(session) for session in repair.recovered]
    lost = _("“{name}” could not be recovered.")
    lines += [lost.format(name=excerpt(name)) for name in repair.lost]
    if repair.unknown_losses and repair.recovered:
        lines.append(_("Any session that is not named here is lost."))
    elif repair.unknown_losses:
        lines.append(_("No session could be recovered."))
    if repair.drills_lost:
        lines.append(_("Some drill progress is lost."))
    return lines


def _recovered(session: Recovered) -> str:
    if (setback := session.setback) is None:
        return _("“{name}” was fully recovered.").format(name=session.name)
    sentences = [_where_it_stands(setback)]
    # Alone, the game that restored a session is the only one that was playing it.
    if setback.kind in ("copy", "put_back") or (setback.kind == "restored" and session.is_shared):
        sentences.append(_("Anything after that is lost, unless a running game still holds it."))
    if missing := setback.missing_rounds:
        sentences.append(
            ngettext(
                "Its history lacks {missing} round.", "Its history lacks {missing} rounds.", missing
            )
        )
    return " ".join(sentences).format(
        name=session.name,
        when=date_and_time(setback.played_at),
        rounds=number(setback.rounds),
        next=number(setback.rounds + 1),
        missing=number(missing),
    )


def _where_it_stands(setback: Setback) -> str:
    match setback.kind:
        case "copy":
            return _("“{name}” is back at its last good copy ({when}, rounds played: {rounds}).")
        case "put_back":
            return _("“{name}” is back at an older save ({when}, rounds played: {rounds}).")
        case "restored":
            return _("“{name}” was restored from a running game (rounds played: {rounds}).")
        case "replaced":
            return _(
                "Play in “{name}” continued from an older save before it could be restored."
                " The original rounds from round {next} on are lost."
            )
        case "gaps":
            return _("“{name}” continues where it left off.")


def guessed_encoding(table: str) -> str:
    """Return a warning that the name of one of the player's tables may have been misread."""
    return _(
        "config.toml is not all UTF-8, so it was read as Windows-1252."
        " If “{name}” is misspelt, correct it there and save the file as UTF-8."
    ).format(name=table)
