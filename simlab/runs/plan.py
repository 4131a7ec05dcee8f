"""What a run is to play. Making a plan checks all of the user's input."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from simlab.bots.duel import InRole, Role, in_role
from simlab.bots.loading import load_strategy
from simlab.bots.training.first_use import default_strategy, ready_strategy
from simlab.config.layering import layers
from simlab.config.schema import checked_text
from simlab.engine.deals import Deals
from simlab.engine.game import Game
from simlab.engine.loop import MAX_STRATEGIES
from simlab.engine.setup import Setup, set_up
from simlab.engine.strategy import Strategy
from simlab.engine.table import Conditions, GameTable
from simlab.errors import BadInput, match, plain
from simlab.games import find_game
from simlab.runs.bots import specs_of
from simlab.runs.catalogue import LAST
from simlab.runs.format import FOLDER, REPORTS
from simlab.runs.luck_deals import deals_under
from simlab.runs.sources import own_files

DETAIL_GAMES = 100_000
"""The tables of cards, dice and rounds cover this many games, which bounds their size."""
FEWEST_THINNED = 24
UNTHINNED = 50.0
"""A strategy of up to this cost, as `expert` is, plays every game. A slower one takes as long as that."""
MAX_NAME_BYTES = 255
MAX_SEED = 2**63 - 1


@dataclass(frozen=True)
class Plan:
    setup: Setup
    strategies: tuple[Strategy, ...]
    deals: Deals
    games: int
    seed: int = 0
    conditions: Conditions = field(default_factory=Conditions)
    label: str = ""
    looks: int = 1
    """At how many counts of games it might have stopped. Its intervals pay for them."""

    @property
    def in_python(self) -> bool:
        return not all(strategy.compiled for strategy in self.strategies)

    @property
    def cost(self) -> float:
        """About how many games of `greedy` one of its games is worth."""
        return max(strategy.cost for strategy in self.strategies)

    @property
    def detail_games(self) -> int:
        return DETAIL_GAMES - DETAIL_GAMES % self.deals.games_per_deal

    @cached_property
    def settings(self) -> dict[str, Any]:
        """All that decides a game's rows, as JSON values. The number of games is no part of it."""
        game = self.setup.game
        return {
            "game": game.name,
            "rules_version": game.rules_version,
            "rules_source": game.rules_digest,
            **({} if game.installed else {FOLDER: str(game.folder)}),
            "players": self.setup.players,
            "difficulty": self.setup.difficulty,
            "seed": self.seed,
            "strategies": [{"name": each.name, "spec": each.spec, "source": each.digest} for each in self.strategies],
            "characters": [self.setup.characters[number] for number in self.deals.characters],
            "fixed_seats": self.deals.fixed_seats,
            "fixed_characters": self.deals.fixed_characters,
            "terms": asdict(self.conditions),
            **({"role": list(self.deals.role)} if isinstance(self.deals, InRole) else {}),
            "config": self.setup.base.stored(),
        }

    def table(self, stop_flag: Any = None) -> GameTable:
        deals = deals_under(self.deals, self.conditions, self.setup.game)
        return GameTable(self.setup, self.strategies, self.seed, deals, self.conditions, stop_flag)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process rebuilds a plan from its settings."""
        return _rebuilt, (json.dumps(self.settings), self.games)


def make_plan(
    setup: Setup,
    strategies: Sequence[str] = (),
    games: int = 1,
    seed: int = 0,
    characters: Sequence[str] = (),
    fixed_seats: bool = False,
    label: str = "",
) -> Plan:
    if games < 1:
        raise BadInput(f"Cannot play {games} games. Ask for 1 or more.")
    if not 0 <= seed <= MAX_SEED:
        raise BadInput(f"The seed must be from 0 to {MAX_SEED}, not {seed}.")
    if plain(label) == LAST:
        raise BadInput(f"`{LAST}` always stands for the newest run. Give another --label.")
    loaded = load_strategies(strategies or [default_strategy(setup)], setup)
    own_files(setup.game, loaded)  # now, as compiling leaves time for an edit
    if fixed_seats and len(loaded) not in (1, setup.players):
        raise BadInput(
            f"--fixed-seats needs one strategy, or one for each of {setup.players} seats, not {len(loaded)}."
        )
    cast = _cast(setup, characters)
    if fixed_seats and characters and len(cast) != setup.players:
        raise BadInput(f"--fixed-seats needs exactly {setup.players} characters, one for each seat, not {len(cast)}.")
    if len({strategy.name for strategy in loaded}) == 1:
        loaded = loaded[:1]
    deals = Deals(setup.players, len(loaded), cast, fixed_seats, fixed_seats and bool(characters))
    return Plan(setup, loaded, deals, games, seed, label=checked_text(label, "--label"))


def load_strategies(specs: Sequence[str], setup: Setup) -> tuple[Strategy, ...]:
    if len(specs) > MAX_STRATEGIES:
        raise BadInput(f"{len(specs)} strategies are too many. Give {MAX_STRATEGIES} at most.")
    loaded = tuple(ready_strategy(spec, setup) for spec in specs)
    for one in loaded:
        if any(other.name == one.name and other.digest != one.digest for other in loaded):
            raise BadInput(f"Two different strategies are called {one.name}. Rename one of the files.")
    return loaded


def plan_from(settings: Mapping[str, Any], games: int, debug: bool = False) -> Plan:
    """The plan that `Plan.settings` described. This runs the files of its strategies, and of its game."""
    game = find_game(settings.get(FOLDER) or settings["game"], debug)
    setup = set_up(game, layers.restore(game.schema, settings["config"]), settings["players"], settings["difficulty"])
    strategies = tuple(load_strategy(spec, setup) for spec in specs_of(settings["strategies"]))
    cast = _cast(setup, settings["characters"])
    deals = Deals(setup.players, len(strategies), cast, settings["fixed_seats"], settings["fixed_characters"])
    deals = in_role(setup, Role(*settings["role"])) if "role" in settings else deals
    return Plan(setup, strategies, deals, games, settings["seed"], Conditions(**settings["terms"]))


def with_strategies(plan: Plan, *strategies: Strategy) -> Plan:
    return replace(plan, strategies=strategies, deals=replace(plan.deals, strategies=len(strategies)))


def thinned(plan: Plan) -> Plan:
    """The plan with fewer games if its strategies are slow, in whole blocks where it can."""
    games, block = (
        max(int(plan.games / max(plan.cost / UNTHINNED, 1)), min(plan.games, FEWEST_THINNED)),
        plan.deals.games_per_block,
    )
    return replace(plan, games=games - games % block if block <= games < plan.games else games)


def digest_of(settings: Any) -> str:
    return hashlib.sha256(json.dumps(settings, sort_keys=True).encode()).hexdigest()[:8]


def default_folder(game: Game, kind: str, label: str, digest: str) -> Path:
    """Named by a hash of the settings, so that the same command finds it again and an edited config does not."""
    name = "-".join(filter(None, [game.name, kind, slug(label)]))
    return REPORTS / f"{name.encode()[: MAX_NAME_BYTES - 1 - len(digest)].decode(errors='ignore')}-{digest}"


def slug(text: str) -> str:
    """A file name's worth of `text` that every system accepts."""
    return re.sub(r"[^\w+]+", "-", unicodedata.normalize("NFC", text).casefold()).strip("-")[:60]


def _cast(setup: Setup, names: Sequence[str]) -> tuple[int, ...]:
    known = setup.characters
    if names and not known:
        raise BadInput(f"{setup.game.title} has no characters. Leave out --characters.")
    cast = tuple(known.index(match(name, known, "character")) for name in names or known)
    if len(set(cast)) < len(cast):
        raise BadInput("--characters names a character twice. Each can sit in only one seat.")
    if known and len(cast) < setup.players:
        raise BadInput(
            f"{setup.players} players need {setup.players} characters, not {len(cast)}. Name more, or set -p."
        )
    return cast


@cache
def _rebuilt(settings: str, games: int) -> Plan:
    return plan_from(json.loads(settings), games)
