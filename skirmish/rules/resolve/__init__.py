"""Turning an action into events, as far as both rulesets agree."""
