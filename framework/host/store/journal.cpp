#include "host/store/journal.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <gromlet/error.hpp>
#include <system_error>

#include "core/hash.hpp"
#include "host/store/file_checkpoint.hpp"
#include "io/npy.hpp"

namespace gromlet::host {
namespace {

constexpr const char* kLogPrefix = "blocks-";

/// Precedes a block's values in the log.
struct RecordHeader {
  std::uint64_t work;
  std::uint64_t block;
  std::uint64_t count;
  std::uint64_t checksum;
};

std::uint64_t checksum_of(const RecordHeader& header, std::span<const double> values) {
  return hash_array(mix(header.work, header.block), values);
}

/// Nothing unless a whole and sound record starts at `offset`.
std::optional<std::vector<double>> read_record(int log, Index offset, RecordHeader& header) {
  const Index room = lseek(log, 0, SEEK_END) - offset - static_cast<Index>(sizeof(header));
  if (room < 0 || pread(log, &header, sizeof(header), offset) != sizeof(header) ||
      header.count > room / sizeof(double)) {
    return std::nullopt;
  }
  std::vector<double> values(header.count);
  const Index size = std::ssize(bytes_of(values));
  if ((size > 0 && pread(log, values.data(), size, offset + sizeof(header)) != size) ||
      checksum_of(header, values) != header.checksum) {
    return std::nullopt;
  }
  return values;
}

[[noreturn]] void fail_to_write(const std::string& folder, int error) {
  throw std::system_error(error, std::generic_category(),
                          "cannot write the checkpoint in " + folder);
}

}  // namespace

Journal::Scope::Scope(Journal* journal) : journal_(journal) {
  if (journal_ != nullptr) {
    outer_place_ = journal_->next_place();
    journal_->place_ = mix(outer_place_, "within");
  }
}

Journal::Scope::~Scope() {
  if (journal_ != nullptr) {
    journal_->place_ = outer_place_;
  }
}

Journal::Journal(std::string folder, Thrift thrift, int process)
    : folder_(std::move(folder)), thrift_(thrift) {
  const std::string own = kLogPrefix + std::to_string(process);
  std::filesystem::create_directories(folder_);
  if (const Record end = take_up(folder_ + "/" + own, O_RDWR | O_CREAT | O_APPEND);
      ftruncate(end.log, end.offset) != 0) {
    fail_to_write(folder_, errno);
  }
  for (const auto& entry : std::filesystem::directory_iterator(folder_)) {
    if (const std::string name = entry.path().filename();
        name.starts_with(kLogPrefix) && name != own) {
      take_up(entry.path(), O_RDONLY);
    }
  }
}

Journal::Record Journal::take_up(const std::string& path, int flags) {
  Record next{open(path.c_str(), flags | O_CLOEXEC, 0666)};
  if (next.log < 0) {
    fail_to_write(folder_, errno);
  }
  logs_.push_back(next.log);
  for (RecordHeader header{}; read_record(next.log, next.offset, header);
       next.offset += sizeof(header) + header.count * sizeof(double)) {
    records_[{header.work, header.block}] = next;
  }
  return next;
}

Journal::~Journal() { std::ranges::for_each(logs_, close); }

std::optional<std::vector<double>> Journal::read(const Key& key) const {
  const auto found = records_.find(key);
  RecordHeader header{};
  return found == records_.end() ? std::nullopt
                                 : read_record(found->second.log, found->second.offset, header);
}

/// One write, so that threads need no lock and a killed process loses only that record.
void Journal::append(const Key& key, std::span<const double> values) {
  RecordHeader header{key.first, key.second, values.size(), 0};
  header.checksum = checksum_of(header, values);
  std::string record(reinterpret_cast<const char*>(&header), sizeof(header));
  record += bytes_of(values);
  if (const Index written = write(logs_.front(), record.data(), record.size());
      written != std::ssize(record)) {
    fail_to_write(folder_, written < 0 ? errno : ENOSPC);
  }
}

Blocks Journal::keeping(Blocks blocks) {
  const std::uint64_t work = mix(mix(next_place(), blocks.label), blocks.count);
  blocks.compute = [this, work, compute = std::move(blocks.compute)](Index block) {
    constexpr Index kLargestRecord = Index{1} << 30;
    if (auto kept = read({work, block})) {
      return std::move(*kept);
    }
    const Clock::time_point started = Clock::now();
    std::vector<double> result = compute(block);
    const Index size = std::ssize(bytes_of(result));
    if (size < kLargestRecord && Clock::now() - started >= size * thrift_.per_byte_of_block) {
      append({work, block}, result);
    }
    return result;
  };
  return blocks;
}

std::unique_ptr<Checkpoint> Journal::checkpoint(const Team& team) {
  return file_checkpoint(folder_, "state-" + std::to_string(next_place()), thrift_, team);
}

void Journal::require_unchanged(const std::string& fingerprint, const std::string& what) {
  const Key key = {mix(next_place(), what), 0};
  const std::vector<double> digest = {static_cast<double>(hash_text(0, fingerprint) >> 11U)};
  if (const auto earlier = read(key); !earlier) {
    append(key, digest);
  } else if (*earlier != digest) {
    throw InputError(what +
                     " has changed since the run that is to be resumed; undo that, or start "
                     "again with --overwrite");
  }
}

}  // namespace gromlet::host
