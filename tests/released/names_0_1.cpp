// Every public name of release 0.1.0, as a program of that time uses it. This file must keep compiling and linking
// as it is: add a new file for a new release, and never edit this one.

#include "troupe/audio/pcm.hpp"
#include "troupe/core/bytes.hpp"
#include "troupe/core/error.hpp"
#include "troupe/core/file.hpp"
#include "troupe/core/finding.hpp"
#include "troupe/core/limits.hpp"
#include "troupe/core/request.hpp"
#include "troupe/core/take.hpp"
#include "troupe/evilengine/archive.hpp"
#include "troupe/evilengine/game.hpp"
#include "troupe/evilengine/jaw.hpp"
#include "troupe/evilengine/sound.hpp"
#include "troupe/jstudio/archive.hpp"
#include "troupe/jstudio/bmg.hpp"
#include "troupe/jstudio/play.hpp"
#include "troupe/jstudio/stb.hpp"
#include "troupe/lipsync/lipsync.hpp"
#include "troupe/oni/body.hpp"
#include "troupe/oni/instances.hpp"
#include "troupe/oni/motion.hpp"
#include "troupe/sonic/cues.hpp"
#include "troupe/sonic/face.hpp"
#include "troupe/sonic/head.hpp"
#include "troupe/sonic/planner.hpp"
#include "troupe/toolkit/verbs.hpp"
#include "troupe/toolkit/workspace.hpp"

// NOLINTBEGIN: these are only uses of names.

namespace troupe {
namespace {

/// A value of this type. None of this runs, but the compiler can't know that, so the linker must find every function.
template <class T> T a() {
    static T (*volatile make)();
    return make();
}

template <class T> void gives(T /*result*/) {}
template <class... T> void use(const T&... /*values*/) {}

} // namespace
} // namespace troupe

namespace troupe {

void names_of_release_0_1() {
    use(Endian::little, Endian::big);
    gives<std::uint64_t>(a<Source&>().size());
    a<Source&>().read(a<std::uint64_t>(), a<std::span<std::uint8_t>>());
    File(a<std::string>(), a<std::shared_ptr<const Source>>());
    File(a<std::string>(), a<Bytes>());
    gives<const std::string&>(a<File&>().path());
    gives<std::uint64_t>(a<File&>().size());
    gives<Bytes>(a<File&>().read());
    gives<Bytes>(a<File&>().read(a<std::uint64_t>(), a<std::uint64_t>()));
    a<File&>().read_into(a<std::uint64_t>(), a<std::span<std::uint8_t>>());
    gives<Bytes>(a<File&>().head(a<std::size_t>()));
    gives<bool>(a<File&>().starts_with(a<std::string_view>()));
    gives<File>(a<File&>().slice(a<std::string>(), a<std::uint64_t>(), a<std::uint64_t>()));
    gives<std::optional<File>>(a<FileStore&>().find(a<const std::string&>()));
    gives<bool>(a<FileStore&>().is_folder(a<const std::string&>()));
    gives<std::vector<std::string>>(a<FileStore&>().list(a<const std::string&>(), a<bool>()));
    gives<bool>(a<FileStore&>().leads_outside(a<const std::string&>(), a<const std::string&>()));
    gives<File>(a<FileStore&>().open(a<const std::string&>()));
    Error(a<std::string>());
    gives<const char*>(a<Error&>().what());
    a<Error&>().add_context(a<std::string_view>());
    gives<const char*>(a<Cancelled&>().what());
    use(Severity::note, Severity::warning, Severity::error);
    use(Place{.file = a<std::string>(), .member = a<std::string>(), .pointer = a<std::string>(), .line = a<int>()});
    use(Finding{.severity = a<Severity>(),
                .code = a<std::string>(),
                .place = a<Place>(),
                .message = a<std::string>(),
                .fix = a<std::string>()});
    gives<std::string_view>(to_string(a<Severity>()));
    gives<std::string>(to_string(a<const Place&>()));
    gives<bool>(has_error(a<std::span<const Finding>>()));
    use(Verb::info, Verb::check, Verb::play, Verb::convert, Verb::extract, Verb::put, Verb::lipsync, Verb::dub);
    use(Output{.path = a<std::string>(), .bytes = a<Bytes>()});
    use(Progress{.task = a<std::string_view>(), .done = a<std::size_t>(), .total = a<std::size_t>()});
    use(Request{.verb = a<Verb>(),
                .inputs = a<std::vector<std::string>>(),
                .output = a<std::string>(),
                .options = a<std::multimap<std::string, std::string, std::less<>>>(),
                .on_progress = a<std::function<bool(const Progress&)>>(),
                .on_output = a<std::function<void(Output)>>()});
    use(Channel{
        .name = a<std::string>(), .unit = a<std::string>(), .discrete = a<bool>(), .values = a<std::vector<float>>()});
    use(Cue{.tick = a<std::int64_t>(),
            .target = a<std::string>(),
            .kind = a<std::string>(),
            .value = a<CueValue>(),
            .text = a<std::string>()});
    gives<const Channel&>(a<Take&>().channel(a<std::string_view>()));
    use(Take{.rate = a<int>(),
             .first_tick = a<std::int64_t>(),
             .ticks = a<std::size_t>(),
             .channels = a<std::vector<Channel>>(),
             .cues = a<std::vector<Cue>>()});
    gives<std::string>(take_json(a<const Take&>()));
    gives<std::string>(take_csv(a<const Take&>()));
    gives<std::string>(take_svg(a<const Take&>()));
    gives<std::string>(take_timeline(a<const Take&>()));
    gives<std::string>(take_timeline(a<const Take&>(), a<std::size_t>()));
    use(Result{.text = a<std::string>(),
               .json = a<std::string>(),
               .findings = a<Findings>(),
               .take = a<std::optional<Take>>(),
               .outputs = a<std::vector<Output>>()});
    gives<Result>(run(a<const Request&>(), a<const FileStore&>()));
    gives<std::string_view>(version());
    Workspace();
    Workspace(a<std::shared_ptr<const FileStore>>());
    a<Workspace&>().add(a<const File&>());
    a<Workspace&>().remove(a<const std::string&>());
    gives<std::optional<File>>(a<Workspace&>().find(a<const std::string&>()));
    gives<bool>(a<Workspace&>().is_folder(a<const std::string&>()));
    gives<std::vector<std::string>>(a<Workspace&>().list(a<const std::string&>(), a<bool>()));
    gives<bool>(a<Workspace&>().leads_outside(a<const std::string&>(), a<const std::string&>()));
}

} // namespace troupe

namespace troupe::audio {

void names_of_release_0_1() {
    gives<std::size_t>(a<Pcm&>().frames());
    gives<double>(a<Pcm&>().seconds());
    gives<bool>(a<Pcm>() == a<Pcm>());
    use(Pcm{.rate = a<std::uint32_t>(), .channels = a<std::uint32_t>(), .samples = a<std::vector<std::int16_t>>()});
    gives<Pcm>(read_audio(a<const File&>()));
    gives<Pcm>(read_audio(a<const File&>(), a<std::uint32_t>(), a<std::uint32_t>()));
    gives<Bytes>(write_wav(a<const Pcm&>()));
}

} // namespace troupe::audio

namespace troupe::limits {

void names_of_release_0_1() {
    use(file_bytes);
    use(text_bytes);
    use(json_values);
    use(json_keys);
    use(csv_rows);
    use(nesting);
    use(members);
    use(sound_tables);
    use(jaw_frames_a_byte);
    use(take_values);
    use(pcm_samples);
    use(audio_seconds);
    use(lowest_sample_rate);
    use(highest_sample_rate);
    use(audio_channels);
    use(body_elements);
    use(image_pixels);
    use(gltf_values);
    use(sonic_model_bytes);
    use(sonic_nodes);
    use(sonic_label_bytes);
    use(cutscene_blocks);
    use(cutscene_ticks);
    use(cutscene_events);
    use(cutscene_steps);
}

} // namespace troupe::limits

namespace troupe::evilengine {

void names_of_release_0_1() {
    use(Game::unknown, Game::scooby, Game::bfbb, Game::tssm, Game::rotu, Game::ratatouille);
    use(Platform::unknown, Platform::gamecube, Platform::xbox, Platform::ps2);
    gives<Endian>(endian_of(a<Platform>()));
    gives<AssetId>(asset_id(a<std::string_view>()));
    gives<bool>(a<Filler>() == a<Filler>());
    use(Filler{.offset = a<std::uint32_t>(), .bytes = a<Bytes>()});
    gives<bool>(a<Block>() == a<Block>());
    use(Block{.tag = a<std::string>(),
              .fields = a<Bytes>(),
              .children = a<std::vector<Block>>(),
              .entries_before = a<std::size_t>()});
    gives<bool>(a<Asset>() == a<Asset>());
    use(Asset{.id = a<AssetId>(),
              .type = a<std::string>(),
              .name = a<std::string>(),
              .source_file = a<std::string>(),
              .flags = a<std::uint32_t>(),
              .alignment = a<std::int32_t>(),
              .checksum = a<std::uint32_t>(),
              .data = a<File>(),
              .offset = a<std::uint32_t>(),
              .plus = a<std::uint32_t>(),
              .blocks = a<std::vector<Block>>()});
    gives<bool>(a<Layer>() == a<Layer>());
    use(Layer{.type = a<std::uint32_t>(), .assets = a<std::vector<AssetId>>(), .blocks = a<std::vector<Block>>()});
    gives<bool>(a<DataArea>() == a<DataArea>());
    use(DataArea{.start = a<std::uint32_t>(), .end = a<std::uint32_t>(), .filler = a<std::vector<Filler>>()});
    gives<const Asset*>(a<Archive&>().find(a<AssetId>()));
    gives<bool>(a<Archive>() == a<Archive>());
    use(Archive{.game = a<Game>(),
                .platform = a<Platform>(),
                .assets = a<std::vector<Asset>>(),
                .layers = a<std::vector<Layer>>(),
                .blocks = a<std::vector<Block>>(),
                .trailer = a<Bytes>(),
                .layout = a<std::optional<DataArea>>()});
    gives<bool>(is_archive(a<const File&>()));
    gives<Archive>(read_archive(a<const File&>()));
    gives<Bytes>(write_archive(a<const Archive&>()));
    gives<Archive>(new_archive(a<Game>(), a<Platform>()));
    lay_out(a<Archive&>());
    repack(a<Archive&>());
    gives<std::uint32_t>(asset_checksum(a<ByteView>()));
    gives<bool>(replace_asset(a<Archive&>(), a<AssetId>(), a<Bytes>()));
    add_asset(a<Archive&>(), a<AssetId>(), a<std::string_view>(), a<std::string_view>(), a<Bytes>());
    add_asset(a<Archive&>(), a<AssetId>(), a<std::string_view>(), a<std::string_view>(), a<Bytes>(),
              a<std::optional<std::size_t>>());
    gives<std::vector<const Asset*>>(assets_of_type(a<const Archive&>(), a<std::string_view>()));
    gives<std::string>(layer_name(a<Game>(), a<std::uint32_t>()));
    gives<Findings>(check(a<const Archive&>()));
    use(jaw_type);
    use(jaw_frames_per_second);
    use(jaw_frame_limit);
    use(JawVariant::classic, JawVariant::speaker);
    gives<JawVariant>(variant_of(a<Game>()));
    gives<std::uint8_t>(widest_opening(a<JawVariant>()));
    gives<bool>(a<JawFormat>() == a<JawFormat>());
    use(JawFormat{.variant = a<JawVariant>(), .endian = a<Endian>()});
    gives<bool>(a<JawCurve>() == a<JawCurve>());
    use(JawCurve{.sound = a<AssetId>(),
                 .openings = a<std::vector<std::uint8_t>>(),
                 .speakers = a<std::vector<std::uint8_t>>(),
                 .flags = a<std::uint32_t>(),
                 .big_endian_count = a<bool>()});
    gives<bool>(a<JawLayout>() == a<JawLayout>());
    use(JawLayout{
        .entries = a<std::vector<JawLayout::Entry>>(), .size = a<std::uint32_t>(), .filler = a<std::vector<Filler>>()});
    gives<bool>(a<JawLayout::Entry>() == a<JawLayout::Entry>());
    use(JawLayout::Entry{.start = a<std::uint32_t>(), .length = a<std::uint32_t>(), .frames = a<std::uint32_t>()});
    gives<const JawCurve*>(a<JawTable&>().find(a<AssetId>()));
    gives<bool>(a<JawTable>() == a<JawTable>());
    use(JawTable{
        .format = a<JawFormat>(), .curves = a<std::vector<JawCurve>>(), .layout = a<std::optional<JawLayout>>()});
    gives<bool>(is_jaw(a<const File&>()));
    gives<JawTable>(read_jaw(a<ByteView>()));
    gives<JawTable>(read_jaw(a<ByteView>(), a<JawFormat>()));
    gives<Bytes>(write_jaw(a<const JawTable&>()));
    gives<float>(opening_at(a<const JawCurve&>(), a<JawVariant>(), a<float>()));
    gives<int>(speaker_at(a<const JawCurve&>(), a<float>()));
    gives<Take>(play(a<std::span<const JawTable>>()));
    gives<Take>(play(a<std::span<const JawTable>>(), a<int>()));
    gives<Findings>(check(a<const JawTable&>()));
    gives<JawTable>(converted(a<JawTable>(), a<JawFormat>()));
    merge_curves(a<JawTable&>(), a<const JawTable&>());
    gives<JawFormat>(jaw_format_of(a<const Archive&>()));
    gives<JawTable>(read_jaw(a<const Archive&>(), a<const Asset&>()));
    gives<bool>(merge_curves(a<Archive&>(), a<const JawTable&>(), a<std::string_view>()));
    use(Codec::unknown, Codec::dsp, Codec::fsb3_dsp, Codec::pcm16, Codec::pcm16_big_endian, Codec::xbox_adpcm,
        Codec::vag);
    gives<double>(a<Sound&>().seconds());
    gives<std::uint64_t>(a<Sound&>().jaw_frames());
    use(Sound{.id = a<AssetId>(),
              .streamed = a<bool>(),
              .loops = a<bool>(),
              .codec = a<Codec>(),
              .rate = a<std::uint32_t>(),
              .channels = a<std::uint32_t>(),
              .frames = a<std::uint64_t>(),
              .data = a<std::optional<File>>(),
              .stray_bytes = a<std::uint64_t>(),
              .dsp_channels = a<Bytes>(),
              .unknown_layout = a<std::string>()});
    gives<std::vector<Sound>>(read_sounds(a<const Archive&>()));
    gives<audio::Pcm>(decode_sound(a<const Sound&>()));
    gives<Sound>(encode_sound(a<const Sound&>(), a<const audio::Pcm&>()));
    gives<bool>(replace_sounds(a<Archive&>(), a<std::span<const Sound>>()));
    gives<Findings>(check_sounds(a<const Archive&>()));
}

} // namespace troupe::evilengine

namespace troupe::jstudio {

void names_of_release_0_1() {
    gives<bool>(a<Yaz0>() == a<Yaz0>());
    use(Yaz0{.data = a<Bytes>(),
             .reserved = a<std::array<std::uint8_t, 8>>(),
             .padded = a<bool>(),
             .spare_flags = a<bool>()});
    gives<Yaz0>(read_yaz0(a<ByteView>()));
    gives<Bytes>(write_yaz0(a<const Yaz0&>()));
    gives<bool>(a<RarcName>() == a<RarcName>());
    use(RarcName{.bytes = a<std::string>(), .hash = a<std::uint16_t>(), .offset = a<std::uint32_t>()});
    gives<bool>(a<RarcFolder>() == a<RarcFolder>());
    use(RarcFolder{.tag = a<std::string>(),
                   .name = a<RarcName>(),
                   .entry_count = a<std::uint16_t>(),
                   .first_entry = a<std::uint32_t>()});
    gives<bool>(a<RarcEntry&>().is_file());
    gives<bool>(a<RarcEntry>() == a<RarcEntry>());
    use(RarcEntry{.id = a<std::uint16_t>(),
                  .flags = a<std::uint8_t>(),
                  .name = a<RarcName>(),
                  .data = a<Bytes>(),
                  .folder = a<std::uint32_t>()});
    use(RarcEntry::Flag::file, RarcEntry::Flag::link, RarcEntry::Flag::compressed, RarcEntry::Flag::main_memory,
        RarcEntry::Flag::aram, RarcEntry::Flag::yaz0);
    gives<bool>(a<Rarc>() == a<Rarc>());
    use(Rarc{.folders = a<std::vector<RarcFolder>>(),
             .entries = a<std::vector<RarcEntry>>(),
             .strings = a<std::string>(),
             .data_order = a<std::vector<std::size_t>>(),
             .next_id = a<std::uint16_t>(),
             .ids_are_positions = a<bool>()});
    gives<Rarc>(read_rarc(a<ByteView>()));
    gives<Bytes>(write_rarc(a<const Rarc&>()));
    gives<Findings>(check(a<const Rarc&>()));
    gives<Rarc>(new_rarc());
    gives<Rarc>(new_rarc(a<std::string_view>()));
    gives<std::vector<std::string>>(entry_paths(a<const Rarc&>()));
    gives<std::size_t>(put_file(a<Rarc&>(), a<std::string_view>(), a<Bytes>()));
    set_data(a<RarcEntry&>(), a<Bytes>());
    use(Encoding::unspecified, Encoding::windows_1252, Encoding::utf_16, Encoding::shift_jis, Encoding::utf_8);
    gives<bool>(a<Message>() == a<Message>());
    use(Message{.text = a<std::optional<std::string>>(),
                .attributes = a<Bytes>(),
                .id = a<std::uint32_t>(),
                .offset = a<std::uint32_t>()});
    gives<bool>(a<BmgSection>() == a<BmgSection>());
    use(BmgSection{.tag = a<std::string>(), .derived = a<bool>(), .bytes = a<std::optional<Bytes>>()});
    gives<bool>(a<Bmg>() == a<Bmg>());
    use(Bmg{.encoding = a<Encoding>(),
            .group = a<std::uint16_t>(),
            .attribute_size = a<std::uint16_t>(),
            .messages = a<std::vector<Message>>(),
            .sections = a<std::vector<BmgSection>>(),
            .id_order = a<std::uint8_t>(),
            .id_form = a<std::uint8_t>(),
            .pool = a<std::optional<std::string>>(),
            .size_in_blocks = a<bool>(),
            .uncounted = a<std::uint32_t>(),
            .cut_short = a<std::uint32_t>(),
            .reserved = a<std::array<std::uint8_t, 21>>(),
            .trailing = a<Bytes>()});
    gives<Bmg>(read_bmg(a<ByteView>()));
    gives<Bytes>(write_bmg(a<const Bmg&>()));
    gives<Findings>(check(a<const Bmg&>()));
    gives<std::string>(to_markup(a<std::string_view>(), a<Encoding>()));
    gives<std::string>(from_markup(a<std::string_view>(), a<Encoding>()));
    gives<std::string>(plain_text(a<const Bmg&>(), a<const Message&>()));
    gives<std::string>(id_text(a<const Bmg&>(), a<const Message&>()));
    gives<const Message*>(find_message(a<const Bmg&>(), a<std::uint32_t>()));
    gives<bool>(a<Name>() == a<Name>());
    use(Name{.bytes = a<std::string>(), .padding = a<std::optional<Bytes>>()});
    gives<Name>(make_name(a<std::string_view>()));
    gives<std::string>(text_of(a<const Name&>()));
    gives<bool>(a<Paragraph>() == a<Paragraph>());
    use(Paragraph{.type = a<std::uint32_t>(),
                  .content = a<Bytes>(),
                  .long_header = a<bool>(),
                  .padding = a<std::optional<Bytes>>()});
    use(Code::end, Code::flags, Code::wait, Code::jump, Code::suspend, Code::run);
    gives<bool>(a<Command>() == a<Command>());
    use(Command{.code = a<Code>(),
                .argument = a<std::uint32_t>(),
                .paragraphs = a<std::vector<Paragraph>>(),
                .payload = a<Bytes>()});
    use(Kind::camera, Kind::actor, Kind::sound, Kind::message, Kind::control, Kind::ambient_light, Kind::light,
        Kind::fog, Kind::particle);
    gives<bool>(a<Object>() == a<Object>());
    use(Object{.kind = a<Kind>(),
               .flags = a<std::uint16_t>(),
               .name = a<Name>(),
               .sequence = a<std::vector<Command>>(),
               .trailing = a<Bytes>()});
    use(CurveType::composite, CurveType::constant, CurveType::transition, CurveType::list, CurveType::keyed,
        CurveType::hermite);
    use(CurveData{.values = a<std::vector<float>>(),
                  .stride = a<std::uint32_t>(),
                  .interval = a<float>(),
                  .operation = a<std::uint32_t>(),
                  .operand = a<std::uint32_t>()});
    gives<bool>(a<Curve>() == a<Curve>());
    use(Curve{.type = a<CurveType>(),
              .name = a<Name>(),
              .named_inputs = a<std::optional<std::vector<Name>>>(),
              .inputs = a<std::optional<std::vector<std::uint32_t>>>(),
              .range = a<std::optional<std::array<float, 2>>>(),
              .progress = a<std::optional<std::uint32_t>>(),
              .adjust = a<std::optional<std::uint32_t>>(),
              .outside = a<std::optional<std::array<std::uint16_t, 2>>>(),
              .interpolation = a<std::optional<std::uint32_t>>(),
              .data = a<std::optional<CurveData>>(),
              .layout = a<std::optional<std::vector<Paragraph>>>(),
              .trailing = a<Bytes>()});
    use(Origin{.x = a<float>(), .y = a<float>(), .z = a<float>(), .yaw = a<float>()});
    gives<bool>(a<OriginEntry>() == a<OriginEntry>());
    use(OriginEntry{.type = a<std::uint16_t>(), .name = a<Name>(), .content = a<Bytes>()});
    gives<std::optional<Origin>>(origin_of(a<const OriginEntry&>()));
    gives<bool>(a<UnknownBlock>() == a<UnknownBlock>());
    use(UnknownBlock{.tag = a<std::string>(), .content = a<Bytes>()});
    gives<bool>(a<Stb>() == a<Stb>());
    use(Stb{.version = a<std::uint16_t>(),
            .blocks = a<std::vector<Block>>(),
            .container_version = a<std::uint16_t>(),
            .reserved = a<std::array<std::uint8_t, 6>>(),
            .stated_size = a<std::optional<std::uint32_t>>(),
            .trailing = a<Bytes>()});
    gives<Stb>(read_stb(a<ByteView>()));
    gives<Bytes>(write_stb(a<const Stb&>()));
    use(Game::wind_waker, Game::pikmin2, Game::twilight_princess);
    gives<Game>(game_of(a<const Stb&>()));
    use(Resource{.name = a<std::string>(), .id = a<std::uint16_t>(), .frames = a<std::uint16_t>()});
    gives<std::vector<Resource>>(resources_of(a<const Rarc&>()));
    use(Setting{.game = a<std::optional<Game>>(),
                .origin = a<std::optional<Origin>>(),
                .resources = a<std::optional<std::vector<Resource>>>(),
                .messages = a<const Bmg*>(),
                .hold = a<std::optional<std::uint32_t>>(),
                .clip_frames = a<float>(),
                .max_ticks = a<std::size_t>()});
    use(Playback{.take = a<Take>(), .findings = a<Findings>()});
    gives<Playback>(play(a<const Stb&>()));
    gives<Playback>(play(a<const Stb&>(), a<const Setting&>()));
    gives<Findings>(check(a<const Stb&>()));
    gives<Findings>(check(a<const Stb&>(), a<const Setting&>()));
    gives<double>(evaluate(a<const Stb&>(), a<std::size_t>(), a<double>()));
}

} // namespace troupe::jstudio

namespace troupe::lipsync {

void names_of_release_0_1() {
    use(frames_per_second);
    use(Style::game, Style::natural);
    use(Settings{.style = a<Style>(), .gain = a<float>(), .gate_db = a<std::optional<float>>()});
    gives<Curve>(mouth_curve(a<const File&>()));
    gives<Curve>(mouth_curve(a<const File&>(), a<const Settings&>()));
    gives<Curve>(mouth_curve(a<const audio::Pcm&>()));
    gives<Curve>(mouth_curve(a<const audio::Pcm&>(), a<const Settings&>()));
}

} // namespace troupe::lipsync

namespace troupe::oni {

void names_of_release_0_1() {
    gives<bool>(a<Instance&>().is_named());
    gives<bool>(a<Instance&>().is_placeholder());
    gives<bool>(a<Instance>() == a<Instance>());
    use(Instance{.tag = a<std::string>(),
                 .name = a<std::string>(),
                 .flags = a<std::uint32_t>(),
                 .data = a<Bytes>(),
                 .parts = a<std::map<std::string, Bytes, std::less<>>>()});
    use(Instance::unnamed);
    use(Instance::placeholder);
    gives<bool>(a<Placement>() == a<Placement>());
    use(Placement{.shape = a<std::uint32_t>(),
                  .blocks = a<std::array<std::uint32_t, 3>>(),
                  .sizes = a<std::array<std::uint32_t, 3>>(),
                  .offsets = a<std::vector<std::uint32_t>>(),
                  .filler = a<std::array<Filler, 3>>()});
    use(Container::oni, Container::level);
    use(Layout::pc, Layout::mac);
    gives<bool>(a<InstanceFile>() == a<InstanceFile>());
    use(InstanceFile{.container = a<Container>(),
                     .layout = a<Layout>(),
                     .level_id = a<std::uint32_t>(),
                     .instances = a<std::vector<Instance>>(),
                     .placement = a<std::optional<Placement>>()});
    gives<InstanceFile>(read_instances(a<const File&>()));
    gives<InstanceFile>(
        read_instances(a<const File&>(), a<const std::optional<File>&>(), a<const std::optional<File>&>()));
    gives<FileSet>(write_instances(a<const InstanceFile&>()));
    gives<InstanceFile>(pack_level(a<std::span<const InstanceFile>>(), a<std::string_view>(), a<Layout>()));
    gives<Findings>(check(a<const InstanceFile&>()));
    use(Geometry{.points = a<std::vector<Vec3>>(),
                 .normals = a<std::vector<Vec3>>(),
                 .uvs = a<std::vector<Vec2>>(),
                 .triangles = a<std::vector<std::array<std::uint32_t, 3>>>(),
                 .texture = a<std::optional<std::size_t>>()});
    use(Bone{.parent = a<std::size_t>(), .translation = a<Vec3>(), .geometry = a<Geometry>()});
    use(Body{.bones = a<std::vector<Bone>>(), .order = a<std::vector<std::size_t>>()});
    use(character_bones);
    use(levels_of_detail);
    gives<Body>(read_body(a<const InstanceFile&>()));
    gives<Body>(read_body(a<const InstanceFile&>(), a<std::size_t>(), a<std::size_t>()));
    gives<std::string>(bone_name(a<std::size_t>()));
    gives<std::string>(bone_name(a<std::size_t>(), a<std::size_t>()));
    use(frame_rate);
    use(Key{.frame = a<std::uint32_t>(), .rotation = a<Quat>()});
    use(Motion{.frames = a<std::size_t>(),
               .duration = a<std::size_t>(),
               .tracks = a<std::vector<std::vector<Key>>>(),
               .root = a<std::vector<Vec3>>(),
               .added_bones = a<std::uint32_t>(),
               .replaced_bones = a<std::uint32_t>()});
    use(BonePose{.position = a<Vec3>(), .rotation = a<Quat>()});
    gives<Motion>(read_motion(a<const Instance&>()));
    sample(a<const Motion&>(), a<std::size_t>(), a<std::span<Quat>>());
    apply_overlay(a<const Motion&>(), a<std::size_t>(), a<std::span<Quat>>());
    pose(a<const Body&>(), a<const Vec3&>(), a<std::span<const Quat>>(), a<std::span<BonePose>>());
    gives<Take>(play(a<const Body&>(), a<const Instance&>()));
    gives<Take>(play(a<const Body&>(), a<const Instance&>(), a<const Instance*>()));
}

} // namespace troupe::oni

namespace troupe::sonic {

void names_of_release_0_1() {
    use(event_rate);
    use(gameplay_rate);
    use(animation_count);
    gives<bool>(a<Step>() == a<Step>());
    use(Step{.ticks = a<std::int8_t>(), .expression = a<std::int8_t>()});
    gives<const FaceTable&>(stock_table());
    gives<FaceTable>(read_face_table(a<const File&>()));
    gives<int>(duration(a<std::span<const Step>>()));
    use(Character::sonic, Character::tails, Character::knuckles, Character::amy, Character::tikal, Character::big,
        Character::eggman, Character::gamma, Character::super_sonic);
    gives<int>(expression_count(a<Character>()));
    gives<float>(mouth_opening(a<Character>(), a<int>()));
    gives<int>(a<Random&>().next());
    use(Random{.state = a<std::uint32_t>()});
    use(FaceWork{.old_face = a<std::int8_t>(),
                 .new_face = a<std::int8_t>(),
                 .frame_count = a<std::int16_t>(),
                 .frame = a<std::int16_t>(),
                 .data = a<std::optional<std::string_view>>(),
                 .table = a<std::span<const Step>>()});
    use(PlayerFace{.last_face = a<std::int8_t>(),
                   .face = a<std::int8_t>(),
                   .table_point = a<std::size_t>(),
                   .frame = a<float>(),
                   .frame_speed = a<float>(),
                   .table = a<const Steps*>()});
    gives<bool>(a<Pose>() == a<Pose>());
    use(Pose{.event_head = a<bool>(), .from = a<int>(), .to = a<int>(), .weight = a<float>()});
    gives<float>(mouth_opening(a<Character>(), a<const Pose&>()));
    FaceTask(a<const FaceTable&>());
    FaceTask(a<const FaceTable&>(), a<FaceTask::Mode>());
    a<FaceTask&>().set_face(a<std::string_view>());
    a<FaceTask&>().clear_face();
    a<FaceTask&>().change_face(a<std::size_t>());
    a<FaceTask&>().cancel_face();
    a<FaceTask&>().set_steps(a<std::span<const Step>>());
    gives<std::optional<char>>(a<FaceTask&>().tick(a<Random&>()));
    gives<FaceTask::Mode>(a<FaceTask&>().mode());
    gives<const FaceWork&>(a<FaceTask&>().work());
    gives<const PlayerFace&>(a<FaceTask&>().player_face());
    gives<const Pose&>(a<FaceTask&>().pose());
    use(FaceTask::Mode::starting, FaceTask::Mode::idle, FaceTask::Mode::next_step, FaceTask::Mode::gameplay,
        FaceTask::Mode::event);
    use(Call::set, Call::clear, Call::change, Call::cancel, Call::steps);
    gives<bool>(a<FaceCue>() == a<FaceCue>());
    use(FaceCue{.tick = a<std::uint32_t>(),
                .character = a<Character>(),
                .call = a<Call>(),
                .string = a<std::string>(),
                .animation = a<std::size_t>(),
                .steps = a<Steps>(),
                .voice = a<std::string>()});
    gives<bool>(a<CueSheet>() == a<CueSheet>());
    use(CueSheet{.rate = a<int>(),
                 .seed = a<std::uint32_t>(),
                 .ticks = a<std::optional<std::uint32_t>>(),
                 .cues = a<std::vector<FaceCue>>()});
    gives<Take>(play(a<const CueSheet&>()));
    gives<Take>(play(a<const CueSheet&>(), a<const FaceTable&>(), a<bool>()));
    gives<Findings>(check(a<const CueSheet&>()));
    gives<Findings>(check(a<const CueSheet&>(), a<const FaceTable&>()));
    gives<Findings>(check_string(a<std::string_view>()));
    gives<Findings>(check_string(a<std::string_view>(), a<Character>(), a<const FaceTable&>()));
    gives<std::int64_t>(string_ticks(a<std::string_view>()));
    gives<std::int64_t>(string_ticks(a<std::string_view>(), a<const FaceTable&>()));
    gives<bool>(a<Vector>() == a<Vector>());
    use(Vector{.x = a<float>(), .y = a<float>(), .z = a<float>()});
    gives<bool>(a<Chunk>() == a<Chunk>());
    use(Chunk{.tag = a<std::string>(), .body = a<Bytes>()});
    use(Layout{.version = a<std::uint8_t>(),
               .data_end = a<std::uint32_t>(),
               .has_metadata = a<bool>(),
               .label_chunk = a<std::optional<std::uint32_t>>(),
               .blocks = a<std::vector<Layout::Block>>(),
               .gaps = a<std::vector<Layout::Gap>>(),
               .tail = a<Bytes>()});
    use(Layout::Block{
        .part = a<std::string>(), .offset = a<std::uint32_t>(), .size = a<std::uint32_t>(), .label = a<std::string>()});
    use(Layout::Gap{.offset = a<std::uint32_t>(), .bytes = a<Bytes>()});
    gives<bool>(a<Material>() == a<Material>());
    use(Material{.diffuse = a<std::uint32_t>(),
                 .specular = a<std::uint32_t>(),
                 .exponent = a<float>(),
                 .texture = a<std::uint32_t>(),
                 .flags = a<std::uint32_t>()});
    use(PolygonType::triangles, PolygonType::quads, PolygonType::ngons, PolygonType::strips);
    gives<bool>(a<Polygon>() == a<Polygon>());
    use(Polygon{.indices = a<std::vector<std::uint16_t>>(), .reversed = a<bool>()});
    gives<bool>(a<MeshSet>() == a<MeshSet>());
    use(MeshSet{.type = a<PolygonType>(),
                .material = a<std::uint16_t>(),
                .attributes = a<std::uint32_t>(),
                .polygons = a<std::vector<Polygon>>(),
                .normals = a<std::vector<Vector>>(),
                .colors = a<std::vector<std::uint32_t>>(),
                .uvs = a<std::vector<std::array<std::int16_t, 2>>>()});
    gives<bool>(a<Attach>() == a<Attach>());
    use(Attach{.label = a<std::string>(),
               .points = a<std::vector<Vector>>(),
               .normals = a<std::vector<Vector>>(),
               .mesh_sets = a<std::vector<MeshSet>>(),
               .materials = a<std::vector<Material>>(),
               .center = a<Vector>(),
               .radius = a<float>()});
    gives<bool>(a<Node>() == a<Node>());
    use(Node{.label = a<std::string>(),
             .parent = a<std::optional<std::size_t>>(),
             .flags = a<std::uint32_t>(),
             .position = a<Vector>(),
             .rotation = a<Angles>(),
             .scale = a<Vector>(),
             .attach = a<std::optional<Attach>>()});
    gives<bool>(a<Model>() == a<Model>());
    use(Model{.nodes = a<std::vector<Node>>(), .chunks = a<std::vector<Chunk>>(), .layout = a<Layout>()});
    gives<bool>(a<NodeMotion>() == a<NodeMotion>());
    use(NodeMotion{.position = a<std::vector<Key<Vector>>>(),
                   .rotation = a<std::vector<Key<Angles>>>(),
                   .scale = a<std::vector<Key<Vector>>>(),
                   .points = a<std::vector<ShapeKey>>(),
                   .normals = a<std::vector<ShapeKey>>()});
    gives<bool>(a<Motion>() == a<Motion>());
    use(Motion{.label = a<std::string>(),
               .frames = a<std::uint32_t>(),
               .channels = a<std::uint16_t>(),
               .flags = a<std::uint16_t>(),
               .short_rotations = a<bool>(),
               .nodes = a<std::vector<NodeMotion>>(),
               .chunks = a<std::vector<Chunk>>(),
               .layout = a<Layout>()});
    use(Motion::Channel::position, Motion::Channel::rotation, Motion::Channel::scale, Motion::Channel::points,
        Motion::Channel::normals);
    use(Head{.model = a<Model>(), .motion = a<Motion>()});
    gives<Model>(read_model(a<const File&>()));
    gives<Bytes>(write_model(a<const Model&>()));
    gives<Motion>(read_motion(a<const File&>()));
    gives<Bytes>(write_motion(a<const Motion&>()));
    gives<Head>(read_head(a<const File&>(), a<Character>()));
    gives<Findings>(check(a<const Model&>()));
    gives<Findings>(check(a<const Motion&>()));
    gives<Findings>(check_fit(a<const Model&>(), a<const Motion&>()));
    gives<Findings>(check_fit(a<const Model&>(), a<const Motion&>(), a<std::optional<Character>>()));
    use(Mood::neutral, Mood::angry, Mood::happy);
    use(PlanSettings{.character = a<Character>(), .mood = a<Mood>(), .curve = a<lipsync::Settings>()});
    gives<bool>(a<Fit>() == a<Fit>());
    use(Fit{.ticks = a<std::int64_t>(), .correlation = a<float>()});
    gives<bool>(a<FacePlan>() == a<FacePlan>());
    use(FacePlan{.string = a<std::string>(),
                 .steps = a<Steps>(),
                 .voice_ticks = a<std::int64_t>(),
                 .speech_ticks = a<std::int64_t>(),
                 .string_fit = a<Fit>(),
                 .steps_fit = a<Fit>()});
    gives<FacePlan>(plan_face(a<const File&>()));
    gives<FacePlan>(plan_face(a<const File&>(), a<const PlanSettings&>(), a<const FaceTable&>()));
}

} // namespace troupe::sonic

// NOLINTEND
