// The GameCube sound table from the Movie game on: FMOD banks, and a record that places each sound in one.

#include "core/bytes/byte_writer.hpp"
#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "evilengine/rules.hpp"
#include "evilengine/sound/fsb_bank.hpp"
#include "evilengine/sound/sound_table.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::evilengine {
namespace {

constexpr std::size_t banks_size_offset = 0x04;
constexpr std::size_t record_count_offset = 0x18;
constexpr std::size_t bank_count_offset = 0x1E;
constexpr std::size_t track_count_offset = 0x1F;
constexpr std::size_t record_bytes = 8;
constexpr std::size_t first_bank_offset = 0x20;
constexpr std::size_t bank_alignment = 32;
constexpr std::uint8_t record_loops = 1;
constexpr std::uint8_t record_streams = 2;

struct BankRecord {
    AssetId id = 0;
    std::uint8_t flags = 0;
    std::uint8_t sample = 0;
    std::uint8_t bank = 0;
};

struct BankTable {
    AssetId own_id = 0;
    std::vector<FsbBank> banks;
    std::vector<ByteView> stored_banks; ///< Each with its padding.
    std::vector<BankRecord> records;
    ByteView tail; ///< The records as stored, and the cutscene entries.
};

BankTable read_bank_table(const SoundTable& table) {
    ByteReader in(table.bytes, Endian::big, "the sound table");
    BankTable parsed{.own_id = in.u32()};
    const std::uint64_t banks_end = first_bank_offset + std::uint64_t{in.u32()};
    in.seek(record_count_offset);
    const std::uint16_t record_count = in.u16();
    in.seek(bank_count_offset);
    const std::uint8_t bank_count = in.u8();

    in.seek(banks_end);
    std::vector<std::uint64_t> starts(bank_count);
    std::generate(starts.begin(), starts.end(), [&] { return first_bank_offset + std::uint64_t{in.u32()}; });
    for (std::size_t i = 0; i < starts.size(); ++i) {
        std::uint64_t end = banks_end;
        for (const std::uint64_t other : starts) {
            end = other > starts[i] ? std::min(end, other) : end;
        }
        within(fmt::format("bank {}", i), [&] {
            if (std::count(starts.begin(), starts.end(), starts[i]) > 1) {
                fail("it starts at {:#x}, as another bank does", starts[i]);
            }
            ByteReader bank = in.slice(0, end, "the bank");
            bank.set_endian(Endian::little);
            bank.seek(starts[i]);
            parsed.banks.push_back(read_fsb(bank, table.asset.data));
            parsed.stored_banks.push_back(bank.rest());
        });
    }

    parsed.tail = ByteReader(in).rest();
    while (parsed.records.size() < record_count) {
        const BankRecord record{in.u32(), in.u8(), in.u8(), in.u8()};
        in.u8();
        if (record.bank >= parsed.banks.size() || record.sample >= parsed.banks[record.bank].samples.size()) {
            in.fail(fmt::format("sound {} is said to be sample {} of bank {}, which doesn't exist",
                                format_id(record.id), record.sample, record.bank));
        }
        parsed.records.push_back(record);
    }
    return parsed;
}

std::vector<Sound> read_bank_sounds(const SoundTable& table) {
    const BankTable parsed = read_bank_table(table);
    std::vector<Sound> sounds;
    for (const BankRecord& record : parsed.records) {
        Sound& sound = sounds.emplace_back(parsed.banks[record.bank].samples[record.sample].sound);
        sound.id = record.id;
        sound.loops = (record.flags & record_loops) != 0;
        sound.streamed = (record.flags & record_streams) != 0;
    }
    return sounds;
}

std::vector<SoundEntry> read_bank_tracks(const SoundTable& table) {
    const BankTable parsed = read_bank_table(table);
    ByteReader in(table.bytes, Endian::big, "the sound table");
    in.seek(table.bytes.size() - parsed.tail.size() + parsed.records.size() * record_bytes);
    return read_dsp_entries(in, table.bytes.at(track_count_offset), table);
}

Bytes update_banks(const SoundTable& table, const NewSounds& sounds) {
    BankTable parsed = read_bank_table(table);
    std::vector<bool> changed(parsed.banks.size());
    for (const BankRecord& record : parsed.records) {
        if (const auto fresh = sounds.find(record.id); fresh != sounds.end()) {
            replace_sample(parsed.banks[record.bank].samples[record.sample], *fresh->second);
            changed[record.bank] = true;
        }
    }

    ByteWriter out(Endian::big);
    out.bytes(ByteView(table.bytes).first(first_bank_offset));
    std::vector<std::size_t> starts;
    for (std::size_t i = 0; i < parsed.banks.size(); ++i) {
        starts.push_back(out.size() - first_bank_offset);
        out.bytes(changed[i] ? write_fsb(parsed.banks[i]) : to_bytes(parsed.stored_banks[i]));
        out.align(bank_alignment);
        check_limit(out.size(), limits::file_bytes, "bytes of sound banks");
    }
    out.patch(banks_size_offset, static_cast<std::uint32_t>(out.size() - first_bank_offset));
    for (const std::size_t start : starts) {
        out.u32(static_cast<std::uint32_t>(start));
    }
    out.bytes(parsed.tail);
    return out.finish();
}

Findings check_bank_table(const SoundTable& table) {
    const BankTable parsed = read_bank_table(table);
    const std::vector<BankRecord>& records = parsed.records;
    Findings findings;
    const auto by_id = [](const BankRecord& a, const BankRecord& b) { return a.id < b.id; };
    if (const auto stray = std::is_sorted_until(records.begin(), records.end(), by_id); stray != records.end()) {
        findings.push_back(rules::table_order.at(
            "",
            "the record for {} breaks the ascending order of IDs; the game searches them in that order, "
            "and may miss sounds",
            format_id(stray->id)));
    }
    if (parsed.own_id != table.asset.id) {
        const bool has_streams = std::any_of(records.begin(), records.end(), [](const BankRecord& record) {
            return (record.flags & record_streams) != 0;
        });
        findings.push_back(rules::table_id.as(has_streams ? Severity::warning : Severity::note)
                               .at("",
                                   "the table starts with {} instead of its own ID, {}, by which the game finds "
                                   "streamed sounds",
                                   format_id(parsed.own_id), format_id(table.asset.id)));
    }
    return findings;
}

} // namespace

const SoundLayout fsb_sounds{read_bank_sounds, update_banks, check_bank_table, true, read_bank_tracks};

} // namespace troupe::evilengine
