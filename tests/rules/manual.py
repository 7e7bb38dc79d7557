"""What docs/missions.md and docs/rules.md say of objectives, winning and grades.

It reads the plain facts of a state, such as sides, squares and fates, and asks the rules nothing.
"""

SIDES = "blue", "red"
ENEMY = {"blue": "red", "red": "blue"}


def lies_as_placed(unit):
    return unit.began_down and not unit.revived and unit.fate == "wounded"


def is_lost(unit):
    return unit.fate not in ("", "escaped") and not lies_as_placed(unit)


def fights(unit):
    return unit.fate == "" and not unit.fleeing and unit.side in SIDES


class Manual:
    """Is told of each event's facts as they happen."""

    def __init__(self, state):
        self.state = state
        self.turned = set()
        self.uses = []

    def here(self, who):
        units = self.state.units.values()
        if who.units:
            return [unit for unit in units if unit.id in who.units]
        return [unit for unit in units if unit.side == who.side]

    def to_come(self, who):
        due = self.state.reserves.values()
        return sum(it.id in who.units if who.units else it.side == who.side for it in due)

    def wanted(self, terms):
        """A count, or all: of those named, or of those whom a side has had on the map."""
        everyone = len(terms.who.units) or len(self.here(terms.who))
        return max(1, min(terms.number or everyone, everyone))

    def inside(self, area, square):
        (left, top), (right, bottom) = area.at, area.to
        return left <= square[0] <= right and top <= square[1] <= bottom

    def are_down(self, terms, won_over=()):
        units = self.here(terms.who)
        if not units and not terms.who.units:
            return True
        down = [unit for unit in units if is_lost(unit) or unit in won_over]
        rest = [unit for unit in units if unit not in down and not lies_as_placed(unit)]
        awaited = rest or (terms.who.units and self.to_come(terms.who))
        return len(down) >= self.wanted(terms) or bool(down and not awaited)

    def has_begun(self, objective):
        return objective.after is None or self.state.objectives[objective.after].status == "met"

    def _people(self, objective):
        """Its units, those of them who have gone over to its enemy, and those who have left it."""
        units, enemy = self.here(objective.terms.who), ENEMY[objective.side]
        turned = [it for it in units if it.id in self.turned and objective.terms.who.units]
        deserters = [unit for unit in turned if unit.side == enemy]
        won_over = [unit for unit in turned if unit.side != enemy]
        return [unit for unit in units if unit not in deserters], deserters, won_over

    def _out(self, objective):
        escaped = [unit for unit in self._people(objective)[0] if unit.fate == "escaped"]
        return [unit for unit in escaped if self.inside(objective.terms.area, unit.at)]

    def is_met(self, objective):
        """For `reach` and `survive`, whether it would be if the round ended now."""
        state, terms = self.state, objective.terms
        units, _, won_over = self._people(objective)
        if not self.has_begun(objective):
            return False
        match objective.goal:
            case "defeat":
                return self.are_down(terms, won_over)
            case "survive":
                return state.time >= (terms.round if state.rules == "d20" else terms.ticks)
            case "hold":
                return state.points[objective.side] >= terms.number
            case "reach":
                there = sum(fights(it) and self.inside(terms.area, it.at) for it in units)
                left = sum(unit.fate in ("", "withdrew") for unit in units)
                return there >= self.wanted(terms) or (not terms.who.units and there == left > 0)
            case "get-out" if terms.who.units or terms.number:
                return len(self._out(objective)) >= self.wanted(terms)
            case "get-out":
                return bool(self._out(objective)) and not any(map(fights, units))
            case "rescue":
                return sum(unit.side == objective.side for unit in units) >= self.wanted(terms)
            case "use":
                users = [unit.id for unit in self.here(terms.who)]
                return any(who in users and self.inside(terms.area, at) for who, at in self.uses)
            case "destroy":
                things = [
                    (x, y)
                    for y, row in enumerate(state.field.rows)
                    for x, glyph in enumerate(row)
                    if glyph in "#T=|%+" and self.inside(terms.area, (x, y))
                ]
                rubble = sum(state.board.rows[y][x] == "," for x, y in things)
                return bool(things) and rubble >= min(terms.number or len(things), len(things))
        return False

    def has_failed(self, objective):
        terms, named = objective.terms, objective.terms.who.units
        units, deserters, won_over = self._people(objective)
        to_come = self.to_come(terms.who)
        everyone = len(units) + len(deserters) + to_come
        able = to_come + sum(unit.fate == "" or lies_as_placed(unit) for unit in units)
        match objective.goal:
            case "defeat":
                out = sum(it.fate == "escaped" and it not in won_over for it in units + deserters)
                return everyone - out < min(terms.number or everyone, everyone)
            case "protect":
                losses = sum(map(is_lost, units)) + len(deserters)
                return losses >= max(1, min(terms.number, everyone))
            case "reach":
                return bool(named) and able < self.wanted(terms)
            case "get-out" if named or terms.number:
                return able + len(self._out(objective)) < self.wanted(terms)
            case "rescue":
                home = sum(it.fate == "escaped" and it.side == objective.side for it in units)
                return able + home < self.wanted(terms)
            case "use":
                return bool(named) and len(deserters) == everyone
        return False

    def side(self, side):
        return [unit for unit in self.state.units.values() if unit.side == side]

    def required(self, side):
        return [it for it in self.state.objectives if it.side == side and not it.optional]

    def _aims(self, side):
        return [each for each in self.required(side) if each.goal != "protect"]

    def losers(self, quitters):
        """The sides that have lost, before the time limit is thought of."""
        failed = {s for s in SIDES if any(it.status == "failed" for it in self.required(s))}
        done = {s for s in SIDES if {it.status for it in self._aims(s)} == {"met"}} - failed
        by_objectives = failed | {ENEMY[side] for side in done}
        beaten = {side for side in SIDES if not any(map(fights, self.side(side)))}
        got_out = {s for s in SIDES if any(unit.fate == "escaped" for unit in self.side(s))}
        if len(beaten) == 1 and beaten <= quitters:
            return beaten
        if by_objectives:
            beaten -= got_out - quitters
        return by_objectives | beaten

    def winner_at_the_limit(self):
        short = [s for s in SIDES if any(it.status != "met" for it in self._aims(s))]
        if len(short) == 1:
            return ENEMY[short[0]]
        points = dict.fromkeys(SIDES, 0)
        for side in SIDES:
            if any(each.goal == "hold" for each in self._aims(side)):
                points[side] = self.state.points[side]
        if points["blue"] != points["red"]:
            return max(points, key=points.get)
        shares = {side: self._share(side) for side in SIDES}
        return max(shares, key=shares.get) if abs(shares["blue"] - shares["red"]) > 0.1001 else None

    def _share(self, side):
        units = self.side(side)
        left = sum(unit.hp for unit in units if fights(unit) or unit.fate == "escaped")
        return left / sum(unit.max_hp for unit in units)

    def grade(self, side, winner):
        if side != winner:
            return "lost"
        units, letters = self.side(side), ["C", "B", "A"]
        if sum(is_lost(unit) and unit.fate != "withdrew" for unit in units) <= len(units) / 3:
            letters.pop(0)
        options = [it for it in self.state.objectives if it.side == side and it.optional]
        if all(each.status == "met" or self._kept_safe(each) for each in options):
            letters.pop(0)
        return letters[0]

    def _kept_safe(self, objective):
        open_ = objective.goal == "protect" and objective.status == "open"
        return open_ and self.has_begun(objective) and not self.has_failed(objective)
