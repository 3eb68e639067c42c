#include "dubbing/review/review_page.hpp"

#include "core/paths.hpp"
#include "dubbing/options.hpp"
#include "dubbing/script/page.hpp"

#include <algorithm>

namespace troupe::dubbing {
namespace {

/// Plays a conversation's lines one after another. Where a line isn't dubbed, the old one stands in.
constexpr std::string_view conversation_player = R"(<script>
let queue = [];
const playNext = () => {
  const player = queue.shift();
  if (!player) return;
  player.currentTime = 0;
  player.play().catch(() => {});
};
const stopOthers = (kept) => {
  for (const player of document.querySelectorAll("audio")) if (player !== kept && !player.paused) player.pause();
};
addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  stopOthers();
  const rows = target.value ? [...target.closest("section").querySelectorAll("tr")] : [];
  queue = rows.flatMap((row) => row.querySelector(`.${target.value} audio`) ?? row.querySelector("audio") ?? []);
  playNext();
});
addEventListener("play", ({ target }) => (stopOthers(target), target.closest("td").classList.add("playing")), true);
addEventListener("pause", ({ target }) => target.closest("td").classList.remove("playing"), true);
addEventListener("ended", playNext, true);
</script>
)";

/// The page is passed around, so it shows no more of a path than the actors know.
std::string without_folders(const Recording& recording) {
    const Input& file = recording.file;
    const std::string own = file.place();
    return own + recording.shown().substr(file.path().size());
}

class ReviewWriter {
public:
    ReviewWriter(Job& job, const ReviewPage& page) : job_(job), page_(page) {
        for (const UsedTake& take : page.takes) {
            takes_.emplace(take.line.id, &take);
        }
    }

    void write() {
        const std::vector<Conversation>& conversations = page_.script.conversations();
        std::string sections;
        for (std::size_t i = 0; i < conversations.size(); ++i) {
            job_.progress("Writing the review", i, conversations.size());
            sections += section(conversations[i]);
        }
        std::string to_hear =
            flagged_.empty() ? "" : "<h2>Listen to these first</h2>\n<p>" + joined(flagged_, ", ") + "</p>\n";
        to_hear += page_.other_findings.empty() ? "" : "<h2>Other warnings</h2>\n";
        for (const Finding& finding : page_.other_findings) {
            to_hear += fmt::format("<p class=\"warning\">{}: {}</p>\n", xml_text(name_of_file(finding.place.file)),
                                   xml_text(finding.message));
        }
        job_.write(path_, html_page("Review of the dub", fmt::format("{}{}{}{}", page_.progress.html(), to_hear,
                                                                     sections, conversation_player)));
    }

private:
    std::string section(const Conversation& conversation) {
        std::vector<std::size_t> turns = conversation.turns;
        const auto is_dubbed = [&](std::size_t turn) { return page_.dubbed.contains(page_.script.lines()[turn].id); };
        if (conversation.name.empty()) { // These lines don't answer each other.
            std::erase_if(turns, std::not_fn(is_dubbed));
        }
        if (std::none_of(turns.begin(), turns.end(), is_dubbed)) {
            return {};
        }
        std::string html = fmt::format(
            "<section>\n<h2>{} <small>{}</small><button value=\"old\">Play old</button><button value=\"new\">Play "
            "new</button><button>Stop</button></h2>\n<table>\n<tr><th class=\"name\">Line<th>Words<th "
            "class=\"sound\">Old<th class=\"sound\">New\n",
            xml_text(conversation.level), xml_text(conversation.name));
        for (const std::size_t turn : turns) {
            html += row(turn);
        }
        return html + "</table>\n</section>\n";
    }

    /// A line that is said in several conversations has its sounds written once.
    std::string row(std::size_t turn) {
        const auto [known, is_new] = rows_.try_emplace(turn);
        if (!is_new) {
            return "<tr>" + known->second;
        }
        const Line& line = page_.script.lines()[turn];
        std::string notes;
        std::string origin;
        for (auto [at, end] = takes_.equal_range(line.id); at != end; ++at) {
            const UsedTake& take = *at->second;
            const std::string changes = take.changes();
            origin += xml_text(
                fmt::format(", {}{}", without_folders(take.recording), changes.empty() ? "" : " (" + changes + ")"));
            for (const Finding& finding : take.findings) {
                notes += fmt::format("<p class=\"warning\">The take: {}. {}</p>", xml_text(finding.message),
                                     xml_text(finding.fix));
            }
        }
        if (!notes.empty()) {
            flagged_.push_back(fmt::format("<a href=\"#line-{}\">{}</a>", turn, xml_text(line.name)));
        }
        const std::string translation = line.translation.empty() ? "" : xml_text(line.translation) + "<br>";
        known->second =
            fmt::format("<td>{}<br><small>{}</small><td><p dir=\"auto\">{}</p>{}<td class=\"sound old\">{}<td "
                        "class=\"sound new\">{}\n",
                        xml_text(line.kind == LineKind::effect ? "Sound effect" : role_of(line)), xml_text(line.name),
                        translation + xml_text(line.words), notes, player(line, "old", page_.old_audio, ""),
                        page_.dubbed.contains(line.id) ? new_player(line, origin) : "<small>Not dubbed</small>");
        return fmt::format("<tr id=\"line-{}\">{}", turn, known->second);
    }

    std::string player(const Line& line, std::string_view age, const LineAudio& audio_of, std::string_view origin) {
        const std::optional<audio::Pcm> sound = audio_of(line);
        if (!sound) {
            return {};
        }
        job_.write(join_path(folder_, join_path(age, line.file)), audio::write_wav(*sound));
        return player_html(line, age, sound->seconds(), origin);
    }

    std::string new_player(const Line& line, std::string_view origin) {
        return page_.written.contains(line.id) ? player_html(line, "new", takes_.find(line.id)->second->seconds, origin)
                                               : player(line, "new", page_.new_audio, origin);
    }

    [[nodiscard]] std::string player_html(const Line& line, std::string_view age, double seconds,
                                          std::string_view origin) const {
        const std::string path = join_path(name_of_file(folder_), join_path(age, line.file));
        return fmt::format("{}<br><small>{:.1f} s{}</small>", html_player(path, fmt::format("{}, {}", line.name, age)),
                           seconds, origin);
    }

    Job& job_;
    const ReviewPage& page_;
    std::string path_ = job_.options.value(option::report);
    std::string folder_ = sounds_folder_of(path_);
    std::multimap<LineId, const UsedTake*> takes_;
    std::map<std::size_t, std::string> rows_;
    std::vector<std::string> flagged_;
};

} // namespace

std::string option::parse_page_name(std::string_view path) {
    if (extension_of(path) != "html" && extension_of(path) != "htm") {
        fail("{} must end in .html", in_quotes(path));
    }
    return std::string(path);
}

void write_new_sound(Job& job, const Line& line, const File& wav) {
    if (const std::optional<std::string> page = job.options.get(option::report)) {
        job.write(join_path(sounds_folder_of(*page), join_path("new", line.file)), wav);
    }
}

void write_review_page(Job& job, const ReviewPage& page) {
    ReviewWriter(job, page).write();
}

} // namespace troupe::dubbing
