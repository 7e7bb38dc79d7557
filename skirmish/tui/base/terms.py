"""The words and figures of the battle screen, each with its meaning."""

from skirmish.tui.kit.text import Row, labeled, rule

_TERMS = {
    "Units": {
        "18/26": "The unit has 18 of its 26 hit points left. At 0 the unit is down.",
        "bleeding": "Down, and dead in three rounds (12 seconds) unless a friend gives first aid.",
        "wounded": "Down, but will live. A bandaged unit doesn't count toward a rout.",
        "morale": "A unit that sees a friend fall, or comes under automatic fire, rolls two dice. "
        "If the roll is above its morale, it is shaken: it is pinned, or it flees if it has lost "
        "half its hit points.",
        "pinned": "It can't aim, watch, throw or move nearer. In d20, it can make only one "
        "attack, at -4 to hit, until its next turn ends. In percentile, it loses a second and is "
        "at -20 to hit for four seconds. Suppressing fire pins it for twice as long.",
        "fleeing": "It runs for the map's edge and takes no orders, unless a sergeant rallies it.",
        "beaten": "Fleeing, unarmed, or pinned with half its hit points or fewer. It is alone if "
        "no armed friend is within 30'.",
        "cornered": "Beaten and alone, with an enemy's gun within 10'. Once in a battle, it may "
        "give up. A friend next to a prisoner can free them.",
        "defiant": "It has been cornered once, and will not give up again.",
        "wavering": "More than half the side is out, it is outnumbered, and it has nobody on "
        "marked ground. If that lasts a whole round, the side may run away.",
        "carrying": "It walks at two-thirds speed, and the friend leaves the battle with it.",
        "loot": "Its carrier walks at two-thirds speed, and drops it on falling or fleeing.",
        "leading": "A captive follows this unit, and stops if it falls or flees.",
        "at work": "It is at a job that takes time. A wound, a pin or a step breaks that off.",
        "ready": "A trait's special move can be made. After each use it waits two or three rounds.",
        "watching": "It will fire on the first enemy that moves in its sight, in its best mode.",
        "in ambush": "It will fire, fully aimed, on the first enemy that moves near one place.",
        "aimed": "Its next shot at that target is more likely to hit.",
        "leader, vital": "An objective names this unit, so losing it may lose the battle.",
        "neutral": "A bystander. It can't be attacked, but blasts and stray fire hit it.",
        "unaware": "A guard who takes no turns until it sees or hears something.",
        "on a round": "A guard who walks a route. Like one on a post, it notices only the tinted "
        "squares in front of it. Creep up and knock it out, or keep out of its gaze.",
        "alarm": "A shout raises it, as does a round of gunfire. When full it brings help.",
        "warning": "An attack that is shown a turn ahead. The unit is bound by it, so get out of "
        "the way or spoil it. Inspect an enemy to read what beats its kind.",
        "cover": "Light or heavy. It counts when next to a unit, on the side facing the shooter.",
        "exposed": "It has no cover from the shooter, so a hit does an extra 1d8.",
        "flanked": "It has no cover from a shooter within 20'. It is easier to hit, and a hit "
        "does far more damage. An f on the map marks where you can flank from.",
        "off balance": "It has no cover, every shot at it is a flank, and it attacks at -4 or "
        "-20%. This lasts until its next turn ends, or for four seconds.",
        "as written": "The house rules that override the published ones are off, such as flanks.",
    },
    "Weapons and attacks": {
        "8/30 +60": "The gun has 8 of 30 rounds loaded, and 60 spare. ½ means a reload is "
        "partly done.",
        "hit": "The chance that an attack hits at least once.",
        "dmg": "The damage that the whole attack does on average, counting its misses.",
        "drop": "The chance that the whole attack puts the target down.",
        "pin": "The chance that it leaves the target standing, but pinned or fleeing.",
        "time": "The seconds until an attack lands.",
        "lobbed": "Thrown at a square out of sight, over or round what hides it.",
        "jammed": "The gun can't fire until it is cleared, with the key that reloads.",
        "on a rig": "The gun is hooked to a swivel rig. It is less accurate, and can't be "
        "reloaded, until it is unhooked.",
        "stray fire": "A bullet that missed its target and hit someone else.",
        "2d6": "Two six-sided dice, added up. A d20 has twenty sides, and a d100 a hundred.",
        "Str, Dex": "Strength and dexterity.",
    },
    "In rounds (d20)": {
        "initiative": "Rolled each round. The highest acts first.",
        "AC": "Armor class: what a d20 and its modifiers must reach to hit. Cover adds to it.",
        "double": "Two attacks in one action, each less likely to hit.",
        "bursts": "Several short bursts in one action, each an attack of its own.",
        "load+": "Reload in a hurry and fire in the same action, at a penalty to hit.",
        "just drew": "It drew its weapon this round, and is less likely to hit with it.",
    },
    "On the clock (percentile)": {
        "+0.9": "The seconds until a unit's action lands, or until it is free to act.",
        "firing→IK": "What a unit is doing, and the map letters of its target.",
        "readying": "Not yet free to act: reacting at the start, or working its gun after a shot.",
        "plan": "The orders that a unit will carry out without being asked.",
        "at will": "With no other order, it takes its best shot at any enemy that it sees. One "
        "that holds its fire shoots only when told to.",
        "settling": "The unit is getting ready to watch.",
        "shock": "Every hit causes shock, even through armor. Each point stuns the unit for a "
        "tenth of a second. It is down once its shock adds up to its full hit points.",
        "stunned": "Shock, a pin or a parry has delayed whatever it is doing.",
        "band": "The range band, which sets how accurate a weapon is: M up to 5', S 30', "
        "I 60', L 120', E 200' and D 400'.",
        "arm hurt": "-10 to hit.",
        "leg hurt": "Walking takes 50% longer.",
    },
}


def term_rows(width: int) -> list[Row]:
    rows: list[Row] = []
    for heading, terms in _TERMS.items():
        rows.append(rule(width, heading))
        rows.extend(labeled(terms.items(), width, 12))
        rows.append(())
    return rows
