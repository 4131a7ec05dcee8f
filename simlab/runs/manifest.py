"""run.json: a run's settings, and all that a report needs to know of its game, so that reporting runs no game code."""

import json
from dataclasses import asdict
from typing import cast

from simlab.bots.network import MEMBERS
from simlab.config.listing import unmodelled, values_of
from simlab.runs.differences import config_changes
from simlab.runs.format import FORMAT_VERSION, Facts, Manifest
from simlab.runs.plan import Plan
from simlab.runs.rulings import measured_for
from simlab.runs.training import challenge_of, doubts_of, plays_as
from simlab.version import __version__

MOST_CHANGES = 20


def manifest_of(plan: Plan) -> Manifest:
    setup, game = plan.setup, plan.setup.game
    shipped = game.config().stored()
    changes = config_changes(shipped, setup.base.stored())
    facts: Facts = {
        "title": game.title,
        "credit": game.credit,
        "solo_bot": game.solo_bot if setup.sides == 1 else "",
        "sides": setup.sides,
        "counts_rounds": game.counts_rounds,
        "bot_sources": list(game.bot_sources) if setup.sides == 1 else [],
        "target": setup.level.target if setup.level else None,
        "dial": getattr(setup.level, game.solo_dial) if setup.level and game.solo_dial else None,
        "score_sources": list(game.score_sources),
        "cards": [{"name": card.name, "kind": card.kind, "passive": card.passive} for card in game.cards(setup.config)],
        "dice": asdict(game.dice(setup.config, setup.players)) if game.dice else None,
        "values": len(values_of(setup.base)),
        "unmodelled": unmodelled(setup.config),
        "doubts": doubts_of(plan),
        "challenged": challenge_of(plan),
        "rungs": {each.name: each.path.stem for each in plan.strategies if each.is_rung},
        "plays_as": plays_as(plan),
        "members": MEMBERS * any(each.learns for each in plan.strategies),
        "edited": setup.base.stored() != shipped,
        "changed": len(changes),
        "changes": changes[:MOST_CHANGES],
        "characters": setup.characters,
        "looks": plan.looks,
        "rulings": measured_for(plan),
        "cost": plan.cost,
        "games_per_deal": plan.deals.games_per_deal,
        "games_per_block": plan.deals.games_per_block,
        "detail_games": plan.detail_games,
    }
    head = {"format_version": FORMAT_VERSION, "simlab_version": __version__, "label": plan.label, "games": plan.games}
    return cast(Manifest, json.loads(json.dumps({**head, "facts": facts, **plan.settings})))
