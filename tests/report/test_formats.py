"""Every format, with names that would be markup, maths or a formula if they were not kept as text."""

import base64
import csv
import html
import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pytest

import simlab as api
from simlab.report import terminal
from simlab.report.blocks import DataTable

NAMES = ["<script>alert(1)</script>", "$x^$ [bold]Zoë", "=SUM(A1)", "_皇帝|황제"]
BROWSER = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("formats")
    columns = (
        "coins_most,coins_nero,buildings_most,buildings_nero,legacy_most,legacy_nero,"
        "glory_most,glory_nero,soldiers_most,senators_most"
    )
    table = f"name,{columns}\n" + "".join(f"{name}{',9' * 10}\n" for name in NAMES)
    (folder / "characters.csv").write_text(table, encoding="utf-8")
    config, out = folder / "characters.csv", folder / "out"
    played = api.run("rome-and-roll", games=48, characters=NAMES, config=config, out=out, train=False)
    played.export("html", "md", "pdf", "csv", "xlsx", "svg")
    return played


def text_of(run, name):
    return (run.path / name).read_text(encoding="utf-8")


def test_names_stay_text_in_the_terminal_and_the_page(simlab, run, capsys):
    printed, page = simlab("report --no-report", run.path).out, text_of(run, "report.html")
    assert all(html.escape(name) in page for name in NAMES) and "<script>" not in page and "`" not in page
    assert len(printed.splitlines()) <= 40 and printed.count("Try:") <= 1
    terminal.print_table(DataTable("Names", ["Name"], [[name] for name in NAMES]))
    table = capsys.readouterr().out
    assert all(name in table for name in NAMES)


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
def test_a_publisher_gets_two_pages_of_their_own_with_no_commands_or_keys(simlab, run):
    own = text_of(run, "report.html")
    assert simlab("report --audience publisher --format pdf", run.path).code == 0
    pages = subprocess.run(
        ["pdftotext", run.path / "publisher.pdf", "-"], capture_output=True, text=True, check=True
    ).stdout
    assert pages.count("\f") == 2 and "Try:" in own and own == text_of(run, "report.html")
    for text in (pages, text_of(run, "publisher.html").partition("</style>")[2]):
        assert not re.search(r"Try:|simlab [a-z]|characters\.\w|--\w", text)


def test_names_stay_text_in_charts(run):
    images = re.findall(r"base64,([^\"]+)", text_of(run, "report.html"))
    assert any(set(NAMES) <= set(ElementTree.fromstring(base64.b64decode(each)).itertext()) for each in images)


def test_names_stay_text_in_markdown_and_its_charts_are_there(run):
    page = text_of(run, "report.md")
    assert "<script>" not in page and r"\$x^\$ \[bold\]Zoë" in page and r"\_皇帝\|황제" in page
    images = re.findall(r"\]\((charts/[^)]+)\)$", page, re.M)
    assert len(images) == len(list(run.path.glob("charts/*.svg"))) > 5
    assert all((run.path / image).read_bytes().startswith(b"\x89PNG") for image in images)


def test_spreadsheets_hold_every_finding_and_no_formula(run):
    with (run.path / "findings.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [float(row["estimate"]) for row in rows] == [each.estimate for each in run.findings]
    assert "'=SUM(A1)" in {row["subject"] for row in rows}
    book = openpyxl.load_workbook(run.path / "findings.xlsx")
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert set(NAMES) <= {cell.value for cell in cells} and "f" not in {cell.data_type for cell in cells}
    assert book["Findings"].max_row == len(rows) + 1


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")
def test_names_stay_text_in_the_pdf(run):
    read = subprocess.run(
        ["pdftotext", run.path / "report.pdf", "-"], capture_output=True, check=True, encoding="utf-8"
    )
    assert all(name in read.stdout for name in NAMES[:3])


def test_a_character_keeps_its_colour_whoever_else_plays(simlab):
    def colours(cast):
        figure = next(iter(api.run("rome-and-roll", games=12, players=2, characters=cast).charts().values()))
        (axes,) = figure.axes
        dots = map(tuple, axes.collections[-1].get_facecolors())
        return dict(zip((label.get_text() for label in axes.get_yticklabels()), dots, strict=True))

    everyone, two = colours([]), colours(["Praefectus", "Mercatrix"])
    assert len(set(everyone.values())) == 4 and two.items() < everyone.items()


def test_an_unknown_format_is_refused_before_any_game(simlab):
    outcome = simlab("run pig --format md,pfd")
    assert outcome.code == 2 and "'pdf'" in outcome.err and not Path("reports").exists()


# A frame gives an exact width, which a headless window does not.
PROBE = """<link rel="icon" href="data:,"><iframe src="report.html" width="400" style="border:0"></iframe><pre></pre>
<script>onload = () => {
  const view = frames[0], page = view.document;
  document.querySelector("pre").textContent = JSON.stringify({
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    images: [...page.images].map(image => image.naturalWidth > 0 && image.alt.length > 10),
    requests: view.performance.getEntriesByType("resource").map(entry => entry.name),
    outside: [...page.querySelectorAll("[src], [href]")].filter(
      node => !/^(data:|#)/.test(node.getAttribute("src") || node.getAttribute("href"))).length,
    contents: [...page.querySelectorAll("nav a")].map(link => Boolean(page.querySelector(link.hash))),
  });
};</script>"""


@pytest.mark.skipif(not BROWSER, reason="needs Chromium")
def test_the_page_fits_a_phone_and_asks_for_nothing(run, tmp_path):
    (run.path / "probe.html").write_text(f"<!doctype html>{PROBE}")
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
    flags += ["--disable-sync", "--disable-component-update", "--allow-file-access-from-files"]
    flags += ["--enable-logging=stderr", "--dump-dom"]
    flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    line = [BROWSER, *flags, f"--user-data-dir={tmp_path}", (run.path / "probe.html").as_uri()]
    opened = subprocess.run(line, capture_output=True, text=True, check=True)
    seen = json.loads(re.search("<pre>(.+)</pre>", opened.stdout)[1])
    assert "CONSOLE" not in opened.stderr
    assert (seen["overflow"], seen["requests"], seen["outside"]) == (0, [], 0)
    assert set(seen["images"]) == set(seen["contents"]) == {True}
