#include "core/npy_header.hpp"

#include <bit>

namespace gromlet {

static_assert(std::endian::native == std::endian::little);

std::string npy_header(const std::vector<Index>& shape, const std::string& type) {
  constexpr std::size_t kHeaderSize = 128;
  std::string header(kNpyMagic);
  header += {static_cast<char>(kHeaderSize - kNpyPreamble), '\0'};
  header += "{'descr': '" + type + "', 'fortran_order': False, 'shape': (";
  for (const Index size : shape) {
    header += std::to_string(size) + ", ";
  }
  header += "), }";
  header.resize(kHeaderSize - 1, ' ');
  return header + '\n';
}

std::string_view bytes_of(std::span<const double> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

}  // namespace gromlet
