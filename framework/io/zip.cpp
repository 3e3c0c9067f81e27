#include "io/zip.hpp"

#include <fmt/core.h>
#include <zip.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <gromlet/error.hpp>
#include <gromlet/text.hpp>
#include <memory>

#include "io/read_log.hpp"

namespace gromlet {
namespace {

using ZipSource = std::unique_ptr<zip_source_t, decltype(&zip_source_free)>;
using ZipArchive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

constexpr zip_uint16_t kFirstOfJanuary1980 = (1U << 5U) | 1U;

ZipSource memory_source(std::string_view bytes) {
  return {zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr), zip_source_free};
}

/// Null if `source` is no zip file. The caller keeps its reference to `source`.
ZipArchive open_archive(const ZipSource& source, int flags) {
  ZipArchive archive(source ? zip_open_from_source(source.get(), flags, nullptr) : nullptr,
                     zip_discard);
  if (archive) {
    zip_source_keep(source.get());
  }
  return archive;
}

/// Grows with what arrives, not with what a header promises. False on a read or CRC error.
template <class Handle, class Read>
bool read_all(Handle* handle, Read read, std::string& bytes, std::size_t most = SIZE_MAX) {
  std::array<char, 1 << 16> buffer{};
  zip_int64_t count = 0;
  while (bytes.size() < most && (count = read(handle, buffer.data(), buffer.size())) > 0) {
    bytes.append(buffer.data(), count);
  }
  return count >= 0;
}

void require_packed(bool succeeded) {
  if (!succeeded) {
    throw std::runtime_error("cannot pack a zip file in memory");
  }
}

}  // namespace

std::string to_zip(const ZipEntries& entries) {
  const ZipSource target = memory_source({});
  ZipArchive archive = open_archive(target, ZIP_TRUNCATE);
  require_packed(archive != nullptr);
  for (const auto& [name, bytes] : entries) {
    zip_source_t* source = memory_source(bytes).release();
    const zip_int64_t index = zip_file_add(archive.get(), name.c_str(), source, ZIP_FL_ENC_UTF_8);
    require_packed(index >= 0 &&
                   zip_set_file_compression(archive.get(), index, ZIP_CM_STORE, 0) == 0 &&
                   zip_file_set_dostime(archive.get(), index, 0, kFirstOfJanuary1980, 0) == 0);
  }
  require_packed(zip_close(archive.release()) == 0 && zip_source_open(target.get()) == 0);
  std::string packed;
  require_packed(read_all(target.get(), zip_source_read, packed));
  zip_source_close(target.get());
  return packed;
}

std::size_t most_unpacked_bytes() {
  constexpr long kDefaultMegabytes = 4096;
  const char* setting = std::getenv("GROMLET_MAX_UNPACKED_MB");
  const long megabytes =
      parse_integer(setting != nullptr ? setting : "").value_or(kDefaultMegabytes);
  return std::clamp(megabytes, 1L, 1L << 30U) << 20U;
}

void require_unpackable_size(double bytes, const std::string& file) {
  if (bytes > most_unpacked_bytes()) {
    throw InputError({file}, fmt::format("unpacks to more than the limit of {} MB; if that is "
                                         "right, raise GROMLET_MAX_UNPACKED_MB",
                                         most_unpacked_bytes() >> 20U));
  }
}

ZipReader::ZipReader(std::string file) : file_(std::move(file)) {
  ReadLog::note(file_);
  adopt(zip_open(file_.c_str(), ZIP_RDONLY, nullptr));
}

ZipReader::ZipReader(std::string_view bytes, std::string file) : file_(std::move(file)) {
  adopt(open_archive(memory_source(bytes), ZIP_RDONLY).release());
}

void ZipReader::adopt(zip* archive) {
  if (archive == nullptr) {
    throw InputError({file_}, "not a zip or .npz file, or one that is cut short or damaged");
  }
  archive_.reset(archive, zip_discard);
  double total = 0;
  for (zip_int64_t index = 0; index < zip_get_num_entries(archive, 0); ++index) {
    zip_stat_t status;
    if (zip_stat_index(archive, index, 0, &status) != 0 || status.name == nullptr) {
      throw InputError({file_}, "the file is damaged: its list of entries cannot be read");
    }
    names_.emplace_back(status.name);
    sizes_.push_back(status.size);
    total += status.size;
  }
  require_unpackable_size(total, file_);
}

std::string ZipReader::read(std::size_t index, std::size_t most) const {
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> entry(
      zip_fopen_index(archive_.get(), index, 0), zip_fclose);
  std::string bytes;
  // The limit was checked on the declared sizes, so an entry may not exceed its own.
  if (!entry || !read_all(entry.get(), zip_fread, bytes, std::min(most, sizes_[index] + 1)) ||
      bytes.size() > sizes_[index]) {
    throw InputError({file_}, "the file is damaged: entry " + in_quotes(names_[index]) +
                                  " cannot be unpacked, or fails its checksum");
  }
  return bytes;
}

ZipEntries read_zip(std::string_view bytes, const std::string& file) {
  const ZipReader reader(bytes, file);
  ZipEntries entries;
  for (std::size_t index = 0; index < reader.names().size(); ++index) {
    entries[reader.names()[index]] = reader.read(index);
  }
  return entries;
}

}  // namespace gromlet
