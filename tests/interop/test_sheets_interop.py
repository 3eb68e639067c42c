"""Sheets that went through LibreOffice and gettext."""

import re
import shutil
import subprocess

import pytest
from support.sheets import make, name_with_id, problems, read_rows, write_rows


def run(tmp_path, *command):
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=600)


@pytest.fixture
def level(samples):
    return samples / "heavy-iron-dubbing/bfbb-gamecube/hb01.HIP"


@pytest.mark.unsanitized
def test_a_sheet_that_libreoffice_saved_gives_the_same_archive(troupe, level, tmp_path):
    (tmp_path / "game").mkdir()
    shutil.copyfile(level, tmp_path / "game/hb01.HIP")
    numbers = [0x00012345, 0x1234E004, 0x12340000, 0x12345E67, 0x0E123456]
    (tmp_path / "game/x.HIP").write_bytes(make.archive([make.text(name_with_id(key), f"No. {key}") for key in numbers]))
    troupe("convert", "game", "--to", "text", "-o", "text.csv")
    rows = read_rows(tmp_path / "text.csv")
    for number, row in enumerate(rows):
        row["translation"] = re.sub("^'?", ["'- ", "é, ", '"', "'+"][number % 4], row["text"]) + " "
    write_rows(tmp_path / "text.csv", rows)
    troupe("convert", "game", "--to", "text", "-o", "text.csv")
    # Commas in, with numbers detected in every form, and semicolons out.
    options = ["--infilter=CSV:44,34,76,1,,1033,false,true", "--convert-to", "csv:Text - txt - csv (StarCalc):59,34,76"]
    run(
        tmp_path,
        "soffice",
        f"-env:UserInstallation={tmp_path.as_uri()}/office",
        "--headless",
        *options,
        "--outdir",
        "saved",
        "text.csv",
    )
    saved = read_rows(tmp_path / "saved/text.csv", ";")
    assert any(old["id"] != new["id"] for old, new in zip(rows, saved, strict=True))

    clean, resaved = (
        troupe.json("convert", f"{folder}/text.csv", "--base", "game", "-o", f"{folder}/mod")
        for folder in (".", "saved")
    )
    assert problems(resaved) == problems(clean)
    for name in ("hb01.HIP", "x.HIP"):
        assert (tmp_path / "saved/mod" / name).read_bytes() == (tmp_path / "mod" / name).read_bytes()


@pytest.mark.unsanitized
def test_gettext_accepts_a_po_file_and_what_it_writes_comes_back(troupe, samples, level, tmp_path):
    for base in (level, samples / "jstudio/messages/mesRes_fraUS.szs"):
        po = tmp_path / f"{base.stem}.po"
        troupe("convert", base, "--to", "text", "-o", po)
        run(tmp_path, "msgfmt", "-c", "-o", "out.mo", po)
        run(tmp_path, "msgen", "--width=40", "-o", "filled.po", po)
        report = troupe.json("convert", "filled.po", "--base", base, "-o", base.name)
        assert report["findings"] == []
        assert report["translation"]["translated"] == report["translation"]["texts"] > 100
        assert (tmp_path / base.name).read_bytes() == base.read_bytes()
