"""New seeds."""

import secrets

LEAST_SECRET = 2**64
"""From here up a seed is a secret, which the dice that are rolled from it don't give away."""
MOST = 2**100 - 1


def secret_seed() -> int:
    """For a battle that is played."""
    return LEAST_SECRET + secrets.randbelow(MOST - LEAST_SECRET)


def short_seed() -> int:
    """For a generated map or a simulation, where it is more use to be able to type it again."""
    return secrets.randbelow(10**9)
