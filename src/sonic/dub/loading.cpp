#include "sonic/dub/loading.hpp"

#include "sonic/mod/dub_dll.hpp"

namespace troupe::sonic {

std::optional<std::string> other_dll_of(const Ini& mod) {
    const std::string name = mod.get("", "DLLFile").value_or("");
    return name.empty() || equal_ignoring_case(name, dub_dll_name) ? std::nullopt : std::optional(name);
}

bool add_mouths(ModOutput& mod, const VoiceEntries& entries, ByteView dll) {
    DubData data;
    for (const auto& entry : entries) {
        data.voices.push_back(entry.second);
    }
    mod.add(std::string(dub_data_name), write_dub_data(data));

    const std::string name(dub_dll_name);
    if (!dll.empty()) {
        mod.add(name, Bytes(dll.begin(), dll.end()));
    } else if (!mod.find(name)) {
        return false;
    }
    mod.ini().set("", "DLLFile", name);
    return true;
}

} // namespace troupe::sonic
