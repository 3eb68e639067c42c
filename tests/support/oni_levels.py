"""An independent reading of any Oni instance, driven only by the samples' table of types."""

import csv
import hashlib
import struct

from support.oni_reference import descriptors

MAC = 0x0003BCDF23C13061


def read_table(samples):
    with (samples / "oni-levels/templates.tsv").open(newline="") as table:
        return list(csv.DictReader(table, delimiter="\t"))


def digest(data):
    return hashlib.sha256(data).hexdigest()[:16]


class Level:
    """A .dat with its .raw and .sep, or a .oni."""

    def __init__(self, path, table):
        self.data = path.read_bytes()
        layout = "mac" if struct.unpack_from("<Q", self.data)[0] == MAC else "pc"
        self.types = {row["tag"]: row for row in table if row["layout"] in ("both", layout)}
        self.instances = list(descriptors(self.data))
        self.named = {name: i for i, (_, name, _, size) in enumerate(self.instances) if name and size}
        if path.suffix == ".oni":
            self.bulk = dict.fromkeys(("raw", "sep"), self.data[struct.unpack_from("<I", self.data, 0x30)[0] :])
        else:
            beside = {kind: path.with_suffix(f".{kind}") for kind in ("raw", "sep")}
            self.bulk = {kind: each.read_bytes() for kind, each in beside.items() if each.exists()}

    def bytes_of(self, index):
        _, _, start, size = self.instances[index]
        return self.data[start : start + size].ljust(size, b"\0")

    def used(self, index):
        """Its size without padding."""
        row = self.types[self.instances[index][0]]
        return int(row["fixed_size"], 16) + self.count(index) * int(row["element_size"].replace("-", "0"), 16)

    def count(self, index):
        row = self.types[self.instances[index][0]]
        if row["count_offset"] == "-":
            return 0
        return int.from_bytes(self.bytes_of(index)[int(row["count_offset"], 16) :][: int(row["count_bytes"])], "little")

    def sites(self, index, column):
        """The offset of each link or part, and the rest of its entry in the table."""
        row, data = self.types[self.instances[index][0]], self.bytes_of(index)
        starts = [(0, row[column])]
        if row["count_offset"] != "-":
            first, step = int(row["fixed_size"], 16), int(row["element_size"], 16)
            starts += [(first + i * step, row[f"element_{column}"]) for i in range(self.count(index))]
        for start, entries in starts:
            for entry in entries.split() if entries != "-" else ():
                at = start + int(entry.split(":")[0], 16)
                if value := struct.unpack_from("<I", data, at)[0]:
                    yield at, value, entry.split(":")[1]

    def links(self, index):
        return {at: value >> 8 for at, value, _ in self.sites(index, "links")}

    def parts(self, index):
        """From the start of each part to the end of its file."""
        return {at: self.bulk[file][value:] for at, value, file in self.sites(index, "parts")}

    def plain_bytes(self, index):
        """Without what moves: ids, links and the offsets of parts."""
        data = bytearray(self.bytes_of(index))
        for at in (0, 4, *self.links(index), *self.parts(index)):
            data[at : at + 4] = bytes(4)
        return bytes(data)
