"""Whether a save holds a battle that is possible, so that one that loads can't fail later.

It asks only what must hold under any version of the rules, never what today's would have rolled.
"""

from skirmish.saves.audit.history import check_history
from skirmish.saves.audit.setup import check_setup
from skirmish.saves.audit.summary import check_summary

__all__ = ["check_history", "check_setup", "check_summary"]
