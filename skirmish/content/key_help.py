"""What each key of the game's files means, for the JSON Schemas and the editing forms.

A form has room for about 110 characters. A key within an inner table is dotted.
"""

MAP = {
    "name": "The name of the map. It is the file's name unless you give another.",
    "description": "The text that both sides read before the battle.",
    "rules": "The rules that the setup screen offers first. Every map can be played under either.",
    "as_written": "Whether the house rules that override the published rules are turned off.",
    "blue": "The units that fight for blue: a loadout, units written in the map, or both.",
    "red": "The units that fight for red: a loadout, units written in the map, or both.",
    "objective": "How to win, in one word. It is added to any objectives that the mission has.",
    "attacker": "The side that must break through, or hunt the other side's leader.",
    "points": "The points needed to win a hold, or the units needed to make a breakthrough.",
    "rounds": "The time limit under the d20 rules, in rounds.",
    "ticks": "The time limit under the percentile rules, in tenths of a second.",
    "setting": "The landscape. It gives the colors and the terrain's names. It never changes play.",
    "sight_feet": "How many feet anyone can see. With a setting, 100 or less is drawn as night.",
    "quiet_markers": "Whether each side is told where the other is after five quiet rounds.",
    "grid": "The map, with one character for each square: . open ground, # wall, T tree, "
    "= low wall, | window, % brush, a comma for rubble, ~ water, + closed door, / open door, "
    "1 blue start, 2 red start and * marked ground.",
    "legend": "Your own kinds of terrain, each under the character that stands for it.",
    "areas": "Named squares for objectives and events. Players see one only while it is needed.",
    "labels": "Named squares whose names both sides see. Objectives and events can use them too.",
    "alarm": "An alarm that guards raise. An event can bring help when it is full.",
    "bystanders": "People who are on neither side. Each needs a square.",
    "loot": "Things that an objective can ask to have carried out. Each has a name and a square.",
    "objectives": "What each side must do to win.",
    "events": "Things that happen during the battle, such as more units arriving.",
}

ALARM = {
    "side": "The side whose guards raise the alarm.",
    "full": "The level that alerts every guard. A shout adds 1, as does a round of gunfire.",
    "bell": "The square of a bell, which fills the alarm at once. A runner makes for it.",
}

TERRAIN = {
    "name": "What the game calls this terrain.",
    "enter": "Whether walking into it costs the normal amount or double, or is impossible.",
    "opaque": "Whether it blocks sight.",
    "cover": "How much cover it gives to a unit behind it.",
}

LOADOUT = {
    "name": "The name of the squad. It is the file's name unless you give another.",
    "description": "A few words about the squad.",
    "units": "The squad's units. They take their side's start squares in this order.",
    "weapons": "Your own weapons, each under an id of your choice.",
    "armor": "Your own kinds of armor, each under an id of your choice.",
}

SIDE = LOADOUT | {
    "name": "The name of this side's squad.",
    "loadout": "The name or path of a loadout. Units written in the map come after its units.",
    "briefing": "The text that only this side reads before the battle.",
    "ending": "The text that is shown if this side wins.",
    "unaware": "Whether this side's units take no turns until they see or hear something.",
    "to_the_last": "Whether this side fights to the last, and never runs, gives up or withdraws.",
    "must_finish": "Whether this side must meet its objectives even after it has beaten the enemy.",
}

LOOT = {
    "name": 'What the game and the objectives call it, such as "the payroll".',
    "at": "The square where it lies at the start, as [x, y].",
}

UNIT = {
    "name": "The unit's name. The map shows its first two letters.",
    "kind": "A kind has a rule and a habit of its own. It fills in the figures that you leave out.",
    "level": "A higher level improves every attack. Under d20 it also adds hit points.",
    "strength": "Strength helps in melee, and under percentile with hit points and heavy guns.",
    "dexterity": "Dexterity improves aim and speed. Under d20 it also improves armor class.",
    "morale": "The unit is pinned, flees or gives up when it rolls over its morale on 2d6.",
    "armor": "The armor that the unit wears.",
    "shield": "A shield takes one hand, so the unit can't use a two-handed weapon.",
    "natural_armor": "Hide or scales, which add to any armor that is worn.",
    "armor_class": 'The whole armor class. It is ascending, or written as "7 [12]".',
    "hit_dice": 'Hit dice such as "3+1". They give the level, and their mean as hit points.',
    "attacks": 'A creature\'s own blows, such as "2 x claw (1d4), bite (1d8)".',
    "hit_points": "A fixed number of hit points, in place of what the rules would give.",
    "speed_feet": "How many feet the unit walks in a turn.",
    "traits": "The unit's special skills, such as medic or marksman.",
    "leader": "Whether this is the unit to hunt or guard, on a map whose objective is leader.",
    "count": "How many of this unit there are. They are numbered, and its name means them all.",
    "weapons": "The weapons that the unit carries. The first is usually in hand at the start.",
    "ready": "How many weapons are in hand at the start. Two one-handed guns can be held at once.",
}

PERSON = UNIT | {
    "at": "The square where it starts, as [x, y]. The top left square is [0, 0].",
    "group": "A name that several people share, so that objectives and events can name them all.",
    "wounds": "How many hit points it has already lost. It always keeps at least one.",
    "down": "Whether it starts down and wounded, until a medic gets it up.",
    "rounds": "How many rounds its first weapon starts with, if fewer than usual.",
    "unaware": "Whether it takes no turns until it sees or hears something.",
    "facing": "The way that a guard on a post looks. It notices only what is in front of it.",
    "patrol": "The corners of a guard's round, as [x, y]. The round leads back to where it starts.",
}

CARRIED_WEAPON = {
    "attacks": "The blows of one strike, in place of a melee weapon's damage.",
    "id": "A weapon from the armory, or one of your own.",
    "accessories": "What is fitted to the weapon, such as a scope or a bipod.",
    "ammo": "Special rounds do more damage but pierce less armor. Improvised rounds may jam.",
    "spare": "The rounds carried besides those loaded. The usual is three loads, and at least 12.",
    "count": "How many of these grenades or thrown weapons the unit carries.",
}

_TERMS = {
    "who": "Whom it is about. This is a whole side, or any people and groups.",
    "area": "Where it happens. If no area is given, it is the squares marked with *.",
    "count": "How many units, rounds or squares it takes. Leave it out for the usual number.",
    "round": "The time under d20, which is the end of this round. Round 0 is the start.",
    "ticks": "The time under percentile, in tenths of a second. Either this or a round is enough.",
}

OBJECTIVE = _TERMS | {
    "side": "The side that has this objective.",
    "goal": "What the side must do.",
    "name": "The name by which events and other objectives refer to this one.",
    "after": "An earlier objective that must be met before this one can be.",
    "text": "Your own wording of the objective, which is shown in place of the game's.",
    "optional": "An optional objective is not needed to win. It only improves the grade.",
    "secret": "A secret objective is never shown to the other side.",
    "work": "How many rounds of work it takes. A wound, a pin or a step breaks the work off.",
    "loot": "The loot that must be carried out. Then it is the loot that counts, and not people.",
    "led": "Whether the captives stay civilians, who must be led out and can be retaken.",
    "wanted": "Dead: they must not get away. Alive: they must be captured. Gone: anything will do.",
}

EVENT = _TERMS | {
    "when": "What makes the event happen. Each event happens only once.",
    "objective": "The event happens when this objective is met.",
    "say": "A message that the players see when the event happens.",
    "tell": "The side that sees the message. Both see it unless you name one.",
    "change_terrain": "Changes the terrain of an area, for example to open a gate.",
    "change_terrain.area": "The area whose terrain changes, for example to open a gate.",
    "change_terrain.to": "The new terrain. Nothing solid is put on a square where someone is.",
    "arrive": "These people arrive now. They are not in the battle until then.",
    "change_side": "Moves people to another side.",
    "change_side.who": "These people change sides. Both sides see it happen.",
    "change_side.to": "The side that they join. Neutral makes them bystanders.",
    "wake": "These unaware guards are alerted.",
    "flee": "These people run for the edge of the map.",
    "order": "Gives an order to units that the computer plays.",
    "order.who": "These units get an order, if the computer plays them.",
    "order.to": "What they are told to do. A human player does not have to obey.",
    "order.area": "The area that they are told to guard.",
    "meet": "This objective counts as met when the event happens.",
    "fail": "This objective fails when the event happens.",
}

BAND_FEET = {"M": 5, "S": 30, "I": 60, "L": 120, "E": 200, "D": 400}
"""The keys of the percentile rules' range bands, and how far each band goes."""
_BAND = 'Added to the chance to hit, out to {} feet. "no" is no shot, "s" is 5% and "1%" is 1%.'

WEAPON = {
    "like": "The armory weapon that this one is based on.",
    "name": "The name that the game shows for the weapon.",
    "origin": "Whether the stats are from the sources or house rules. It does not affect play.",
    "damage": "The dice rolled for damage, such as 2d6, 1d6+1d8 or 1d10+2.",
    "attacks": "Several blows in one strike, in place of damage, such as: claw 1d4, bite 1d8.",
    "capacity": "How many rounds it holds.",
    "kind": "The kind decides how the weapon is used, and which accessories fit it.",
    "era": "The era that it is listed under. A squad's newest weapon sets its usual budget.",
    "hands": "How many hands it takes. A unit can hold two one-handed guns at once.",
    "mount": "A mount steadies automatic fire while the unit keeps still.",
    "special_ammo": "Whether it can fire special ammunition, such as explosive rounds.",
    "three_round": "Whether an automatic weapon has a three-round setting.",
    "effect": "A shell explodes where it lands. Stun, smoke and demolition are for grenades.",
    "blast": "How many d6 of blast damage a grenade or a shell does.",
    "fragments": "How many fragments a grenade or a shell throws.",
    "d20_action": "The action decides which fire modes it has under d20.",
    "d20_increment": "How many feet each of its range increments is under d20.",
    "d20_feed": "How it is reloaded under d20.",
    "d20_cartridge": "The cartridge decides how much armor it ignores under d20.",
    "d20_draw": "This is added to initiative when the weapon is drawn, under d20.",
    "rof_class": "a is automatic and b self-loading. c reloads all at once, k and f a round at a "
    "time, and d and e after each shot. x needs no drawing or reloading.",
    **{band: _BAND.format(feet) for band, feet in BAND_FEET.items()},
    "shock": "This is added to the shock that a hit causes.",
    "pen_class": "The kind of hit that it makes, which decides how well armor stops it.",
    "pen": "How well it gets through armor.",
    "fire_ticks": "How long it takes to fire, in tenths of a second.",
    "cycle_ticks": "The time between shots, in tenths of a second.",
    "load_ticks": "How long it takes to reload, in tenths of a second.",
    "break": "It breaks if it takes more damage than this. With 0 it never breaks.",
    "min_strength": "A unit with less strength than this hits less often.",
    "min_dexterity": "A unit with less dexterity than this hits less often.",
}

ARMOR = {
    "like": "The armor in the armory that this one is based on.",
    "name": "The name that the game shows for the armor.",
    "era": "The era that it belongs to.",
    "d20_bonus": "This is added to armor class under d20.",
    "speed_feet": "How many feet its wearer walks in a turn.",
    "covers": "The parts of the body that it protects.",
    "stops_edged": "The percent chance that it stops an edged weapon.",
    "stops_blunt": "The percent chance that it stops a blunt weapon.",
    "stops_bullet": "The percent chance that it stops a bullet.",
}
