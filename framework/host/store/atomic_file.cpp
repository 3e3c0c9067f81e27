#include "host/store/atomic_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <future>
#include <gromlet/error.hpp>

namespace gromlet::host {
namespace {

namespace fs = std::filesystem;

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
    if (early_sync_.valid()) {
      early_sync_.wait();
    }
    close(file_);
    std::error_code ignored;
    fs::remove(partial_, ignored);
  }

  void write(std::string_view bytes) override {
    // The system caches an aligned piece as one unit, which costs it less to write out.
    constexpr Index kPiece = Index{512} << 10;
    while (!bytes.empty()) {
      const Index room = kPiece - (size_ + std::ssize(buffer_)) % kPiece;
      const std::string_view part = bytes.substr(0, room);
      buffer_.append(part);
      bytes.remove_prefix(part.size());
      if (std::ssize(part) == room) {
        flush();
      }
    }
    sync_early();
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
    finish_early_sync();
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

  /// A large file goes to the disk while the rest is computed, so that commit() waits little.
  void sync_early() {
    using namespace std::chrono_literals;
    constexpr Index kLeastBytes = Index{8} << 20;
    if (size_ - synced_ < kLeastBytes ||
        (early_sync_.valid() && early_sync_.wait_for(0s) != std::future_status::ready)) {
      return;
    }
    finish_early_sync();
    synced_ = size_;
    early_sync_ = std::async(std::launch::async, [this] { check(fdatasync(file_) == 0); });
  }

  /// The system reports a failed write only once, so no sync's error may be dropped.
  void finish_early_sync() {
    if (early_sync_.valid()) {
      early_sync_.get();
    }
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
  Index size_ = 0;    // Without the buffer.
  Index synced_ = 0;  // The size when the last early sync began.
  std::future<void> early_sync_;
};

}  // namespace

std::unique_ptr<OutputFile> atomic_file(const fs::path& target) {
  return std::make_unique<AtomicFile>(target);
}

}  // namespace gromlet::host
