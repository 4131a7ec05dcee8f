"""What the bots are told of Nova Roma's numbers."""

from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.actions.contracts import payable
from simlab.games.nova_roma.config import declare
from simlab.games.nova_roma.estate import cell_yield
from simlab.games.nova_roma.mosaic import goal_at, towards
from simlab.games.nova_roma.purse import lacking, purse_of, size_of
from simlab.games.nova_roma.state import GOALS, MAX_CELLS, MAX_POWER, MAX_SITES, SIDE, Components, State
from simlab.games.nova_roma.turn import line_power
from simlab.kit import NONE, bits_of, kernel, unpack
from simlab.kit.inputs import FEW, SEAT, Argument, Aspect, Bits, Component, Input, Inputs, Notes, Sort, note, up_to

FOLLOWER, STRIP = Component("followers"), Component("strips")
TILE = Component("tiles", lambda setup: declare.copies(setup.config, "tiles"))
ACTION, GOOD, TRACK = Sort(n.ACTION_KINDS), Sort(n.GOOD_KINDS), Sort(6)
SHIPPING, BUILDING, TASK, ACTING, CARD, ON_TILE, GOAL, SHORT, YIELD, SITE, RACING = range(11)
"""Aspects. The first two are a contract of each kind."""
_HELD = Argument(0, FEW, "house.has")

INPUTS = Inputs(
    [
        Input("house.has house.animals house.tokens house.waiting_tokens house.turns_left house.hand_size", FEW),
        Input("house.blocks house.space house.harbor house.blocks_left turn.power ships_home", FEW),
        Input("house.claimed", Bits(Sort(GOALS))),
        Input("house.strip", STRIP, over="any order"),
        Input("turn.pending", Bits(ACTION)),
        Input("favoured upcoming", TRACK),
        Input("first claimer", SEAT),
    ],
    by_seat=["house"],
    arguments={
        **dict.fromkeys((n.BEGIN, n.FORFEIT), (Argument(0, ACTION),)),
        **dict.fromkeys((n.SELL_CARD, n.PLAY_CARD, n.DISCARD, n.DRAFT_CARD, n.RETURN_CARD), (Argument(0, FOLLOWER),)),
        **dict.fromkeys((n.BUY, n.PICK_GOOD), (Argument(0, GOOD), _HELD)),
        n.USE_FOLLOWER: [Argument(0, FOLLOWER, "house.row")],
        n.TAKE_CARD: [Argument(0, FOLLOWER, "offer", n.FOLLOWER_OFFER)],
        n.CLAIM: [Argument(0, Sort(GOALS))],
        n.TAKE_TILE: [Argument(0, Sort(n.OFFER_KINDS)), Argument(1, FEW)],
        n.LAY_TILE: [Argument(0, Sort(MAX_CELLS)), Argument(0, TILE, "house.tile")],
        n.POST: [Argument(0, Sort(MAX_CELLS)), Argument(0, TILE, "house.tile")],
        n.PETITION_FOR: [Argument(0, ACTION), Argument(1, FEW)],
        n.MOVE_SHIP: [Argument(0, FEW, "house.harbor"), Argument(1, Sort(4))],
        n.PICK_ZONE: [Argument(0, Sort(3)), Argument(0, FEW, "house.blocks")],
        n.ADVANCE: [Argument(0, TRACK), Argument(0, FEW, "house.space"), Argument(0, SEAT, "leader")],
        n.PICK_STRIP: [Argument(0, STRIP)],
    },
    kinds={"complete": n.COMPLETE, "play card": n.PLAY_CARD, "move ship": n.MOVE_SHIP, "advance": n.ADVANCE},
    aspects=[
        Aspect(Component("shipping")),
        Aspect(Component("buildings")),
        Aspect(up_to(4), n.FORCED + 1),
        Aspect(up_to(MAX_POWER + 1), 4 * n.ACTION_KINDS),
        Aspect(FOLLOWER, 3),
        Aspect(TILE, 2),
        Aspect(up_to(4), GOALS),
        Aspect(up_to(4), 8),
        Aspect(up_to(4), 2 * n.GOOD_KINDS),
        Aspect(up_to(MAX_SITES // 4)),
        Aspect(Sort(4)),
    ],
    rivals_sway=False,
    guess_sways=False,
    effort=9,
)


@kernel
def _note_prospects(state: State, components: Components, seat: int, notes: Notes) -> None:
    """How far each goal and each contract is from being met."""
    house, purse = state.house[seat], purse_of(state.house[seat])
    for place in bits_of((1 << GOALS) - 1 & ~house.claimed):
        if house.strip[place // 3] != NONE:
            goal = goal_at(components, house, place)
            note(notes, GOAL, goal.count - towards(components, house, goal), place)
    for action in range(n.BUILD + 1):
        for slot in range(min(components.offer_size[action], 4)):
            if state.offer[action, slot] != NONE:
                lack = lacking(components.bill[action, state.offer[action, slot]], purse)
                note(notes, SHORT, size_of(lack), 4 * action + slot)


@kernel
def note_position(state: State, components: Components, seat: int, notes: Notes) -> None:
    house, task = state.house[seat], state.task[state.tasks - 1]
    for slot in range(house.has[n.FOLLOWERS]):
        note(notes, CARD, house.row[slot], house.exhausted >> slot & 1)
    for index in range(house.hand_size):
        note(notes, CARD, house.hand[index], 2)
    if notes.judging:
        for cell in bits_of(components.estate_cells & ~house.spent_cells):
            if house.tile[cell] != NONE:
                note(notes, ON_TILE, house.tile[cell])
        for action in range(n.ACTION_KINDS * (house.turns_left > 0)):
            if state.line[action] & ~state.occupied:
                note(notes, ACTING, line_power(state, house, action), 3 * n.ACTION_KINDS + action)
    else:
        note(notes, TASK, task.count, min(task.kind, n.FORCED))
    if notes.judging or task.kind <= n.ACTING or task.kind == n.PETITIONING:
        _note_prospects(state, components, seat, notes)


@kernel
def _note_cell(state: State, components: Components, cell: int, kind: int, notes: Notes) -> None:
    """By its two actions and the power that they would have. A contract that could not be paid has none."""
    house = state.house[state.to_move]
    for action in (state.action_at[cell // SIDE], state.action_at[SIDE + cell % SIDE]):
        power = min(line_power(state, house, action) + 1, MAX_POWER)
        if action <= n.BUILD and not payable(state, components, action, power, purse_of(house)):
            power = 0
        note(notes, ACTING, power, n.ACTION_KINDS * (kind != n.PLACE_PATRICIAN) + action)


@kernel
def note_move(state: State, components: Components, move: int, notes: Notes) -> None:
    kind, first, second, _ = unpack(move)
    house, task = state.house[state.to_move], state.task[state.tasks - 1]
    if kind == n.PLACE_PATRICIAN or kind == n.PLACE_EMPEROR or kind == n.PLACE_LEGIONNAIRE:
        _note_cell(state, components, first, kind, notes)
    elif kind == n.BEGIN:
        note(notes, ACTING, line_power(state, house, first), 2 * n.ACTION_KINDS + first)
    elif kind == n.TAKE_TILE:
        note(notes, ON_TILE, state.offer[first, second], 1)
    elif kind == n.COMPLETE:
        note(notes, task.subject, state.offer[task.subject, first])
    elif kind == n.POST:
        for side, amount in enumerate(cell_yield(components, house, first)):
            good = components.cell_good[first, side]
            note(notes, YIELD, amount, good)
            note(notes, YIELD, house.has[good], n.GOOD_KINDS + good)
    elif kind == n.ADVANCE:
        note(notes, RACING, (first == state.favoured) + 2 * (first == state.upcoming))
    elif kind == n.PLACE_BUILDING:
        shape, sites = components.outline[task.subject], 0
        for index in range(shape.squares):
            sites |= components.sites_near[second + shape.offset[first, index]]
        for site in bits_of(sites):
            note(notes, SITE, state.uncovered[site])
