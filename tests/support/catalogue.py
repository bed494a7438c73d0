"""The Spanish catalogue. Run as a module, this brings it up to date and compiles it.

Babel's own extractor misses calls inside f-strings before Python 3.12, hence this one.
"""

import ast
import io
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).parents[2] / "bj_tui"
PO = PACKAGE / "wording/locales/es/LC_MESSAGES/bj_tui.po"
MO = PO.with_suffix(".mo")


def in_the_source():
    found = Catalog()
    for path in sorted(PACKAGE.rglob("*.py")):
        calls = [n for n in ast.walk(ast.parse(path.read_bytes())) if isinstance(n, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            words = [each.value for each in call.args if isinstance(each, ast.Constant)]
            match getattr(call.func, "id", None), words:
                case "_" | "N_", [message]:
                    found.add(message)
                case "ngettext", [singular, plural]:
                    found.add((singular, plural))
                case "pgettext", [context, message]:
                    found.add(message, context=context)
    return found


def spanish():
    with PO.open("rb") as file:
        return read_po(file, locale="es")


def compiled(catalogue):
    data = io.BytesIO()
    write_mo(data, catalogue)
    return data.getvalue()


if __name__ == "__main__":
    catalogue = spanish()
    catalogue.update(in_the_source(), no_fuzzy_matching=True, update_creation_date=False)
    with PO.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True)
    MO.write_bytes(compiled(spanish()))
    for message in catalogue:
        if not all(message.string if message.pluralizable else [message.string]):
            print(f"Not translated: {message.id}")
