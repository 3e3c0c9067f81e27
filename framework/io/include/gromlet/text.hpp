#pragma once

// Reading text files as users have them.

#include <gromlet/words.hpp>

namespace gromlet {

/// The file's bytes. Throws InputError if it cannot be read.
std::string read_bytes(const std::string& path);
/// The same through decode_text().
std::string read_text(const std::string& path);

}  // namespace gromlet
