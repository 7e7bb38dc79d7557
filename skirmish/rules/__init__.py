"""The rules core: actions in, events out. No I/O and no screen."""

from skirmish.rules import d20, percentile
from skirmish.rules.resolve.referee import RESOLVERS
from skirmish.rules.ruleset import RULESETS

RESOLVERS.update({"d20": d20, "percentile": percentile})
RULESETS.update(RESOLVERS)
