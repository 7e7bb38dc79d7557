"""A map and a loadout that use every key, as their author would type them."""

GRID = """\
##########
#1..=...2#
#1.%*.o.2#
##########
"""

MAP = f"""\
name = "Café Noël"
description = "Two crews, one wagon."
rules = "percentile"
objective = "breakthrough"
attacker = "red"
points = 1
rounds = 20
ticks = 900
sight_feet = 60
grid = '''
{GRID}'''

[legend]
o = {{ name = "barrel", enter = "no", opaque = false, cover = "light" }}
"""

LOADOUT = """\
name = "The posse"
description = "Sworn in at noon."

[[units]]
name = "José"
level = 3
strength = 12
dexterity = 16
morale = 10
armor = "duster"
traits = ["fast-draw"]
leader = true
ready = 2
weapons = [
  { id = "colt-army", accessories = ["long-barrel"], ammo = "expanding", spare = 12 },
  "buntline",
  "ak-47",
  { id = "mills-bomb", count = 2 },
]

[[units]]
name = "Hound"
armor_class = 13
natural_armor = 1
hit_points = 9
speed_feet = 50
weapons = ["bite"]

[weapons.buntline]
like = "colt-army"
name = "Buntline Special"
d20_increment = 30

[armor.duster]
like = "leather"
covers = ["torso", "legs"]
"""
