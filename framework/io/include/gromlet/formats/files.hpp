#pragma once

// The files at a path, whether it is one file, a folder, a zip or a gzip.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace gromlet::formats {

class DataFile {
 public:
  /// Gives the stored bytes, and may stop once it has `most`.
  using Loader = std::function<std::string(std::size_t most)>;

  DataFile(std::string path, std::string name, Loader load);
  /// A file on disk.
  explicit DataFile(const std::string& path);

  /// For messages. An entry's path goes on from its zip's.
  const std::string& path() const { return path_; }
  /// Within the folder or zip, without ".gz".
  const std::string& name() const { return name_; }
  /// name() in lower case, which files are sorted and found by.
  const std::string& key() const { return key_; }
  /// The parts of name(). The folder ends in '/', and the extension is in lower case, with its dot.
  std::string folder() const;
  std::string stem() const;
  std::string extension() const;

  /// As stored.
  std::string bytes() const;
  /// Without a gzip around them. It may stop once it has `most`.
  std::string unpacked(std::size_t most = SIZE_MAX) const;
  /// Unpacked and decoded to UTF-8.
  std::string text() const;
  /// The first kHeadSize bytes or so of text(), to tell the format by.
  std::string head() const;
  static constexpr std::size_t kHeadSize = 1 << 16;

 private:
  std::string path_;
  std::string name_;
  std::string key_;
  Loader load_;
};

/// In natural order, with subfolders and without hidden files. No name leaves the folder.
std::vector<DataFile> files_at(const std::string& path);
/// The same for a zip among such files.
std::vector<DataFile> files_in(const DataFile& zip);
/// The plain files in the folder that holds `path`.
std::vector<DataFile> files_beside(const std::string& path);
/// Whether `path` is a file and no zip.
bool is_single_file(const std::string& path);

/// Throws InputError if that many bytes are more than one archive may unpack to.
void require_unpackable(double bytes, const std::string& file);

/// By name(), in any letter case, among files in natural order.
std::optional<DataFile> find_file(const std::vector<DataFile>& files, const std::string& name);

}  // namespace gromlet::formats
