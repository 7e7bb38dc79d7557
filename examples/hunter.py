"""A small bot. Try it: skirmish sim warehouse --blue-ai examples.hunter:Hunter --red-ai recruit"""

from skirmish.api import Fire, Move, Reload, Strike, Wait, cover, feet, legal_actions, preview


class Hunter:
    def choose(self, view):
        me, actions = view.me, legal_actions(view)
        attacks = [action for action in actions if isinstance(action, Fire | Strike)]
        if attacks:
            return max(attacks, key=lambda attack: preview(view, attack).odds.damage)
        reloads = [action for action in actions if isinstance(action, Reload)]
        if reloads and not me.main.loaded:
            return reloads[0]
        known = view.enemies or [marker.unit for marker in view.markers.values()]
        goal = known[0].at if known else (view.board.grid.width // 2, view.board.grid.height // 2)
        moves = [a for a in actions if isinstance(a, Move) and feet(me.at, a.to) <= 30]
        if (me.walked and view.rules == "d20") or not moves:
            return Wait()
        return min(
            moves, key=lambda move: feet(move.to, goal) - 10 * cover(view.board, move.to, goal)
        )
