"""Each number inside an effect or a cost has a key."""

import pytest

from simlab.config.listing import values_of
from simlab.errors import BadInput
from simlab.games import find_game

GROUND = "blueprints.training_ground"


def changed(*assignments):
    return values_of(find_game("rome-and-roll").config(assignments=assignments))


def test_a_key_changes_its_own_number_and_leaves_the_rest_of_the_text():
    values = changed(f"{GROUND}.scoring=2 vp if 2 adjacent buildings", f"{GROUND}.scoring.2=3", f"{GROUND}.cost.1=3")
    assert values[f"{GROUND}.scoring"] == "2 vp if 3 adjacent buildings"
    assert values[f"{GROUND}.cost"] == "3 wood, 1 brick"


@pytest.mark.parametrize(("change", "remedy"), [("cost.3=1", "has 2 numbers"), ("cost.1=many", "Write a number")])
def test_a_number_that_is_not_there_is_refused(change, remedy):
    with pytest.raises(BadInput, match=remedy):
        changed(f"{GROUND}.{change}")


def test_show_lists_the_keys_and_sweep_reaches_them(simlab):
    keys = {each["key"]: each["numbers"] for each in simlab("show rome-and-roll --json").json["keys"]}
    assert keys[f"{GROUND}.cost"] == {f"{GROUND}.cost.1": 2, f"{GROUND}.cost.2": 1}
    line = "sweep rome-and-roll -p 2 -s random -n 12 -j 1 --json --no-report --vary characters.legatus.start.1=1,2"
    runs = simlab(line).json["runs"]
    starts = [simlab("show rome-and-roll -c", run).out for run in runs]
    assert ["2 soldier" in text.partition("legatus.start")[2][:60] for text in starts] == [False, True]
