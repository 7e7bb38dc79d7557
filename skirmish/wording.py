"""Chances, times, counts and lists, written the same way wherever they are shown."""

_ROUNDING_ERROR = 1e-13
"""How far short of 1 floating point may leave the sum of a certainty's parts."""

LEAST_CHANCE = 0.005
"""A smaller chance would round to 0%."""


def percent(chance: float) -> str:
    """A chance as a percentage. Only an impossible one is 0%, and only a certain one is 100%."""
    # Rounding first, so that exactly 87.5% reads the same however it was summed.
    text = f"{round(chance, 12):.0%}"
    if text == "0%" and chance > 0:
        return "<1%"
    if text == "100%" and chance < 1 - _ROUNDING_ERROR:
        return ">99%"
    return text


def seconds(ticks: int) -> str:
    return f"{ticks / 10:.1f}s"


def listed(*parts: str) -> str:
    """Join the parts with commas, leaving out empty ones."""
    return ", ".join(part for part in parts if part)


def count(number: int, thing: str, plural: str = "") -> str:
    """Such as: 1 unit, 2 units."""
    if number == 1:
        return f"{number} {thing}"
    return f"{number} {plural or thing + 's'}"


def mode_name(name: str) -> str:
    """A fire mode's id as the screen shows it."""
    short = name.replace("three-round", "3-round").replace("paired-", "two ")
    return short.replace("full-auto", "full auto").replace("-double", " ×2")


def in_a_list(words: list[str]) -> str:
    """Such as: Doc, Ike and Kate."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} and {words[-1]}"


def drop_or_hit(drop: float, hit: float) -> str:
    """The chance to drop a unit or, if there is next to none, the chance to hit it."""
    return f"{percent(hit)} to hit" if drop < LEAST_CHANCE else f"{percent(drop)} to drop"


def capital(words: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return words[:1].upper() + words[1:]


def player_title(side: str, name: str) -> str:
    """Such as "Ann (blue)", or just "Blue" for a player who has no other name."""
    return name if name.casefold() == side else f"{name} ({side})"
