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
            help="Games of self-play; by default about two minutes' worth on two cores. Challengers then play more.",
        ),
    ] = None,
    seed: o.Seed = 0,
    start: Annotated[str, Option("--strategy", "-s", help="A .npz file of networks to start from.")] = "",
    fresh: Annotated[bool, Option("--fresh", help="Train networks from nothing, not on from the game's own.")] = False,
    difficulty: o.Difficulty = None,
    config: o.Configs = None,
    sets: o.Sets = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    out: Annotated[
        Path | None,
        Option("--out", "-o", help="A .npz file. Without it, a game of your own plays with the result from now on."),
    ] = None,
    label: o.Label = "",
    debug: o.Debug = False,
    as_json: o.Json = False,
) -> None:
    """Train the bots' networks further on a config, by self-play. The file is a strategy for -s."""
    from simlab.bots import ladder
    from simlab.bots.loading import load_strategy
    from simlab.bots.panel import panel_of
    from simlab.bots.training.course import lessons_of
    from simlab.bots.training.trainer import Lesson
    from simlab.cli.output import print_json
    from simlab.engine.setup import set_up
    from simlab.experiments import train
    from simlab.games import find_game
    from simlab.report.progress import shown_progress
    from simlab.runs.as_config import layers_of
    from simlab.runs.plan import default_folder, digest_of, make_plan
    from simlab.runs.workers import workers_for

    found, count = find_game(game, debug), count_of(games) if games else None
    main = set_up(found, found.config(layers_of(config), sets or []), players, difficulty)
    begun = load_strategy(start, main) if start else None
    asked = [make_plan(main, ["random"], seed=seed).settings, begun and begun.digest, players, count, fresh]
    path = out or Path(f"{default_folder(found, 'weights', label, digest_of(asked))}.npz")
    train.check_target(path, found)
    if begun and not begun.learns:
        raise BadInput(f"{start} has no networks to start from. Give a .npz file, or leave out -s.")
    in_folder = path.resolve() == ladder.own_path(found).resolve()
    try:
        old = ladder.panel_in(begun.bot) if begun else panel_of(data) if (data := ladder.at_hand_for(main)) else None
    except BadInput:
        if not in_folder:
            raise
        old = None
    with workers_for(shown_progress(), jobs, scheduler, debug) as workers:
        lessons = [Lesson(main)] if players or difficulty else lessons_of(main)
        trained = train.train_networks(lessons, old, count, seed, workers, fresh)
    picture = _write(path, trained, lessons[0].setup)
    # A file in the game's own folder comes before any in the cache.
    adopted = (
        bool(found.folder) and not (out or config or sets or players or difficulty) and not ladder.in_its_folder(main)
    )
    if adopted:
        ladder.make_default(found, trained.panel.as_bytes())
    if as_json:
        about = {"command": "train", "game": found.name, "path": str(path), "improved": trained.improved}
        curve = {"curve": list(trained.curve), "chart": str(picture), "default": adopted or in_folder}
        print_json(about | curve | {"findings": [each.as_dict() for each in trained.findings]})
    else:
        _tell(trained, start or ("skilled as it was" if old else "random"), path, picture, bool(old))
        if adopted or in_folder:
            print("The bots now play this game with these networks, until its rules change.")
        else:
            print(
                "Without -s, the bots play as they did"
                + f", by {ladder.own_path(found)}" * ladder.in_its_folder(main)
                + "."
            )


def _write(path: Path, trained: "Trained", setup: "Setup") -> Path:
    """Returns where the learning curve is."""
    from simlab.report.figures import image_of
    from simlab.report.sections.training import learning_curve
    from simlab.runs.parts import write_whole
    from simlab.runs.written import write_own

    chart = learning_curve(setup.game.title, setup.players, trained.curve, trained.games)
    try:
        write_whole({path: trained.panel.as_bytes()})
        return write_own(path.with_name(f"{path.stem}-learning.png"), image_of(chart, "png"))
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}. Give another --out.") from None


def _tell(trained: "Trained", rival: str, path: Path, picture: Path, had_some: bool) -> None:
    from simlab.report.commands import quoted
    from simlab.report.sections.challenge import best_of
    from simlab.report.sections.training import gains

    print(f"Trained on {trained.games:,} games. On fresh seeds, one seat of it against {rival}:")
    print(*gains(trained.findings), f"Learning curve: {picture}", sep="\n")
    for rung, below in trained.panel.about.plays_as.items():
        print(f"{rung} was no better than {below}, so it plays as that does.")
    for script in trained.panel.about.beaten_by:
        print(f"{script} still beats skilled, so verdicts will read undecided. More --games may help.")
    if trained.improved and (records := trained.panel.about.challenged.values()):
        print(best_of(max(records, key=lambda each: each["gain"]), "these bots") + ".")
    if trained.improved:
        sure = any(each.low > 0 for each in trained.findings)
        print("" if sure else "That gain may be chance. ", f"Play with it: -s {quoted(path.as_posix())}", sep="")
    else:
        print("That is no better" + f", so {path} holds what it started from" * had_some + ". More --games may help.")
