#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <gromlet/error.hpp>
#include <gromlet/text.hpp>

#include "io/read_log.hpp"

namespace gromlet {

std::string read_bytes(const std::string& path) {
  ReadLog::note(path);
  std::string bytes;
  std::error_code size_unknown;  // As that of a pipe is.
  if (const auto size = std::filesystem::file_size(path, size_unknown); !size_unknown) {
    bytes.reserve(size);
  }
  std::ifstream file(path, std::ios::binary);
  std::array<char, 1 << 16> buffer{};
  while (file) {
    file.read(buffer.data(), buffer.size());
    bytes.append(buffer.data(), file.gcount());
  }
  if (!file.eof()) {
    throw InputError({path}, "cannot be read: " + std::generic_category().message(errno));
  }
  return bytes;
}

std::string read_text(const std::string& path) { return decode_text(read_bytes(path)); }

}  // namespace gromlet
