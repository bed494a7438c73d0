"""What happened to damaged saves, and what it cost."""

from bj_tui.storage.repair import Recovered, Repair
from bj_tui.wording.language import _, ngettext
from bj_tui.wording.numbers import moment, number
from bj_tui.wording.plain_text import excerpt


def repair_report(repair: Repair) -> list[str]:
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
    if session.copied_at is not None:
        sentence = _(
            "“{name}” is back as it was at its last good copy ({when}, rounds played: {rounds})."
            " Anything after that is lost."
        ).replace("{when}", moment(session.copied_at))
    elif session.missing_rounds:
        sentence = _("“{name}” goes on where it was.")
    else:
        sentence = _("“{name}” was recovered whole.")
    if missing := session.missing_rounds:
        sentence += " " + ngettext(
            "Its history lacks {missing} round.", "Its history lacks {missing} rounds.", missing
        )
    return sentence.format(
        name=session.name, rounds=number(session.rounds), missing=number(missing)
    )


def guessed_encoding(table: str) -> str:
    return _(
        "config.toml is not all UTF-8, so it was read as Windows-1252."
        " If “{name}” is misspelt, correct it there and save the file as UTF-8."
    ).format(name=table)
