#include "evilengine/character/conversations.hpp"

#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "core/text/unicode.hpp"
#include "evilengine/character/level_objects.hpp"
#include "evilengine/hip/archive_blocks.hpp"
#include "evilengine/hip/load_order.hpp"
#include "evilengine/text/runs.hpp"
#include "evilengine/text/subtitles.hpp"
#include "evilengine/text/text_asset.hpp"
#include "troupe/core/limits.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace troupe::evilengine {
namespace {

/// Adds up the timed waits from one sound tag to the next. A wait ends as soon as any of its conditions is met.
class TalkClock {
public:
    explicit TalkClock(std::optional<float> box_timer) : box_timer_(box_timer), page_timer_(box_timer) {}

    void pass(const TextRun& run) {
        has_waited_ = has_waited_ && trimmed(run.words).empty();
        if (run.name == "wait") {
            wait(timer_of(run, page_timer_));
        } else if (run.name == "auto_wait") {
            page_timer_ = timer_of(run, box_timer_);
        } else if ((run.name == "reset" || run.name == "~") && equal_ignoring_case(run.argument, "auto_wait")) {
            page_timer_ = box_timer_;
        } else if (run.ends_page()) {
            end_page();
        }
    }

    /// A page that ends in a wait of its own doesn't wait again.
    void end_page() {
        if (!has_waited_) {
            wait(page_timer_);
        }
        has_waited_ = false;
    }

    /// The time since the last call, if timers alone decided it.
    std::optional<float> restart() {
        const std::optional<float> passed = std::exchange(passed_, 0.0F);
        return passed > 0.0F ? passed : std::nullopt;
    }

private:
    static std::optional<float> timer_of(const TextRun& run, std::optional<float> bare) {
        if (const std::optional<double> seconds = parse_number(run.argument)) {
            return static_cast<float>(std::clamp(*seconds, 0.0, 1e6));
        }
        return run.argument.empty() && run.options.empty() ? bare : std::nullopt;
    }

    void wait(std::optional<float> seconds) {
        passed_ = passed_ && seconds ? std::optional(*passed_ + *seconds) : std::nullopt;
        has_waited_ = true;
    }

    std::optional<float> box_timer_;
    std::optional<float> page_timer_;
    std::optional<float> passed_ = 0.0F;
    bool has_waited_ = false;
};

Subtitles subtitles_in(const AssetPool& pool) {
    std::vector<const Archive*> archives;
    for (const LoadedArchive* loaded : pool.archives()) {
        archives.push_back(loaded->archive);
    }
    return read_subtitles(archives);
}

class ConversationReader {
public:
    ConversationReader(const AssetPool& pool, std::string level)
        : pool_(pool), level_(std::move(level)), subtitles_(subtitles_in(pool)) {}

    std::vector<Conversation> read() {
        const std::vector<Villager> villagers = villagers_in(pool_);
        std::vector<TaskText> shown;
        for (const Villager& villager : villagers) {
            for (const TaskText& text : texts_of_tasks(pool_, villager.task_boxes)) {
                check_limit(++texts_shown_, limits::level_texts, "texts that a level's characters show");
                std::vector<const Villager*>& hosts = hosts_[text.text];
                if (hosts.empty()) {
                    shown.push_back(text);
                }
                hosts.push_back(&villager);
            }
        }
        std::vector<Conversation> conversations;
        for (const TaskText& task : shown) {
            if (const PooledAsset* text = pool_.find(task.text, text_type)) {
                conversations.push_back(read_text(*text, task));
            }
        }
        for (const PooledAsset* text : pool_.of_type(text_type)) {
            if (!hosts_.contains(text->asset->id) && level_of(text->from->path) == level_) {
                if (Conversation other = read_text(*text, {}); !other.turns.empty()) {
                    conversations.push_back(std::move(other));
                }
            }
        }
        return conversations;
    }

private:
    Conversation read_text(const PooledAsset& text, const TaskText& task) {
        Conversation conversation{text.asset->id, label_of(*text.asset),       text.from->path,
                                  level_,         host_of(text.asset->id, {}), task.talk_box,
                                  task.stage};
        TalkClock clock(page_timer(pool_, task.talk_box));
        std::size_t playing = 0;
        const auto stop_sound = [&] {
            const std::optional<float> limit = clock.restart();
            for (; playing < conversation.turns.size(); ++playing) {
                conversation.turns[playing].time_limit = limit;
            }
        };
        const std::string script = text_of(*text.asset, text.endian());
        for (std::string_view rest = script; !rest.empty();) {
            const TextRun run = next_run(rest);
            clock.pass(run);
            if (run.name == "sound" && !run.argument.empty()) {
                stop_sound();
                add_turns(conversation, run);
            }
        }
        clock.end_page();
        stop_sound();
        return conversation;
    }

    void add_turns(Conversation& conversation, const TextRun& tag) {
        const PooledAsset* group = pool_.find(asset_id(tag.argument), "SGRP");
        const std::int64_t state = parse_integer(option_in(tag.options, "anim")).value_or(0);
        for (const AssetId sound :
             group != nullptr ? sounds_in_group(*group->asset, group->endian()) : std::vector{asset_id(tag.argument)}) {
            check_limit(++lines_, limits::level_lines, "spoken lines in a level");
            const Subtitle& subtitle = subtitles_[sound];
            conversation.turns.push_back({.sound = sound,
                                          .name = from_windows_1252(tag.argument),
                                          .speaker = speaker_of(conversation.text, tag, subtitle.character),
                                          .words = subtitle.words,
                                          .state = static_cast<int>(std::clamp<std::int64_t>(state, 0, 99))});
        }
    }

    [[nodiscard]] Speaker speaker_of(AssetId text, const TextRun& tag, std::string_view plate) const {
        const Speaker guess = guess_speaker(tag.argument, plate, &pool_);
        const std::string_view asked = option_in(tag.options, "speaker");
        if (asked.empty()) {
            return host_of(text, guess);
        }
        if (equal_ignoring_case(asked, "none")) {
            return {.name = guess.name, .object = "none", .guessed = false};
        }
        const std::optional<Villager> villager = find_villager(pool_, asset_id(asked));
        if (!equal_ignoring_case(asked, "pc") && !(villager && villager->is_player)) {
            return villager ? as_speaker(*villager, guess) : Speaker{guess.name, guess.model, from_windows_1252(asked)};
        }
        if (const AssetId model = player_model(tag.argument); model != 0) {
            return {std::string(character_name(model)), model, "pc", false};
        }
        const std::vector<const PooledAsset*> players = pool_.of_type("PLYR");
        const std::optional<Villager> player =
            players.empty() || guess.model != 0 ? std::nullopt : find_villager(pool_, players.front()->asset->id);
        const Speaker likely = player ? as_speaker(*player, guess) : guess;
        return {likely.name, likely.model, "pc"};
    }

    /// Several characters may share a text, and then only the game knows which of them is talked to.
    [[nodiscard]] Speaker host_of(AssetId text, const Speaker& guess) const {
        const auto found = hosts_.find(text);
        if (found == hosts_.end()) {
            return guess;
        }
        const std::vector<const Villager*>& hosts = found->second;
        const auto likely = std::find_if(hosts.begin(), hosts.end(), [&](const Villager* host) {
            return !guess.name.empty() && character_name(host->model) == guess.name;
        });
        Speaker speaker = as_speaker(likely == hosts.end() ? *hosts.front() : **likely, guess);
        speaker.guessed =
            std::any_of(hosts.begin(), hosts.end(), [&](const Villager* host) { return host->model != speaker.model; });
        return speaker;
    }

    static Speaker as_speaker(const Villager& villager, const Speaker& guess) {
        std::string name(character_name(villager.model));
        if (name.empty()) {
            name = guess.name.empty() ? villager.name : guess.name;
        }
        return {std::move(name), villager.model, villager.name, false};
    }

    const AssetPool& pool_;
    std::string level_;
    Subtitles subtitles_;
    std::map<AssetId, std::vector<const Villager*>> hosts_; ///< By text.
    std::size_t texts_shown_ = 0;
    std::size_t lines_ = 0;
};

} // namespace

std::vector<Conversation> read_conversations(const AssetPool& pool, const std::string& level) {
    const auto own = std::find_if(pool.archives().begin(), pool.archives().end(),
                                  [&](const LoadedArchive* each) { return level_of(each->path) == level; });
    return within(own != pool.archives().end() ? (*own)->path : level,
                  [&] { return ConversationReader(pool, level).read(); });
}

std::vector<Conversation> read_conversations(std::span<const LoadedArchive> archives) {
    std::map<std::pair<std::string, std::string>, std::string_view> levels;
    for (const LoadedArchive& loaded : archives) {
        levels.try_emplace({level_of(loaded.path), load_group(loaded.path)}, loaded.path);
    }
    const LevelIndex index(archives);
    std::vector<Conversation> all;
    std::set<std::pair<std::string, AssetId>> known;
    for (const auto& [level, path] : levels) {
        for (Conversation& conversation : read_conversations(AssetPool(index.loaded_with(path)), level.first)) {
            if (known.emplace(conversation.archive, conversation.text).second) {
                all.push_back(std::move(conversation));
            }
        }
    }
    return all;
}

std::map<AssetId, Line> lines_of(std::span<const Conversation> conversations) {
    std::map<AssetId, Line> lines;
    for (const Conversation& conversation : conversations) {
        for (const Turn& turn : conversation.turns) {
            Line& known = lines.try_emplace(turn.sound, Line{&conversation, &turn}).first->second;
            if (known.turn->speaker.guessed && !turn.speaker.guessed) {
                known = {&conversation, &turn};
            }
        }
    }
    return lines;
}

} // namespace troupe::evilengine
