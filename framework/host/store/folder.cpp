#include "host/store/folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <gromlet/text.hpp>

#include "host/store/atomic_file.hpp"

namespace gromlet::host {
namespace {

namespace fs = std::filesystem;

class DiscardedFile final : public OutputFile {
 public:
  void write(std::string_view /*bytes*/) override {}
  void write_at(Index /*offset*/, std::string_view /*bytes*/) override {}
  void read_at(Index /*offset*/, std::span<char> bytes) override { std::ranges::fill(bytes, 0); }
  void commit() override {}
};

void make_folder(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) {
    throw InputError({path.string()}, "cannot make this folder: " + error.message());
  }
}

}  // namespace

FolderLock::FolderLock(const std::string& path) {
  make_folder(path);
  folder_ = open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  // Any other failure is a file system without locks, which is no reason not to run.
  if (flock(folder_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    close(folder_);
    throw InputError({path},
                     "another run is writing this folder; wait for it, or choose another --out");
  }
}

FolderLock::~FolderLock() { close(folder_); }

bool stays_inside(const std::string& name) {
  const fs::path path(name);
  return !name.empty() && path.is_relative() &&
         std::find(path.begin(), path.end(), "..") == path.end();
}

std::unique_ptr<OutputFile> Folder::open(const std::string& name) {
  if (!stays_inside(name)) {
    throw InputError("the output name " + in_quotes(name) + " would leave the folder " + path_);
  }
  const fs::path target = fs::absolute(fs::path(path_) / name);
  make_folder(target.parent_path());
  names_.push_back(name);
  return atomic_file(target);
}

void Folder::add_figure(const std::function<Figure()>& make) {
  if (wants_figures_) {
    figures_.push_back(make);
  }
}

std::unique_ptr<OutputFile> DiscardedOutputs::open(const std::string& /*name*/) {
  return std::make_unique<DiscardedFile>();
}

bool is_vacant(const std::string& path) {
  std::error_code error;
  return !fs::exists(path, error) || (fs::is_directory(path, error) && fs::is_empty(path, error));
}

void require_vacant(const std::string& path) {
  if (!is_vacant(path)) {
    throw InputError({path}, "already holds files; choose another --out, or pass --overwrite");
  }
}

}  // namespace gromlet::host
