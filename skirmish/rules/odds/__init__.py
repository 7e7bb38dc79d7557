"""What an attack may do to a unit, as far as both rulesets agree."""
