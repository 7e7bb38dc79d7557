"""The drawings of terrain. Heavy cover is a solid shape, and light cover is thin strokes."""

from typing import NamedTuple


class Art(NamedTuple):
    small: str
    large: tuple[str, str]
    largest: tuple[str, str, str]
    ink: str
    """A material of the landscape."""
    fill: str = ""
    """The material behind the ink, if it is not the ground."""
    foot: str = ""
    """The material of a large square's bottom row, if it has one of its own."""
    hem: str = ""
    """A pattern for the bottom row, where this terrain ends to the south."""


def woven(pattern: str, ink: str, fill: str = "", hem: str = "") -> Art:
    """A pattern that is repeated across the square, and shifted from row to row."""
    row = pattern * 8
    shift = len(pattern) // 2
    shifted = row[shift:]
    return Art(row[:2], (row[:4], shifted[:4]), (row[:6], shifted[:6], row[:6]), ink, fill, hem=hem)


def single(glyph: str, ink: str, fill: str = "") -> Art:
    return Art(
        f"{glyph} ", (f" {glyph}  ", " " * 4), (" " * 6, f"  {glyph}   ", " " * 6), ink, fill
    )


_PINE = Art("▟▙", (" ▟▙ ", "▟██▙"), ("  ▟▙  ", " ▟██▙ ", "▝▀▜▛▀▘"), "leaf")
_OAK = Art("♣ ", ("▟██▙", "▀▜▛▀"), (" ▄██▄ ", "▜████▛", "  ▐▌  "), "leaf")
_LOW_WALL = Art("▄▄", ("▄▄▄▄", "████"), ("      ", "██████", "▀▀▀▀▀▀"), "cover")
_ROCKS = Art("∴.", ("∴ . ", " .∴ "), (" ∴  . ", ".  ∴  ", "  .  ∴"), "rock")
_WATER = woven("~   ", "ripple", "water")
_WEEDS = Art('""', ('" " ', ' " "'), (' "  " ', '"  "  ', '  "  "'), "scrub")
_CRATES = Art("▄▖", ("▄▄▄▖", "███▌"), ("▄▄▄▄▄ ", "█████ ", "▀▀▀▀▀ "), "cover")
_TABLE = Art("π ", ("┯━━┯", "╵  ╵"), ("      ", "━┯━━┯━", " ╵  ╵ "), "wood")
_HEDGE = woven("%  ", "scrub", "hedge")
_GRAVE = Art("† ", (" ▄▄ ", "▗██▖"), ("  ▄▄  ", " ▐██▌ ", " ▀▀▀▀ "), "rock")
_BARREL = Art("()", ("(══)", "(══)"), (" ____ ", "(════)", "(════)"), "wood")
_BOULDER = Art("▟▙", ("▗▟█▖", "████"), (" ▄██▖ ", "▟████▙", "▀▀▀▀▀▀"), "rock")
_WAGON = woven("═", "lost", "cover", hem="▁▆▆▁")
_MOTOR = woven("▁", "lost", "rock", hem="▁▆▆▁")

PLAIN: dict[str, Art] = {
    "T": _OAK._replace(fill="leaf-fill"),
    "=": _LOW_WALL,
    "%": _WEEDS._replace(fill="leaf-fill"),
    ",": _ROCKS,
    "~": _WATER._replace(small="~~"),
}
"""The built-in terrain of a map with no setting, by its glyph."""

BY_NAME: dict[str, Art] = {
    "wall": woven(" ", "face", "wall", hem="▄"),
    "adobe wall": woven(" ", "face", "wall", hem="▄"),
    "brick wall": woven("┴─┬─", "face", "wall", hem="▄"),
    "log wall": woven("─", "face", "wall", hem="▄"),
    "dugout wall": woven("│ ", "face", "wall", hem="▄"),
    "mud wall": Art("▄▄", ("▗▄▄▖", "████"), ("      ", "▟████▙", "▀▀▀▀▀▀"), "cover"),
    "stone wall": Art("▄▄", ("▃▄▂▄", "████"), ("▁▂ ▁▂▁", "██████", "▀▀▀▀▀▀"), "cover"),
    "sandbags": Art("▄▄", ("▄▄▄▖", "█▋█▋"), ("▄▄▖▄▄▖", "▇▋▇▇▋▇", "▀▀▀▀▀▀"), "cover"),
    "fallen log": _LOW_WALL,
    "parapet": _LOW_WALL,
    "crates": _CRATES,
    "stacked crates": Art("╷╷", ("┏┳┳┓", "┗┻┻┛"), ("┏┳┳┳┳┓", "┃┃┃┃┃┃", "┗┻┻┻┻┛"), "face", "cover"),
    "shelves": woven("╤", "face", "cover"),
    "pillar": Art("▐▌", ("▜██▛", "▟██▙"), ("▝████▘", " ▐██▌ ", "▗████▖"), "rock"),
    "boulder": _BOULDER,
    "rock": _BOULDER,
    "grave": _GRAVE,
    "gravestone": _GRAVE,
    "oak": _OAK,
    "plane tree": _OAK,
    "pine": _PINE,
    "fir": _PINE,
    "cactus": Art("Ψ ", ("▐▐▌▖", "▝▜▛▘"), (" ▌▐▌▗ ", " ▀▜▙▟ ", "  ▐▌  "), "leaf"),
    "shattered tree": Art("▚▌", (" ▌▞ ", "▗█▖ "), (" ▖▐ ▞ ", " ▝█▛  ", " ▗█▙  "), "leaf"),
    "mesquite": Art("╲╱", ("%%% ", " ╲╱ "), (" %%%% ", "%%╲╱%%", "  ╱   "), "scrub"),
    "drift": Art("▂▁", ("  ▁▂", "▂▃▂ "), ("   ▁▂▁", "▁▂▃▂  ", "   ▂▃▁"), "scrub"),
    "brambles": woven("%& ", "scrub"),
    "ferns": Art("╲╱", ("╲│╱ ", " ╲│╱"), ("╲│╱   ", "   ╲│╱", " ╲│╱  "), "scrub"),
    "weeds": _WEEDS,
    "crops": woven("ψ ", "crop"),
    "sagebrush": woven("ψ   ", "crop"),
    "dead stalks": woven("¦ ", "crop"),
    "hedgerow": _HEDGE,
    "frozen hedge": _HEDGE,
    "prickly pear": woven("Ψ ", "scrub", "hedge"),
    "haystack": Art("▒▒", (" ▒▒ ", "▒▒▒▒"), ("  ▒▒  ", " ▒▒▒▒ ", "▒▒▒▒▒▒"), "wood"),
    "rubble": _ROCKS,
    "rocks": _ROCKS,
    "shell hole": Art("╰╯", ("    ", "╰──╯"), ("      ", ".    ∴", " ╰──╯ "), "rock"),
    "creek": _WATER,
    "shallows": _WATER,
    "canal": _WATER,
    "flooded crater": _WATER,
    "broken ice": woven("╱    ╲  ", "ripple", "water"),
    "fuel drum": _BARREL,
    "barrel": _BARREL,
    "table": _TABLE,
    "desk": _TABLE,
    "pew": _TABLE,
    "wagon": _WAGON,
    "powder cart": _BARREL,
    "carriage": woven("▀ ", "accent", "face", hem="▁▆▆▁"),
    **dict.fromkeys(
        ("car", "van", "lorry", "fuel truck", "burnt-out truck", "wrecked lorry"), _MOTOR
    ),
    "rails": woven("─┼┼─", "grit", "paving"),
    "barbed wire": woven("×─", "rock"),
    "campfire": Art("▲ ", (" ╱╲ ", "╳╳╳╳"), ("  ╱╲  ", " ╱╱╲╲ ", " ╳╳╳╳ "), "accent", foot="wood"),
}
"""The terrain of a map with a setting. Any other is drawn as it is with no setting."""

WALKED_THROUGH = {
    "mesquite", "drift", "brambles", "ferns", "weeds", "crops", "sagebrush", "dead stalks",
    "rubble", "rocks", "shell hole", "creek", "shallows", "canal", "flooded crater", "broken ice",
    "rails",
}  # fmt: skip
"""These drawings look like ground that can be entered, and the others do not."""
