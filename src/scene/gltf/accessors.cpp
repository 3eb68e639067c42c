#include "scene/gltf/accessors.hpp"

#include "core/bytes/byte_reader.hpp"
#include "troupe/core/limits.hpp"

#include <cmath>

namespace troupe::scene {
namespace {

constexpr int unsigned_short_code = 5123;
constexpr int unsigned_int_code = 5125;
constexpr int float_code = 5126;

struct ComponentType {
    int code;
    std::size_t size;
    float largest;
    float (*read)(ByteReader& in);
};

template <class T> constexpr ComponentType component_type(int code) {
    return {code, sizeof(T), static_cast<float>(std::numeric_limits<T>::max()),
            [](ByteReader& in) { return static_cast<float>(in.read<T>()); }};
}

constexpr std::array component_types{
    component_type<std::int8_t>(5120),
    component_type<std::uint8_t>(5121),
    component_type<std::int16_t>(5122),
    component_type<std::uint16_t>(unsigned_short_code),
    component_type<std::uint32_t>(unsigned_int_code),
    component_type<float>(float_code),
};

constexpr auto element_types =
    std::to_array<Named<std::size_t>>({{1, "SCALAR"}, {2, "VEC2"}, {3, "VEC3"}, {4, "VEC4"}, {16, "MAT4"}});

const ComponentType& component_type_of(JsonView code) {
    for (const ComponentType& type : component_types) {
        if (type.code == code.as<int>()) {
            return type;
        }
    }
    code.fail("glTF has no such component type");
}

template <class T> ByteView bytes_of(std::span<const T> values) {
    static_assert(std::endian::native == std::endian::little);
    return {reinterpret_cast<const std::uint8_t*>(values.data()), values.size_bytes()};
}

} // namespace

AccessorReader::AccessorReader(const GltfDocument& document)
    : document_(document), accessors_(JsonView(document.json).items_of("accessors")),
      views_(JsonView(document.json).items_of("bufferViews")) {}

ByteView AccessorReader::view(JsonView index) const {
    const JsonView view = views_[index_into(index, views_.size(), "buffer views")];
    const ByteView buffer = document_.buffers[index_into(view["buffer"], document_.buffers.size(), "buffers")];
    const std::uint64_t offset = view.get<std::uint32_t>("byteOffset", 0);
    const auto length = view["byteLength"].as<std::uint32_t>();
    if (offset + length > buffer.size()) {
        view.fail(fmt::format("ends at byte {}, but its buffer has {}", offset + length, buffer.size()));
    }
    return buffer.subspan(static_cast<std::size_t>(offset), length);
}

std::size_t AccessorReader::width(JsonView index) const {
    return accessor(index)["type"].one_of(element_types, "accessor type").value;
}

std::vector<float> AccessorReader::floats(JsonView index, std::size_t width) {
    const JsonView source = accessor(index);
    if (this->width(index) != width) {
        index.fail(fmt::format("needs a {} accessor", name_of(element_types, width)));
    }
    const auto count = static_cast<std::size_t>(source["count"].integer(1, limits::gltf_values / width));
    check_limit(values_read_ += count * width, limits::gltf_values, "numbers in a glTF file");

    std::vector<float> values =
        source.find("bufferView") ? stored(source, source, count, width) : std::vector<float>(count * width);
    if (const std::optional<JsonView> sparse = source.find("sparse")) {
        apply_sparse(source, *sparse, width, values);
    }
    if (!std::all_of(values.begin(), values.end(), [](float value) { return std::isfinite(value); })) {
        source.fail("holds a number that isn't finite");
    }
    return values;
}

JsonView AccessorReader::accessor(JsonView index) const {
    return accessors_[index_into(index, accessors_.size(), "accessors")];
}

void AccessorReader::apply_sparse(JsonView accessor, JsonView sparse, std::size_t width,
                                  std::vector<float>& values) const {
    const std::size_t elements = values.size() / width;
    const auto count = static_cast<std::size_t>(sparse["count"].integer(1, static_cast<std::int64_t>(elements)));
    const std::vector<float> places = stored(sparse["indices"], sparse["indices"], count, 1);
    const std::vector<float> changes = stored(sparse["values"], accessor, count, width);
    for (std::size_t i = 0; i < count; ++i) {
        if (!(places[i] >= 0 && places[i] < static_cast<double>(elements))) {
            sparse.fail(fmt::format("changes element {}, but there are {}", places[i], elements));
        }
        std::copy_n(&changes[i * width], width, &values[static_cast<std::size_t>(places[i]) * width]);
    }
}

std::vector<float> AccessorReader::stored(JsonView place, JsonView encoding, std::size_t count,
                                          std::size_t width) const {
    const ComponentType& type = component_type_of(encoding["componentType"]);
    const bool normalised = encoding.get("normalized", false) && type.code != float_code;
    const ByteView bytes = view(place["bufferView"]);
    const std::uint64_t offset = place.get<std::uint32_t>("byteOffset", 0);
    const std::uint64_t element = width * type.size;
    const std::uint64_t stride = std::max<std::uint64_t>(
        element, views_[place["bufferView"].as<std::uint32_t>()].get<std::uint8_t>("byteStride", 0));
    if (const std::uint64_t end = offset + stride * (count - 1) + element; end > bytes.size()) {
        place.fail(fmt::format("ends at byte {}, but its buffer view has {}", end, bytes.size()));
    }

    ByteReader in(bytes, Endian::little);
    std::vector<float> values(count * width);
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (i % width == 0) {
            in.seek(offset + i / width * stride);
        }
        values[i] = normalised ? std::max(type.read(in) / type.largest, -1.0F) : type.read(in);
    }
    return values;
}

AccessorWriter::AccessorWriter(Json views, Json accessors, Bytes binary)
    : views_(std::move(views)), accessors_(std::move(accessors)), binary_(std::move(binary)) {}

std::size_t AccessorWriter::add_view(ByteView bytes, Use use) {
    binary_.resize(round_up(binary_.size(), 4));
    Json view = Json::object();
    view["buffer"] = 0;
    view["byteOffset"] = binary_.size();
    view["byteLength"] = bytes.size();
    if (use != Use::other) {
        view["target"] = static_cast<int>(use);
    }
    binary_.insert(binary_.end(), bytes.begin(), bytes.end());
    views_.push_back(std::move(view));
    return views_.size() - 1;
}

std::size_t AccessorWriter::add_floats(std::span<const float> values, std::size_t width, Use use, bool bounded) {
    if (!std::all_of(values.begin(), values.end(), [](float value) { return std::isfinite(value); })) {
        fail("a position, key or weight isn't a finite number, which glTF can't hold");
    }
    const std::size_t index = add_accessor(bytes_of(values), float_code, values.size() / width, width, use);
    if (bounded) {
        std::vector<float> least(values.data(), values.data() + width);
        std::vector<float> most = least;
        for (std::size_t i = 0; i < values.size(); ++i) {
            least[i % width] = std::min(least[i % width], values[i]);
            most[i % width] = std::max(most[i % width], values[i]);
        }
        accessors_.back()["min"] = least;
        accessors_.back()["max"] = most;
    }
    return index;
}

std::size_t AccessorWriter::add_joints(std::span<const glm::u16vec4> joints) {
    return add_accessor(bytes_of(joints), unsigned_short_code, joints.size(), 4, Use::vertices);
}

std::size_t AccessorWriter::add_indices(std::span<const std::uint32_t> indices) {
    return add_accessor(bytes_of(indices), unsigned_int_code, indices.size(), 1, Use::indices);
}

std::size_t AccessorWriter::add_accessor(ByteView bytes, int component_type, std::size_t count, std::size_t width,
                                         Use use) {
    Json accessor = Json::object();
    accessor["bufferView"] = add_view(bytes, use);
    accessor["componentType"] = component_type;
    accessor["count"] = count;
    accessor["type"] = name_of(element_types, width);
    accessors_.push_back(std::move(accessor));
    return accessors_.size() - 1;
}

Bytes AccessorWriter::pack(Json json, Container container) {
    // Growing an object copies its members, so all the keys come before the big values.
    json.get_ref<Json::object_t&>().reserve(json.size() + 3);
    if (!accessors_.empty()) {
        json["accessors"] = std::move(accessors_);
    }
    if (!views_.empty()) {
        json["bufferViews"] = std::move(views_);
    }
    return pack_gltf(std::move(json), std::move(binary_), container);
}

} // namespace troupe::scene
