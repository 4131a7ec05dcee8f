def pytest_addoption(parser):
    parser.addoption("--update-playthroughs", action="store_true", help="rewrite tests/playthroughs/ from the rules")
