#include "toolkit/foreign.hpp"

#include "core/bytes/bits.hpp"
#include "core/paths.hpp"
#include "core/text/names.hpp"
#include "jstudio/bmg/bmg_text.hpp"

#include <array>

namespace troupe::toolkit {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view export_gltf = "open it in Blender, and export glTF";
constexpr std::string_view save_csv = "save the sheet as \"CSV UTF-8\"";
constexpr std::string_view save_png = "save the picture as PNG";

constexpr auto advice_by_extension = std::to_array<Named<std::string_view>>({
    {export_gltf, "blend"},
    {export_gltf, "fbx"},
    {save_csv, "ods"},
    {save_csv, "xls"},
    {save_csv, "xlsx"},
    {save_png, "dds"},
    {save_png, "jpg"},
    {"unpack it, and give the folder", "zip"},
    {"give the level's .dat, which is beside it", "sep"},
});

struct Signature {
    std::string_view magic;
    std::string_view title;
    std::string_view advice;
};

constexpr std::string_view unpack_it = "Unpack it first, and give the files that it holds";
constexpr std::string_view only_sa1mdl = "An event head is a .sa1mdl file";
constexpr std::string_view only_gamecube = "It reads the GameCube's byte order";

constexpr auto signatures = std::to_array<Signature>({
    {"U\xAA\x38-", "a U8 archive, as Wii games have", unpack_it},
    {"Yay0", "a Yay0 file", unpack_it},
    {"Yaz1", "a Yaz1 file", unpack_it},
    {"SARC", "a SARC archive", unpack_it},
    {"NARC", "a NARC archive", unpack_it},
    {"bres", "a BRRES archive", unpack_it},
    {"7z\xBC\xAF", "a 7-Zip archive", unpack_it},
    {"Rar!", "a RAR archive", unpack_it},
    {"\x1F\x8B\x08", "a gzip file", unpack_it},
    {"CRAR", "a little-endian RARC archive", only_gamecube},
    {"0zaY", "a little-endian Yaz0 file", only_gamecube},
    {"MsgStdBn", "an MSBT text", "It reads BMG text"},
    {"APIH", "a HIP archive with its bytes swapped", "Copy it from the game again"},
    {"SA2MDL\0"sv, "a .sa2mdl chunk model", only_sa1mdl},
    {"SA2BMDL", "a .sa2bmdl model", only_sa1mdl},
    {"SA1LVL\0"sv, "a .sa1lvl level", only_sa1mdl},
    {"SA2LVL\0"sv, "a .sa2lvl level", only_sa1mdl},
    {"SA2BLVL", "a .sa2blvl level", only_sa1mdl},
    {"BIKi", "a Bink film", "RAD Video Tools can change its sound"},
});

} // namespace

std::optional<std::string> foreign_content(const File& file) {
    constexpr std::size_t first_packed_byte = 17; // A Yaz0 stream opens with its first bytes as they are.
    const Bytes head = file.head(first_packed_byte + 8);
    const bool is_packed = as_text(head).starts_with("Yaz0") && head.size() > first_packed_byte;
    for (const Signature& signature : signatures) {
        if (as_text(head).substr(is_packed ? first_packed_byte : 0).starts_with(signature.magic)) {
            return fmt::format("this {} {}, which troupe doesn't read. {}", is_packed ? "Yaz0 file holds" : "is",
                               signature.title, signature.advice);
        }
    }
    if (jstudio::is_little_endian_bmg(head)) {
        return fmt::format("this is a little-endian BMG, as on the DS or Switch, which troupe doesn't read. {}",
                           only_gamecube);
    }
    return std::nullopt;
}

std::optional<std::string> foreign_extension(const File& file) {
    const auto* advice = find_named(advice_by_extension, extension_of(file.path()));
    if (advice == nullptr) {
        return std::nullopt;
    }
    return fmt::format("troupe doesn't read .{} files; {}", advice->name, advice->value);
}

} // namespace troupe::toolkit
