#include "evilengine/renderware/geometry.hpp"

#include "core/fail.hpp"

#include <glm/matrix.hpp>

namespace troupe::evilengine::renderware {
namespace {

constexpr std::size_t most_influences = 4;

struct SkinHeader {
    std::size_t bones;
    std::size_t weights; ///< The most that one vertex has.
    Bytes used_bones;
};

SkinHeader read_skin_header(ByteReader& in) {
    const std::size_t bones = in.u8();
    const std::size_t used = in.u8();
    const std::size_t weights = in.u8();
    in.skip(1);
    if (bones == 0) {
        in.fail("the skin has no bones");
    }
    return {bones, weights, to_bytes(in.bytes(used))};
}

/// `next_weight` gives one weight for each of the bones, in any unit.
template <class Weigh> Influence influence_of(ByteView bones, std::size_t bone_count, const Weigh& next_weight) {
    Influence influence{.weights = glm::vec4(0)};
    int used = 0;
    for (const std::uint8_t bone : bones) {
        const float weight = next_weight();
        if (!(weight > 1e-9F)) {
            continue;
        }
        if (bone >= bone_count || !is_sane(weight)) {
            fail("a vertex follows bone {} with the weight {}, and the skin has {} bones", bone, weight, bone_count);
        }
        int place = 0;
        while (place < used && influence.bones[place] != bone) {
            ++place;
        }
        used = std::max(used, place + 1);
        influence.bones[place] = bone;
        influence.weights[place] += weight;
    }
    if (used == 0) {
        return {};
    }
    influence.weights /= glm::dot(influence.weights, glm::vec4(1));
    return influence;
}

std::vector<glm::mat4> read_inverse_binds(ByteReader& in, std::size_t bones) {
    std::vector<glm::mat4> matrices(bones, glm::mat4(1));
    for (glm::mat4& matrix : matrices) {
        bool sane = true;
        for (int row = 0; row < 4; ++row) {
            const auto axis = read_vector<glm::vec3>(in);
            in.skip(sizeof(float)); // Flags, or rubbish.
            matrix[row] = {axis, matrix[row].w};
            sane = sane && is_sane(glm::length(axis));
        }
        if (const float volume = glm::determinant(glm::mat3(matrix));
            !sane || !is_sane(volume) || !is_sane(1 / volume)) {
            in.fail("a bone's bind pose is no place in space");
        }
    }
    return matrices;
}

} // namespace

void expect_gamecube(ByteReader& in) {
    constexpr std::uint32_t ps2 = 4;
    constexpr std::uint32_t xbox = 5;
    constexpr std::uint32_t gamecube = 6;
    const std::uint32_t platform = in.u32();
    if (platform == ps2 || platform == xbox) {
        fail("it is in the {}'s native form, and troupe reads only plain models and the GameCube's",
             platform == ps2 ? "PS2" : "Xbox");
    }
    if (platform != gamecube) {
        in.fail(fmt::format("its native data is for the unknown platform {}", platform));
    }
}

Skin read_plain_skin(ByteReader in, std::uint32_t positions) {
    SkinHeader header = read_skin_header(in);
    Skin skin{.used_bones = std::move(header.used_bones)};
    skin.influences.resize(in.count(positions, most_influences * (1 + sizeof(float)), "skinned vertices"));
    ByteReader bones = in.take(most_influences * positions, "the skin");
    for (Influence& influence : skin.influences) {
        influence = influence_of(bones.bytes(most_influences), header.bones, [&] { return in.f32(); });
    }
    skin.inverse_binds = read_inverse_binds(in, header.bones);
    return skin;
}

Skin read_native_skin(ByteReader chunk, std::uint32_t positions) {
    ByteReader in = take_chunk(chunk, Chunk::fields, "the skin");
    expect_gamecube(in);
    SkinHeader header = read_skin_header(in);
    if (header.weights == 0 || header.weights > most_influences) {
        in.fail(fmt::format("a vertex has {} weights, but the engine takes 1 to 4", header.weights));
    }
    Skin skin{.used_bones = std::move(header.used_bones)};
    skin.influences.resize(header.weights == 1 ? 0 : in.count(positions, 2 * header.weights, "skinned vertices"));
    ByteReader bones = in.take(header.weights * skin.influences.size(), "the skin");
    for (Influence& influence : skin.influences) {
        influence =
            influence_of(bones.bytes(header.weights), header.bones, [&] { return static_cast<float>(in.u8()); });
    }
    in.set_endian(Endian::big);
    skin.inverse_binds = read_inverse_binds(in, header.bones);
    return skin;
}

} // namespace troupe::evilengine::renderware
