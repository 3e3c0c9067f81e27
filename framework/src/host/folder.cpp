#include "host/folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <gromlet/text.hpp>

namespace gromlet::host {
namespace {

namespace fs = std::filesystem;

/// Written under a hidden name beside its target, and renamed when whole.
class AtomicFile final : public OutputFile {
 public:
  explicit AtomicFile(const fs::path& target)
      : target_(target),
        partial_(target.parent_path() / ("." + target.filename().string() + ".partial")),
        file_(open(partial_.c_str(), O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)) {
    if (file_ < 0) {
      throw InputError({target_.string()},
                       "cannot be written: " + std::generic_category().message(errno));
    }
  }
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  ~AtomicFile() override {
    close(file_);
    std::error_code ignored;
    fs::remove(partial_, ignored);
  }

  void write(std::string_view bytes) override {
    constexpr std::size_t kBufferSize = std::size_t{256} << 10U;
    if (bytes.size() >= kBufferSize) {
      write_at(size_ + std::ssize(buffer_), bytes);
    } else if (buffer_.append(bytes).size() >= kBufferSize) {
      flush();
    }
    // The disk starts on a large file while the rest is computed, so that commit() waits less.
    constexpr Index kBytesPerStart = Index{4} << 20;
    if (size_ - started_ >= kBytesPerStart) {
      sync_file_range(file_, started_, size_ - started_, SYNC_FILE_RANGE_WRITE);
      started_ = size_;
    }
  }

  void write_at(Index offset, std::string_view bytes) override {
    flush();
    put(offset, bytes);
  }

  void read_at(Index offset, std::span<char> bytes) override {
    flush();
    check(pread(file_, bytes.data(), bytes.size(), offset) == std::ssize(bytes));
  }

  void commit() override {
    flush();
    check(fdatasync(file_) == 0 && std::rename(partial_.c_str(), target_.c_str()) == 0);
  }

 private:
  void put(Index offset, std::string_view bytes) {
    while (!bytes.empty()) {
      const Index written = pwrite(file_, bytes.data(), bytes.size(), offset);
      check(written > 0);
      bytes.remove_prefix(written);
      size_ = std::max(size_, offset += written);
    }
  }

  void flush() {
    put(size_, buffer_);
    buffer_.clear();
  }

  void check(bool succeeded) const {
    if (!succeeded) {
      throw std::system_error(errno, std::generic_category(), "cannot write " + target_.string());
    }
  }

  fs::path target_;
  fs::path partial_;
  int file_;
  std::string buffer_;
  Index size_ = 0;     // Without the buffer.
  Index started_ = 0;  // How much of it the disk has been told to write.
};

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
  return std::make_unique<AtomicFile>(target);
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
