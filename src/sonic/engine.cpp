#include "sonic/engine.hpp"

#include "core/paths.hpp"
#include "sonic/documents.hpp"
#include "sonic/executable/container.hpp"
#include "sonic/executable/executable.hpp"
#include "sonic/head/blocks.hpp"
#include "sonic/mod/dub_data.hpp"
#include "sonic/subtitles/mod_text.hpp"
#include "sonic/texture/archive.hpp"
#include "sonic/verbs/verbs.hpp"
#include "sonic/voices/bank.hpp"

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
    std::vector<Format> formats{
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
        {dub_data_format, "Sonic Adventure dub's data", {}, is_dub_data},
        {afs_format, "AFS archive", {"afs"}, is_afs, &bank_container},
        {dat_format, "Sonic Adventure sound bank", {}, is_dat, &bank_container},
        {mod_text_format, "list of a mod's subtitles", {}, is_mod_text},
        {table_format, "face table", {}},
        {cues_format, "face cue sheet", {}},
        {lines_format, "faces for voice lines", {}},
    };
    formats.insert(formats.end(), texture_formats().begin(), texture_formats().end());
    return formats;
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
        {Verb::convert, "SADX --character amy -o amy.glb", "Export a head from the game, with its textures"},
        {Verb::convert, "SONIC.PVM -o MyMod/textures/SONIC", "Make a texture pack to paint on"},
        {Verb::convert, "sculpted.glb --base head.saanim -o new.saanim", "Bring shape keys back"},
        {Verb::convert, "head.sa1mdl new.saanim --character amy --to mod -o MyMod", "Make a mod that replaces a head"},
        {Verb::convert, "cues.json -o faces.h", "Make a C header of a cue sheet's strings and voices"},
        {Verb::convert, "EVENT_ADX_US.AFS -o voices", "Turn the sounds of an AFS or DAT into WAV"},
        {Verb::extract, "CHRMODELS.dll -o heads", "Save the game's event heads"},
        {Verb::lipsync, "0400.wav --game sonic", "Make a face string and steps for a voice"},
        {Verb::lipsync, "voices --game sonic -o faces.h", "Make a C header for a folder of numbered voices"},
        {Verb::convert, "SADX --to script -o scripts", "Write a script for each actor of a dub"},
        {Verb::dub, "takes --game sonic -o MyDub", "Make a mod with new voices and moving mouths"},
        {Verb::dub, "SADX takes --trim --fit -o MyDub.zip", "The same, as loud and as long as the game's lines"},
        {Verb::dub, "VoiceMod --game sonic -o VoiceMod", "Give the voices of a mod moving mouths"},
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
