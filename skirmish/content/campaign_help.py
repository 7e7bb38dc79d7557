"""What each key of a campaign's file means, for its JSON Schema."""

from skirmish.content.key_help import LOADOUT, MAP, UNIT

CONDITIONS = {
    "needs": "A flag, or a list of flags, that must all be set for this to be in the run.",
    "unless": "A flag, or a list of flags, any of which rules this out.",
}

CAMPAIGN = {
    "name": "The name of the campaign. It is the file's name unless you give another.",
    "description": "A few words about the campaign, for the list of campaigns.",
    "rules": "The rules that every battle is fought under.",
    "as_written": MAP["as_written"],
    "setting": "The landscape of every mission that has no setting of its own.",
    "opening": "The text that begins a run.",
    "victory": "The text that ends a run that is won.",
    "defeat": "The text that ends a run that is lost.",
    "endings": "More text for the end. Each is told if its flags hold.",
    "hope": "How many defeats end a run.",
    "squad": "How many soldiers go on a mission.",
    "most_soldiers": "How many the roster may grow to by hiring.",
    "currency": "What money is called.",
    "pay": "A battle's usual pay. Money is shown only if there is something to spend it on.",
    "threat": "The enemy's points in each battle. With it, missions are drawn and not in order.",
    "meetings": "The battles that the named enemy is in, besides the finale.",
    "wares": "The weapons and armor that are for sale in camp, each with its price.",
    "names": "Names for the recruits.",
    "enemy_names": "Names for the troops.",
    "roster": "The player's soldiers.",
    "recruits": "The soldiers that volunteers and hired hands are drawn from.",
    "troops": "The units that each battle's threat buys for the enemy.",
    "villains": "The named enemy, and then each lieutenant who takes over.",
    "scenes": "What is told and chosen in camp.",
    "missions": "The battles. They are fought in order, unless the campaign has a threat.",
    "files": "The maps and loadouts that missions name. `skirmish pack` writes these.",
    "legend": MAP["legend"],
    "weapons": LOADOUT["weapons"],
    "armor": LOADOUT["armor"],
}

MISSION = MAP | {
    "name": "The name of the mission.",
    "rules": "The rules of this battle. Leave it out for the campaign's.",
    "blue": "The player's side. A unit with a soldier's name places that soldier.",
    "setting": "The landscape of this mission, in place of the campaign's.",
    "map": "A map, by name or by its path from here. The mission's own keys are added to it.",
    "generate": "A kind of mission, in place of a grid. It is a new map each time.",
    "first": "The first battle that it may be offered for, where missions are drawn.",
    "last": "The last battle that it may be offered for, where missions are drawn.",
    "fork": "A name shared with the missions beside it. Only one of them is fought.",
    "finale": "Whether winning it wins the run. It is fought again if it is lost.",
    "must_win": "Whether it is fought again if it is lost.",
    "villain": "Whether the named enemy is there. The usual is in finales and meetings.",
    "squad": "How many soldiers go, in place of the campaign's number.",
    "threat": "The enemy that suits this mission, in percent of the usual.",
    "prize": "A weapon or armor that a win brings.",
    "recruit": "Whether a win brings a recruit.",
    "heartens": "Whether a win brings back one hope.",
    "won": "What comes of winning: a flag, a list of flags, or a result.",
    "lost": "What comes of losing: a flag, a list of flags, or a result.",
    "left": "What comes of taking another mission instead, and of losing if there is no `lost`.",
    "met": "What comes of each objective that is met, under the objective's name.",
}

RESULT = {
    "sets": "The flag, or the list of flags, that it sets.",
    "say": "The text that is told afterward.",
    "card": "A few words that tell the player of it beforehand.",
    "money": "The money to add, or with a minus to take away.",
    "hope": "The hope to add, or with a minus to take away. It never takes the last.",
    "prize": "A weapon or armor, which waits in camp.",
}

SCENE = {
    "name": "The scene's title.",
    "say": "The text of the scene. It is told once, as soon as it is due.",
    "who": "The soldiers who must be alive for it.",
    "first": "The first battle that it may come before.",
    "last": "The last battle that it may come before.",
    "options": "What the player chooses from.",
}

OPTION = RESULT | {"label": "The option, as the player reads it."}

ENDING = {
    "say": "The text that is added to the end of the run.",
    "after": "Whether it is for a run that is won, or for one that is lost.",
}

SOLDIER = UNIT | {
    "needs": "The soldier joins, or can be recruited, once these flags are set.",
    "unless": "The soldier leaves, or can't be recruited, once any of these flags is set.",
    "past": "Who they are, for their card.",
    "voice": "What they say. Each line is said once in a run, at most.",
    "epilogue": "What they do afterward, if they live and the run is won.",
    "death": "What comes of their death: a flag, a list of flags, or a result.",
}

VOICE = {
    "sets_out": "This is said as a battle begins.",
    "hurt": "This is said in a battle, at half their hit points.",
    "last_words": "This is said as they die.",
    "boasts": "This is said in camp, after putting down three.",
    "thanks": "This is said in camp, after being saved or carried by {other}.",
    "avenges": "This is said in camp, after avenging {other}.",
    "mourns": "This is said in camp, after the death of {other}.",
}

TROOP = UNIT | {
    "first": "The earliest battle that it is drawn for.",
    "announce": "The text that is told in camp before its kind is first met.",
}

VILLAIN = UNIT | {
    "met": "What the card of a mission says when it is there.",
    "flees": "The text for when it runs.",
    "felled": "The text for when it is finished, and the next takes over.",
    "finished": "What comes of that: a flag, a list of flags, or a result.",
    "returns": "The ways in which it comes back changed. Each comes once.",
}

RETURN = RESULT | {
    "after": "What befell it, or else how the battle went for its side.",
    "met": "Its new line for a mission's card. {rival} is the soldier who last hurt it.",
    "becomes": "A unit's keys, which take the place of its own.",
}

FILE = {
    "name": "The name by which a mission asks for the file.",
    "kind": "Whether it is a map or a loadout.",
    "text": "The whole of the file.",
}
