#pragma once

#include <filesystem>
#include <gromlet/outputs.hpp>

namespace gromlet::host {

/// Written under a hidden name beside `target`, and renamed once it is whole on the disk.
std::unique_ptr<OutputFile> atomic_file(const std::filesystem::path& target);

}  // namespace gromlet::host
