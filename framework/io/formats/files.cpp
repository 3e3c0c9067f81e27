#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <gromlet/error.hpp>
#include <gromlet/formats/files.hpp>
#include <gromlet/text.hpp>
#include <utility>

#include "gzip.hpp"
#include "io/read_log.hpp"
#include "io/zip.hpp"

namespace gromlet::formats {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kWhole = SIZE_MAX;

std::string read_start(const std::string& path, std::size_t most) {
  std::ifstream stream(path, std::ios::binary);
  if (most == kWhole || !stream) {
    return read_bytes(path);
  }
  std::string bytes(most, '\0');
  bytes.resize(stream.read(bytes.data(), std::ssize(bytes)).gcount());
  return bytes;
}

/// Refuses, with advice, the containers that people are likely to try.
void require_known_container(std::string_view bytes, const std::string& path) {
  constexpr std::size_t kTarMark = 257;
  if ((bytes.size() > kTarMark && bytes.substr(kTarMark).starts_with("ustar")) ||
      bytes.starts_with("BZh91AY") || bytes.starts_with("\xFD\x37zXZ")) {
    throw InputError({path}, "tar, bzip2 and xz files are not read; unpack it, or use zip or gzip");
  }
}

bool is_hidden(std::string_view name) {
  return name.starts_with('.') || name == "__MACOSX" || name == "Thumbs.db" ||
         name == "desktop.ini";
}

/// With single forward slashes; empty for a folder or a hidden file.
std::string entry_name(std::string name, const std::string& archive) {
  std::ranges::replace(name, '\\', '/');
  std::string clean;
  bool is_skipped = name.ends_with('/');
  for (const fs::path& part : fs::path(name)) {
    if (part == ".." || part.has_root_directory()) {
      throw InputError({archive}, "the entry " + in_quotes(name) +
                                      " points outside the archive's folder; pack it again");
    }
    if (part != ".") {
      is_skipped = is_skipped || is_hidden(part.string());
      clean += (clean.empty() ? "" : "/") + part.string();
    }
  }
  return is_skipped ? "" : clean;
}

void require_few_files(std::size_t count, const fs::path& container) {
  static const long kMost = [] {
    const char* setting = std::getenv("GROMLET_MAX_FILES");
    return parse_integer(setting != nullptr ? setting : "").value_or(2'000'000);
  }();
  if (std::cmp_greater(count, kMost)) {
    throw InputError({container.string()},
                     fmt::format("brings the data past the limit of {} files; if it is the right "
                                 "path, raise GROMLET_MAX_FILES",
                                 kMost));
  }
}

std::vector<DataFile> zip_files(const std::string& path) {
  const auto reader = std::make_shared<ZipReader>(path);
  std::vector<DataFile> files;
  for (std::size_t index = 0; index < reader->names().size(); ++index) {
    const std::string name = entry_name(reader->names()[index], path);
    if (name == "xl/workbook.xml" || name == "xl/workbook.bin") {
      throw InputError({path}, "this is an Excel workbook; save the sheet as CSV");
    }
    if (!name.empty()) {
      files.emplace_back(fmt::format("{}/{}", path, name), name,
                         [reader, index](std::size_t most) { return reader->read(index, most); });
      require_few_files(files.size(), path);
    }
  }
  return files;
}

void add_folder(const fs::path& folder, const std::string& prefix, bool descend,
                std::vector<DataFile>& files) {
  std::error_code error;
  fs::directory_iterator entries(folder, error);
  if (error && descend) {
    throw InputError({folder.string()}, "cannot be read: " + error.message());
  }
  for (const fs::directory_entry& entry : entries) {
    const std::string name = entry.path().filename().string();
    if (is_hidden(name)) {
      continue;
    }
    // Links to folders may form a cycle. A broken link is kept, so that reading reports it.
    if (entry.is_directory(error)) {
      if (descend && !entry.is_symlink(error)) {
        add_folder(entry.path(), prefix + name + "/", descend, files);
      }
    } else if (entry.is_regular_file(error) || (descend && !entry.exists(error))) {
      files.emplace_back(
          entry.path().string(), prefix + name,
          [path = entry.path().string()](auto most) { return read_start(path, most); });
    }
    require_few_files(files.size(), folder);
  }
}

std::vector<DataFile> in_natural_order(std::vector<DataFile> files) {
  std::ranges::sort(files, {}, &DataFile::path);  // Settles the order of a.csv and A.csv.
  std::ranges::stable_sort(files, natural_less, &DataFile::key);
  return files;
}

}  // namespace

DataFile::DataFile(std::string path, std::string name, Loader load)
    : path_(std::move(path)), name_(std::move(name)), load_(std::move(load)) {
  if (extension() == ".gz") {
    name_.resize(name_.size() - 3);
  }
  key_ = lowercase(name_);
}

DataFile::DataFile(const std::string& path)
    : DataFile(path, fs::path(path).filename(),
               [path](auto most) { return read_start(path, most); }) {}

std::string DataFile::folder() const { return name_.substr(0, name_.rfind('/') + 1); }
std::string DataFile::stem() const { return fs::path(name_).stem(); }
std::string DataFile::extension() const { return lowercase(fs::path(name_).extension().string()); }

std::string DataFile::bytes() const {
  ReadLog::note(path_);
  return load_(kWhole);
}

std::string DataFile::unpacked(std::size_t most) const {
  std::string stored = most == kWhole ? bytes() : load_(most);
  if (!is_gzip(stored)) {
    return stored;
  }
  if (most == kWhole) {
    return gunzip(stored, path_);
  }
  const std::string start = gunzip_start(stored, most);
  return start.empty() ? gunzip(bytes(), path_) : start;
}

std::string DataFile::text() const { return decode_text(unpacked()); }
std::string DataFile::head() const { return decode_text(unpacked(kHeadSize)); }

bool is_single_file(const std::string& path) {
  if (std::error_code error; !fs::is_regular_file(path, error)) {
    return false;
  }
  const std::string start = read_start(path, 4);
  return start != "PK\3\4" && start != "PK\5\6";
}

std::vector<DataFile> files_at(const std::string& path) {
  std::vector<DataFile> files;
  if (std::error_code error; fs::is_directory(path, error)) {
    add_folder(path, "", true, files);
  } else if (!fs::is_regular_file(path, error)) {
    throw InputError({path}, "is no plain file or folder; save the data to a file first");
  } else if (is_single_file(path)) {
    const std::string start = read_start(path, DataFile::kHeadSize);
    files.emplace_back(path);
    require_known_container(is_gzip(start) ? files[0].head() : start, path);
  } else {
    files = zip_files(path);
  }
  return in_natural_order(std::move(files));
}

std::vector<DataFile> files_in(const DataFile& zip) {
  std::vector<DataFile> files;
  for (auto& [name, bytes] : read_zip(zip.unpacked(), zip.path())) {
    files.emplace_back(zip.path() + "/" + name, name,
                       [stored = std::make_shared<std::string>(std::move(bytes))](
                           std::size_t most) { return stored->substr(0, most); });
  }
  return in_natural_order(std::move(files));
}

std::vector<DataFile> files_beside(const std::string& path) {
  std::vector<DataFile> files;
  fs::path own = fs::absolute(path);
  add_folder((own.has_filename() ? own : own.parent_path()).parent_path(), "", false, files);
  return in_natural_order(std::move(files));
}

void require_unpackable(double bytes, const std::string& file) {
  require_unpackable_size(bytes, file);
}

std::optional<DataFile> find_file(const std::vector<DataFile>& files, const std::string& name) {
  const std::string key = lowercase(name);
  const auto found = std::ranges::lower_bound(files, key, natural_less, &DataFile::key);
  return found != files.end() && found->key() == key ? std::optional(*found) : std::nullopt;
}

}  // namespace gromlet::formats
