"""Making a generated map playable: connecting all of it, and placing two fair starts."""

from collections.abc import Iterator
from itertools import islice

from skirmish.board.board import Board
from skirmish.board.paths import half_steps_in, rings
from skirmish.board.sight import sees
from skirmish.board.squares import Mask, Square
from skirmish.board.terrain import (
    BLUE_START,
    CLOSED_DOOR,
    MARKED,
    OPEN,
    OPEN_DOOR,
    RED_START,
    WALL,
    WINDOW,
)
from skirmish.content.drafts.shapes import beside
from skirmish.content.generate.sketch import CROPS, ROAD, Sketch
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import OTHER, Side

START_SQUARES = 6
FAIR_WITHIN = 2
"""The half-steps by which the two sides' mean walks to the marked squares may differ."""
_TRIES = 12
_RUSH_FEET = 45
"""The farthest that a soldier can walk and still attack."""


def join_up(sketch: Sketch, sources: list[Square]) -> None:
    """Open a way into every place that is shut off from these squares, or else fill it."""
    reached: set[Square] = set()
    edge = sources.copy()
    # Each is a square that can't be entered, and the walkable square on its far side.
    barriers: list[tuple[Square, Square]] = []
    while edge or barriers:
        if not edge:
            barrier, beyond = barriers.pop()
            if beyond not in reached:
                built = sketch.glyphs[barrier] in (WALL, WINDOW)
                sketch.draw([barrier], CLOSED_DOOR if built else OPEN)
                edge.append(barrier)
            continue
        square = edge.pop()
        x, y = square
        reached.add(square)
        for near in beside(square):
            beyond = 2 * near[0] - x, 2 * near[1] - y
            if sketch.walkable(near):
                if near not in reached:
                    edge.append(near)
            elif sketch.walkable(beyond):
                barriers.append((near, beyond))
    sketch.draw([at for at in sketch.glyphs if sketch.walkable(at) and at not in reached], WALL)


def open_to_fire(
    board: Board, starts: list[Square], enemies: list[Square], walk: int = _RUSH_FEET
) -> bool:
    """Whether an enemy who acts first could walk, opening doors, to where it sees a start."""
    grid = board.grid
    doors = board.drawn_with(CLOSED_DOOR)
    reached = 0
    for cost, ring in rings(board.redrawn(grid.squares(doors), OPEN_DOOR), grid.mask(enemies)):
        if cost > half_steps_in(walk):
            break
        reached |= ring
    opened = board.redrawn(grid.squares(doors & grid.around(reached)), OPEN_DOOR)
    return not _hidden(opened, starts, list(grid.squares(reached)))


def starts_in(board: Board) -> tuple[list[Square], list[Square]]:
    blue, red = (list(board.grid.squares(board.drawn_with(it))) for it in (BLUE_START, RED_START))
    return blue, red


def starts_sheltered(board: Board) -> bool:
    blue, red = starts_in(board)
    return not (open_to_fire(board, blue, red) or open_to_fire(board, red, blue))


def opens_under_fire(setup: Setup, side: Side) -> bool:
    """A large force spills out of its start squares. Units that a map places are left out."""
    units = [it for it in setup.placements if not (it.placed or it.late)]
    ours = [it.at for it in units if it.side == side]
    theirs = [it.at for it in units if it.side == OTHER[side] and not it.unaware]
    return open_to_fire(setup.field.board, ours, theirs)


def place_starts(sketch: Sketch) -> bool:
    """Place hidden starts at the two ends, equally far from the marks. False if that fails."""
    board = sketch.board()
    walks = {
        square: cost
        for cost, ring in rings(board, board.drawn_with(MARKED))
        for square in board.grid.squares(ring)
    }
    depth = max(3, sketch.box.width // 8)
    height = sketch.box.height
    middle = [at for at in walks if height // 8 <= at[1] < height - height // 8]
    west = _start_clusters(sketch, board, [at for at in middle if at[0] < depth])
    east = _start_clusters(sketch, board, [at for at in middle if at[0] > sketch.box.right - depth])
    for one in west:
        for other in east:
            lead = sum(walks[at] for at in one) - sum(walks[at] for at in other)
            fair = abs(lead) <= FAIR_WITHIN * START_SQUARES
            if fair and _hidden(board, one, other) and _free_to_leave(board, one + other):
                blue, red = sketch.rng.shuffled([one, other])
                sketch.draw(blue, BLUE_START)
                sketch.draw(red, RED_START)
                return True
    return False


def _start_clusters(sketch: Sketch, board: Board, places: list[Square]) -> list[list[Square]]:
    """Some clusters of start squares, none in sight of the marked squares."""
    marks = list(board.grid.squares(board.drawn_with(MARKED)))
    ground = board.drawn_with(OPEN + ROAD + CROPS)
    clusters = []
    for place in sketch.rng.shuffled(places)[: 2 * _TRIES]:
        cluster = list(islice(_spaced(board, ground, place), START_SQUARES))
        if _hidden(board, cluster, marks):
            clusters.append(cluster)
        if len(clusters) == _TRIES:
            break
    return clusters


def _spaced(board: Board, ground: Mask, place: Square) -> Iterator[Square]:
    """The ground nearest a place by walking, with no two squares side by side."""
    crowded: set[Square] = set()
    for _, ring in rings(board, board.grid.bit(place)):
        for square in board.grid.squares(ring & ground):
            if square not in crowded:
                crowded.update(beside(square))
                yield square


def _free_to_leave(board: Board, starts: list[Square]) -> bool:
    """Whether each unit could walk to the marked squares with all the others standing still."""
    grid = board.grid
    ways = 0
    for _, ring in rings(board, board.drawn_with(MARKED), grid.mask(starts)):
        ways |= ring
    return all(ways & grid.mask(filter(grid.holds, beside(square))) for square in starts)


def _hidden(board: Board, these: list[Square], those: list[Square]) -> bool:
    return not any(sees(board, one, other) for one in these for other in those)
