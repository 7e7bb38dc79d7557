"""Where each of red's units begins a generated mission, as the keys of a unit in a map."""

from collections.abc import Sequence
from itertools import cycle

from skirmish.board.squares import Square, compass
from skirmish.content.generate.places import Places, Post, squares_on
from skirmish.content.validation import Entry

NAMED_ENEMY = "named enemy"
"""A role is a unit's kind, or an empty string, or this. A named enemy is never late."""
_PLAIN = "", "trooper"
CHIEF = "the chief"
GUN = "the gun"
HELP = "help"
WAVES = "first wave", "second wave", "third wave"
LATENESS = {HELP: 1, WAVES[1]: 1, WAVES[2]: 2}
_WAVE_OF_EACH = 0, 1, 0, 2, 1, 0, 2, 1, 2
"""The first wave is the largest, and has no more units than its camp has squares."""
_POSTS_BEFORE_A_ROUND = 2


def in_waves(places: Places, roles: Sequence[str]) -> list[Entry]:
    """Each wave comes from a camp of its own, as far as there are camps."""
    first_camp = iter(places.camps[0].squares())
    stations = []
    for role, wave in zip(roles, cycle(_WAVE_OF_EACH)):
        if wave == 0 or role == NAMED_ENEMY:
            stations.append({"at": list(next(first_camp)), "group": WAVES[0]})
        else:
            camp = places.camps[wave % len(places.camps)]
            stations.append({"at": list(camp.middle), "group": WAVES[wave]})
    return stations


def on_guard(places: Places, roles: Sequence[str], chief: bool = False) -> list[Entry]:
    """Each kind takes the place that suits it, and the rest take what is left.

    Where help can come, at least a quarter are kept for that. A `chief` has the inner room.
    """
    stations: dict[int, Entry] = {}
    if chief and roles:
        number = roles.index("officer") if "officer" in roles else 0
        door = places.posts[0].at
        stations[number] = _on_post(Post(places.prize, door)) | {"group": CHIEF}
    free = _in_order_of_need(places)
    suited = _suited(places)
    for number, role in enumerate(roles):
        if number not in stations and suited.get(role) in free:
            stations[number] = suited[role] | ({"group": GUN} if role == "machine-gunner" else {})
            free.remove(suited[role])
    # Only a dog takes an outer round. With a man on it too, there would be no quiet way in.
    free = [it for it in free if it not in map(_on_round, places.patrols[1:])]
    if places.help:
        unplaced = len(roles) - len(stations) - len(free)
        plain = [n for n, role in enumerate(roles) if role in _PLAIN and n not in stations]
        for number in plain[::-1][: max(unplaced, (len(roles) + 1) // 4)]:
            stations[number] = {"at": list(places.help), "group": HELP}
    # Anyone for whom no place is left takes a start square.
    return [stations.get(n) or (free.pop(0) if free else {}) for n in range(len(roles))]


def _suited(places: Places) -> dict[str, Entry]:
    return {
        "sniper": _on_post(places.perch),
        "machine-gunner": _on_post(places.gun),
        "officer": _on_post(places.posts[-1]),
        "runner": _on_round(places.patrols[0]),
        "dog": _on_round(places.patrols[-1]),
    }


def _in_order_of_need(places: Places) -> list[Entry]:
    """A post that lies on a round is left empty, or the round would stop there."""
    walked = {at for corners in places.patrols for at in squares_on(corners)}
    posts = [
        _on_post(it) for it in (*places.posts, places.gun, places.perch) if it.at not in walked
    ]
    first, *others = map(_on_round, places.patrols)
    return [*posts[:_POSTS_BEFORE_A_ROUND], first, *posts[_POSTS_BEFORE_A_ROUND:], *others]


def _on_post(post: Post) -> Entry:
    return {"at": list(post.at), "facing": compass(*post)}


def _on_round(corners: Sequence[Square]) -> Entry:
    start, *others = map(list, corners)
    return {"at": start, "patrol": others}
