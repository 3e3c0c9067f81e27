#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

struct zip;

namespace gromlet {

/// Contents by entry name.
using ZipEntries = std::map<std::string, std::string>;

/// Uncompressed and undated, so that equal entries give equal bytes.
std::string to_zip(const ZipEntries& entries);
/// Checks each entry's CRC. Throws InputError that names `file`.
ZipEntries read_zip(std::string_view bytes, const std::string& file);

/// The limit on one zip or gzip file, from GROMLET_MAX_UNPACKED_MB.
std::size_t most_unpacked_bytes();
/// Throws InputError past that limit.
void require_unpackable_size(double bytes, const std::string& file);

/// Unpacks entries on demand. Throws InputError for a file that is damaged or past the limit.
class ZipReader {
 public:
  explicit ZipReader(std::string file);
  /// `bytes` must outlive the reader.
  ZipReader(std::string_view bytes, std::string file);

  const std::vector<std::string>& names() const { return names_; }
  /// May stop once it has `most` bytes.
  std::string read(std::size_t index, std::size_t most = SIZE_MAX) const;

 private:
  void adopt(zip* archive);

  std::string file_;
  std::shared_ptr<zip> archive_;
  std::vector<std::string> names_;
  std::vector<std::size_t> sizes_;
};

}  // namespace gromlet
