"""What bots are told of a declared game beside its fields: the scores, and what each seat's cards add up to."""

from typing import Annotated, Any

from simlab.engine.records import MAX_FEATURES, feature_record
from simlab.kit.declared.methods import Methods
from simlab.kit.declared.outline import CARDS, Outline, bare, columns_of
from simlab.kit.declared.rulebook import POINTS, Zone

MOST_SUMS = MAX_FEATURES - 3


def features_of(outline: Outline, methods: Methods) -> dict[str, Any]:
    """With sums of the columns, a card that the networks have never met is judged by what it does."""
    zones = [name for name in outline.fields_of(Zone) if outline.is_owned(name)]
    hints = columns_of(outline.tables[CARDS].row) if zones else {}
    columns = [name for name, hint in hints.items() if bare(hint) in (int, float, bool)][: MOST_SUMS // 2]
    names = [f"{way}_{column}" for column in columns for way in ("total", "mean")]
    counted = range(outline.most(CARDS) if len(zones) > 1 and len(names) + outline.most(CARDS) <= MOST_SUMS else 0)
    names += [f"card_{card + 1}" for card in counted]
    record = feature_record("points", "rival_points", *["cards"] * bool(zones), *names)
    points = " + ".join(methods.judging(name).called_with("other") for name in outline.with_role(POINTS))
    lines = [
        "def features(self, _config, seat, found):",
        " for other in range(self.players):",
        f"  points = {points}",
        "  if other == seat: found.points = points",
        "  else: found.rival_points += points / (self.players - 1)",
    ]
    if "to_beat" in outline.methods:
        lines.append(f" if self.players == 1: found.rival_points = {methods.judging('to_beat', False).called_with()}")
    if zones:
        lines.append(f" found.cards = {' + '.join(f'self.{zone}[seat].total' for zone in zones)}")
        lines += [" share = 1 / max(found.cards, 1)", *(f" sum_{column} = 0" for column in columns)]
        lines.append(f" for card in range({outline.most(CARDS)}):")
        lines.append(f"  copies = {' + '.join(f'self.{zone}[seat].copies[card]' for zone in zones)}")
        lines += [f"  sum_{column} += copies * _config.cards_rows.{column}_[card]" for column in columns]
        lines += [f" found.total_{each}, found.mean_{each} = sum_{each}, sum_{each} * share" for each in columns]
        for card in counted:
            lines.append(
                f" found.card_{card + 1} = {' + '.join(f'self.{zone}[seat].copies[{card}]' for zone in zones)}"
            )
    return {
        "FEATURES": record,
        "features": methods.define(lines, seat=int, found=Annotated[Any, record]),
        "progress": methods.define(["def progress(self, _config):", " return 0.0"], **{"return": float}),
    }
