"""Whether an action is allowed and whether a side has won, as far as both rulesets agree."""
