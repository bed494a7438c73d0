"""The commands of line mode. English and Spanish are both understood, in either language."""

from typing import NamedTuple

from bj_tui.parsing.amounts import CURRENCIES
from bj_tui.refusal import Reason, Refusal
from bj_tui.wording.plain_text import to_ascii

MAX_LINE = 1000

_SYNONYMS = {
    "bet": "b, wager, apostar, apuesta, apuesto",
    "side": "side bet, lateral, aparte",
    "watch": "w, sit out, observar, ver",
    "leave": "new shoe, irse, me voy, marcharse",
    "scores": "score, scoreboard, marcador",
    "say": "decir, di",
    "tournament": "torneo",
    "clock": "reloj",
    "remove": "kick, expulsar, echar",
    "invite": "invitar",
    "wait": "esperar, espero",
    "deal": "ready, listo, lista, repartir, reparte, dar",
    "hit": "h, hit me, card, twist, pedir, pido, carta, otra",
    "stand": "s, stay, stick, quedarse, me quedo, plantarse, me planto",
    "double": "d, double down, doblar, doblo",
    "split": "p, dividir, divido, separar, abrir",
    "surrender": "r, give up, rendirse, me rindo, retirarse",
    "insure": "i, y, yes, insurance, even money, asegurar, seguro, si, cobrar a la par",
    "decline": "n, no, no insurance, no thanks, play on, seguir, rechazar, sin seguro, no gracias",
    "rebuy": "buy in, recomprar, recompra, comprar, comprar fichas",
    "hint": "c, coach, advice, consejo, pista",
    "count": "k, cuenta, contar, conteo",
    "look": "status, show, table, mirar, mesa",
    "english": "ingles",
    "spanish": "espanol, castellano",
    "help": "?, rules, ayuda, reglas",
    "quit": "q, exit, salir",
}
_COMMANDS_WITH_ARGUMENTS = ("bet", "side", "watch", "tournament")
_COMMANDS_WITH_TEXT = ("say", "remove", "clock")  # the rest of the line is taken as it is typed
_COMMANDS = {word: name for name, words in _SYNONYMS.items() for word in (name, *words.split(", "))}


class Command(NamedTuple):
    """A command's English name, and the words that followed it."""

    name: str
    words: tuple[str, ...] = ()


def parse_command(line: str) -> Command:
    """Return the command on this line, or refuse the line. An empty line means `look`."""
    if len(line) > MAX_LINE:
        raise Refusal(Reason.LINE_TOO_LONG, limit=MAX_LINE)
    line = line.removeprefix("\ufeff").strip()
    if line.startswith("/"):  # the key that opens talk on the full screen
        return Command("say", (line[1:],))
    words = line.split()
    if not words:
        return Command("look")
    normalized = [to_ascii(word).lower().rstrip(",.!") for word in words]
    if name := _COMMANDS.get(" ".join(normalized)):
        return Command(name)
    name = _COMMANDS.get(normalized[0])
    if name in _COMMANDS_WITH_TEXT:
        return Command(name, (line.removeprefix(words[0]).lstrip(),))
    if name in _COMMANDS_WITH_ARGUMENTS:
        rest = words[2:] if _COMMANDS.get(" ".join(normalized[:2])) == name else words[1:]
        return Command(name, tuple(w.rstrip(",") for w in rest if w.strip(f"{CURRENCIES},")))
    if name:
        raise Refusal(Reason.UNEXPECTED_WORDS, command=words[0])
    raise Refusal(Reason.UNKNOWN_COMMAND, text=" ".join(words))
