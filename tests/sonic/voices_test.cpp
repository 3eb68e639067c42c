#include "core/bytes/bits.hpp"
#include "core/bytes/byte_writer.hpp"
#include "sonic/voices/bank.hpp"
#include "sonic/voices/packing.hpp"
#include "support/support.hpp"

#include <rapidcheck.h>

namespace troupe::sonic {
namespace {

std::uint32_t bank_number(std::uint32_t limit) {
    return *rc::gen::resize(100, rc::gen::inRange<std::uint32_t>(0, limit));
}

Bytes any_member() {
    Bytes bytes(*rc::gen::element<std::size_t>(0, 1, 7, 2047, 2048, 2049), static_cast<std::uint8_t>(bank_number(256)));
    bytes.insert(bytes.end(), bank_number(2), 'z');
    return bytes;
}

/// Its entries point anywhere into the data: they may overlap, stand in any order, and leave gaps.
File any_bank(bool is_afs, std::uint32_t count) {
    constexpr std::uint32_t data_bytes = 6000;
    const std::uint32_t start = is_afs ? 16 + 8 * count : 20 + 12 * count;
    ByteWriter writer(Endian::little);
    writer.bytes(to_bytes(is_afs ? std::string_view("AFS\0", 4) : std::string_view("archive  V2.2\0\0\0", 16)));
    writer.u32(count);
    for (std::uint32_t i = 0; i < count; ++i) {
        if (!is_afs) {
            writer.u32(start + data_bytes + 2 * bank_number(count));
        }
        const std::uint32_t size = *rc::gen::element(0U, 1U, 500U, 1000U);
        writer.u32(size == 0 ? *rc::gen::element(0U, start + 700, 1U << 30U) : start + 500 * bank_number(11));
        writer.u32(size);
    }
    if (is_afs) {
        writer.u32(*rc::gen::element(0U, start + data_bytes));
        writer.u32(48 * count);
    }
    for (std::uint32_t i = 0; i < data_bytes + 48 * count; ++i) {
        writer.u8(static_cast<std::uint8_t>(i < data_bytes ? i % 251 : i % 2 == 0 ? 'a' + i / 2 % 26 : 0));
    }
    return {"bank", writer.finish()};
}

TEST(Bank, HasTheNewMembersAndAllTheOthers) {
    EXPECT_TRUE(rc::check([] {
        const Bank bank = read_bank(any_bank(bank_number(2) == 0, 1 + bank_number(6)));
        RC_ASSERT(write_bank(bank, {}).read() == bank.file.read());
        std::map<std::size_t, File> changes;
        for (std::uint32_t left = bank_number(4); left > 0; --left) {
            changes.insert_or_assign(bank_number(static_cast<std::uint32_t>(bank.entries.size())),
                                     File("new", any_member()));
        }
        const Bank again = read_bank(write_bank(bank, changes));
        RC_ASSERT(again.entries.size() == bank.entries.size());
        for (std::size_t i = 0; i < bank.entries.size(); ++i) {
            RC_ASSERT(again.entries[i].name == bank.entries[i].name);
            RC_ASSERT(again.member(i).read() == (changes.contains(i) ? changes.at(i) : bank.member(i)).read());
        }
    }));
}

TEST(PackedMember, CopiesFromTheZeroedRingAndFromItsOwnOutput) {
    // Two literals, 5 bytes from position 4078, and 3 of 18 from position 0, under the key 0x10.
    Bytes packed = to_bytes(std::string_view("compress v1.0\0\0\x10\x0A\0\0\0", 20));
    for (const int byte : {0b0011, int{'a'}, int{'b'}, 0xEE, 0xF2, 0x00, 0x0F}) {
        packed.push_back(static_cast<std::uint8_t>(byte ^ 0x10));
    }
    EXPECT_EQ(as_text(unpack_member(packed)), std::string_view("abababa\0\0\0", 10));
}

} // namespace
} // namespace troupe::sonic
