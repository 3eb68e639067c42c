"""Translation sheets as a user's own script would edit them, and small games to translate."""

import csv
import runpy
from pathlib import Path
from types import SimpleNamespace

EXAMPLE = Path(__file__).resolve().parents[2] / "examples/translation"
TYPEFACE = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf")

# The example's writer of archives, which shares no code with troupe.
make = SimpleNamespace(**runpy.run_path(str(EXAMPLE / "make.py")))


def name_with_id(key):
    """An asset name that hashes to this ID."""
    for value in range(key, 131**6, 2**32):
        name = "".join(chr(value // 131**place % 131) for place in range(5, -1, -1)).lstrip("\0")
        if all("!" <= letter < "`" for letter in name):
            return name
    raise AssertionError(key)


def read_rows(path, delimiter=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


def write_rows(path, rows, columns=None, encoding="utf-8", **dialect):
    with path.open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, columns or list(rows[0]), extrasaction="ignore", **dialect)
        writer.writeheader()
        writer.writerows(rows)


def translate(path, translations):
    """Sets the translations of the rows with these names or IDs, and clears all others."""
    rows = read_rows(path)
    assert set(translations) <= {row[key] for row in rows for key in ("name", "id")}
    for row in rows:
        row["translation"] = translations.get(row["name"], translations.get(row["id"], ""))
    write_rows(path, rows)
    return rows


def problems(report):
    """The errors and warnings, each as its severity and code."""
    return [(found["severity"], found["code"]) for found in report["findings"] if found["severity"] != "note"]
