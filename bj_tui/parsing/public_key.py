"""Reading an OpenSSH public key, as a friend sends it."""

from base64 import b64decode
from contextlib import suppress

from bj_tui.refusal import Cause, Reason, Refusal

MAX_BYTES = 16 * 1024  # five times the largest RSA key

_PARTS = {
    "ssh-ed25519": 2,
    "ssh-rsa": 3,
    "ecdsa-sha2-nistp256": 3,
    "ecdsa-sha2-nistp384": 3,
    "ecdsa-sha2-nistp521": 3,
    "sk-ssh-ed25519@openssh.com": 3,
    "sk-ecdsa-sha2-nistp256@openssh.com": 4,
}
"""How many strings each kind of key holds, its own name first (RFC 4253, 5656 and 8709)."""


def read_public_key(text: str, file: str) -> str:
    """Return the key as "kind base64", without its comment, or refuse it and say why.

    Nothing may come before the kind, so a key cannot bring its own `authorized_keys` options.
    """
    lines = [words for line in text.splitlines() if (words := line.split())]
    lines = [words for words in lines if not words[0].startswith("#")]
    causes = {
        Cause.PRIVATE_KEY: "PRIVATE KEY" in text or text.startswith("PuTTY-User-Key-File"),
        Cause.PUTTY_KEY: "BEGIN SSH2 PUBLIC KEY" in text,
        Cause.SEVERAL_KEYS: sum(word in _PARTS for words in lines for word in words) > 1,
        Cause.BROKEN_KEY: bool(lines) and lines[0][0] in _PARTS,
    }
    if len(lines) == 1 and len(lines[0]) > 1 and not causes[Cause.SEVERAL_KEYS]:
        kind, encoded = lines[0][:2]
        with suppress(ValueError):
            parts = _strings(b64decode(encoded, validate=True))
            if (
                len(parts) == _PARTS.get(kind)
                and parts[0] == kind.encode()
                and _is_long_enough(parts)
            ):
                return f"{kind} {encoded}"
    cause = next((cause for cause, applies in causes.items() if applies), None)
    raise Refusal(Reason.BAD_PUBLIC_KEY, cause, file=file)


def _is_long_enough(parts: list[bytes]) -> bool:
    """Return whether the key has at least the 32 bytes of Ed25519, the shortest kind."""
    return max(map(len, parts[1:])) >= 32


def _strings(data: bytes) -> list[bytes]:
    """Split SSH's wire format into its strings. Each comes after four bytes of length."""
    strings = []
    while data:
        end = 4 + int.from_bytes(data[:4])
        if end > len(data):
            raise ValueError("cut short")
        strings.append(data[4:end])
        data = data[end:]
    return strings
