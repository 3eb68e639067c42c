#include "disc/storage/storage.hpp"

#include "core/bytes/bits.hpp"
#include "core/fail.hpp"

namespace troupe::disc {
namespace {

struct Storage {
    std::string_view magic;
    Image (*open)(const File& file);
};

Image open_wbfs(const File& /*file*/) {
    refuse_wii();
}

Image open_chd(const File& /*file*/) {
    fail("this is a CHD image, which troupe can't read. Make an ISO from it with `chdman extractdvd`");
}

constexpr auto storages = std::to_array<Storage>({
    {"RVZ\x01", open_rvz},
    {"WIA\x01", open_rvz},
    {"\x01\xC0\x0B\xB1", open_gcz},
    {"CISO", open_ciso},
    {"WBFS", open_wbfs},
    {"MComprHD", open_chd},
});

const Storage* storage_of(const File& file) {
    const Bytes head = file.head(8);
    for (const Storage& storage : storages) {
        if (as_text(head).starts_with(storage.magic)) {
            return &storage;
        }
    }
    return nullptr;
}

} // namespace

bool is_compressed_image(const File& file) {
    return storage_of(file) != nullptr;
}

Image open_image(const File& file) {
    const Storage* storage = storage_of(file);
    return storage == nullptr ? Image{file} : within(file.path(), [&] { return storage->open(file); });
}

void refuse_wii() {
    fail("this is a Wii disc, which is encrypted, so troupe can't read it. In Dolphin, open the game's Properties, "
         "choose Filesystem and extract the entire disc. Then give troupe that folder");
}

} // namespace troupe::disc
