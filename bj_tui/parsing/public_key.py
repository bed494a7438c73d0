"""Reading a friend's public SSH keys, in OpenSSH's format or in that of RFC 4716."""

import re
from base64 import b64decode, b64encode
from collections.abc import Iterator

from bj_tui.refusal import Cause, Reason, Refusal

MAX_BYTES = 64 * 1024  # twenty of the largest RSA keys, or hundreds of ordinary ones

_RSA_BITS = range(1024, 16384 + 1)  # sshd takes no others
_FIELD_SIZES: dict[str, tuple[int | None, ...]] = {
    "ssh-ed25519": (32,),
    "ssh-rsa": (None, None),
    "ecdsa-sha2-nistp256": (8, 65),
    "ecdsa-sha2-nistp384": (8, 97),
    "ecdsa-sha2-nistp521": (8, 133),
    "sk-ssh-ed25519@openssh.com": (32, None),
    "sk-ecdsa-sha2-nistp256@openssh.com": (8, 65, None),
}
"""The bytes in each field after a key's type, or None if that varies (RFC 4253, 5656 and 8709)."""

_PRIVATE = re.compile(r"^\s*(-+ ?BEGIN .*PRIVATE KEY|PuTTY-User-Key-File)", re.MULTILINE)
_BEGIN, _END = "BEGIN SSH2 PUBLIC KEY", "END SSH2 PUBLIC KEY"


def read_public_keys(text: str, file: str) -> list[str]:
    """Return each different key as "type base64", or refuse the whole text and say why.

    Only the key itself is kept, so a file cannot bring its own `authorized_keys` options.
    """
    if _PRIVATE.search(text):
        raise Refusal(Reason.BAD_PUBLIC_KEY, Cause.PRIVATE_KEY, file=file)
    keys = []
    for line, words in _entries(text):
        if cause := _fault_in(words):
            raise Refusal(Reason.BAD_PUBLIC_KEY, cause, file=file, line=line)
        keys.append(f"{words[0]} {b64encode(b64decode(words[1])).decode()}")
    if not keys:
        raise Refusal(Reason.BAD_PUBLIC_KEY, file=file)
    return list(dict.fromkeys(keys))


def _entries(text: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each key's first line number, and its words as OpenSSH would write them."""
    # Files that were joined with `cat` can each bring a byte order mark.
    lines = enumerate((line.strip().lstrip("\ufeff") for line in text.splitlines()), start=1)
    for number, line in lines:
        if line.strip("- ") == _BEGIN:
            encoded = _rfc_4716_body(line for _number, line in lines)
            yield number, [_type_of(encoded) or "ssh-rsa", encoded]  # with no type, it is broken
        elif (words := line.split()) and not words[0].startswith("#"):
            yield number, words


def _rfc_4716_body(lines: Iterator[str]) -> str:
    """Read up to the end marker, and return the base64 without the headers."""
    body, is_continued = "", False
    for line in lines:
        if line.strip("- ") == _END:
            break
        if is_continued or ":" in line:
            is_continued = line.endswith("\\")
        else:
            body += line
    return body


def _fault_in(words: list[str]) -> Cause | None:
    """Return why these words are not one key that sshd would take, or None if they are."""
    key_type, encoded = [*words, ""][:2]
    if key_type.endswith("-cert-v01@openssh.com"):
        return Cause.CERTIFICATE
    if key_type == "ssh-dss":
        return Cause.WEAK_KEY
    if key_type not in _FIELD_SIZES:
        return Cause.NOT_A_KEY
    fields, sizes = _fields(encoded)[1:], _FIELD_SIZES[key_type]
    if _type_of(encoded) != key_type or len(fields) != len(sizes):
        return Cause.BROKEN_KEY
    if any(size not in (None, len(field)) for field, size in zip(fields, sizes, strict=True)):
        return Cause.BROKEN_KEY
    if key_type == "ssh-rsa" and (bits := int.from_bytes(fields[1]).bit_length()) not in _RSA_BITS:
        return Cause.WEAK_KEY if bits < _RSA_BITS.start else Cause.BROKEN_KEY
    # A second key would pass for part of the comment, and its owner would be locked out.
    return Cause.SEVERAL_KEYS if any(map(_type_of, words[2:])) else None


def _type_of(encoded: str) -> str:
    """Return the type that a key gives for itself, or "" if the text is no key."""
    data = _decoded(encoded)
    end = _end_of_field(data)
    return data[4:end].decode("ascii", "replace") if end < len(data) else ""


def _fields(encoded: str) -> list[bytes]:
    """Split a key into its fields. Return none if it is cut short."""
    data, fields = _decoded(encoded), []
    while data:
        if (end := _end_of_field(data)) > len(data):
            return []
        fields.append(data[4:end])
        data = data[end:]
    return fields


def _end_of_field(data: bytes) -> int:
    """Return where the first field ends. In SSH's wire format, four bytes give its length."""
    return 4 + int.from_bytes(data[:4])


def _decoded(encoded: str) -> bytes:
    try:
        return b64decode(encoded, validate=True)
    except ValueError:
        return b""
