"""What two friends carry from one battle to the next. The screens call it a match."""

from dataclasses import dataclass

from skirmish.rules.model.units import Side

LONGEST_PLAYER_NAME = 12


@dataclass(frozen=True)
class Series:
    """A match as it stood when one of its battles began, by the sides played in that battle."""

    names: dict[Side, str]
    wins: dict[Side, int]
    squads: dict[Side, str]
    """The text of the loadout that each player brought, unless they took the scenario's."""
    map: str
    """The map's name or path. It is empty if no map at hand gave the battle."""
    budget: int | None
    """None for the map's usual one."""


def score_in_words(score: dict[str, int]) -> str:
    """Such as: Ann 2, Bob 1. The leader comes first."""
    ranked = sorted(score, key=score.__getitem__, reverse=True)
    return ", ".join(f"{name} {score[name]}" for name in ranked)
