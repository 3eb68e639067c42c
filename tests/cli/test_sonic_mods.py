"""A head goes into a mod that may hold other work already."""

import configparser
import json

import pytest


@pytest.fixture
def add_head(troupe, examples):
    def add(character, model=examples / "sonic/pip.sa1mdl"):
        motion = examples / "sonic/pip.saanim"
        troupe("convert", model, motion, "--character", character, "--to", "mod", "-o", "MyMod")

    return add


def read_ini(path):
    parser = configparser.ConfigParser(interpolation=None)
    parser.optionxform = str
    parser.read_string("[top]\n" + path.read_text())
    return parser


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1251"])
def test_mod_ini_keeps_every_line_of_its_author(add_head, tmp_path, encoding):
    own = "Name=Мой мод\r\n; mine\r\nDLLFile=mine.dll\r\n{}\r\n[IgnoreFiles]\r\na.pvm=true\r\n"
    (tmp_path / "MyMod").mkdir()
    (tmp_path / "MyMod/mod.ini").write_bytes(own.format("").encode(encoding))
    add_head("tails")
    assert (tmp_path / "MyMod/mod.ini").read_bytes() == own.format("CHRMODELSData=chrmodels.ini\r\n").encode(encoding)


def test_a_second_head_joins_the_first_under_labels_of_its_own(add_head, tmp_path):
    for character in ("tails", "amy", "tails", "amy"):
        add_head(character)
    data = read_ini(tmp_path / "MyMod/chrmodels.ini")
    items = [data[f"Item{number}"] for number in range(4)]
    assert "Item4" not in data
    assert [item["Export"] for item in items] == list(data["Exports"])
    assert len({item["Label"] for item in items}) == 4
    for item, name in zip(items, data["Files"], strict=True):
        assert item["Label"].encode() + b"\0" in (tmp_path / "MyMod" / name).read_bytes()


def test_the_data_file_that_a_mod_names_is_the_one_that_grows(add_head, tmp_path):
    (tmp_path / "MyMod/data").mkdir(parents=True)
    (tmp_path / "MyMod/mod.ini").write_text("Name=Mine\nCHRMODELSData=data\\models.ini\n")
    (tmp_path / "MyMod/data/models.ini").write_text("[Item0]\nExport=___SONIC_OBJECTS\nIndex=0\nLabel=body\n")
    add_head("amy")
    data = read_ini(tmp_path / "MyMod/data/models.ini")
    assert [data[f"Item{number}"]["Export"] for number in range(3)] == [
        "___SONIC_OBJECTS",
        "___AMY_OBJECTS",
        "___AMY_MOTIONS",
    ]
    assert not (tmp_path / "MyMod/chrmodels.ini").exists()


def test_a_mod_s_model_has_the_version_that_the_loader_reads(troupe, add_head, examples, tmp_path):
    troupe("convert", examples / "sonic/pip.sa1mdl", "-o", "pip.json")
    (tmp_path / "old.json").write_text((tmp_path / "pip.json").read_text().replace('"version": 3', '"version": 2'))
    troupe("convert", "old.json", "-o", "old.sa1mdl")
    assert (tmp_path / "old.sa1mdl").read_bytes()[7] == 2
    add_head("amy", "old.sa1mdl")
    assert (tmp_path / "MyMod/amy_head.sa1mdl").read_bytes()[7] == 3


@pytest.mark.parametrize(("label", "stored"), [("Head_2", "Head_2"), ("a;b\n[Item9]", None), ("é", None), ("", None)])
def test_only_a_plain_label_goes_into_the_data_file(troupe, add_head, examples, tmp_path, label, stored):
    troupe("convert", examples / "sonic/pip.sa1mdl", "-o", "pip.json")
    model = json.loads((tmp_path / "pip.json").read_text())
    model["nodes"][0]["label"] = label
    (tmp_path / "odd.json").write_text(json.dumps(model))
    add_head("amy", "odd.json")
    data = read_ini(tmp_path / "MyMod/chrmodels.ini")
    assert data["Item0"]["Label"] == (stored or "amy_head")
    assert "Item9" not in data


def test_a_mod_s_data_file_may_not_lie_outside_it(troupe, examples, tmp_path):
    (tmp_path / "MyMod").mkdir()
    (tmp_path / "MyMod/mod.ini").write_text("Name=Mine\nCHRMODELSData=../models.ini\n")
    head = examples / "sonic/pip.sa1mdl"
    assert "outside the mod's folder" in troupe.error(
        "convert", head, "--character", "amy", "--to", "mod", "-o", "MyMod"
    )
