#include "evilengine/text/store.hpp"

#include "core/paths.hpp"
#include "core/text/text.hpp"
#include "evilengine/hip/archive_blocks.hpp"
#include "evilengine/hip/load_order.hpp"
#include "evilengine/rules.hpp"
#include "evilengine/text/subtitle_asset.hpp"
#include "evilengine/text/text_asset.hpp"
#include "troupe/core/error.hpp"

namespace troupe::evilengine::texts {

std::string StoredText::label() const {
    return subtitle ? fmt::format("{}#{}", format_id(id), *subtitle + 1) : format_id(id);
}

std::size_t TextStore::scope(const std::string& group, const std::string& language) {
    const auto [found, is_new] = scope_numbers_.emplace(std::pair(group, language), scopes_.size());
    scopes_.resize(scope_numbers_.size());
    return found->second;
}

Findings TextStore::add(const std::string& path, const Archive& archive) {
    Findings findings;
    const std::string level = level_of(path);
    const std::string language = lower_case(stem_of(path)).substr(level.size());
    // What is loaded first wins. A menu's archive may not be loaded at all, so it comes last.
    const std::string group = level == "font" ? "" : load_group(path);
    archives.push_back(
        {path,
         archive.game,
         {scope("", language), scope("", ""), scope(group, language), scope(group, ""), scope("mnu", language)}});
    const std::size_t own = scope(group, language);
    const std::size_t menus = level.starts_with("mnu") ? scope("mnu", language) : own;
    const Endian endian = endian_of(archive.platform);
    std::set<AssetId> seen{letter_map_id};
    const auto add_text = [&](const Asset& asset, std::optional<std::size_t> subtitle, std::string bytes) {
        Markup codes = from_stored(bytes, archive.game);
        texts.push_back({archives.size() - 1, asset.id, subtitle, asset.name, std::move(bytes), std::move(codes)});
    };
    for (const Asset& asset : archive.assets) {
        if (asset.type == text_type && seen.insert(asset.id).second) {
            scopes_[own].emplace(asset.id, texts.size());
            scopes_[menus].emplace(asset.id, texts.size());
            add_text(asset, std::nullopt, text_of(asset, endian));
        } else if (asset.type == subtitle_type && seen.insert(asset.id).second) {
            SubtitleAsset subtitles;
            try {
                subtitles = read_subtitle_asset(asset.data.read(), endian);
            } catch (const Error& error) {
                findings.push_back(rules::unread_subtitles.in({path, label_of(asset)},
                                                              "these subtitles can't be read: {}", error.what()));
            }
            for (std::size_t line = 0; line < subtitles.lines.size(); ++line) {
                add_text(asset, line, std::move(subtitles.lines[line].text));
            }
        }
    }
    return findings;
}

std::optional<std::size_t> TextStore::find(std::size_t archive, AssetId id) const {
    for (const std::size_t number : archives[archive].scopes) {
        if (const auto found = scopes_[number].find(id); found != scopes_[number].end()) {
            return found->second;
        }
    }
    return std::nullopt;
}

Inserts TextStore::inserts_for(std::size_t archive) const {
    return [this, archive](AssetId id) {
        const std::optional<std::size_t> found = find(archive, id);
        return found ? &texts[*found].codes : nullptr;
    };
}

Findings check_limits(const StoredText& text, const Layout& layout, Game game) {
    Findings findings = check_limits(layout);
    if (text.id == asset_id("startup_loading_text") && game == Game::tssm && text.bytes.size() != 10 &&
        text.bytes.size() != 11) {
        findings.push_back(rules::text_limit.as(Severity::warning)
                               .advising("Shorten it, or add spaces.")
                               .in({}, "it has {}, but the Movie game is reported to crash unless it has 10 or 11",
                                   counted(text.bytes.size(), "byte")));
    }
    return findings;
}

Findings check_limits(const TextStore& store) {
    Findings findings;
    if (store.texts.empty()) {
        return findings;
    }
    const Game game = store.archives.front().game;
    const Fonts fonts(game);
    const TextBox box = usual_showing(game).box;
    for (const StoredText& text : store.texts) {
        const Layout layout = lay_out(text.codes, box, fonts, store.inserts_for(text.archive));
        for (Finding& finding : check_limits(text, layout, store.archives[text.archive].game)) {
            finding.place = {store.archives[text.archive].path, text.name.empty() ? text.label() : text.name};
            findings.push_back(std::move(finding));
        }
    }
    return findings;
}

} // namespace troupe::evilengine::texts
