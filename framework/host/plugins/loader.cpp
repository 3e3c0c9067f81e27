#include "host/plugins/loader.hpp"

#include <fmt/core.h>
#include <link.h>

#include <atomic>
#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/dll/shared_library.hpp>
#include <cstring>
#include <fstream>
#include <gromlet/error.hpp>

#include "core/failure.hpp"

namespace gromlet::host {
namespace {

constexpr const char* kEntrySymbol = "gromlet_plugin";
constexpr const char* kRebuild = "rebuild it against Gromlet " GROMLET_VERSION;

std::atomic<bool> loader_is_locked = false;

/// The system's loader maps a cut-off library without complaint, and then dies of SIGBUS.
bool is_cut_off(const std::string& file) {
  std::ifstream stream(file, std::ios::binary);
  ElfW(Ehdr) header{};
  stream.read(reinterpret_cast<char*>(&header), sizeof(header));
  if (!stream || std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0) {
    return false;
  }
  const std::uintmax_t end = header.e_shoff + std::uintmax_t{header.e_shnum} * header.e_shentsize;
  return end > std::filesystem::file_size(file);
}

}  // namespace

const PluginEntry& load_plugin(const std::string& file) {
  if (is_cut_off(file)) {
    throw InputError({file}, "the library is cut short; copy or build it again");
  }
  // Never unloaded: objects and exceptions from a plugin may outlive any owner that we could name.
  const auto mode = static_cast<boost::dll::load_mode::type>(RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
  boost::dll::shared_library library;
  try {
    library.load(file, mode);
  } catch (const boost::dll::fs::system_error& error) {
    std::string_view reason = error.what();
    if (const auto start = reason.find("dlerror: "); start != std::string_view::npos) {
      reason.remove_prefix(start + std::strlen("dlerror: "));
      reason = reason.substr(0, reason.rfind("):"));
    }
    throw InputError({file},
                     fmt::format("cannot be loaded ({}); {}, or remove it", reason, kRebuild));
  } catch (...) {
    loader_is_locked = true;
    throw InputError({file}, fmt::format("threw while it was being loaded ({}); until it is mended "
                                         "or removed, all work runs on one thread",
                                         current_message()));
  }
  if (!library.has(kEntrySymbol)) {
    throw InputError({file},
                     "not a Gromlet plugin; register a component with GROMLET_COMPONENT, "
                     "or move the file out of the plugin folder");
  }
  const PluginEntry& entry = *library.get<const PluginEntry*()>(kEntrySymbol)();
  if (entry.abi_version != GROMLET_ABI_VERSION) {
    throw InputError({file}, fmt::format("built for plugin ABI {}, but this host has ABI {}; {}",
                                         entry.abi_version, GROMLET_ABI_VERSION, kRebuild));
  }
  if (std::string_view(entry.build_abi) != GROMLET_BUILD_ABI) {
    throw InputError({file}, fmt::format("built with \"{}\", but this host with \"{}\"; {} with "
                                         "gromlet_add_plugin()",
                                         entry.build_abi, GROMLET_BUILD_ABI, kRebuild));
  }
  return entry;
}

bool must_stay_on_one_thread() { return loader_is_locked; }

std::string installed_plugin_folder() {
  // Not the program's folder: under Python, the program is Python.
  return (boost::dll::this_line_location().parent_path() / "gromlet" / "plugins")
      .lexically_normal()
      .string();
}

}  // namespace gromlet::host
