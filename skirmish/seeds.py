"""Random seeds for new battles, maps and simulations."""

import secrets

LEAST_SECRET = 2**64
"""A seed this large is a secret: it can't be worked out from the dice that it rolls."""
MOST = 2**100 - 1


def secret_seed() -> int:
    """A seed for a battle with players, who must not be able to predict the dice."""
    return LEAST_SECRET + secrets.randbelow(MOST - LEAST_SECRET)


def short_seed() -> int:
    """A seed short enough to type again, for a generated map or a simulation."""
    return secrets.randbelow(10**9)
