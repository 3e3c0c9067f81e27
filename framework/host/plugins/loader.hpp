#pragma once

#include <gromlet/abi.hpp>
#include <string>

namespace gromlet::host {

/// Loads a plugin, for good, and checks the handshake. Throws InputError with the remedy.
const PluginEntry& load_plugin(const std::string& file);

/// An exception from a library's static initializer leaves the system's loader locked by this
/// thread. Any other would wait for it forever.
bool must_stay_on_one_thread();

/// The folder of plugins that is installed beside the host library.
std::string installed_plugin_folder();

}  // namespace gromlet::host
