"""Names in other scripts are drawn with an installed font, or else told of."""

import logging
import shutil
import subprocess

import pytest

from simlab.report import fonts, pdf
from simlab.report.blocks import Chart, DataTable, Document, Section
from simlab.report.figures import image_of

NAMES = ["ทหาร", "नगर", "働くカード", "황제", "🐉"]
needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")


def chart_of(name):
    return Chart("Wins", "Bars", lambda axes: axes.barh([name], [1]), 1.5)


def document_of(table):
    return Document("Report", "", [], [], [Section("Cards", "", [], [], [table])], [])


def text_of(table):
    read = subprocess.run(
        ["pdftotext", "-", "-"], input=pdf.render(document_of(table)), capture_output=True, check=True
    )
    return read.stdout.decode()


@needs_poppler
@pytest.mark.parametrize("name", NAMES)
def test_an_installed_font_draws_a_name(caplog, name):
    if not any(font.outlined and set(map(ord, name)) <= font.letters for font in fonts._installed()):
        pytest.skip("needs a font for it")
    assert name in text_of(DataTable("Names", ["Card"], [[name]]))
    # Letters that no font has are all drawn as the one sign of their script.
    assert image_of(chart_of(name), "png") != image_of(chart_of(name[:-1] + chr(ord(name[-1]) - 1)), "png")
    assert "No installed font" not in caplog.text


def test_letters_with_no_font_are_told_of(caplog, monkeypatch):
    caplog.set_level(logging.WARNING)
    monkeypatch.setattr(fonts, "_installed", list)
    image_of(chart_of("🐉"), "svg")
    pdf.render(document_of(DataTable("Names", ["Card"], [["Zoë, Łucznik and Нерон"]])))
    assert not caplog.text
    pdf.render(document_of(DataTable("Names", ["Card"], [["🐉"]])))
    image_of(chart_of("🐉"), "png")
    assert "'🐉', so the PDF lacks" in caplog.text and "'🐉', so a chart lacks" in caplog.text


@needs_poppler
def test_a_table_of_any_shape_fits_and_its_text_stays_text():
    assert "{nb} **a** --b--" in text_of(DataTable("Names", ["Card"], [["{nb} **a** --b--"]]))
    assert "Last" in text_of(DataTable("Wide", [*["A heading"] * 39, "Last"], [["50.0% (49.0 to 51.0)"] * 40]))
    assert "(cut" in text_of(DataTable("Long", ["Key", "Was", "Now"], [["maps.small", "x " * 10_000, "# " * 9_000]]))
