"""Setups as workbooks and CSV files, as people keep them."""

import csv
import re
import shutil
import subprocess
import tomllib
from datetime import date, datetime, time
from pathlib import Path
from typing import Literal
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
import xlsxwriter
from pydantic import Field

import rulewright
from rulewright import Game, InputError, Row, Several, load_setup
from rulewright.plugins.discovery import RULESETS, installed, load
from rulewright.testing import run

EXAMPLE = Path(__file__).parent.parent / "examples/arena/setup.toml"
SOFFICE = shutil.which("soffice")


def started(ruleset, setup):
    game = Game.new(ruleset, setup, seed=1, at=datetime(2027, 1, 4))
    return game.setup.model_dump(), game.view("gm"), [event.text for event in game.events]


def save(path, sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def refusal(path, ruleset="mas-arena"):
    result = run("new", ruleset, path.parent / "x.game", "--setup", path, code=2)
    assert not (path.parent / "x.game").exists()
    assert "a fault in Rulewright" not in result.err
    return result.err


@pytest.fixture
def sheets():
    """The example setup as clean sheets."""
    tables = {}
    for name, rows in tomllib.loads(EXAMPLE.read_text("utf-8")).items():
        header = list(dict.fromkeys(key for row in rows for key in row))
        cells = [[row.get(key) for key in header] for row in rows]
        tables[name] = [header] + [
            [", ".join(cell) if isinstance(cell, list) else cell for cell in row] for row in cells
        ]
    return tables


def same_as_example(path):
    ours, theirs = (Game.new("mas-arena", setup, seed=1) for setup in (path, EXAMPLE))
    return ours.setup.model_dump() == theirs.setup.model_dump()


@pytest.mark.parametrize("ruleset", installed(RULESETS))
def test_both_templates_start_the_shipped_game(ruleset, tmp_path):
    for name in ("setup.toml", "setup.xlsx"):
        run("template", ruleset, tmp_path / name)
        assert started(ruleset, tmp_path / name) == started(ruleset, None)


@pytest.mark.skipif(not SOFFICE, reason="LibreOffice (soffice) is not installed")
def test_libreoffice_may_save_a_workbook_again(tmp_path):
    books = [tmp_path / f"{ruleset}.xlsx" for ruleset in installed(RULESETS)]
    for book in books:
        run("template", book.stem, book)
    own = openpyxl.load_workbook(save(tmp_path / "own.xlsx", {"gear": GEAR}))
    own["gear"].append(["Cloak", 1, "=1/4", "=B2*2"])
    own["gear"].append([None, "=B2+B2", 0.5, 7])
    for cell in ("B3", "C3"):
        own["gear"][cell].number_format = "0%"
    own["gear"].merge_cells("A3:A4")
    own.save(tmp_path / "own.xlsx")
    own["gear"]["D2"] = "=1/0"
    own.save(tmp_path / "broken.xlsx")
    for kind in ("xlsx", "ods"):
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        convert = ["--headless", "--convert-to", kind, "--outdir", tmp_path / kind]
        files = tmp_path.glob("*.xlsx")
        subprocess.run([SOFFICE, profile, *convert, *files], check=True, capture_output=True)
        for book in books:
            again = tmp_path / kind / f"{book.stem}.{kind}"
            assert started(book.stem, again) == started(book.stem, None)
        gear = load_setup(OUTFITTER, tmp_path / kind / f"own.{kind}").gear
        assert [(row.name, row.armour, row.share, row.price) for row in gear[1:]] == [
            ("Cloak", 100, 0.25, 20),
            ("Cloak", 20, 0.5, 7),
        ]
        with pytest.raises(InputError, match=r'row 2, column "price".*#DIV/0!'):
            load_setup(OUTFITTER, tmp_path / kind / f"broken.{kind}")


def test_a_template_has_notes_drop_downs_and_frozen_panes(tmp_path):
    run("template", "mas-arena", tmp_path / "a.xlsx")
    book = openpyxl.load_workbook(tmp_path / "a.xlsx")
    tables = {name for name in book.sheetnames if not name.startswith("#")}
    assert tables == set(load(RULESETS, "mas-arena").loaded.Setup.model_fields)
    skills = book["skills"]
    assert skills.freeze_panes == "B2"
    assert all(cell.comment.text for cell in skills[1])
    lists = {str(rule.sqref)[0]: rule.formula1 for rule in skills.data_validations.dataValidation}
    assert lists["A"].startswith("players!$A$2")
    assert "primary,secondary" in lists["C"]
    assert "already exists" in run("template", "mas-arena", tmp_path / "a.xlsx", code=2).err


def each_cell(change):
    return lambda rows: rows[:1] + [[cell and change(cell) for cell in row] for row in rows[1:]]


HABITS = {
    "a title": lambda rows: [["Season 3"], [], *rows],
    "a margin": lambda rows: [[None, None, *row] for row in rows],
    "empty rows": lambda rows: [one for row in rows for one in (row, [], [" "])],
    "notes": lambda rows: [["GM notes", *rows[0]], *(["check", *row] for row in rows[1:])],
    "a note on a row of its own": lambda rows: (
        [["#", *rows[0]], ["to do"]] + [[None, *row] for row in rows[1:]]
    ),
    "other headings": lambda rows: [[f" {cell.upper()} " for cell in rows[0]], *rows[1:]],
    "columns in another order": lambda rows: [row[::-1] for row in rows],
    "the header again": lambda rows: [*rows[:3], rows[0], *rows[3:]],
    "numbers as text": each_cell(str),
    "spaces": each_cell(lambda cell: f"\xa0{cell} "),
    "slashes": each_cell(lambda cell: str(cell).replace(", ", " / ")),
    "line breaks": each_cell(lambda cell: str(cell).replace(", ", "\n")),
    "dust": each_cell(lambda cell: cell + 1e-14 if isinstance(cell, int) else cell),
}


@pytest.mark.parametrize("habit", HABITS)
def test_a_workbook_as_people_keep_it_gives_the_same_game(habit, sheets, tmp_path):
    kept = {f"{name.title()} ": HABITS[habit](rows) for name, rows in sheets.items()}
    assert same_as_example(save(tmp_path / "a.xlsx", kept))


def test_what_is_left_out_is_named(sheets, tmp_path, caplog):
    sheets["areas"] = [["Map", "v2"], ["name", "Comments"], ["Docks", "wet", "stray"]]
    sheets["Ideas"] = [["a dragon"]]
    Game.new("mas-arena", save(tmp_path / "a.xlsx", sheets))
    for what in ("row 1", 'column "Comments"', "cell C3", 'sheet "Ideas"'):
        assert what in caplog.text


@pytest.mark.parametrize(
    ("row", "column", "value", "words"),
    [
        (2, 3, date(2027, 3, 6), 'row 3, column "damage" (cell D3): the spreadsheet has turned'),
        (2, 3, time(3, 6), "into a time"),
        (2, 3, "=20+20", 'row 3, column "damage" (cell D3): its formula has never been'),
        (2, 3, "#REF!", 'row 3, column "damage" (cell D3): its formula gives the error #REF!'),
        (3, 5, "1.000", "could be two numbers"),
        (3, 2, "ulti", 'row 4, column "kind" (cell C4): "ulti" is not a kind'),
        (3, 0, "Dann", 'row 4, column "owner" (cell A4): "Dann" is not a'),
        (3, 1, None, 'row 4, column "name": this is missing'),
        (0, 3, "damge", 'row 1, column "damge" (cell D1): "damge" is not a column. Did you mean'),
        (0, 3, "dmg", '"dmg" is not a column'),
        (0, 3, "VP", "there twice"),
        (0, 2, "#kind", 'needs a column "kind"'),
    ],
)
def test_a_bad_cell_is_placed(row, column, value, words, sheets, tmp_path):
    sheets["skills"][row][column] = value
    error = refusal(save(tmp_path / "a.xlsx", sheets))
    assert 'a.xlsx, sheet "skills"' in error
    assert words in error


@pytest.mark.parametrize("name", ["plyers", "Characters"])
def test_a_table_under_another_name_is_not_replaced_by_the_shipped_one(name, sheets, tmp_path):
    path = save(tmp_path / "a.xlsx", {name: sheets["players"], "areas": sheets["areas"]})
    assert f'sheet "{name}": no table has this name. Did you mean "players"?' in refusal(path)


def test_an_account_id_kept_as_a_number_is_refused(sheets, tmp_path):
    sheets["players"][2][4] = 123456789012345678
    assert "loses its last digits" in refusal(save(tmp_path / "a.xlsx", sheets))


@pytest.mark.parametrize(
    "rows",
    [
        [["Our options"], ["Option", "Notes", "Value"], ["Penalties", "harsh", 2], ["timezone"]],
        [["penalties", "2"]],
        [["timezone", "penalties"], [None, 2]],
        [["penalties"], [2]],
    ],
)
def test_options_may_run_down_or_across(rows, tmp_path):
    game = Game.new("mas-arena", save(tmp_path / "a.xlsx", {"Options": rows}))
    assert game.setup.options.penalties == 2


def test_a_misspelt_option_is_placed(tmp_path):
    path = save(tmp_path / "a.xlsx", {"options": [["option", "value"], [], ["penaltis", 2]]})
    assert 'row 3, column "penaltis" (cell A3): "penaltis" is not an option' in refusal(path)


def test_extend_is_an_option(tmp_path):
    sheets = {"options": [["extend", "Areas"]], "areas": [["name"], ["Moon"]]}
    areas = Game.new("mas-arena", save(tmp_path / "a.xlsx", sheets)).view()["areas"]
    assert set(areas) == {"Moon", *Game.new("mas-arena").view()["areas"]}


class Gear(Row):
    name: str
    armour: int = Field(default=0, description="In percent.")
    share: float = 0
    price: int = 0
    slots: Several[Literal["head", "left_hand"]] = ()
    tags: Several[str] = ()
    worn: bool = False


class Outfitter:
    content = None

    class Setup(rulewright.Setup):
        gear: tuple[Gear, ...] = ()


OUTFITTER = Outfitter()
GEAR = [["name", "armour", "share", "price"], ["Cap", 10, 0.5, 3]]


@pytest.mark.parametrize(
    ("column", "typed", "shown", "meant"),
    [
        ("armour", "30%", None, 30),
        ("armour", "30 %", None, 30),
        ("armour", 0.3, "0%", 30),
        ("armour", 0.07, "0.0%", 7),
        ("armour", 1, "0%", 100),
        ("armour", 30, '0"%"', 30),
        ("share", 0.3, "0%", 0.3),
        ("share", "30%", None, 0.3),
        ("share", "1,5", None, 1.5),
        ("price", "1,200", None, 1200),
        ("price", "1.200.000", None, 1_200_000),
        ("share", "1,250.25", None, 1250.25),
        ("share", "1.250,25", None, 1250.25),
        ("share", "1\u202f250,25", None, 1250.25),
        ("share", "1.250", None, 1.25),
        ("price", "1.2E+03", None, 1200),
        ("price", "１２", None, 12),
        ("price", "−5", None, -5),
        ("name", "Zoe\u0308's\xa0big\ncap", None, "Zoë's big cap"),
        ("slots", "Head / Left Hand", None, ("head", "left_hand")),
        ("tags", 'loud, "AC/DC"; old', None, ("loud", "AC/DC", "old")),
        ("worn", "Yes", None, True),
        ("worn", True, None, True),
        ("name", 47, None, "47"),
    ],
)
def test_a_cell_is_read_for_its_column(column, typed, shown, meant, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet("gear")
        sheet.write_row(0, 0, [column, *["name"] * (column != "name")])
        sheet.write(1, 0, typed, shown and book.add_format({"num_format": shown}))
        sheet.write(1, 1, "Cap" * (column != "name"))
    assert getattr(load_setup(OUTFITTER, tmp_path / "a.xlsx").gear[0], column) == meant


def test_a_formula_counts_as_its_saved_value(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet("gear")
        sheet.write_row(0, 0, ["name", "price"])
        sheet.merge_range("A2:A3", "Cap")
        sheet.write_formula("B2", "=6*7", None, 42)
        sheet.write("B3", 5)
    gear = load_setup(OUTFITTER, tmp_path / "a.xlsx").gear
    assert [(row.name, row.price) for row in gear] == [("Cap", 42), ("Cap", 5)]


@pytest.mark.parametrize(
    ("encoding", "separator", "name"),
    [
        ("utf-8", ",", "{}.csv"),
        ("utf-8-sig", ",", "My game - {}.csv"),
        ("cp1252", ";", "{}.CSV"),
        ("utf-16", "\t", "game-{}.tsv"),
    ],
)
def test_a_folder_of_csv_files(encoding, separator, name, sheets, tmp_path):
    for table, rows in sheets.items():
        with (tmp_path / name.format(table)).open("w", encoding=encoding, newline="") as file:
            csv.writer(file, delimiter=separator).writerows([["Season 3"], [], *rows])
    assert same_as_example(tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_toml_as_windows_saves_it(encoding, tmp_path):
    (tmp_path / "a.toml").write_text(EXAMPLE.read_text("utf-8"), encoding, newline="\r\n")
    assert same_as_example(tmp_path / "a.toml")


def test_files_that_are_no_workbooks(sheets, tmp_path):
    path = tmp_path / "a.xlsx"
    assert "cannot read the setup" in refusal(path)
    path.write_bytes(save(path, sheets).read_bytes()[:900])
    assert "damaged" in refusal(path)
    with xlsxwriter.Workbook(path) as book:
        book.add_worksheet("players").write("XFD1048576", "x")
    assert "stray cells" in refusal(path)
    assert "no sheet is named" in refusal(save(path, {}))
    (tmp_path / "empty").mkdir()
    assert "holds no CSV files" in refusal(tmp_path / "empty")
    (tmp_path / "areas.csv").write_text('name\n"Docks\nMarket\n')
    assert "areas.csv, row 2: this is not valid CSV" in refusal(tmp_path / "areas.csv")


def rewritten(path, part, change):
    with ZipFile(path) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    parts[part] = change(parts.get(part, b"").decode()).encode()
    with ZipFile(path, "w", ZIP_DEFLATED) as book:
        for name, content in parts.items():
            book.writestr(name, content)
    return path


def gear_book(path, rows=GEAR):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet("gear")
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
        sheet.write("B2", 1, book.add_format({"num_format": "0%"}))
    return path


def test_cells_may_leave_out_their_addresses(tmp_path):
    path = gear_book(tmp_path / "a.xlsx")
    rewritten(path, "xl/worksheets/sheet1.xml", lambda xml: re.sub(r' r="\w+"', "", xml))
    assert load_setup(OUTFITTER, path).gear[0].armour == 100


def test_totals_and_comments_are_no_rows(tmp_path, caplog):
    rows = [*GEAR, ["# spares"], ["#1 Hat", 5], ["Total"], ["Total:", 15, 0.5, 3], ["```"]]
    gear = load_setup(OUTFITTER, save(tmp_path / "a.xlsx", {"gear": rows})).gear
    assert [row.name for row in gear] == ["Cap", "#1 Hat", "Total"]
    assert 'row 6, which begins "Total:"' in caplog.text


@pytest.mark.parametrize("name", ["a.toml", "gear.csv", "folder", "a.xlsx"])
def test_a_setup_may_be_ten_megabytes(name, tmp_path):
    def of_size(size):
        path = tmp_path / name
        if name == "a.xlsx":
            with ZipFile(gear_book(path)) as book:
                size -= sum(part.file_size for part in book.infolist())
            return rewritten(path, "xl/media/logo.png", lambda _: " " * size)
        if name == "folder":
            path.mkdir(exist_ok=True)
        text = 'gear = [{name = "Cap"}]\n' if name == "a.toml" else "name\nCap\n"
        file = path / "gear.csv" if name == "folder" else path
        file.write_bytes((text + (" " * 9999 + "\n") * 1001).encode()[:size])
        return path

    assert load_setup(OUTFITTER, of_size(10_000_000)).gear[0].name == "Cap"
    with pytest.raises(InputError, match="10 MB at most"):
        load_setup(OUTFITTER, of_size(10_000_001))


def test_a_setup_may_have_500_players(tmp_path):
    def of(count):
        return save(tmp_path / "a.xlsx", {"players": [["name"], *([n] for n in range(count))]})

    assert len(load_setup(OUTFITTER, of(500)).players) == 500
    with pytest.raises(InputError, match='sheet "players": there may be 500 at most, not 501'):
        load_setup(OUTFITTER, of(501))


def test_a_small_workbook_cannot_unfold_past_the_limits(tmp_path):
    path = gear_book(tmp_path / "a.xlsx", [*GEAR, *[["x" * 30_000]] * 400])
    assert "10 MB at most" in refusal(path)
    (tmp_path / "a.toml").write_text("a." * 100_000 + "b = 1")
    assert "50 parts or more" in refusal(tmp_path / "a.toml")
    with xlsxwriter.Workbook(path) as book:
        for _ in range(3):
            book.add_worksheet().write(19_999, 99, "x")
    assert 'sheet "Sheet3": it reaches row 20,000 and column 100' in refusal(path)


def test_a_setup_reads_no_other_file(tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("name\nhunter2\n")
    (tmp_path / "sent").mkdir()
    (tmp_path / "sent/areas.csv").symlink_to(secret)
    assert "is a link" in refusal(tmp_path / "sent")
    entity = f'<!DOCTYPE sst [<!ENTITY e SYSTEM "{secret.as_uri()}">]><sst'
    path = rewritten(
        gear_book(tmp_path / "a.xlsx"),
        "xl/sharedStrings.xml",
        lambda xml: xml.replace("<sst", entity).replace("Cap", "&e;"),
    )
    assert "damaged" in refusal(path)
    (tmp_path / "a.toml").write_text(f"options.timezone = '{secret}'")
    assert "is not a time zone" in refusal(tmp_path / "a.toml")


def test_an_empty_csv_file_does_not_empty_its_table(tmp_path):
    (setup := tmp_path / "players.csv").touch()
    refusal = run("new", "d6-legends", tmp_path / "a.game", "--setup", setup, code=None).err
    assert "players.csv: this file is empty" in refusal
    assert not (tmp_path / "a.game").exists()
