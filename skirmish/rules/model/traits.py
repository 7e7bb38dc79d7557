"""Traits: what sets one soldier apart from another. All are house rules."""

from typing import Literal

Trait = Literal[
    "assault", "brawler", "fast-draw", "fearless", "grenadier", "gunner", "listener", "loader",
    "marksman", "medic", "scout", "sentry", "sergeant",
]  # fmt: skip

TRAITS: dict[Trait, str] = {
    "assault": "Keeps all its attacks after a walk. On the clock, fires sooner after one.",
    "brawler": "Strikes at +4, or +20%, for twice the dice.",
    "fast-draw": "Draws sooner, and under d20 with no penalty to hit.",
    "fearless": "Makes no morale check, so only a stun grenade pins it.",
    "grenadier": "Throws grenades at +4, or +20%, which makes up for a lob.",
    "gunner": "Suppresses with any gun, for 5 rounds, and out to 15' from the square.",
    "listener": "Hears enemies walk within 40'.",
    "loader": "Reloads in half the time, and under d20 hurries with no penalty.",
    "marksman": "Its aimed shot ignores cover, and under d20 does twice the dice.",
    "medic": "Its first aid puts a friend back in the fight.",
    "scout": "Moves unheard, and only an ambush fires on its steps.",
    "sentry": "Its watch always counts as fully aimed.",
    "sergeant": "Rallies pinned and fleeing friends that it sees within 20'.",
}
