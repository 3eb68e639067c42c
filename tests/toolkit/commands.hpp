#pragma once

#include "core/bytes/bits.hpp"
#include "core/json/json.hpp"
#include "core/text/names.hpp"
#include "support/support.hpp"
#include "toolkit/catalogue.hpp"
#include "troupe/toolkit/verbs.hpp"
#include "troupe/toolkit/workspace.hpp"

namespace troupe::toolkit {

/// Runs commands on copies of some examples, without the command line. Each sees what the earlier ones wrote.
class Commands : public testing::Test {
protected:
    using Pairs = std::vector<std::pair<std::string_view, std::string_view>>;

    Commands() {
        for (const auto& [path, example] : Pairs{{"demo.HOP", "evilengine/demo.HOP"},
                                                 {"hello.wav", "evilengine/hello.wav"},
                                                 {"game/dock.HIP", "translation/game/dock.HIP"},
                                                 {"game/font.HIP", "translation/game/font.HIP"},
                                                 {"spanish.csv", "translation/spanish.csv"},
                                                 {"game.rvz", "disc/game.rvz"},
                                                 {"dot.vrm", "avatar/dot.vrm"},
                                                 {"messages.szs", "jstudio/messages.szs"}}) {
            files.add(File(std::string(path), test::project_file("examples/" + std::string(example)).read()));
        }
    }

    /// As a person types it, but an option's value follows `=`.
    static Request request_of(std::string_view command) {
        const std::vector<std::string_view> words = split(command, ' ');
        Request request{select_named(verbs(), words.front(), "verb").value};
        for (std::size_t i = 1; i < words.size(); ++i) {
            const std::size_t sign = std::min(words[i].find('='), words[i].size());
            if (words[i] == "-o") {
                request.output = words.at(++i);
            } else if (words[i].starts_with("--")) {
                request.options.emplace(words[i].substr(2, sign - 2),
                                        words[i].substr(std::min(sign + 1, words[i].size())));
            } else {
                request.inputs.emplace_back(words[i]);
            }
        }
        return request;
    }

    Result carry_out(const Request& request) {
        Result result = run(request, files);
        for (const Output& output : result.outputs) {
            files.add(File(output.path, output.bytes));
        }
        return result;
    }
    Result carry_out(std::string_view command) { return carry_out(request_of(command)); }
    Json json_of(std::string_view command) { return parse_json(carry_out(command).json); }
    std::vector<std::string> codes_of(std::string_view command) { return test::codes_of(carry_out(command).findings); }

    /// Each command with a part of its message.
    void expect_refusals(const Pairs& refusals) {
        for (const auto& refusal : refusals) {
            EXPECT_TRUE(test::fails_with(refusal.second, [&] { carry_out(refusal.first); })) << refusal.first;
        }
    }

    void write(std::string path, std::string_view text) { files.add(test::text_file(std::move(path), text)); }
    void copy(const std::string& from, std::string to) { files.add(File(std::move(to), files.open(from).source())); }
    [[nodiscard]] std::string text_in(const std::string& path) const {
        return std::string(as_text(files.open(path).read()));
    }

    Workspace files;
};

} // namespace troupe::toolkit
