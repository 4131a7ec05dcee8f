"""simlab games"""

from simlab.cli import options as o


def games(as_json: o.Json = False) -> None:
    """List the games."""
    import json

    from simlab.games import find_game, game_names
    from simlab.report.blocks import DataTable
    from simlab.report.terminal import print_table

    found = [find_game(name) for name in game_names()]
    if as_json:
        listed = [
            {
                "name": game.name,
                "title": game.title,
                "players": list(game.players),
                "solo": game.solo_bot,
                "credit": game.credit,
            }
            for game in found
        ]
        print(json.dumps({"command": "games", "games": listed, "findings": []}, indent=1))
        return
    rows = [
        [game.name, "-".join(dict.fromkeys([str(game.players[0]), str(game.players[-1])])), game.solo_bot, game.credit]
        for game in found
    ]
    print_table(DataTable("Games (simlab is unofficial)", ["Name", "Players", "Solo against", "By"], rows))
