#include "sonic/engine.hpp"

#include "core/paths.hpp"
#include "sonic/documents.hpp"
#include "sonic/executable/container.hpp"
#include "sonic/executable/executable.hpp"
#include "sonic/head/blocks.hpp"
#include "sonic/verbs/verbs.hpp"

namespace troupe::sonic {
namespace {

const std::vector<std::string_view>& source_extensions() {
    static const std::vector<std::string_view> extensions = {"c", "cc", "cpp", "cxx", "h", "hpp", "inl"};
    return extensions;
}

/// Source code has no signature, so here the name decides.
bool is_source(const File& file) {
    return std::count(source_extensions().begin(), source_extensions().end(), extension_of(file.path())) > 0;
}

std::vector<Format> own_formats() {
    return {
        {model_format,
         "SA Tools model",
         {"sa1mdl"},
         [](const File& f) { return f.starts_with(model_container.magic); }},
        {motion_format,
         "SA Tools motion",
         {"saanim"},
         [](const File& f) { return f.starts_with(motion_container.magic); }},
        {program_format, "Sonic Adventure program", {}, is_game_program, &program_container},
        {source_format, "C or C++ source", source_extensions(), is_source},
        {table_format, "face table", {}},
        {cues_format, "face cue sheet", {}},
        {lines_format, "faces for voice lines", {}},
    };
}

std::vector<Example> own_examples() {
    return {
        {Verb::info, "--face", "List the face animations and expressions"},
        {Verb::info, "--face CDE0 --table sonic.exe", "Explain a face string, with your own game's table"},
        {Verb::check, "--face CDE0 0400.wav", "Check a face string, and its length against a voice"},
        {Verb::check, "MyMod", "Check a mod's heads, and the EV_SetFace strings in its sources"},
        {Verb::play, "--face CDE0", "Play a face string"},
        {Verb::play, "--gameplay hurt --character tails", "Play a face as levels do"},
        {Verb::convert, "head.sa1mdl head.saanim -o head.glb", "Export a head with its expressions"},
        {Verb::convert, "sculpted.glb --base head.saanim -o new.saanim", "Bring shape keys back"},
        {Verb::convert, "head.sa1mdl new.saanim --character amy --to mod -o MyMod", "Make a mod that replaces a head"},
        {Verb::convert, "cues.json -o faces.h", "Make a C header of a cue sheet's strings and voices"},
        {Verb::extract, "CHRMODELS.dll -o heads", "Save the game's event heads"},
        {Verb::lipsync, "0400.wav --game sonic", "Make a face string and steps for a voice"},
        {Verb::lipsync, "voices --game sonic -o faces.h", "Make a C header for a folder of numbered voices"},
    };
}

} // namespace

const Engine& engine() {
    static const Engine description{
        .name = "sonic",
        .title = "Sonic Adventure",
        .games = {"sonic", "sadx"},
        .formats = own_formats(),
        .rows = verbs::rows(),
        .examples = own_examples(),
        .companions = verbs::companions,
    };
    return description;
}

} // namespace troupe::sonic
