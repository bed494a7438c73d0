"""The king, queen and jack, as pixels."""

from functools import cache

_INKS = {"G": "gold", "H": "hair", "S": "skin", "K": "black", "W": "card-edge", "B": "blue"}

# By width; R is the suit's colour. The king, the queen and the jack stand side by side.
_PORTRAITS = {
    5: """
        G.G.G .G.G. ..RRG
        GGGGG .GGG. RRRR.
        HSSSH HSSSH HSSSH
        SKSKS SKSKS SKSKS
        HSSSH HSSSH .SSS.
        .WWW. H.S.H ..S..
        RRWRR HBGBH BWWWB
        RBGBR BRGRB BBRBB
        RBGBR BRRRB BRGRB
        RRGRR BBBBB BBRBB
    """,
    7: """
        G..G..G ...G... ....GG.
        GG.G.GG .G.G.G. .RRRRG.
        GGGRGGG .GGRGG. RRRRRR.
        HSSSSSH HHSSSHH .HSSSH.
        HSKSKSH HSKSKSH HSKSKSH
        HSSSSSH HSSSSSH HSSSSSH
        .WWSWW. HHSRSHH ..SSS..
        .WWWWW. HH.S.HH ...S...
        RRWWWRR HBSSSBH .WWWWW.
        RRBWBRR BBGSGBB BBWRWBB
        RRBGBRR BRRGRRB BBRGRBB
        RRBGBRR BRRRRRB BBRRRBB
        SRBGBRS SBRGRBS SBGGGBS
        RRGGGRR BBBBBBB .BBRBB.
    """,
}


@cache
def portrait(rank: str, width: int, suit_ink: str) -> list[list[str | None]]:
    """Return a court card's picture as lines of colours, 5 or 7 pixels wide."""
    inks = _INKS | {"R": "red" if suit_ink == "suit-s" else suit_ink}
    lines = (line.split()["KQJ".index(rank)] for line in _PORTRAITS[width].strip().splitlines())
    return [[inks.get(pixel) for pixel in line] for line in lines]
