"""The rulesets by name."""

from skirmish.rules import d20, percentile
from skirmish.rules.ruleset import Ruleset
from skirmish.rules.scene import RulesId

RULESETS: dict[RulesId, Ruleset] = {"d20": d20, "percentile": percentile}
