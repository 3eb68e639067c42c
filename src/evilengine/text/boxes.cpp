#include "evilengine/text/boxes.hpp"

#include "core/text/lists.hpp"
#include "core/text/text.hpp"
#include "evilengine/character/level_objects.hpp"
#include "evilengine/hip/archive_blocks.hpp"
#include "evilengine/hip/load_order.hpp"
#include "evilengine/text/fonts.hpp"

#include <fmt/format.h>

#include <cmath>

namespace troupe::evilengine::texts {
namespace {

constexpr AssetId dialog_box_id = 0x6DD61873;

/// The kinds of object that start a talk in the real levels.
constexpr auto linking_types =
    std::to_array<std::string_view>({"DYNA", "TRIG", "TIMR", "COND", "CNTR", "DPAT", "PLAT", "BUTN", "VIL ", "CSNM"});

std::map<AssetId, TextBox> stock_boxes(Game game) {
    const bool is_later = has_two_byte_codes(game);
    return {
        {dialog_box_id, {"DIALOG_TEXTBOX", 0.74F, is_later ? 0.21F : 0.19F, 0.035F, 0.055F}},
        {0xB4D5D6F5, {"MESSAGE_02_TEXTBOX", 0.70F, 0.14F, 0.035F, 0.057F}},
        {0x9BC49154, {"MESSAGE_01_TEXTBOX", 0.70F, is_later ? 0.36F : 0.38F, 0.06F, 0.09F}},
    };
}

std::optional<TextBox> read_text_box(const Asset& asset, const ObjectFields& fields, Game game) {
    constexpr std::size_t bounds = 0x14;
    constexpr std::size_t font = 0x24;
    constexpr std::size_t character = 0x28;
    constexpr std::size_t insets = 0x3C;
    const std::size_t growth = has_two_byte_codes(game) ? 0x54 : 0x50;
    const float height = std::max(fields.number(bounds + 12), fields.at(growth) < 3 ? fields.number(growth + 4) : 0);
    TextBox box{label_of(asset),
                fields.number(bounds + 8) - fields.number(insets) - fields.number(insets + 8),
                height - fields.number(insets + 4) - fields.number(insets + 12),
                fields.number(character),
                fields.number(character + 4),
                fields.at(font) % Fonts::count};
    const auto is_size = [](float size) { return size > 0.001F && size < 4; };
    const bool is_sane =
        is_size(box.width) && is_size(box.height) && is_size(box.character_width) && is_size(box.character_height);
    return is_sane ? std::optional(std::move(box)) : std::nullopt;
}

Turning turning_of(const ObjectFields& talk_box) {
    constexpr std::size_t waits = 0x28; // For time, button, sound and event.
    if (talk_box.at<std::uint8_t>(waits + 1) != 0) {
        return Turning::button;
    }
    return talk_box.at<std::uint8_t>(waits) != 0 || talk_box.at<std::uint8_t>(waits + 2) != 0 ? Turning::timer
                                                                                              : Turning::never;
}

/// Each link that sends something, as its target and its first parameter. One that starts a talk has the text there.
void add_links(const ObjectFields& object, std::vector<std::pair<AssetId, AssetId>>& links) {
    constexpr std::size_t link_bytes = ObjectFields::link_bytes;
    for (std::size_t i = 1; i <= object.link_count() && i * link_bytes < object.size(); ++i) {
        const std::size_t link = object.size() - i * link_bytes;
        links.emplace_back(object.at(link + 4), object.at(link + 8));
    }
}

/// What a level's objects say of its texts.
struct LevelBoxes {
    std::map<AssetId, TextBox> text_boxes;
    std::map<AssetId, std::pair<AssetId, Showing>> talk_boxes; ///< With the ID of their text box.
    std::vector<AssetId> task_boxes;
    std::vector<std::pair<AssetId, AssetId>> links; ///< A box, and a text for it.

    void add(const LoadedArchive& loaded) {
        constexpr std::size_t first_field = 0x10;
        for (const Asset& asset : loaded.archive->assets) {
            if (!lists(linking_types, asset.type)) {
                continue;
            }
            const ObjectFields fields(PooledAsset{&asset, &loaded});
            add_links(fields, links);
            const std::optional<DynamicKind> kind = asset.type == "DYNA" ? std::optional(fields.kind()) : std::nullopt;
            if (kind == DynamicKind::talk_box) {
                talk_boxes.emplace(asset.id,
                                   std::pair(fields.at(first_field), Showing{{}, turning_of(fields), label_of(asset)}));
            } else if (kind == DynamicKind::task_box) {
                task_boxes.push_back(asset.id);
            } else if (auto box = kind == DynamicKind::text_box ? read_text_box(asset, fields, loaded.archive->game)
                                                                : std::nullopt) {
                text_boxes.emplace(asset.id, *std::move(box));
                links.emplace_back(asset.id, fields.at(first_field));
            }
        }
    }
};

} // namespace

std::size_t TextBox::lines() const {
    // A last line that fits only just may not fit in the game.
    return static_cast<std::size_t>(std::max(std::floor(height / character_height - 0.001F), 1.0F));
}

std::string Showing::description() const {
    constexpr auto turnings = std::to_array<std::string_view>(
        {"The button brings the next screen.", "The next screen comes late, by itself.", "No further screen comes.",
         "What doesn't fit is cut off.", "This box is a guess."});
    return fmt::format("{}, {}. {}", box.name, counted(box.lines(), "line"),
                       turnings.at(static_cast<std::size_t>(turning)));
}

Showing usual_showing(Game game) {
    return {stock_boxes(game).at(dialog_box_id)};
}

Showing subtitle_showing() {
    return {{"Subtitle", 0.9F, 0.25F, 20.0F / 640, 20.0F / 480}, Turning::clipped};
}

bool is_shared_archive(std::string_view path) {
    const std::string level = level_of(path);
    return level == "boot" || level == "font" || level.starts_with("mnu");
}

Boxes::Boxes(std::span<const LoadedArchive> archives) {
    std::map<std::string, std::vector<const LoadedArchive*>> levels;
    LevelBoxes shared;
    for (const LoadedArchive& loaded : archives) {
        levels[load_group(loaded.path)].push_back(&loaded);
        if (is_shared_archive(loaded.path)) {
            shared.add(loaded);
        }
    }
    shared.text_boxes.merge(stock_boxes(archives.empty() ? Game::bfbb : archives.front().archive->game));
    for (auto& [group, own] : levels) {
        read_level(AssetPool(std::move(own)), group, shared.text_boxes);
    }
}

void Boxes::read_level(const AssetPool& pool, const std::string& group, const std::map<AssetId, TextBox>& shared) {
    LevelBoxes level;
    for (const LoadedArchive* loaded : pool.archives()) {
        level.add(*loaded);
    }
    for (const TaskText& task : texts_of_tasks(pool, level.task_boxes)) {
        level.links.emplace_back(task.talk_box, task.text);
    }
    level.text_boxes.insert(shared.begin(), shared.end());
    for (const auto& [target, text] : level.links) {
        const auto talk = level.talk_boxes.find(target);
        const auto box = level.text_boxes.find(talk != level.talk_boxes.end() ? talk->second.first : target);
        if (box == level.text_boxes.end() || text == 0) {
            continue;
        }
        Showing found = talk != level.talk_boxes.end() ? talk->second.second : Showing{.turning = Turning::clipped};
        found.box = box->second;
        if (const auto [known, is_new] = showings_.emplace(std::pair(text, group), found);
            !is_new && found.turning > known->second.turning) {
            known->second = std::move(found);
        }
    }
}

const Showing* Boxes::showing(const std::string& archive, AssetId text) const {
    auto found = showings_.find({text, load_group(archive)});
    if (found == showings_.end() && is_shared_archive(archive)) {
        found = showings_.lower_bound({text, ""});
    }
    return found != showings_.end() && found->first.first == text ? &found->second : nullptr;
}

} // namespace troupe::evilengine::texts
