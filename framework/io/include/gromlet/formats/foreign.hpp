#pragma once

#include <gromlet/formats/files.hpp>

namespace gromlet::formats {

/// If the file is in a format that we know and do not read: its name, and a way to convert it.
std::optional<std::string> foreign_format_advice(const DataFile& file, std::string_view head);

}  // namespace gromlet::formats
