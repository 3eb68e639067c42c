"""play, convert and lipsync, for JAW curves."""

import json
import struct

import numpy as np
import pytest
from evilengine_reference import asset_id, assets, changed_assets, curves, syllables, table_curves, write_wav


@pytest.fixture
def db06(samples):
    return samples / "heavy-iron/bfbb-gamecube/db06.HOP"


def assert_close_to_the_game(made, shipped):
    assert {sound: len(curve) for sound, curve in made.items()} == {s: len(curve) for s, curve in shipped.items()}
    ours, theirs = (np.concatenate([table[sound] for sound in shipped]) for table in (made, shipped))
    assert np.corrcoef(ours, theirs)[0, 1] >= 0.98
    assert np.mean(np.abs(ours - theirs)) <= 10


def test_curves_from_recordings_match_the_game_s_own(troupe, db06, tmp_path):
    shipped = curves(db06)
    assert len(shipped) == 17
    troupe("convert", db06, *(f"--select={sound:08X}" for sound in shipped), "-o", "voices")
    troupe("lipsync", "voices", "-o", "made.jaw")
    assert_close_to_the_game(table_curves((tmp_path / "made.jaw").read_bytes()), shipped)


def test_lipsync_repairs_an_archive(troupe, db06, tmp_path):
    (tmp_path / "SBDB027.csv").write_text("time,opening\n0,255\n9,255\n")
    troupe("convert", "SBDB027.csv", "--base", db06, "-o", "broken.HOP")
    troupe("lipsync", "broken.HOP", "-o", "fixed.HOP")
    assert_close_to_the_game(curves(tmp_path / "fixed.HOP"), curves(db06))
    assert changed_assets(db06, tmp_path / "fixed.HOP") == {"DB06.jaw data"}


def test_play_follows_the_engine_s_arithmetic(troupe, db06):
    take = troupe.json("play", db06, "--fps", 50)
    single = np.float32
    for sound, curve in curves(db06).items():
        position = np.arange(take["ticks"], dtype=single) / single(50) * single(60)
        frame = np.floor(position).astype(int)
        weight = position - np.floor(position)
        padded = np.array(curve + [0] * (2 * take["ticks"]), single)
        blend = ((single(1) - weight) * padded[frame] + weight * padded[frame + 1]) / single(255)
        expected = np.where(frame < len(curve) - 1, blend, 0)
        assert np.array_equal(np.array(take["channels"][f"{sound:08X}/jaw"], single), expected)


def test_real_tables_round_trip_through_json_and_the_other_byte_order(troupe, samples, tmp_path):
    bare = samples / "heavy-iron/bfbb-gamecube/KF05.jaw"
    troupe("convert", bare, "--platform", "ps2", "-o", "little.json")
    troupe("convert", "little.json", "-o", "little.jaw")
    assert table_curves((tmp_path / "little.jaw").read_bytes(), "<") == table_curves(bare.read_bytes())
    troupe("convert", "little.jaw", "--platform", "gamecube", "-o", "big.jaw")
    assert (tmp_path / "big.jaw").read_bytes() == bare.read_bytes()

    movie = samples / "heavy-iron/tssm-xbox/mnuc.HIP"
    troupe("convert", movie, "-o", "movie.json")
    troupe("convert", "movie.json", "-o", "movie.jaw")
    assert (tmp_path / "movie.jaw").read_bytes() == assets(movie)[asset_id("MNUC.jaw data")].data


def test_underminer_tables_have_speakers(troupe, tmp_path):
    table = struct.pack("<6I", 1, 0xABCD, 0, 11, 3, 2) + bytes([63, 0x40 | 21, 0x40, 0])
    (tmp_path / "table").write_bytes(table)
    channels = troupe.json("play", "table")["channels"]
    assert channels == {"0000ABCD/jaw": pytest.approx([1, 1 / 3, 0]), "0000ABCD/speaker": [0, 1, 0]}

    assert "speakers" in troupe("convert", "table", "--game", "tssm", "-o", "classic.jaw").stderr
    assert table_curves((tmp_path / "classic.jaw").read_bytes(), "<") == {0xABCD: [255, 85, 0]}

    troupe("convert", "table", "-o", "curve.csv")
    troupe("convert", "curve.csv", "--as", "0000abcd", "--base", "table", "-o", "merged.jaw")
    assert (tmp_path / "merged.jaw").read_bytes() == table


def test_an_edit_in_json_changes_only_that_curve(troupe, demo, tmp_path):
    document = json.loads(troupe("convert", demo, "--select", "MATE001", "--to", "json").stdout)
    document["curves"][0]["openings"] = [1, 2, 3]
    (tmp_path / "edit.json").write_text(json.dumps(document))
    troupe("convert", "edit.json", "--base", demo, "-o", "out.HOP")
    assert curves(tmp_path / "out.HOP") == {**curves(demo), asset_id("MATE001"): [1, 2, 3]}
    assert changed_assets(demo, tmp_path / "out.HOP") == {"DEMO.jaw data"}


def test_every_output_of_lipsync_holds_the_same_curve(troupe, tmp_path):
    write_wav(tmp_path / "line.wav", 16000, syllables(16000, 1.01))
    for output in ["line.csv", "line.json", "line.jaw", "line.svg"]:
        troupe("lipsync", "line.wav", "-o", output)
    rows = np.genfromtxt(tmp_path / "line.csv", delimiter=",", names=True)
    assert rows["time"] == pytest.approx(np.arange(60) / 60, abs=1e-6)
    assert rows["opening"][10] > 240 > 30 > rows["opening"][20]
    openings = rows["opening"].tolist()
    assert json.loads((tmp_path / "line.json").read_text())["curves"][0]["openings"] == openings
    assert table_curves((tmp_path / "line.jaw").read_bytes()) == {asset_id("line"): openings}
    played = troupe.json("lipsync", "line.wav")["channels"][f"{asset_id('line'):08X}/jaw"]
    assert np.multiply(played[:-1], 255) == pytest.approx(openings[:-1], abs=0.01)
    assert "<svg" in (tmp_path / "line.svg").read_text()


def test_lipsync_merges_into_a_base_or_writes_a_file_each(troupe, demo, examples, tmp_path):
    takes = examples / "evilengine/takes"
    troupe("lipsync", takes, "--to", "csv", "-o", "each")
    troupe("lipsync", takes, "--base", demo, "-o", "out.HOP")
    made = {
        asset_id(path.stem): np.loadtxt(path, delimiter=",", skiprows=1)[:, 1].tolist()
        for path in (tmp_path / "each").iterdir()
    }
    assert len(made) == 3
    assert curves(tmp_path / "out.HOP") == {**curves(demo), **made}
    assert "--select" in troupe.error("lipsync", takes, "-o", "all.csv", status=2)
    assert "--base" in troupe.error("lipsync", takes, "-o", "new.HOP", status=2)


def test_a_curve_too_long_for_the_engine_never_reaches_a_table(troupe, tmp_path):
    (tmp_path / "long.csv").write_text("time,opening\n0,0\n1100,255\n")
    assert "65,535" in troupe.error("convert", "long.csv", "-o", "long.jaw")


def test_a_csv_curve_needs_no_game_named(troupe, tmp_path):
    (tmp_path / "A.csv").write_text("time,opening\n0,0\n0.05,153\n")
    assert troupe.json("play", "A.csv")["channels"] == {"00000041/jaw": pytest.approx([0, 0.2, 0.4, 0])}
    assert json.loads(troupe("convert", "A.csv", "--to", "json").stdout)["curves"][0]["openings"] == [0, 51, 102, 153]


def test_check_compares_a_bare_table_with_its_recordings(troupe, tmp_path):
    write_wav(tmp_path / "line.wav", 8000, syllables(8000, 1))
    troupe("lipsync", "line.wav", "-o", "line.jaw")
    assert troupe.json("check", "line.jaw", "line.wav")["findings"] == []
    write_wav(tmp_path / "line.wav", 8000, syllables(8000, 2))
    assert [each["code"] for each in troupe.json("check", ".")["findings"]] == ["jaw.length-mismatch"]
