"""Why an action is not allowed, in words for the player."""

from enum import Enum

from skirmish.rules.model import conditions


class Refusal(Enum):
    OVER = "The battle is over."
    WAITING = "It is the other side's decision."
    NOT_IN_THESE_RULES = "These rules have no such action."
    MALFORMED = "That is not an action, or one of its fields is of the wrong type."

    OFF_MAP = "That square is off the map."
    ALREADY_THERE = "Already there."
    CANT_ENTER = "That square can't be entered."
    TAKEN = "Someone stands there."
    NO_WAY = "There is no way there."
    LONG_WAY_ROUND = "The way there is now much longer, so it needs a new order."
    TOO_FAR = "Too far to reach this turn."

    NO_TARGET = "No enemy stands there."
    NO_SIGHT = "Not in this unit's sight."
    OUT_OF_RANGE = "Out of range."
    TOO_CLOSE = "Too close for this weapon."
    NOT_TOUCHING = "The unit must be next to it."
    NO_LOB = "A throw can't get over or around what is in the way."
    NOT_AUTOMATIC = "Suppressing fire needs an automatic gun in hand."
    SOLID = "Nothing can land on that square."
    BAD_EXTRAS = "Full auto can't reach those targets."
    BAD_BULLETS = "Full auto takes at least 3 bullets a target, and 20 at most."

    NOT_TRAINED = "This unit does not have the trait for that."
    NOT_READY = "That move was made too lately, and is not ready again yet."
    NO_WEAPON = "No such weapon is in hand."
    NO_SUCH_MODE = "The weapon can't fire that way."
    NO_REPEAT = "A repeat must follow a shot at the same target."
    EMPTY = "The weapon is empty."
    TOO_FEW_ROUNDS = "Too few rounds are loaded."
    JAMMED = "The gun is jammed: reload to clear it."
    BROKEN = "The weapon is broken."
    NOT_BRACED = "A tripod gun can't fire after moving."

    FULL = "The weapon is full."
    NO_SPARE = "No spare rounds are left."
    NEVER_RELOADS = "That weapon needs no reloading."
    HOOKED = "Unhook the gun from its rig first."
    NOT_HOOKED = "That gun is not on a rig."
    CANT_HURRY = "That weapon can't be loaded in a hurry."
    HANDS_FULL = "That needs a free hand."
    IN_HAND = "It is in hand already."
    NEEDS_NO_DRAW = "That weapon needs no drawing."
    NO_PAIR = "That needs two one-handed guns."
    NO_DOOR = "No open door is there."
    NO_CLOSED_DOOR = "No closed door is there."
    NO_PATIENT = "No fallen friend there can be helped."
    ON_PATIENT = "Step off their square first, so that they can get up."
    NOTHING_TO_TAKE = "No such weapon is there to be taken."
    LADEN = "It can carry no more weapons."
    TO_THE_LAST = "This side fights to the last, and can't withdraw."
    LEADER_STAYS = "The mission needs this unit, so it can't leave."
    NO_USE = "There is nothing to use on that square."
    UNAWARE = "It has noticed nothing yet, and takes no orders."
    LEAVING = "Its last order is to leave, so no more can be added."
    NO_EXIT = "There is no way out of the battle from this square."

    PINNED = conditions.PINNED.why_barred
    PINNED_FIRE = "Pinned: it can make only one attack."
    WALKED = "After moving more than 5' it can make only one attack."
    FLEEING = "It is fleeing, and takes no orders."
    RAN = "After a run, it can only reload or end the turn."
    MOVED = "That can't be done after moving."
    DREW = "It has already drawn a weapon this round."
    FULLY_AIMED = "Aiming longer adds nothing."
    MID_VOLLEY = "Fire the attacks that are left, or hold them."

    NOT_YOURS = "No unit of yours that is still standing has that id."
    TOO_MANY_CHANGES = "Too many changes of plan. Undo some, or let the clock run."
    PLAN_FULL = "A plan holds 12 orders at most."
    NOTHING_TO_CALL_OFF = "It has no order to call off."
    NOTHING_TO_UNDO = "Only your last move or change of plan can be taken back."
    CAST = "Dice were rolled or time has passed since that move."
    TOLD = "A mission event has happened since that move."
    SCOUTED = "That move showed you new ground."

    @classmethod
    def _missing_(cls, value: object) -> "Refusal | None":
        """`Refusal("Some sentence.")` gives a reason that belongs to one ability or condition."""
        if not isinstance(value, str):
            return None
        refusal = object.__new__(cls)
        refusal._name_ = "OTHER"
        refusal._value_ = value
        cls._value2member_map_[value] = refusal  # So that the same sentence gives the same refusal.
        return refusal


class Refused(Exception):
    """An action was refused, and nothing changed."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal

    def __str__(self) -> str:
        return self.refusal.value
