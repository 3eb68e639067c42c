#include "dubbing/script/page.hpp"

#include "core/bytes/bits.hpp"
#include "core/text/text.hpp"

#include <fmt/format.h>

#include <cmath>

namespace troupe::dubbing {
namespace {

constexpr std::string_view page_head = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body { max-width: 66rem; margin: 2rem auto; padding: 0 1rem; font: 15px/1.45 system-ui, sans-serif; color: #1c2130; }
h2 { margin: 2rem 0 .5rem; font-size: 1.1rem; break-after: avoid; }
table { width: 100%; border-collapse: collapse; }
tr { break-inside: avoid; }
th, td { padding: .45rem .6rem; border-top: 1px solid #d8dce6; text-align: left; vertical-align: top; }
th, small, .cue { color: #5b6478; font-size: .85rem; font-weight: normal; }
td { overflow-wrap: anywhere; }
p { margin: .2rem 0; }
audio { width: 14rem; height: 2rem; }
button { margin-left: .5rem; font: inherit; font-size: .85rem; }
.name { width: 11rem; }
.time { width: 7rem; }
.sound { width: 14rem; }
.words { font-size: 1.15rem; }
.warning { color: #8f5b00; }
.playing { background: #dfe8fd; }
.tallies { display: flex; flex-wrap: wrap; align-items: start; gap: 1rem 3rem; margin-top: 1rem; }
.tallies table { width: auto; }
@media print { body { margin: 0; font-size: 11pt; } .sound, button { display: none; } }
</style>
)";

std::string url_path(std::string_view path) {
    constexpr std::string_view plain = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._/";
    std::string url;
    for (const char c : path) {
        url += plain.find(c) != std::string_view::npos ? std::string(1, c)
                                                       : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return url;
}

} // namespace

Bytes html_page(std::string_view title, std::string_view body) {
    return to_bytes(fmt::format("{0}<title>{1}</title>\n<h1>{1}</h1>\n{2}</html>\n", page_head, xml_text(title), body));
}

std::string html_player(std::string_view path, std::string_view label) {
    return fmt::format(R"(<audio controls preload="none" src="{}" aria-label="{}"></audio>)", url_path(path),
                       xml_text(label));
}

std::string as_minutes(double seconds) {
    const auto whole = std::llround(seconds);
    return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

} // namespace troupe::dubbing
