"""simlab train"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from simlab.amounts import count_of
from simlab.cli import options as o
from simlab.errors import BadInput

if TYPE_CHECKING:
    from simlab.engine.setup import Setup
    from simlab.experiments.train import Trained


def train(
    game: o.GameName,
    players: Annotated[int | None, Option("--players", "-p", help="Train for this count alone.")] = None,
    games: Annotated[
        str | None,
        Option(
            "--games",
            "-n",
            metavar="COUNT",
            help="Games of self-play; by default two to five minutes' worth on two cores.",
        ),
    ] = None,
    seed: o.Seed = 0,
    start: Annotated[
        str, Option("--strategy", "-s", help="What to start from: a .npz file, or greedy, a style or a .toml file.")
    ] = "",
    fresh: Annotated[bool, Option("--fresh", help="Train networks from nothing, not on from the game's own.")] = False,
    difficulty: o.Difficulty = None,
    config: o.Configs = None,
    sets: o.Sets = None,
    jobs: o.Jobs = None,
    out: Annotated[
        Path | None,
        Option("--out", "-o", help="A .npz file for networks, or .toml for greedy; by default under reports/."),
    ] = None,
    label: o.Label = "",
    debug: o.Debug = False,
    as_json: o.Json = False,
) -> None:
    """Train the ladder's networks, or fit greedy's weights, to a config by self-play. The file is a strategy for -s."""
    from simlab.bots import ladder
    from simlab.bots.loading import GREEDY, LADDER, load_strategy
    from simlab.bots.panel import panel_of
    from simlab.cli.output import print_json
    from simlab.engine.setup import set_up
    from simlab.experiments import train
    from simlab.games import find_game
    from simlab.report.progress import shown_progress
    from simlab.runs.as_config import layers_of
    from simlab.runs.plan import default_folder, digest_of, make_plan
    from simlab.runs.workers import workers_for

    found, count = find_game(game, debug), count_of(games) if games else None
    layered = found.config(layers_of(config), sets or [])
    main = set_up(found, layered, players, difficulty)
    begun = load_strategy(start, main) if start and start not in LADDER else None
    kind = out.suffix.lower() if out else train.TABLE if begun and not begun.is_rung else train.NETWORKS
    asked = [make_plan(main, [GREEDY], seed=seed).settings, begun and begun.digest, players, count, fresh]
    path = out or Path(f"{default_folder(found, 'weights', label, digest_of(asked))}{kind}")
    train.check_target(path)
    if begun and not begun.is_rung and kind == train.NETWORKS:
        raise BadInput(f"{start} has no networks to start from. Give a .npz file, or leave out -s.")
    setups = train.setups_to_fit(found, layered, players, difficulty, kind)
    with workers_for(shown_progress(), jobs, debug=debug) as workers:
        if kind == train.TABLE:
            rival, old = start or GREEDY, train.starting_weights(begun or load_strategy(start or GREEDY, main), main)
            trained = train.train_weights(setups, old, count, seed, workers)
        else:
            at_hand = ladder.at_hand_for(main)
            panel = ladder.panel_for(main, begun.options) if begun else panel_of(at_hand, game) if at_hand else None
            rival = start or "skilled as it was" if panel else GREEDY
            trained = train.train_networks(setups, panel, count, seed, workers, fresh, curve=True)
    picture = _write(path, trained, setups[0])
    adopted = kind == train.NETWORKS and bool(found.folder) and not (out or config or sets or players or difficulty)
    if adopted:
        ladder.make_default(main, trained.file)
    if as_json:
        about = {"command": "train", "game": found.name, "path": str(path), "improved": trained.improved}
        curve = {"curve": list(trained.curve), "chart": str(picture)} if picture else {}
        print_json(about | curve | {"findings": [each.as_dict() for each in trained.findings]})
    else:
        _tell(trained, rival, path, picture, adopted, kept=kind == train.TABLE or rival != GREEDY)


def _write(path: Path, trained: "Trained", setup: "Setup") -> Path | None:
    """Returns where the learning curve is, if there is one."""
    from simlab.report.figures import image_of
    from simlab.report.sections.training import learning_curve
    from simlab.runs.parts import write_whole

    files, picture = {path: trained.file}, path.with_name(f"{path.stem}-learning.png")
    if trained.curve:
        files[picture] = image_of(learning_curve(setup.game.title, setup.players, trained.curve, trained.games), "png")
    try:
        write_whole(files)
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}. Give another --out.") from None
    return picture if trained.curve else None


def _tell(trained: "Trained", rival: str, path: Path, picture: Path | None, adopted: bool, kept: bool) -> None:
    from simlab.report.commands import quoted
    from simlab.report.sections.training import gains

    print(f"Trained on {trained.games:,} games. On fresh seeds, one seat of it against {rival}:")
    print(*gains(trained.findings), *([f"Learning curve: {picture}"] if picture else []), sep="\n")
    if trained.improved:
        sure = any(each.low > 0 for each in trained.findings)
        print("" if sure else "That gain may be chance. ", f"Play with it: -s {quoted(path.as_posix())}", sep="")
    elif kept:
        print(f"That is no better, so {path} holds what it started from. More --games may help.")
    else:
        print(f"That is no better than {rival}. More --games may help: go on with -s {quoted(path.as_posix())}.")
    if adopted:
        print("The ladder now plays this game with these networks, until its rules change.")
