"""The rulesets by name."""

from collections.abc import Mapping

from skirmish.rules import d20, percentile
from skirmish.rules.model.scene import RulesId
from skirmish.rules.resolve.referee import Resolver
from skirmish.rules.ruleset import Ruleset

RESOLVERS: dict[RulesId, Resolver] = {"d20": d20, "percentile": percentile}
RULESETS: Mapping[RulesId, Ruleset] = RESOLVERS
"""The same packages, typed so that callers can ask questions but can't resolve actions."""
